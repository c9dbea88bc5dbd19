"""The rows of a list that are out of sight: on other pages, further down, in a closed branch or behind a filter."""

from __future__ import annotations

import re
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from dataclasses import replace

from .. import limits, pagers
from ..reading.content import Content, Item, Row, Table
from ..reading.instructions import Move
from ..reading.requests import Request
from ..reading.same_rows import are_the_same, find_again, joined, twins
from ..reading.words import contains, words
from .driver import Driver
from .filters import clear_a_filter, restore_filters
from .list_ends import ListEnds, is_a_pager
from .picks import OutOfDepth

_SHOWN = re.compile(
    r"\b(on (this|the current) page|on screen|(?<=all )(visible|shown)|(?<=the )visible|(?<=s )(shown|listed))\b"
)


class LongList:
    """A table, found again after each step."""

    def __init__(self, driver: Driver, table: Table) -> None:
        self._driver, self._first = driver, table
        self._last_ends: ListEnds | None = None
        self._marks_its_ends = False  # so a button that is enabled and brings no rows has failed

    @property
    def table(self) -> Table:
        if not (table := self._find()):
            raise OutOfDepth
        return table

    async def whole(self) -> Table:
        """With the rows of all its pages. Never with only some of them."""
        await self._open_branches()
        if not self._ends.has_more_rows:
            return self.table
        rows: list[Row] = []
        turns, last = 0, None
        async for ends in self._pages():
            shown = [replace(row, page=turns) for row in ends.table.rows if any(row.cells)]
            rows = _with_next_rows(rows, shown, last) if last else shown
            turns, last = turns + 1, ends
        ends, part = self._ends, self._ends.part
        is_short = part and (ends.rows_beyond(forward=True) if part.estimated else len(rows) < (part.total or 0))
        if is_short or ends.has_an_unusable_pager or (turns == 1 and ends.gaps and not ends.button(forward=False)):
            raise OutOfDepth  # it has more rows, and no known way to them
        whole = replace(self.table, node=self.table.node._replace(partial=None), rows=rows)
        for row in rows:
            row.table = whole  # a name must be the only one on all pages
        return whole

    def require_within_reach(self, rows: Sequence[Row]) -> None:
        """Before the first of them is changed: each must be found again, in the steps that are left."""
        if any(1 < len(twins(row, row.table)) != len(twins(row, self.table)) for row in rows):
            raise OutOfDepth  # nothing tells which of them a page shows
        turns = len(rows) if self._ends.scroller else 0
        if not all(find_again(row, self.table) for row in rows):
            turns += rows[0].table.rows[-1].page + max(row.page for row in rows)  # back to the start, and on again
        self._driver.require_room_for(len(rows), turns)

    async def bring(self, row: Row) -> Row:
        """The row as it is now, ready for a click."""
        found = await self._go_to(row)
        if not self._ends.scroller:
            return found
        # A click would scroll to it, and the list may then put another row into the same element.
        await self._driver.run("scroll", Move(found.node), self._driver.page, {})
        return await self._go_to(row)

    async def seek(self, is_there: Callable[[Table], object]) -> bool:
        """Turns pages, opens branches and takes filters away until it is."""
        await self._open_branches()
        for _ in range(limits.PLACES_TRIED):
            if await self.turn_to(is_there):
                return True
            if not await clear_a_filter(self.table, self._driver):
                break
        await restore_filters(self._driver)
        return False

    async def turn_to(self, is_there: Callable[[Table], object]) -> bool:
        """Turns pages until it is, and leaves the filters alone."""
        async for ends in self._pages():
            if is_there(ends.table):
                return True
        return False

    async def _go_to(self, row: Row) -> Row:
        await self._wait_until_loaded()  # the step before may have had the list fetched again
        if found := find_again(row, self.table):
            return found
        above = {each.key for each in row.table.rows if each.page < row.page}
        is_ahead = any(each.key in above for each in self.table.rows)
        for pages in (self._onward(is_ahead), self._pages()):
            async for ends in pages:
                if found := find_again(row, ends.table):
                    return found
        raise OutOfDepth

    async def _open_branches(self) -> None:
        for _ in range(limits.PAGES_TURNED):
            if not (row := next(_closed_branches(self.table), None)):
                return
            await self._driver.take(Move(row.node), count=2)
            if "collapsed" in (await self._go_to(row)).node.states:
                await self._driver.take(Move(None, "ArrowRight"))
            if "collapsed" in (await self._go_to(row)).node.states:
                break
        raise OutOfDepth

    def _find(self) -> Table | None:
        first = self._first
        alike = [each for each in self._driver.page.tables if each.node.role == first.node.role]
        same = [each for each in alike if each.node.uid == first.node.uid]
        named = [each for each in alike if (each.node.name, each.headers) == (first.node.name, first.headers)]
        return next(iter(same or named), None)

    @property
    def _ends(self) -> ListEnds:
        if not self._last_ends or self._last_ends.page is not self._driver.page:
            self._last_ends = ListEnds(self.table, self._driver.page)
        return self._last_ends

    async def _pages(self) -> AsyncIterator[ListEnds]:
        """All of them, from the first."""
        await self._wait_until_loaded()
        async for _ in self._onward(forward=False):
            pass
        yield self._ends
        async for ends in self._onward(forward=True):
            yield ends

    async def _onward(self, forward: bool) -> AsyncIterator[ListEnds]:
        for _ in range(limits.PAGES_TURNED):
            if not await (self._turn(forward) if self._ends.button(forward) else self._scroll(forward)):
                return
            yield self._ends
        raise OutOfDepth

    async def _turn(self, forward: bool) -> bool:
        """False at the list's end."""
        before = self._ends
        button = before.button(forward)
        assert button
        self._marks_its_ends |= before.marks_an_end
        step = await self._driver.take(Move(button.node))
        step.reaction.only_turns_a_page = True
        if await self._wait_for_other_rows(before.table):
            return True
        if _texts(self._driver.page) != _texts(before.page):  # it has turned something else
            await self._turn_back(button)
            raise OutOfDepth
        if self._marks_its_ends or self._ends.marks_an_end or not before.table.has_same_rows(self.table):
            raise OutOfDepth  # the rows have not come
        return False

    async def _turn_back(self, pressed: Item) -> None:
        """A Load more has no opposite."""
        for item in filter(is_a_pager, self._driver.page.controls):
            if {pagers.way(pressed.name), pagers.way(item.name)} == {"back", "forward"}:
                await self._driver.take(Move(item.node))
                return

    async def _scroll(self, forward: bool) -> bool:
        """False at the list's end. An estimate may be a row off, and overlooks a few rows at either end."""
        before = self._ends
        part, beyond = before.part, before.rows_beyond(forward)
        if not (part and (beyond or part.estimated)):
            return False
        next_row = (part.last or 0) + (0 if part.estimated else 1)
        to = "top" if not forward else next_row if beyond else "bottom"
        step = await self._driver.run("scroll", Move(before.scroller), before.page, {"to": to})
        if not (beyond and step.result["moved"]):
            return not are_the_same(before.table.rows, self.table.rows)
        if not await self._wait_for_other_rows(before.table):
            raise OutOfDepth
        return True

    async def _wait_for_other_rows(self, before: Table) -> bool:
        """A list that fetches them shows its old rows, or none, in the meantime."""

        def has_come(ends: ListEnds) -> bool:
            rows = ends.table.rows
            is_filled = ends.table.headers == before.headers and any(any(row.cells) for row in rows)
            return is_filled and not are_the_same(before.rows, rows)

        return await self._wait_until(has_come)

    async def _wait_until_loaded(self) -> None:
        if not await self._wait_until(lambda ends: True):
            raise OutOfDepth

    async def _wait_until(self, is_ready: Callable[[ListEnds], bool]) -> bool:
        deadline = time.monotonic() + limits.NEW_ROWS_S
        while not (self._find() and not self._ends.is_loading and is_ready(self._ends)):
            if time.monotonic() > deadline:
                return False
            await self._driver.look()
        return True


def is_about_what_is_shown(request: Request, table: Table) -> bool:
    found = _SHOWN.search(request.unquoted)
    return bool(
        found and not contains(words(" ".join([*table.headers, *map(" ".join, table.columns)])), words(found[0]))
    )


def _with_next_rows(known: list[Row], shown: list[Row], last: ListEnds) -> list[Row]:
    """A page has rows of its own. A list that has grown or scrolled shows some of them again."""
    button, part = last.button(forward=True), last.part
    is_estimated = bool(part and part.estimated)  # a total that is declared is compared at the end
    if button and pagers.way(button.name) == "forward":
        if is_estimated:
            raise OutOfDepth  # each page draws only some of its rows
        return [*known, *shown]
    rows = joined(known, shown)
    if rows is None and is_estimated:
        raise OutOfDepth  # it may have scrolled past some
    return rows or [*known, *shown]


def _closed_branches(table: Table) -> Iterator[Row]:
    return (row for row in table.rows if table.node.role.startswith("tree") and "collapsed" in row.node.states)


def _texts(page: Content) -> list[tuple[str, str]]:
    return [(item.name, item.value) for item in page.items if not is_a_pager(item)]
