"""What a panel or a scene holds out of a model's sight, and whether a sentence depends on it."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sceneport_agent import SceneportError

from ..panels import Node, Partial, snapshot_nodes
from . import limits, pagers
from .nesting import inside
from .reading.content import Content
from .reading.rows import Selection, select
from .reading.statements import SWEEPING, clauses
from .reading.words import NEGATIONS, QUOTED, Sentence, contains, vocabulary, words
from .view import Scope, View

_SOME_ROWS = Partial(None, None, None)
_QUOTED_CHARS = 80
_LOADING = re.compile(r"(loading|fetching)( \w+){0,3} ?(\.{3}|\u2026)|loading", re.IGNORECASE)
_OF_WHAT_IS_SHOWN = re.compile(
    r"\b(shown|visible|displayed|on (this|the current|the first) page|on screen|(last|top) (row|item))\b"
    r"|(?<!\bon the )(?<!\bat the )(?<!\bits )(?<!\btheir )(?<!\bon )(?<!\bat )\bfirst\b"  # but not "on the first try"
    r"|^there is no .+ (button|tab|field|dialog)\W*$",
    re.IGNORECASE,
)
# "The table shows 14 rows" is about the page. "No job shows an error" is about the jobs, and "the show" is a project.
_SHOWS = re.compile(r"(?!(all|every|each|no|none)\b).*(?<!\bthe )(?<!\bthis )(?<!\bof )(?<!\bin )\bshows?\b", re.I)

_RANKING = SWEEPING | vocabulary("no none nothing nobody best worst alone sole once duplicate duplicated ends")
_LIMITING = NEGATIONS | vocabulary(
    "empty total any anything missing absent always gone removed deleted lacks lacking free clear dozen half majority"
)


class Gap(NamedTuple):
    # "put away" is on another page or in a closed branch, as a person sees. They do not see what is "undrawn".
    kind: Literal["undrawn", "loading", "text", "put away"]
    sign: Node  # that shows it
    within: frozenset[str]  # the uids of the list that lacks something, and of all in it. Empty if it is not known
    is_a_pager: bool = False

    @property
    def note(self) -> str:
        name = self.sign.name if len(self.sign.name) <= _QUOTED_CHARS else f"{self.sign.name[:_QUOTED_CHARS]}…"
        return f"the page holds only a part of its content: {self.sign._replace(name=name, value=None).line.strip()}"


def find(nodes: Sequence[Node]) -> list[Gap]:
    found = []
    lists = [index for index, node in enumerate(nodes) if is_a_list(node)]
    for index, node in enumerate(nodes):
        if node.partial:
            is_text = node.partial.unit in ("characters", "lines")
            found.append(Gap("text" if is_text else "undrawn", node, _uids(nodes, index)))
    for index in lists:
        loading = nodes[index] if "busy" in nodes[index].states else _placeholder(nodes, index)
        found += [Gap("loading", loading, _uids(nodes, index))] if loading else []
        closed = next((node for node in inside(nodes, index) if _is_closed_branch(node)), None)
        found += [Gap("put away", closed, _uids(nodes, index))] if closed else []
    for role, opener in {node.folds: node for node in nodes if node.folds}.items():
        alike = (index for index in lists if any(node.role == role for node in inside(nodes, index)))
        found.append(Gap("put away", opener, frozenset([opener.uid]).union(*(_uids(nodes, n) for n in alike))))
    contents = {index: _uids(nodes, index) for index in lists}
    paged = {_paged(nodes, index, contents): nodes[index] for index in reversed(pagers.find(nodes))}
    found += [Gap("put away", sign, within, is_a_pager=True) for within, sign in paged.items()]
    stalled = {_paged(nodes, index, contents): sign for index, sign in _stalled_pagers(nodes, lists)}
    return found + [Gap("loading", sign, within, is_a_pager=True) for within, sign in stalled.items()]


async def of_page(scope: Scope, view: View) -> list[Gap]:
    """With a selector, the sign of a gap may be outside the part that it names: a grid around a body, or a pager."""
    own = find(view.nodes)
    if scope.selector:
        with contextlib.suppress(SceneportError):  # the page may be too large to read, which is why it was narrowed
            shown, known = {node.uid for node in view.nodes}, {gap.sign.uid for gap in own}
            around = find(await snapshot_nodes(scope.call.session))
            own += [gap for gap in around if gap.kind != "text" and gap.within & shown and gap.sign.uid not in known]
    return own


async def of_scene(scope: Scope, sentence: str) -> str | None:
    """Why the objects that a model is shown are not enough for the sentence, if they are not."""
    if not scope.context:
        return None
    try:
        objects = await scope.in_host("query_scene", limit=limits.OBJECTS_SHOWN)
    except SceneportError as error:
        if error.code != "unsupported":
            raise
        return None
    said, total, shown = words(sentence), objects["total"], [words(each["name"]) for each in objects["items"]]
    is_of_the_context = not vocabulary(f"selected selection frame mode {total}").isdisjoint(said)
    is_of_a_shown_one = any(contains(said, name) for name in shown)
    is_enough = (is_of_a_shown_one and not _ranks(said)) or (is_of_the_context and SWEEPING.isdisjoint(said))
    if len(shown) == total or is_enough or not is_sweeping(sentence):
        return None
    return f"the model is shown only {len(shown)} of the scene's {total} objects. Use query_scene."


def bearing_on(sentence: str, content: Content, found: list[Gap]) -> list[Gap]:
    """Without what is put away, if the sentence speaks of another list or only of what is shown."""
    if not any(gap.kind == "put away" for gap in found):
        return found
    parts = clauses(sentence) or [sentence]
    parts = [part for part in parts if not _is_of_what_is_shown(part, content)]
    if not parts:
        return [gap for gap in found if gap.kind != "put away"]
    selections = [select(part, content) for part in parts]
    meant = [each.table.node.uid for each in selections if each and _is_sure_of_its_list(each)]
    if len(meant) < len(selections):
        return found
    return [gap for gap in found if gap.kind != "put away" or not gap.within or not gap.within.isdisjoint(meant)]


def marked(content: Content, found: Sequence[Gap]) -> Content:
    """With `partial` on every list that lacks rows, which is how the rules learn of it."""
    nodes, lacking = content.nodes, [gap.within for gap in found if gap.kind != "text"]
    if not lacking:
        return content
    uids = frozenset[str]().union(*lacking) & {node.uid for node in nodes if is_a_list(node)}
    uids = uids or frozenset(node.uid for node in nodes[:1])  # cards, or rows without their table
    return Content([node._replace(partial=node.partial or _SOME_ROWS) if node.uid in uids else node for node in nodes])


def is_a_list(node: Node) -> bool:
    return node.role in pagers.LISTS


def is_sweeping(sentence: str) -> bool:
    """Whether its words speak of all, none or a count. In doubt, as in another language, they do."""
    said = Sentence(sentence)
    is_english = not vocabulary("the is are has have there shows lists says").isdisjoint(said.words)
    return _ranks(said.words) or not _LIMITING.isdisjoint(said.words) or bool(said.numbers()) or not is_english


def may_need_all(statement: str, content: Content) -> bool:
    """No list of words is whole, so a statement about a list is safe only if it picks a row that is there."""
    if is_sweeping(statement):
        return True
    if selection := select(statement, content):
        is_of_some = not vocabulary("a an some there").isdisjoint(selection.sentence.words[:1])
        return not (all(key.rows for key in selection.keys) and (selection.keys or is_of_some))
    shown = words(" ".join(f"{node.name} {node.value or ''}" for node in content.nodes))
    return not all(contains(shown, literal) for literal in Sentence(statement).literals)


def _is_of_what_is_shown(clause: str, content: Content) -> bool:
    """Such words mean something else in a quotation, or where a list uses them: `all layers are visible`."""
    said = QUOTED.sub("_", clause).strip()
    phrases = [found[0] for found in _OF_WHAT_IS_SHOWN.finditer(said)] + ["show"] * bool(_SHOWS.match(said))
    return any(not any(table.has_as_data(phrase) for table in content.tables) for phrase in phrases)


def _is_sure_of_its_list(selection: Selection) -> bool:
    has_a_value = any(condition.column is not None for condition in selection.conditions)
    return (selection.is_named or has_a_value) and not selection.is_ambiguous


def _ranks(said: Sequence[str]) -> bool:
    return not _RANKING.isdisjoint(said) or any(word.endswith("est") and len(word) > 5 for word in said)


def _uids(nodes: Sequence[Node], index: int) -> frozenset[str]:
    return frozenset(node.uid for node in [nodes[index], *inside(nodes, index)])


def _placeholder(nodes: Sequence[Node], index: int) -> Node | None:
    """A row that only says `Loading…`."""
    rows = (node for node in inside(nodes, index) if node.role in ("row", "listitem"))
    return next((node for node in rows if _LOADING.fullmatch(node.name)), None)


def _stalled_pagers(nodes: Sequence[Node], lists: Sequence[int]) -> Iterator[tuple[int, Node]]:
    """While rows load, a page disables, renames or replaces the button for them. Its place, and the sign of work."""
    signs = list(filter(_is_busy, pagers.outside_rows(nodes)))
    if not signs:
        return
    yield from ((index, signs[0]) for index in pagers.disabled_ways_on(nodes))
    after_a_list = {index + len(list(inside(nodes, index))) + 1 for index in lists}
    for index, node in enumerate(nodes):
        is_in_its_place = index in after_a_list or (node.role == "button" and "disabled" in node.states)
        if is_in_its_place and node in signs and _LOADING.fullmatch(node.name):
            yield index, node


def _is_busy(node: Node) -> bool:
    is_a_spinner = node.role == "progressbar" and node.value in (None, "0")  # as a <progress> with no value has
    return is_a_spinner or "busy" in node.states or bool(_LOADING.fullmatch(node.name))


def _is_closed_branch(node: Node) -> bool:
    """A row's button that opens a menu is collapsed too."""
    is_branch = node.role in ("row", "treeitem", "listitem", "cell", "gridcell") or "expand" in node.name.lower()
    return is_branch and "collapsed" in node.states


def _paged(nodes: Sequence[Node], pager: int, lists: dict[int, frozenset[str]]) -> frozenset[str]:
    """The lists that a pager may belong to: those on either side of it, and the largest. Its own links are none."""
    if pagers.turns_pages(nodes[pager]):
        lists = {n: uids for n, uids in lists.items() if nodes[n].role != "list" or nodes[pager].uid not in uids}
    before = [uids for index, uids in lists.items() if index < pager]
    heading = next((n for n in range(pager, len(nodes)) if nodes[n].role == "heading"), len(nodes))
    after = [uids for index, uids in lists.items() if pager < index < heading]
    return max(lists.values(), key=len, default=frozenset()).union(*before[-1:], *after[:1])
