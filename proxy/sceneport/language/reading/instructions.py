"""Splitting an instruction into clauses, and finding the one control that a plain clause names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...panels import Node
from .content import Content, Item, Row
from .rows import select
from .statements import ROLE_WORDS
from .words import QUOTED, UNIVERSALS, Sentence, contains, number, vocabulary, words

_CLICKING = vocabulary("click press hit push tap")
_OPENING = vocabulary("go open switch show select view activate")
_CHOOSING = vocabulary("choose select pick use switch change set make")
_ON, _OFF = vocabulary("on tick check enable activate select"), vocabulary("off untick uncheck disable deselect")
_SETTING = vocabulary("set change type enter put write fill choose pick tick untick uncheck enable disable turn clear")

CONFIRMING = vocabulary("confirm accept ok yes")
DISMISSING = vocabulary("cancel no not keep close back dismiss abort stay discard leave")

GENERAL_VERBS = _CLICKING | _OPENING | _CHOOSING | _SETTING  # which say nothing of what they act on
VERBS = GENERAL_VERBS | vocabulary(
    "add apply approve accept cancel check close confirm create delete deselect filter find give import export "
    "mark name publish queue raise lower reject remove rename reset retry save search send sort start stop submit "
    "assign move"
)
_JOINT = re.compile(r"(?:[,;.]? (?:and then|then|and|after that|finally),?|[,;.]) +", re.IGNORECASE)
_DEPENDENT = vocabulary("if unless until when while whenever otherwise before after whichever not never")
_RESTRAINT = re.compile(
    r",? (?:(?:but|and) (?:do not|don't) \w+|without \w+ing)(?: it| them| anything)?(?: yet)?$", re.I
)
_REMARK = re.compile(
    r"(?:(?:the|a|an|one|this|that|some|my|our|\S+'s) (?:\S+ ){1,3}|\S+ )"
    r"(?:(?:is|are|was|were|has|have|looks?|seems?|do|does)(?:n't)?|no longer|failed|crashed)\b",
    re.IGNORECASE,
)
_VALUE = r"(?P<value>.+?)"
_FIELD = r"(?P<field>.+?)"
_FILLING = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:set|change|switch|raise|lower|increase|reduce|update) {_FIELD} to {_VALUE}",
        rf"(?:type|enter|put|write|choose|select|pick|use) {_VALUE} (?:in|into|as|for|from) {_FIELD}",
        rf"fill (?:in )?{_FIELD} with {_VALUE}",
        rf"(?P<field>search|filter)(?: the \w+)? (?:for|by) {_VALUE}",
    )
]


class Move(NamedTuple):
    """A click; with a value, a fill; with only a value, a key."""

    node: Node | None
    value: str | bool | None = None


def clauses(instruction: str, content: Content) -> list[str]:
    """A new clause begins with a verb, or with a button's first word. A sentence with a condition stays whole."""
    instruction = instruction.strip().rstrip(".!")
    masked = blanked(instruction, content)
    if not _DEPENDENT.isdisjoint(words(_RESTRAINT.sub("", masked).replace("after that", ""))):
        return [instruction]
    verbs = VERBS.union(*(words(item.name)[:1] for item in content.controls if item.node.role == "button"))
    parts, start = [], 0
    for joint in _JOINT.finditer(masked):
        first, second, *_ = [*masked[joint.end() :].casefold().split(), "", ""]
        is_a_field = second == "to" and first not in ("go", "switch")  # "set the size to 2 and name to Box"
        is_explained = is_a_remark(masked[start : joint.start()])
        if "then" in joint[0] or (first in verbs and not is_a_field and not is_explained):
            parts.append(instruction[start : joint.start()])
            start = joint.end()
    parts = [each for part in [*parts, instruction[start:]] for each in _with_its_tab(part, content)]
    return [each for part in parts if part for each in _one_setting_each(part)]


def _with_its_tab(clause: str, content: Content) -> list[str]:
    """`on the Output tab, ...` begins by opening that tab."""
    for tab in (item.name for item in content.items if item.node.role == "tab" and item.name):
        place = rf"(?:^| )(?:on|in|under) (?:the )?{re.escape(tab)}"
        found = re.search(rf"{place} tab\b,?|^{place}(?:,|$)", blanked(clause), re.IGNORECASE)
        rest = (clause[: found.start()] + clause[found.end() :]).strip() if found else clause
        if found and not _CLICKING.issuperset(words(rest) or ["any"]):
            return [f"open the {tab} tab", rest]
    return [clause]


