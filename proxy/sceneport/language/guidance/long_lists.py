"""The rows of a list that are out of sight: on other pages, further down, in a closed branch or behind a filter."""

from __future__ import annotations

import re
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import replace

from .. import gaps, limits
from ..reading.content import Content, Item, Row, Table
from ..reading.instructions import Move
from ..reading.requests import Request
from ..reading.words import contains, words
from .driver import Driver
from .filters import clear_a_filter, restore_filters
from .picks import OutOfDepth

_FORWARD = re.compile(r"(go to )?(next|older)( page)?\W*|(load|show) more.*|[>\u203a\u00bb\u2192]", re.IGNORECASE)
_BACK = re.compile(r"\W*(go to )?(prev|previous|newer)( page)?|[<\u2039\u00ab\u2190]", re.IGNORECASE)
_SHOWN = re.compile(
    r"\b(on (this|the current) page|on screen|(?<=all )(visible|shown)|(?<=the )visible|(?<=s )(shown|listed))\b"
)
_WIZARD = re.compile(r"step \d.*|finish", re.IGNORECASE)


class LongList:
    """A table, found again after each step."""

    def __init__(self, driver: Driver, table: Table) -> None:
        self._driver, self._first = driver, table

    @property
    def table(self) -> Table:
        alike = [each for each in self._driver.page.tables if each.node.role == self._first.node.role]
        for is_same in (
            lambda each: each.node.uid == self._first.node.uid,
            lambda each: (each.node.name, each.headers) == (self._first.node.name, self._first.headers),
        ):
            if found := list(filter(is_same, alike)):
                return found[0]
        raise OutOfDepth

    async def whole(self) -> Table:
        """With the rows of all its pages."""
        await self._open_branches()
        if not has_more_rows(self.table, self._driver.page):
            return self.table
        rows: dict[tuple[str, ...], Row] = {}
        pages = [table async for table in self._pages()]
        if (
            len(pages) == 1
            and _gaps(self.table, self._driver.page)
            and not _pager(self.table, self._driver.page, _BACK)
        ):
            raise OutOfDepth  # it has more rows, and no known way to them
        for table in pages:
            rows |= {tuple(row.cells): row for row in table.rows}
        return replace(self.table, node=self.table.node._replace(partial=None), rows=list(rows.values()))

    async def bring(self, row: Row) -> Row:
        """The row as it is now, in sight."""
        if found := _same(row, self.table):
            return found
        async for table in self._pages():
            if found := _same(row, table):
                return found
        raise OutOfDepth

    async def seek(self, is_there: Callable[[Table], object]) -> bool:
        """Turns pages, opens branches and takes filters away until it is."""
        await self._open_branches()
        for _ in range(limits.PLACES_TRIED):
            async for table in self._pages():
                if is_there(table):
                    return True
            if not await clear_a_filter(self.table, self._driver):
                break
        await restore_filters(self._driver)
        return False

    async def _open_branches(self) -> None:
        for _ in range(limits.PAGES_TURNED):
            if not (row := next(_closed_branches(self.table), None)):
                return
            await self._driver.take(Move(row.node), count=2)
            if "collapsed" in (await self.bring(row)).node.states:
                await self._driver.take(Move(None, "ArrowRight"))
            if "collapsed" in (await self.bring(row)).node.states:
                break
        raise OutOfDepth

    async def _pages(self) -> AsyncIterator[Table]:
        for _ in range(limits.PAGES_TURNED):
            if not await self._turn(forward=False):
                break
        for _ in range(limits.PAGES_TURNED):
            yield self.table
            if not await self._turn(forward=True):
                return
        raise OutOfDepth

    async def _turn(self, forward: bool) -> bool:
        table, page = self.table, self._driver.page
        scroller = next((gap.sign for gap in _gaps(table, page) if gap.sign.partial), None)
        if button := _pager(table, page, _FORWARD if forward else _BACK):
            await self._driver.take(Move(button.node))
            if _has_turned_something_else(table, page, self._driver.page):
                for item in self._driver.page.controls:
                    if is_a_pager(item) and (_BACK if forward else _FORWARD).fullmatch(item.name):
                        await self._driver.take(Move(item.node))
                        break
                raise OutOfDepth
        elif scroller and (part := scroller.partial) and part.last and part.first and part.total:
            rows_beyond = part.total - part.last if forward else part.first - 1
            if rows_beyond:
                await self._driver.run("scroll", Move(scroller), page, {"to": part.last + 1 if forward else "top"})
        return not table.has_same_rows(self.table)


def has_more_rows(table: Table, page: Content) -> bool:
    return bool(_gaps(table, page) or _pager(table, page, _FORWARD) or _pager(table, page, _BACK))


def is_about_what_is_shown(request: Request, table: Table) -> bool:
    found = _SHOWN.search(request.unquoted)
    return bool(
        found and not contains(words(" ".join([*table.headers, *map(" ".join, table.columns)])), words(found[0]))
    )


def is_a_pager(item: Item) -> bool:
    return item.kind == "button" and not item.row and bool(_FORWARD.fullmatch(item.name) or _BACK.fullmatch(item.name))


def _gaps(table: Table, page: Content) -> list[gaps.Gap]:
    """A collapsed section is another place, and no part of this list."""
    own = (gap for gap in gaps.find(page.nodes) if table.node.uid in gap.within and not gap.sign.folds)
    return [gap for gap in own if not gap.sign.partial or gap.sign.partial.unit == "rows"]


def _closed_branches(table: Table) -> Iterator[Row]:
    return (row for row in table.rows if table.node.role.startswith("tree") and "collapsed" in row.node.states)


def _pager(table: Table, page: Content, direction: re.Pattern[str]) -> Item | None:
    """A wizard has a Next too, beside a Back, a Finish or the number of its step."""
    if any(_WIZARD.fullmatch(item.name) for item in page.items):
        return None
    if not _gaps(table, page) and any(_gaps(each, page) for each in page.tables):
        return None  # it is another list's
    buttons = list(filter(is_a_pager, page.controls))
    is_paged = any(_BACK.fullmatch(item.name) or re.search("page|more", item.name, re.I) for item in buttons)
    usable = (item for item in buttons if is_paged and "disabled" not in item.node.states)
    return next((item for item in usable if direction.fullmatch(item.name)), None)


def _has_turned_something_else(table: Table, before: Content, after: Content) -> bool:
    """A pager changes the rows of its list, or at its end nothing."""
    alike = [each for each in after.tables if (each.node.role, each.headers) == (table.node.role, table.headers)]
    has_new_rows = bool(alike) and all(each.columns != table.columns for each in alike)
    texts = [[(item.name, item.value) for item in page.items if not is_a_pager(item)] for page in (before, after)]
    return not has_new_rows and texts[0] != texts[1]


def _same(row: Row, table: Table) -> Row | None:
    """A step may have changed some of its cells, but not its name."""
    twins = [each for each in table.rows if each.cells == row.cells]
    if twins:
        return next((each for each in twins if each.node.uid == row.node.uid), twins[0])
    was_unique = sum(each.key == row.key for each in row.table.rows) == 1
    named = [each for each in table.rows if each.cell(row.table.key_column) == row.key]
    return named[0] if was_unique and len(named) == 1 else None
