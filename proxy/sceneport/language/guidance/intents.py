"""From a request to what is to be done: the control, its rows and its value, all checked before anything changes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from .. import limits
from ..reading.content import Row, Table
from ..reading.instructions import action_name, is_a_setting
from ..reading.requests import CREATING, Request
from ..reading.values import SHORTHAND, Value, abbreviations, is_said, values
from ..reading.words import UNIVERSALS, contains, stems, vocabulary, words
from . import meant_rows
from .controls import Choice, can_be_selected, choices, is_a_selection_box, row_controls, tables_meant, without_its_rows
from .driver import Driver
from .long_lists import LongList, is_a_filter
from .picks import OutOfDepth, Picker
from .places import Explorer, Place

_OF_SEVERAL = UNIVERSALS | vocabulary("and or except but after before")
_ASKING = vocabulary("edit rename change set assign new add create move settings properties")


@dataclass
class Intent:
    choice: Choice
    request: Request  # as it was before the value was used
    value: Value | None = None
    rows: list[Row] = field(default_factory=list)  # that hold the control, or that are to be selected for it


class Interpreter:
    def __init__(self, driver: Driver, picker: Picker, is_direct: bool) -> None:
        self._driver, self._picker, self._is_direct = driver, picker, is_direct
        self.last_rows: list[Row] = []  # what "it" and "them" stand for

    async def intents(self, request: Request, places: Sequence[Place]) -> list[Intent]:
        """One for the likeliest control, and more for as long as the request names controls or values."""
        tiers = _tiers(request, choices(request, places), places)
        for _ in range(limits.PICKS if tiers else 0):
            tier, attempt = tiers[0], request.copy()
            is_plain = (
                self._is_direct
                and len(tier) == 1
                and tier[0].is_named(request)
                and not _unexplained(request, tier[0], places)
            )
            if choice := tier[0] if is_plain else await self._picker.pick(request.said, _labelled(tier)):
                found = [await self._intent(attempt, choice, places)]
                found += await self._further(attempt, places, found)
                may_be_asked_for = any(each.choice.is_a_press for each in found)  # by a dialog
                if all(may_be_asked_for and attempt.is_new(each) for each in attempt.open_facts(places[0].page)):
                    request.used = attempt.used
                    return found
                if is_said(choice.name, request):
                    break  # it is the control that is meant, and it cannot take the value
            tiers[0] = [each for each in tier if choice and each is not choice]
            if not (tiers := list(filter(None, tiers))):
                break
        raise OutOfDepth

    async def form_intents(self, request: Request, form: Place) -> list[Intent]:
        """For the fields of a dialog. A lone dropdown may be meant in other words than its own."""
        found = await self._further(request, [form], [])
        offered = choices(request, [form])
        if not found and len(offered) == 1 and offered[0].item.options and request.open_words():
            return [await self._intent(request, offered[0], [form], has_rows=True)]
        return found

    async def _further(self, request: Request, places: Sequence[Place], earlier: Sequence[Intent]) -> list[Intent]:
        found = list(earlier)
        while offered := [each for each in choices(request, places) if _may_follow(each, request, found)]:
            most = max(len(each.named_words(request)) for each in offered)
            likeliest = [each for each in offered if len(each.named_words(request)) == most]
            likeliest = [each for each in likeliest if found and _is_next(found[-1].choice, each)] or likeliest
            is_sure = len(likeliest) == 1 or all(is_said(each.name, request) for each in likeliest)
            if not (choice := likeliest[0] if is_sure else await self._picker.pick(request.said, _labelled(likeliest))):
                break
            found.append(
                await self._intent(request, choice, places, has_rows=not earlier or any(each.rows for each in found))
            )
        return found[len(earlier) :]

    async def _intent(
        self, request: Request, choice: Choice, places: Sequence[Place], has_rows: bool = False
    ) -> Intent:
        item, rows = choice.item, list[Row]()
        said = " ".join(each.source for each in choice.values if len(choice.values) == 1)
        if item.row:
            request.use(choice.name if choice.is_a_press else "")
            rows = self.last_rows if has_rows else await self._rows(request, choice, item.row.table, choice.place)
        elif not has_rows and (table := _table_to_select_in(request, choice, places, said)):
            request.use(choice.name)
            rows = await self._rows(request, choice, *table)
        intent = Intent(choice, request.copy(), rows=rows)
        if not choice.is_a_press:
            own = [
                each for row in rows[:1] for each in row.items if action_name(each) == choice.name and len(rows) == 1
            ]
            found = (values(request, own[0]) if own else []) or choice.values
            found = [each for each in found if not (rows and each.source and request.is_used(each.source))] or found
            labels = {f"{choice.name}: {each.text}": each for each in found[: limits.CHOICES_SHOWN]}
            intent.value = await self._picker.settle(request.said, labels)
            request.use(intent.value.source)
            request.used |= abbreviations(str(intent.value.wanted), request)
            if (
                item.kind != "field"
                and item.node.role != "checkbox"
                and not is_said(str(intent.value.wanted), intent.request)
            ):
                request.use(" ".join(SHORTHAND.findall(request.unquoted)[:1]))
        request.used |= abbreviations(choice.name, request)
        request.use(" ".join([choice.name, item.group, choice.place.name]))
        return intent

    async def _rows(self, request: Request, choice: Choice, table: Table, place: Place) -> list[Row]:
        def can_take(row: Row) -> bool:
            own = (each for each in row_controls(row) if "disabled" not in each.node.states)
            return not choice.item.row or any(action_name(each) == action_name(choice.item) for each in own)

        if request.has({"it", "them", "those", "these"}) and not meant_rows.conditions(request, table):
            selected = [row for row in table.rows if is_selected(row)]
            if rows := self.last_rows or selected or (table.rows if request.has({"them"}) else []):
                return rows
        await Explorer(self._driver).go(place)
        listed = LongList(self._driver, table)
        while True:
            is_in_sight = len(meant_rows.named_rows(request, listed.table)) == 1 and not request.has(_OF_SEVERAL)
            table, attempt = listed.table if is_in_sight else await listed.whole(), request.copy()
            if rows := await meant_rows.meant_rows(attempt, table, self._picker, can_take):
                request.used, self.last_rows = attempt.used, rows
                return rows
            if not await listed.widen():
                raise OutOfDepth


def is_selected(row: Row) -> bool:
    return "selected" in row.node.states or any(is_a_selection_box(item) and item.is_on for item in row.items)


def is_within_reach(request: Request, place: Place) -> bool:
    """Whether a control here fits so well that no other place need be opened."""
    return any(
        each.is_named(request) and not _unexplained(request, each, [place]) for each in choices(request, [place])
    )


def _unexplained(request: Request, choice: Choice, places: Sequence[Place]) -> set[str]:
    rest = without_its_rows(request, list(tables_meant(request, places)))
    return set(rest.open_words()) - choice.explained_words(request) if choice.named_words(request) else {""}


def _tiers(request: Request, offered: list[Choice], places: Sequence[Place]) -> list[list[Choice]]:
    """First those that account for most of the words, if any do. Then the others, the nearest first."""
    tables = list(tables_meant(request, places))
    rest = without_its_rows(request, tables)
    is_about_rows = any(meant_rows.picks_rows(request, table) for table in tables)

    def fit(choice: Choice) -> int:
        is_of_the_rows = choice.item.row or (choice.is_a_press and choice.item.node.role != "tab")
        own = rest if is_of_the_rows else request
        for_rows = len(set(request.open_words()) - set(rest.open_words())) if is_of_the_rows and is_about_rows else 0
        return len(choice.explained_words(own)) + for_rows if choice.named_words(own) else 0

    fits = {each: fit(each) for each in offered}
    most = max(fits.values(), default=0)
    first = (
        [each for each in offered if fits[each] == most and each.is_named(request)]
        if 2 * most > len(set(request.open_words()))
        else []
    )
    first = (
        first
        if len(first) == list(fits.values()).count(most) or any(is_said(each.name, request) for each in first)
        else []
    )
    whole = [each for each in first if is_said(each.name, request)]
    longest = max((len(words(each.name)) for each in whole), default=0)
    first = [each for each in whole if len(words(each.name)) == longest] or first
    others = sorted(
        (each for each in offered if each not in first),
        key=lambda each: (-fits[each], -len(each.explained_words(rest))),
    )
    # A number or a quotation must go somewhere, and a checkbox has no use for one.
    facts = [
        each for each in rest.open_facts(places[0].page) if each not in map(str.casefold, SHORTHAND.findall(rest.text))
    ]
    has_a_value = any(rest.is_a_value(fact) or rest.is_new(fact) for fact in facts)
    useful = [each for each in others if not has_a_value or fits[each] or _may_take_a_value(each, rest)]
    if has_a_value and (is_a_setting(request.text) or any(_may_ask(each) or not each.is_a_press for each in useful)):
        useful = [each for each in useful if fits[each] or _may_ask(each) or not each.is_a_press]
    useful = [each for each in useful if not is_about_rows or fits[each] or _may_act_on_rows(each, tables, rest)]
    size = limits.CHOICES_SHOWN
    return [tier for tier in (first[:size], useful[:size], useful[size : 2 * size]) if tier]


def _may_take_a_value(choice: Choice, request: Request) -> bool:
    """A button may ask for it."""
    return choice.is_a_press or choice.item.kind == "field" or bool(choice.explained_words(request))


def _may_ask(choice: Choice) -> bool:
    return choice.name.endswith(("...", "\u2026")) or not _ASKING.isdisjoint(words(choice.name))


def _may_act_on_rows(choice: Choice, tables: Sequence[Table], request: Request) -> bool:
    if choice.item.row or choice.is_a_sorter or choice.is_an_opener or is_a_filter(choice.item):
        return True
    has_a_value = choice.is_a_press or bool(choice.explained_words(request)) or choice.item.kind == "field"
    return any(map(can_be_selected, tables)) and (has_a_value or "disabled" in choice.item.node.states)


def _labelled(offered: Sequence[Choice]) -> dict[str, Choice]:
    """Those that read alike are told apart by where they are. If that does not help, neither can be picked."""
    plain = [each.label for each in offered]
    labels = [
        label if plain.count(label) == 1 else f"{label} in {_whereabouts(each)}"
        for label, each in zip(plain, offered, strict=True)
    ]
    return {label: each for label, each in zip(labels, offered, strict=True) if labels.count(label) == 1}


def _whereabouts(choice: Choice) -> str:
    if row := choice.item.row:
        return f"the {row.table.name} {choice.place.name}".strip()
    return choice.item.group or " ".join(each.name for each in choice.place.path) or "the page"


def _may_follow(choice: Choice, request: Request, earlier: Sequence[Intent]) -> bool:
    """Whether the words that are left ask for this too, as `with textures` does after `export`."""
    item, taken = choice.item, [each.choice for each in earlier]
    if any((each.name, each.item.group) == (choice.name, item.group) for each in taken):
        return False
    if taken and (is_a_filter(item) != is_a_filter(taken[0].item) or (item.row and not taken[0].item.row)):
        return choice.is_a_press and not item.row and words(choice.name) == (request.verb,)
    presses = [each for each in taken if each.is_a_press]
    if choice.is_a_press:
        return (
            bool(taken) and not presses and words(choice.name)[:1] == (request.verb,) and is_said(choice.name, request)
        )
    if item.kind == "toggle":
        return is_said(choice.name, request) and not is_a_selection_box(item)
    if any(map(_may_ask, presses)) and not choice.named_words(request) & set(words(choice.name)):
        return False  # the dialog comes first
    if item.options:
        return any(is_said(str(each.wanted), request) for each in choice.values)
    facts = request.open_facts(choice.place.page)
    has_a_fact = any(contains(words(each.source), fact.split()) for each in choice.values for fact in facts)
    is_beside = choice.values[0].is_apt or any(_is_next(choice, each) for each in presses)
    is_the_only_one = not taken and bool(facts or request.has({"to", "as", "named", "called", "saying", "because"}))
    return is_the_only_one or (has_a_fact and (not presses or is_beside or bool(choice.named_words(request))))


def _is_next(first: Choice, second: Choice) -> bool:
    uids = [item.node.uid for item in first.place.page.controls]
    return (first.item.node.uid, second.item.node.uid) in pairwise(uids)


def _table_to_select_in(
    request: Request, choice: Choice, places: Sequence[Place], value: str
) -> tuple[Table, Place] | None:
    """For a toolbar's button or a field of details, which acts on the selected rows."""
    item, rest = choice.item, request.copy()
    rest.use(f"{choice.name} {value}")
    if is_a_filter(item) or item.in_dialog or choice.is_a_sorter or choice.is_an_opener:
        return None
    for table, place in tables_meant(rest, places).items():
        can_select = can_be_selected(table)
        said = [each for each in meant_rows.conditions(rest, table) if not rest.is_used(each.text.rpartition("= ")[2])]
        is_about_them = bool(said) and not all(each.text == "selected" for each in said)
        is_missing = any(not rest.is_new(fact) for fact in rest.open_facts(place.page))
        is_described = bool(UNIVERSALS.intersection(rest.words) - rest.used) or meant_rows.is_ranked(rest)
        is_described |= meant_rows.describes(rest, table) and rest.verb not in CREATING
        is_hinted = meant_rows.mentions(rest, table) and bool(stems(" ".join(rest.open_words())) - table.nouns)
        if choice.is_a_press and not can_select and is_about_them and request.verb not in CREATING:
            raise OutOfDepth  # the button cannot be told which rows
        needs_rows = "disabled" in item.node.states and not any(map(is_selected, table.rows)) and is_hinted
        if can_select and (is_about_them or needs_rows or (choice.is_a_press and (is_missing or is_described))):
            return table, place
    return None