def _one_setting_each(clause: str) -> list[str]:
    """`set the start to 1 and the end to 9` sets two things."""
    verb, _, rest = clause.partition(" ")
    masked = blanked(rest)
    edges = [0, *(edge for joint in re.finditer(r",? and |, ", masked) for edge in joint.span()), len(rest)]
    spans = [slice(*pair) for pair in zip(edges[::2], edges[1::2], strict=True)]
    is_a_list = verb.casefold() in ("set", "change") and all(" to " in masked[span] for span in spans)
    return [f"{verb} {rest[span]}" for span in spans] if is_a_list else [clause]


def blanked(text: str, content: Content | None = None) -> str:
    """With underscores in place of quotations, and of names such as `Save and close`, so that nothing splits them."""
    masked = QUOTED.sub(_blank, text)
    for name in {item.name for item in content.items if item.kind != "text"} if content else ():
        if _JOINT.search(name):
            masked = re.sub(re.escape(name), "_" * len(name), masked, flags=re.IGNORECASE)
    return masked


def _blank(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def moves(clause: str, content: Content) -> list[Move] | None:
    """What the clause asks for, if all of its words are understood and it can mean only one thing."""
    clause = re.sub(r"^(please|first|now|then),? ", "", _RESTRAINT.sub("", clause), flags=re.IGNORECASE)
    if key := re.fullmatch(r"(?:press|hit) (?:the )?(enter|escape)(?: key)?", clause, re.IGNORECASE):
        return [Move(None, key[1].title())]
    if not words(clause):
        return None
    controls = [item for item in content.controls if not item.row and "disabled" not in item.node.states]
    answers = [item for item in without_ways_out(clause, controls) if item.in_dialog and item.kind == "button"]
    if len(answers) == 1 and words(clause)[0] in CONFIRMING and len(Sentence(clause).rest({"it", "dialog"})) <= 2:
        return [Move(answers[0].node)]
    distinct = {(move.node and move.node.uid, move.value): [move] for move in _outside_rows(clause, controls)}
    readings = [*distinct.values(), *_in_rows(clause, content)]
    readings = readings or list(_whole_row(clause, content))
    return readings[0] if len(readings) == 1 else None


def without_ways_out(clause: str, controls: list[Item]) -> list[Item]:
    """A dialog's Cancel or Keep is no way to do a task, unless the task speaks of backing out."""
    ways_out = {
        item for item in controls if item.in_dialog and item.kind == "button" and DISMISSING & {*words(item.name)[:1]}
    }
    others = [item for item in controls if item not in ways_out]
    return others if others and DISMISSING.isdisjoint(words(clause)) else controls


def is_a_remark(text: str) -> bool:
    """It asks for nothing, but says what the next words are about: `sh010 is done, delete it`."""
    return VERBS.isdisjoint(words(text)[:1]) and bool(_REMARK.match(text))


def is_a_range(text: str, rows: Sequence[Row]) -> bool:
    """`sh010-sh030` names two rows, and means more."""
    keys = "|".join(re.escape(row.key) for row in rows)
    return len(rows) > 1 and bool(re.search(rf"(?:{keys}) ?(?:[-\u2013]|\.\.+) ?(?:{keys})", text, re.IGNORECASE))


def is_a_setting(clause: str) -> bool:
    return not (_SETTING | {"switch", "name"}).isdisjoint(words(clause)[:1])


def action_name(item: Item) -> str:
    """`Delete sh010` and `Delete sh020` are one action, and so are `Status of sh010` and `Status of sh020`."""
    name = (
        re.sub(rf"(?: (?:of|for) )?{re.escape(item.row.key)}", " ", item.name)
        if item.row and item.row.key
        else item.name
    )
    return " ".join(name.split())


def setting(item: Item, value: str | bool) -> Move:
    """A radio button is clicked; all else is filled."""
    return Move(item.node, None if item.node.role == "radio" and value is True else value)


def _outside_rows(clause: str, controls: list[Item]) -> Iterator[Move]:
    for item in controls:
        if item.kind in ("field", "choice"):
            yield from _fillings(clause, item)
        elif move := _pressing(Sentence(clause), item):
            yield move


def _pressing(sentence: Sentence, item: Item) -> Move | None:
    span = sentence.take(words(item.name))
    if not span:
        return None
    sentence.take(words(item.group))
    rest = set(sentence.rest(ROLE_WORDS.get(item.node.role, frozenset())))
    if item.kind == "button":
        if "collapsed" in item.node.states and sentence.words[0] in ("open", "expand") and span.start:
            return Move(item.node) if rest <= {sentence.words[0], "menu", "section"} else None
        verbs = _CLICKING | (_OPENING if item.node.role in ("tab", "link", "menuitem") else frozenset())
        if span.start == 0:  # the name is the verb, as in "submit it"
            return Move(item.node) if rest <= {"it", "them", "form"} else None
        return Move(item.node) if sentence.words[0] in verbs and rest <= {sentence.words[0], "on"} else None
    if item.node.role == "radio" and sentence.words[0] in _CHOOSING and rest <= _CHOOSING:
        return setting(item, True)
    rest -= {"switch", "turn"}
    if len(rest) == 1 and rest <= _ON | _OFF and sentence.words[0] in _ON | _OFF | {"switch", "turn", "set"}:
        return setting(item, rest <= _ON)
    return Move(item.node) if rest and rest <= _CLICKING else None


def _fillings(clause: str, item: Item) -> Iterator[Move]:
    known = ROLE_WORDS.get(item.node.role, frozenset())

    def is_named(sentence: Sentence) -> bool:
        is_found = sentence.take(words(item.name))
        sentence.take(words(item.group))
        return bool(is_found) and not sentence.rest(known)

    for option in item.options:
        sentence = Sentence(clause)
        if sentence.take(words(option)) and sentence.words[0] in _CHOOSING and sentence.take(sentence.words[:1]):
            sentence.take(words(item.name))
            if not sentence.rest(known | {"from"}):
                yield Move(item.node, option)
    if item.kind == "choice":
        return
    sentence = Sentence(clause)
    if sentence.words[:1] in (("clear",), ("empty",)) and sentence.take(sentence.words[:1]) and is_named(sentence):
        yield Move(item.node, "")
    masked = blanked(clause)
    for found in filter(None, (pattern.fullmatch(masked) for pattern in _FILLING)):
        field, value = (clause[slice(*found.span(group))] for group in ("field", "value"))
        is_search = found.start("field") == 0 and (
            item.node.role == "searchbox" or contains(words(item.name), words(field))
        )
        if (is_search or is_named(Sentence(field))) and (text := _literal(value, item)) is not None:
            yield Move(item.node, text)


def _literal(value: str, item: Item) -> str | None:
    """`256` and `'fog pass'` are values. `the selected object` and `maximum` only describe one."""
    if (quoted := QUOTED.match(value)) and quoted.end() == len(value):
        return "".join(quoted.groups(""))
    if item.node.role in ("spinbutton", "slider"):
        return value.replace(",", "") if number(value) is not None else None
    return value if " " not in value and re.search(r"[\d_/.]|^[A-Z]", value) else None


def _in_rows(clause: str, content: Content) -> Iterator[list[Move]]:
    """`approve sh030`, `retry every failed job`, `tick Hero`."""
    said = words(clause)
    in_rows = (item for item in content.controls if item.row and "disabled" not in item.node.states)
    usable = dict.fromkeys(item for item in in_rows if item.kind in ("button", "toggle"))
    if said[0] == "select":  # a row that is its own checkbox is selected by a click
        usable = dict.fromkeys(item for item in usable if item.row and item.row.node.uid != item.node.uid)

    def action(item: Item) -> str:
        return "" if item.kind == "toggle" else action_name(item) or "open"

    for name in dict.fromkeys(map(action, usable)):
        selection = select(clause, content, without=name) if not name or contains(said, words(name)) else None
        if not selection or selection.is_ambiguous or not selection.conditions or not selection.rows:
            continue
        rest, rows = set(selection.rest(UNIVERSALS | {"and", "button", "checkbox", "box", "both"})), selection.rows
        if is_a_range(clause, rows) or selection.is_a_union(selection.conditions):
            continue
        is_each_named = len(rows) == (len(selection.keys) or not selection.table.node.partial)
        is_all = not UNIVERSALS.isdisjoint(said) and not selection.table.node.partial
        if name:
            is_plain = (said[0] == words(name)[0] and not rest) or (said[0] in _CLICKING and rest <= {said[0], "on"})
        else:
            is_plain = rest == {said[0]} and said[0] in _ON | _OFF
        chosen = [[item for item in row.items if item in usable and action(item) == name] for row in rows]
        if is_plain and (is_each_named or is_all) and all(len(each) == 1 for each in chosen):
            yield [Move(item.node, None if name else said[0] in _ON) for [item] in chosen]


def _whole_row(clause: str, content: Content) -> Iterator[list[Move]]:
    """`select sh020`; or `tick sh020`, where no row is ticked yet and so none shows that it can be."""
    selection, verb = select(clause, content), words(clause)[0]
    values = {"select": None, "click": None, "highlight": None, "tick": True, "check": True}
    if selection and selection.keys and not selection.is_ambiguous and verb in values:
        is_reachable = selection.table.in_dialog or not content.is_modal
        is_plain = not selection.rest({verb, "on"})
        if len(rows := selection.rows) == 1 and rows[0].is_selectable and is_reachable and is_plain:
            yield [Move(rows[0].node, values[verb])]
