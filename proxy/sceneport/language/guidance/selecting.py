"""Selecting rows for a toolbar's button, which acts on whatever is selected."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..reading.content import Content, Item, Row, Table
from ..reading.instructions import Move, action_name
from ..reading.same_rows import find_again
from ..reading.words import words
from .driver import Driver
from .list_ends import has_more_rows
from .long_lists import LongList
from .picks import OutOfDepth

_COUNT = re.compile(r"(\d+)(?: of \d+)?(?: \w+)? selected|selected:? \(?(\d+)", re.IGNORECASE)


async def select(rows: Sequence[Row], driver: Driver) -> None:
    """These and no others."""
    listed, keys = LongList(driver, rows[0].table), {row.key for row in rows}
    driver.do_not_store("it depends on which rows are selected.")
    table = listed.table
    in_sight = sum(map(is_selected, table.rows))
    if any(map(selection_box, table.rows)) and has_more_rows(table, driver.page) and _count(driver.page) != in_sight:
        table = await listed.whole()  # a tick on another page counts too
        if len(found := [each for row in rows if (each := find_again(row, table))]) < len(rows):
            raise OutOfDepth
        rows = found
    listed.require_within_reach(rows)
    meant = {find_again(row, table) for row in rows}
    for row in [row for row in table.rows if is_selected(row) and row not in meant]:
        if ticked := selection_box(await listed.bring(row)):
            await driver.take(Move(ticked.node, False))
    for number, wanted in enumerate(rows):
        row, before = await listed.bring(wanted), driver.page
        if own := selection_box(row):
            await driver.take(Move(own.node, True))
        elif number or [each for each in row.table.rows if "selected" in each.node.states] != [row]:
            await (driver.take(Move(row.node), modifiers=["Control"]) if number else driver.take(Move(row.node)))
            if driver.page.nodes == before.nodes:
                raise OutOfDepth
    selected, shown = {row.key for row in listed.table.rows if is_selected(row)}, {row.key for row in listed.table.rows}
    if selected - keys or (len(rows) > 1 and keys & shown != selected):
        raise OutOfDepth  # the list keeps an earlier row, or takes one at a time
    if (_count(driver.page) or len(rows)) != len(rows) or sum(map(is_selected, listed.table.rows)) > len(rows):
        raise OutOfDepth
    if _count(driver.page) is None and not keys <= shown and not is_selected(await listed.bring(rows[0])):
        raise OutOfDepth  # the list forgets its selection when its page is turned


def _count(page: Content) -> int | None:
    """Of the selected rows, if the page says it."""
    found = next(filter(None, (_COUNT.search(item.name) for item in page.items)), None)
    return int(found[1] or found[2]) if found else None


def is_selected(row: Row) -> bool:
    return "selected" in row.node.states or bool((box := selection_box(row)) and box.is_on)


def can_be_selected(table: Table) -> bool:
    return any(row.is_selectable or selection_box(row) for row in table.rows)


def selection_box(row: Row) -> Item | None:
    """The tick of a checklist or of a Qt row is data, and no selection."""
    return next((item for item in row.items if is_a_selection_box(item) and item.name != "Tick"), None)


def is_a_selection_box(item: Item) -> bool:
    return item.kind == "toggle" and bool(item.row) and words(action_name(item))[:1] in ((), ("select",), ("tick",))
