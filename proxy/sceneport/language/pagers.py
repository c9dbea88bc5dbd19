"""Telling from a page's labels that a list goes on, and which button leads to its other rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal

from ..panels import Node
from .nesting import places_around

LISTS = ("table", "grid", "treegrid", "list", "listbox", "tree", "feed")

_CONTROLS = ("button", "link", "clickable", "listitem")
_ROWS = ("row", "listitem", "article")
_COPIES = 2  # of a pager between two lists. A "Show more" in every row only unfolds a text
_LABEL_CHARS = 80  # a longer text is prose

_NUMBER = r"(\d+(?:,\d{3})*)"
_PAGE_COUNT = re.compile(rf"\bpage \d+ ?(?:of|/) ?{_NUMBER}")
_ROW_RANGE = re.compile(rf"{_NUMBER} ?(?:[-\u2013\u2014]|to) ?{_NUMBER}(?: \w+)? (?:of|/) (?:more than )?{_NUMBER}")
_CUT_SHORT = re.compile(r"\bshowing (only )?(the )?(first|last|latest|top) \d|^\W*(and )?\d+ more\b|^loading more\b")
_TURNS_PAGE = re.compile(r"\W*((go to )?((next|prev|previous) (\d+ )?pages?|page ([2-9]|\d\d+))|older \w+)\W*")
_LOADS_MORE = re.compile(
    r"\W*((load|show|view|see|fetch) (\d+ )?(more|older|earlier|next|all \(?\d+)|(and )?\d+ more|more results)\b"
    r"(?! (option|setting|detail|info|filter|action))"
)
_EXTENDS = re.compile(r"\W*(load|show) (\d+ )?more\b")  # a "View more" or a "See all" may lead to another page
_NEXT = re.compile(r"\W*(go to )?(next|older)( page)?\W*|[>\u203a\u00bb\u2192]")
_PREVIOUS = re.compile(r"\W*(go to )?(prev|previous|newer)( page)?\W*|[<\u2039\u00ab\u2190]")
_NAMES_PAGES = re.compile(r"\b(page|older|newer)\b")
_OF_A_PAGER = re.compile(r"page \d+|(\w+ )?per page\b.*")
_WIZARD = re.compile(r"step \d.*|finish", re.IGNORECASE)
_OF_A_FORM = {"back", "cancel", "skip"}


def find(nodes: Sequence[Node]) -> list[int]:
    """The places of the labels and the enabled controls that tell of further rows."""
    controls = {index: node.name.lower() for index, node in enumerate(nodes) if node.role in _CONTROLS}
    lists_so_far = list(accumulate(node.role in LISTS for node in nodes))
    copies = Counter((name, lists_so_far[index]) for index, name in controls.items())
    few = {index for index, name in controls.items() if copies[name, lists_so_far[index]] <= _COPIES}
    signs = _signs({controls[index] for index in few}, nodes)
    usable = {index for index in few if controls[index] in signs and "disabled" not in nodes[index].states}
    return [index for index, node in enumerate(nodes) if (index in usable if index in controls else _counts_more(node))]


def way(label: str) -> Literal["back", "forward", "more"] | None:
    """Where a button leads, if it is a pager's."""
    name = label.lower()
    if _EXTENDS.match(name) and _LOADS_MORE.match(name):
        return "more"
    return "forward" if _NEXT.fullmatch(name) else "back" if _PREVIOUS.fullmatch(name) else None


def may_jump(label: str) -> bool:
    """Beside another button for the same way, a double arrow leads to the list's end."""
    return label in ("\u00ab", "\u00bb")


def is_a_wizard(nodes: Sequence[Node]) -> bool:
    """It has a Next too, beside a Finish or the number of its step."""
    return any(_WIZARD.fullmatch(node.name) for node in nodes if node.role in ("button", "heading", "text", "status"))


