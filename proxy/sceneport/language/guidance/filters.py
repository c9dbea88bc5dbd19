"""The controls that narrow a list: taking them away in search of a row, and putting them back."""

from __future__ import annotations

from collections.abc import Iterator

from ..reading.content import Content, Item, Table
from ..reading.instructions import Move
from ..reading.words import stems, vocabulary, words
from .driver import Driver

_FILTERING = vocabulary("search filter find")
_EVERYTHING = vocabulary("all any everyone anyone everything")
_PUT_AWAY = stems("all archived hidden deleted done completed finished closed resolved inactive retired old my mine")


async def clear_a_filter(table: Table, driver: Driver) -> bool:
    """One that may hide rows of the table. False if there is none."""
    for item, wanted in _widenings(table, driver.page):
        driver.cleared_filters.append(Move(item.node, item.is_on if item.kind == "toggle" else item.value))
        await driver.take(Move(item.node, wanted))
        return True
    return False


def is_a_filter(item: Item) -> bool:
    """A control that changes which rows are shown, and no data."""
    if item.row or item.kind == "button":
        return False
    lists_all = item.kind == "choice" and _show_all(item) is not None
    return lists_all or item.node.role == "searchbox" or not _FILTERING.isdisjoint(words(item.name)[:1])


def _widenings(table: Table, page: Content) -> Iterator[tuple[Item, str | bool]]:
    """Only controls that speak of this list. Read only, Show to client and Render layers: All are settings."""
    cells = (cell for column in table.columns for cell in set(column))
    own = stems(" ".join([*table.nouns, *table.headers, *cells]))
    for item in (each for each in page.controls if not each.row and "disabled" not in each.node.states):
        name = words(item.name)
        if item.kind == "field" and is_a_filter(item) and item.value:
            yield item, ""
        elif item.kind == "choice" and (everything := _show_all(item)) and item.value != everything:
            if not table.rows or (_FILTERING | {"show"}) & {*name[:1]} or own & stems(f"{item.name} {item.value}"):
                yield item, everything
        elif item.node.role in ("checkbox", "switch") and {"show", "hide", "only"} & {*name}:
            is_narrowing = "only" in name or "hide" in name
            if item.is_on == is_narrowing and (own | _PUT_AWAY) & stems(item.name):
                yield item, not is_narrowing


async def restore_filters(driver: Driver) -> None:
    """After a search for a row that has come to nothing."""
    while driver.cleared_filters:
        move = driver.cleared_filters.pop()
        alike = (
            each
            for each in driver.page.controls
            if move.node and (each.node.role, each.node.name) == (move.node.role, move.node.name)
        )
        if item := next(alike, None):
            await driver.take(Move(item.node, move.value))


def _show_all(item: Item) -> str | None:
    return next((each for each in item.options[:1] if not _EVERYTHING.isdisjoint(words(each)[:1])), None)
