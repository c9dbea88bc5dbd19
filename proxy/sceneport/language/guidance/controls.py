"""The steps that a request may mean. A control is offered only if the sentence gives it what it needs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ..reading.content import Content, Item, Row, Table
from ..reading.excerpts import best
from ..reading.instructions import action_name, without_ways_out
from ..reading.requests import PRONOUNS, Request
from ..reading.values import Value, is_said, values
from ..reading.words import UNIVERSALS, stems, vocabulary, words
from . import row_mentions
from .choices import DESTROYING, SELECT, Choice
from .filters import is_a_filter
from .list_ends import has_more_rows, is_a_pager
from .places import Place, is_open, opens_a_rows_menu
from .selecting import can_be_selected, is_a_selection_box, selection_box

SENDING = vocabulary("add post send comment reply create")

_VIEWING = vocabulary(
    "search filter find look show list display see view only narrow limit restrict hide clear bring browse locate"
)
_GOING = vocabulary("go open switch show view see display visit expand collapse fold unfold click press")
_SORTING = vocabulary("sort sorted order ordered arrange rank reorder ascending descending alphabetical alphabetically")
_SELECTING = vocabulary("select click highlight pick choose use")
_TICKING = vocabulary("tick check mark untick uncheck deselect unselect")
GETTING_RID = DESTROYING | vocabulary(
    "rid throw drop bin scrap ditch dump toss junk destroy kill clean empty away out take forget longer anymore need "
    "gone lose back original scratch default restore revert undo start cancel prune dismiss"
)


def choices(request: Request, places: Sequence[Place]) -> list[Choice]:
    tables = tables_meant(request, places)
    found = [each for place in places for each in (*_outside_rows(request, place), *_in_rows(request, place, tables))]
    found = [each for each in found if _is_asked_for(each, request)]
    if any(value.is_apt for each in found for value in each.values):
        found = [each for each in found if each.item.kind != "field" or each.values[0].is_apt or each.is_named(request)]
    if request.has(_SORTING) and any(each.is_a_sorter for each in found):
        return [each for each in found if each.is_a_sorter or not _SORTING.isdisjoint(words(each.name))]
    # "Show the timecode" is about a tab only if nothing else comes near it.
    others = [each for each in found if each.values or each.name == SELECT]
    is_about_a_setting = request.has({"on", "off"}) or any(each.explained_words(request) for each in others)
    return [each for each in found if not (each.is_an_opener and is_about_a_setting) or _is_all_it_says(each, request)]


def _is_all_it_says(choice: Choice, request: Request) -> bool:
    return request.has({"tab", "menu", "section"}) or set(request.open_words()) - _GOING <= choice.named_words(request)


def tables_meant(request: Request, places: Sequence[Place]) -> dict[Table, Place]:
    """Those that the request says the most about."""
    tables = {
        table: place
        for place in places
        for table in place.page.tables
        if table.in_dialog or not place.page.is_modal
        if not row_mentions.asks_for_a_new_row(request, table)
        if place is places[0] or not any(table.has_same_rows(each) for each in places[0].page.tables)
    }
    for is_meant in (
        lambda table: row_mentions.named_rows(request, table),
        lambda table: row_mentions.conditions(request, table),
        lambda table: row_mentions.picks_rows(request, table) or row_mentions.describes(request, table),
        lambda table: row_mentions.mentions(request, table),
        lambda table: request.has(PRONOUNS) or not all(map(request.is_new, request.open_facts(tables[table].page))),
        lambda table: has_more_rows(table, tables[table].page),
    ):
        if found := {table: place for table, place in tables.items() if is_meant(table)}:
            return found
    return {}


def without_its_rows(request: Request, tables: Sequence[Table]) -> Request:
    """A copy, in which the words that pick rows are used."""
    rest = request.copy()
    for table in tables:
        rest.use(" ".join(each.text.rpartition("= ")[2] for each in row_mentions.conditions(request, table)))
        rest.used |= table.nouns
    return rest


def row_controls(row: Row) -> list[Item]:
    controls = [item for item in row.items if item.kind != "text"]
    is_clicked = row.is_selectable and not selection_box(row)
    return [*controls, Item(row.node._replace(role="clickable"), SELECT, row=row)] if is_clicked else controls


def _outside_rows(request: Request, place: Place) -> Iterator[Choice]:
    controls = without_ways_out(request.text, [item for item in place.controls if not item.row])
    rest = without_its_rows(request, [each for each in place.page.tables if row_mentions.named_rows(request, each)])
    rest.use(" ".join(each for item in controls for each in item.options if is_said(each, request)))
    for item in controls:
        if item.kind == "button":
            yield Choice(item, place, [])
        elif "readonly" not in item.node.states:
            own = ([] if is_a_filter(item) or item.options else values(rest, item)) or values(request, item)
            if own and not (item.node.role.endswith("radio") and item.is_on and not is_said(item.name, request)):
                yield Choice(item, place, best(request.text, own, lambda each: str(each.wanted), 12))
    for group in dict.fromkeys(item.group for item in controls) if request.has(UNIVERSALS | {"both"}) else ():
        boxes = [item for item in controls if item.group == group and item.node.role in ("checkbox", "switch")]
        if group and len(boxes) > 1 and not any(stems(each.name) & stems(request.restraint) for each in boxes):
            yield Choice(boxes[0], place, [Value(not request.asks_for_less)], boxes)


def _in_rows(request: Request, place: Place, tables: dict[Table, Place]) -> Iterator[Choice]:
    for table in (each for each in tables if tables[each] is place):
        rest = without_its_rows(request, [table])
        actions: dict[tuple[str, str], Item] = {}
        rows = row_mentions.likely_rows(request, table)
        for row in row_mentions.named_rows(request, table) or [*rows, *table.rows]:
            for item in row_controls(row):
                if {"disabled", "readonly"}.isdisjoint(item.node.states):
                    actions.setdefault((item.kind, action_name(item)), item)
        for item in actions.values():
            blank = replace(item, node=item.node._replace(value=None)) if item.options else item  # rows differ
            own = [] if item.kind == "button" else values(rest, blank)
            if place.row_menu and opens_a_rows_menu(item):
                yield from (Choice(item, place, [], entry=action_name(each)) for each in place.row_menu)
            elif own or item.kind == "button":
                yield Choice(item, place, own, is_of_one_row=len(rows) == 1 and not request.has(UNIVERSALS))


def _is_asked_for(choice: Choice, request: Request) -> bool:
    """A small model picks something whatever it is offered, so some controls need a word that speaks for them."""
    item, is_named = choice.item, is_said(choice.name, request)
    if stems(choice.name) and stems(choice.name) <= stems(request.restraint):
        return False
    if choice.is_a_press and words(choice.name)[:1] and _is_the_case_already(words(choice.name)[0], request):
        return False
    if choice.is_a_press and (request.is_negated or request.has({"if"})):
        return False
    if choice.is_a_sorter or (item.options and words(item.name)[:1] in (("sort",), ("order",))):
        return request.has(_SORTING) or request.words[-1:] in (("first",), ("top",)) or request.has({"header"})
    if choice.is_an_opener:
        return (request.verb in _GOING or request.has({"tab", "me"})) and (is_named or not is_open(item))
    if (
        item.kind in ("field", "choice")
        and request.open_words() == [request.verb]
        and not choice.explained_words(request)
    ):
        return False  # "save it" gives no value
    if is_a_filter(item):
        return request.has(_VIEWING) or (is_named and not tables_with_named_rows(request, choice.place))
    if item.row and (item.name == SELECT or is_a_selection_box(item)):
        verbs = _SELECTING if choice.is_a_press else _SELECTING | _TICKING
        return request.verb in verbs or len(row_controls(item.row)) == 1 or item.name == "Tick"
    if (choice.destroys and not request.has(GETTING_RID)) or _is_for_too_many_rows(choice, request):
        return False
    if choice.is_a_press and _sends_nothing(item, choice.place.page) and not choice.named_words(request):
        return False
    if is_a_pager(item):
        return is_named or request.has({"page"})
    may_be_enabled = any(map(can_be_selected, choice.place.page.tables)) or not choice.is_a_press
    return "disabled" not in item.node.states or bool(choice.named_words(request)) or may_be_enabled


def _is_for_too_many_rows(choice: Choice, request: Request) -> bool:
    """Delete all is no way to `delete all failed shots`."""
    if choice.item.row or not choice.is_a_press or UNIVERSALS.isdisjoint(words(choice.name)):
        return False
    rest = request.copy()
    rest.use(choice.name)
    said = (each for table in choice.place.page.tables for each in row_mentions.conditions(request, table))
    return any(not rest.is_used(each.text.rpartition("= ")[2]) for each in said)


def _sends_nothing(button: Item, page: Content) -> bool:
    """Post or Add, beside a text field that is empty."""
    if SENDING.isdisjoint(words(button.name)[:1]):
        return False
    before = next((first for first, second in pairwise(page.controls) if second is button), None)
    return bool(before and before.node.role == "textbox" and not before.value and not is_a_filter(before))


def _is_the_case_already(verb: str, request: Request) -> bool:
    """`One is still locked` is no reason to press Lock."""
    return verb not in request.words and bool(
        re.search(rf"\b(is|are|the)( still)? {re.escape(verb)}e?d\b", request.text)
    )


def tables_with_named_rows(request: Request, place: Place) -> list[Table]:
    return [table for table in place.page.tables if row_mentions.named_rows(request, table)]
