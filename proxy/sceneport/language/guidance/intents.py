"""From a request to what is to be done: the control, its rows and its value, all checked before anything changes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from .. import limits
from ..reading.content import Content, Row, Table
from ..reading.instructions import action_name
from ..reading.requests import CREATING, FACTORS, PRONOUNS, Request
from ..reading.values import SHORTHAND, Value, abbreviations, is_said, values
from ..reading.words import UNIVERSALS, contains, number, stems, vocabulary, words
from .choices import Choice, Intent
from .controls import choices, row_controls, tables_meant
from .driver import DEPENDS_ON_ROWS, Driver
from .filters import clear_a_filter, is_a_filter
from .leftovers import has_leftovers
from .long_lists import LongList, is_about_what_is_shown
from .meant_rows import meant_rows
from .picks import OutOfDepth, Picker
from .places import Explorer, Place
from .row_mentions import conditions, describes, is_ranked, mentions, named_rows, picks_rows
from .selecting import can_be_selected, is_a_selection_box, is_selected
from .shortlists import is_plain, labelled, shortlists

_OF_SEVERAL = UNIVERSALS | vocabulary("and or except but after before")
_LAUNCHING = re.compile(r"(queue|submit|launch|publish|upload|kick off|fire off|send (it|this|off))\b", re.IGNORECASE)


class Interpreter:
    def __init__(self, driver: Driver, picker: Picker, is_direct: bool) -> None:
        self._driver, self._picker, self._is_direct = driver, picker, is_direct
        self.last_rows: list[Row] = []  # what "it" and "them" stand for

    async def intents(self, request: Request, places: Sequence[Place]) -> list[Intent]:
        """One for the likeliest control, and more for as long as the request names controls or values."""
        lists = shortlists(request, places)
        for _ in range(limits.PICKS):
            if not (lists := list(filter(None, lists))):
                break
            offered, attempt = lists[0], request.copy()
            is_sure = self._is_direct and len(offered) == 1 and is_plain(offered[0], request, places)
            if choice := offered[0] if is_sure else await self._picker.pick(request.said, labelled(offered)):
                found = [await self._intent(attempt, choice, places)]
                found += await self._further(attempt, places, found)
                presses = [each for each in found if each.choice.is_a_press]
                if all(_may_be_asked_for(each, attempt, presses) for each in attempt.open_facts(places[0].page)):
                    if has_leftovers(attempt, found):
                        break
                    request.used = attempt.used
                    return [*found, *([] if presses else await self._launch(request, places))]
                if is_said(choice.name, request):
                    break  # it is the control that is meant, and it cannot take the value
            lists = [[each for each in own if each is not choice] for own in (lists if choice else lists[1:])]
        raise OutOfDepth

    async def _launch(self, request: Request, places: Sequence[Place]) -> list[Intent]:
        """`Queue it at 128 samples` is not done when the samples are set."""
        if not _LAUNCHING.match(request.text) or request.verb in request.used:
            return []
        buttons = [each for each in choices(request, places) if each.is_a_press and not each.item.row]
        choice = await self._picker.settle(request.said, labelled(buttons[: limits.CHOICES_SHOWN]))
        return [Intent(choice, request)]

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
            if not (choice := likeliest[0] if is_sure else await self._picker.pick(request.said, labelled(likeliest))):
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
            intent.value = await self._value(request, choice, rows)
            if intent.value.is_relative:
                self._driver.do_not_store("its value depends on what the field held.")
        request.used |= abbreviations(choice.name, request)
        request.use(" ".join([choice.name, item.group, choice.place.name, *(each.name for each in choice.together)]))
        return intent

    async def _value(self, request: Request, choice: Choice, rows: Sequence[Row]) -> Value:
        own = [item for item in rows[0].items if action_name(item) == choice.name] if len(rows) == 1 else []
        found = (values(request, own[0]) if own else []) or choice.values
        found = [each for each in found if not (rows and each.source and request.is_used(each.source))] or found
        labels = {f"{choice.name}: {each.text}": each for each in found[: limits.CHOICES_SHOWN]}
        value = await self._picker.settle(request.said, labels)
        if (choice.item.options or choice.item.node.role == "radio") and not is_said(value.text, request):
            request.use(" ".join(SHORTHAND.findall(request.unquoted)[:1]))
            request.used |= FACTORS.keys() if re.search(r"\d", value.text) else set()  # "half" for 50%
        request.use(value.source)
        request.used |= abbreviations(value.text, request)
        return value

    async def _rows(self, request: Request, choice: Choice, table: Table, place: Place) -> list[Row]:
        def can_take(row: Row) -> bool:
            own = (each for each in row_controls(row) if "disabled" not in each.node.states)
            return not choice.item.row or any(action_name(each) == action_name(choice.item) for each in own)

        if request.has(PRONOUNS) and not (picks_rows(request, table) or describes(request, table)):
            shown = table.rows if request.has({"them"}) or len(table.rows) == 1 else []
            if rows := self.last_rows or list(filter(is_selected, table.rows)) or shown:
                self._driver.do_not_store(DEPENDS_ON_ROWS)
                return rows
        await Explorer(self._driver).go(place)
        listed = LongList(self._driver, table)
        while True:
            is_in_sight = len(named_rows(request, listed.table)) == 1 and not request.has(_OF_SEVERAL)
            is_in_sight |= is_about_what_is_shown(request, table)
            table, attempt = listed.table if is_in_sight else await listed.whole(), request.copy()
            if rows := await meant_rows(attempt, table, self._picker, can_take):
                request.used, self.last_rows = attempt.used, rows
                if not set(rows) <= set(named_rows(request, table)):
                    self._driver.do_not_store(DEPENDS_ON_ROWS)
                return rows
            # What a filter hides is not destroyed unless the request names it.
            if (
                choice.destroys
                or is_about_what_is_shown(request, table)
                or not await clear_a_filter(listed.table, self._driver)
            ):
                raise OutOfDepth


def _may_be_asked_for(fact: str, request: Request, presses: Sequence[Intent]) -> bool:
    """Whether a button may be pressed in the hope that its dialog asks for this value."""
    is_a_text = number(fact) is None and fact not in FACTORS  # a number may be a count or a bound that was not read
    is_a_reason = request.has({"because", "reason"})  # the button is wanted even if nothing asks why
    is_safe = (is_a_text and len(each.rows) < 2 and (is_a_reason or _is_the_only_way(each)) for each in presses)
    return request.is_new(fact) and (any(each.choice.may_ask for each in presses) or any(is_safe))


def _is_the_only_way(press: Intent) -> bool:
    """Reject may act at once. So the sentence must order it, and the page must have no field for the text."""
    choice = press.choice
    fields = (item for item in choice.place.page.controls if item.node.role == "textbox" and not is_a_filter(item))
    is_ordered = choice.is_named(Request(press.request.said))
    return is_ordered and not choice.is_final and all(item.value for item in fields)


def is_about_a_search_result(request: Request, table: Table, page: Content) -> bool:
    """`Search for hero and import it`, where nothing is selected yet."""
    is_searched = any(item.kind == "field" and item.value and is_a_filter(item) for item in page.controls)
    return is_searched and request.has(PRONOUNS) and can_be_selected(table) and not any(map(is_selected, table.rows))


def _may_follow(choice: Choice, request: Request, earlier: Sequence[Intent]) -> bool:
    """Whether the words that are left ask for this too, as `with textures` does after `export`."""
    item, taken = choice.item, [each.choice for each in earlier]
    if any((each.name, each.item.group) == (choice.name, item.group) for each in taken):
        return False
    if taken and (is_a_filter(item) != is_a_filter(taken[0].item) or (item.row and not taken[0].item.row)):
        return choice.is_a_press and not item.row and words(choice.name) == (request.verb,)
    presses = [each for each in taken if each.is_a_press]
    if choice.is_a_press:
        return bool(taken) and not presses and request.verb in choice.named_words(request) and choice.is_named(request)
    if item.kind == "toggle":
        return is_said(choice.name, request) and not is_a_selection_box(item)
    if any(each.may_ask for each in presses) and not choice.named_words(request) & set(words(choice.name)):
        return False  # the dialog comes first
    if item.options:
        return any(is_said(str(each.wanted), request) for each in choice.values)
    facts = request.open_facts(choice.place.page)
    has_a_fact = any(contains(words(each.source), fact.split()) for each in choice.values for fact in facts)
    has_a_fact |= choice.is_named(request) and request.has({"with", "named", "called"})
    is_its_name = request.has({"named", "called"}) and not {"name", "title"}.isdisjoint(words(choice.name))
    is_beside = is_its_name or choice.values[0].is_apt or any(_is_next(choice, each) for each in presses)
    is_the_only_one = not taken and bool(facts or request.has({"to", "as", "named", "called", "saying", "because"}))
    return is_the_only_one or (has_a_fact and (not presses or is_beside or bool(choice.named_words(request))))


def _is_next(first: Choice, second: Choice) -> bool:
    """The page's last field is not beside the first row's button, though it is listed so."""
    uids = [item.node.uid for item in first.place.page.controls]
    is_alike = bool(first.item.row) == bool(second.item.row)
    return is_alike and (first.item.node.uid, second.item.node.uid) in pairwise(uids)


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
        said = [each for each in conditions(rest, table) if not rest.is_used(each.text.rpartition("= ")[2])]
        is_about_them = bool(said) and not all(each.text == "selected" for each in said)
        is_missing = any(not rest.is_new(fact) for fact in rest.open_facts(place.page))
        is_described = bool(UNIVERSALS.intersection(rest.words) - rest.used) or is_ranked(rest)
        is_described |= describes(rest, table) and rest.verb not in CREATING
        is_hinted = mentions(rest, table) and bool(stems(" ".join(rest.open_words())) - table.nouns)
        if choice.is_a_press and not can_select and is_about_them and request.verb not in CREATING:
            raise OutOfDepth  # the button cannot be told which rows
        needs_rows = "disabled" in item.node.states and not any(map(is_selected, table.rows)) and is_hinted
        needs_rows |= choice.is_a_press and is_about_a_search_result(rest, table, place.page)
        if can_select and (is_about_them or needs_rows or (choice.is_a_press and (is_missing or is_described))):
            return table, place
    return None