def is_safe_to_press(button: Node, nodes: Sequence[Node]) -> bool:
    """A bare Previous or Next may leave or send a form, so the page must show that it turns a list."""
    if way(button.name) == "more" or _NAMES_PAGES.search(button.name.lower()):
        return True
    ancestors = (nodes[each] for each in places_around(nodes, nodes.index(button)))
    if any(each.role == "navigation" and "step" not in each.name.lower() for each in ancestors):
        return True
    others = list(outside_rows(nodes))
    page_numbers = [node for node in others if node.role in _CONTROLS and node.name.isdigit()]
    labels = (node.name.lower() for node in others)
    return len(page_numbers) > 1 or any(
        _is_one_of_several_pages(each) or _OF_A_PAGER.fullmatch(each) for each in labels
    )


def disabled_ways_on(nodes: Sequence[Node]) -> list[int]:
    """The places of the buttons that may be disabled only while rows load. A last page still has its Previous."""
    controls = {index: node for index, node in enumerate(nodes) if node.role in _CONTROLS}
    disabled = {index: node.name.lower() for index, node in controls.items() if "disabled" in node.states}
    has_a_way_back = any(way(node.name) == "back" for index, node in controls.items() if index not in disabled)
    return [
        index
        for index, name in disabled.items()
        if _LOADS_MORE.match(name) or (_NEXT.fullmatch(name) and not has_a_way_back)
    ]


def outside_rows(nodes: Sequence[Node]) -> Iterator[Node]:
    """What a row says, such as a job's progress, is data and no sign of its list."""
    row_depth: int | None = None
    for node in nodes:
        if row_depth is None or node.depth <= row_depth:
            row_depth = node.depth if node.role in _ROWS else None
        if row_depth is None:
            yield node


def _signs(names: set[str], nodes: Sequence[Node]) -> set[str]:
    """The names, among those of the page's controls, that tell of further rows."""
    signs = {name for name in names if _TURNS_PAGE.fullmatch(name) or _LOADS_MORE.match(name)}
    is_numbered = {"1", "2"} <= names
    if is_numbered and any(node.role == "navigation" and "pag" in node.name.lower() for node in nodes):
        signs.add("2")
    nexts, previous = set(filter(_NEXT.fullmatch, names)), set(filter(_PREVIOUS.fullmatch, names))
    # A lone "Showing 3 of 12" may belong to a filter.
    has_a_count = any(re.match(r"showing \d+ of \d", node.name, re.IGNORECASE) for node in nodes)
    if nexts and (previous or is_numbered or has_a_count):
        return signs | nexts | previous
    # Many pagers leave out the button that leads nowhere. A lone arrow may mean anything.
    has_rows = any(node.role in _ROWS for node in nodes)
    if has_rows and _OF_A_FORM.isdisjoint(names) and not is_a_wizard(nodes):
        return signs | {name for name in nexts | previous if len(name) > 1}
    return signs


def turns_pages(node: Node) -> bool:
    """Such controls often form a list of their own. A "Load more" may be inside the list that it extends."""
    return node.role in _CONTROLS and not _LOADS_MORE.match(node.name.lower())


def _counts_more(node: Node) -> bool:
    """`Page 1 of 40`, `1-25 of 200`, or `and 175 more`."""
    label = node.name.lower()
    return _is_one_of_several_pages(label) or (_may_be_a_count(label) and bool(_CUT_SHORT.search(label)))


def _may_be_a_count(label: str) -> bool:
    return len(label) <= _LABEL_CHARS and " | " not in label and "frame" not in label


def _is_one_of_several_pages(label: str) -> bool:
    if not _may_be_a_count(label):
        return False
    if pages := _PAGE_COUNT.search(label):
        return pages[1] not in ("0", "1")
    if rows := _ROW_RANGE.search(label):
        first, last, total = (int(each.replace(",", "")) for each in rows.groups())
        return first <= last <= total and last - first + 1 < total
    return False
