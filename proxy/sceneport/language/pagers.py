"""Telling from a page's labels that a list goes on: on another page, or once more of it is loaded."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from ..panels import Node

_CONTROLS = ("button", "link", "clickable", "listitem")
_COPIES = 2  # of a pager: above and below. A "Show more" in every row only unfolds a text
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
_NEXT = re.compile(r"\W*next\W*|[>\u203a\u00bb]")
_PREVIOUS = re.compile(r"\W*prev(ious)?\W*|[<\u2039\u00ab]")


def find(nodes: Sequence[Node]) -> list[int]:
    """The places of the labels and the enabled controls that tell of further rows."""
    controls = {index: node.name.lower() for index, node in enumerate(nodes) if node.role in _CONTROLS}
    names = {name for name, count in Counter(controls.values()).items() if count <= _COPIES}
    signs = {name for name in names if _TURNS_PAGE.fullmatch(name) or _LOADS_MORE.match(name)}
    is_numbered = {"1", "2"} <= names
    if is_numbered and any(node.role == "navigation" and "pag" in node.name.lower() for node in nodes):
        signs.add("2")
    # A lone "Next" may belong to a wizard, and a lone "Showing 3 of 12" to a filter.
    has_a_count = any(re.match(r"showing \d+ of \d", node.name, re.IGNORECASE) for node in nodes)
    if any(map(_NEXT.fullmatch, names)) and (is_numbered or has_a_count or any(map(_PREVIOUS.fullmatch, names))):
        signs |= {name for name in names if _NEXT.fullmatch(name) or _PREVIOUS.fullmatch(name)}
    return [
        index
        for index, node in enumerate(nodes)
        if (controls[index] in signs and "disabled" not in node.states if index in controls else _counts_more(node))
    ]


def turns_pages(node: Node) -> bool:
    """Such controls often form a list of their own. A "Load more" may be inside the list that it extends."""
    return node.role in _CONTROLS and not _LOADS_MORE.match(node.name.lower())


def _counts_more(node: Node) -> bool:
    """`Page 1 of 40`, `1-25 of 200`, or `and 175 more`."""
    label = node.name.lower()
    if len(label) > _LABEL_CHARS or " | " in label or "frame" in label:
        return False
    if pages := _PAGE_COUNT.search(label):
        return pages[1] not in ("0", "1")
    if rows := _ROW_RANGE.search(label):
        first, last, total = (int(each.replace(",", "")) for each in rows.groups())
        return first <= last <= total and last - first + 1 < total
    return bool(_CUT_SHORT.search(label))
