"""Lists, tables and trees, a page of rows at a time. The cost depends on the page, not on the model's size."""

from __future__ import annotations

import itertools
import re
import time
from typing import Iterator, Sequence

from .. import limits
from . import texts
from .qt import QtCore, QtObject, QtWidgets, Widget, number_of

_TICKING = re.compile(r"[\d.,]+ ?%|\d+(:\d\d){1,2}|\d+ ?/ ?\d+|[\d.,]+ ?s")  # progress, or time that has passed


class ItemView:
    """Made for one call. A row is the index of its first column."""

    def __init__(self, view: Widget) -> None:
        self.view = view
        self.model = view.model()
        self.root = view.rootIndex()
        self.is_tree = isinstance(view, QtWidgets.QTreeView)
        self.is_list = isinstance(view, QtWidgets.QListView)
        self.header: Widget = None if self.is_list else view.header() if self.is_tree else view.horizontalHeader()
        self.total = 0 if self.model is None else self.model.rowCount(self.root)
        self.has_more = self.model is not None and bool(self.model.canFetchMore(self.root))  # as it is scrolled
        self.all_columns = 1 if self.header is None else self.header.count() - self.header.hiddenSectionCount()
        self.columns = [view.modelColumn()] if self.header is None else self._shown_columns(self.header)

    def page(self) -> tuple[list[QtObject], bool]:
        """The rows from the first one in sight, or all if they fit on a page; and whether any are left out."""
        size = limits.WIDGET_PAGE_ROWS
        if not self.total or not self.columns:
            return [], False
        if self.total <= size:
            rows = list(itertools.islice(self._rows_from(self.index((0,))), size + 1))
            if len(rows) <= size:
                return rows, False
        return list(itertools.islice(self._rows_from(self._first_in_sight()), size)), True

    def search(self, query: str) -> tuple[list[QtObject], int]:
        """Rows that mention `query`, in closed branches too; and how many top-level rows were searched to their end."""
        wanted, deadline = query.casefold(), time.monotonic() + limits.WIDGET_SEARCH_S
        found: list[QtObject] = []
        for number in range(self.total):
            for row in self._branch(self.model.index(number, 0, self.root)):
                if len(found) >= limits.WIDGET_PAGE_ROWS or time.monotonic() > deadline:
                    return found, number
                if wanted in "|".join(self.texts(row)).casefold():
                    found.append(row)
        return found, self.total

    def cells(self, row: QtObject) -> list[QtObject]:
        return [row.siblingAtColumn(column) for column in self.columns]

    def texts(self, row: QtObject) -> list[str]:
        return list(map(text_of, self.cells(row)))

    def fingerprint(self, row: QtObject, names: Sequence[str]) -> str:
        """Tells a row from one that sorting or filtering puts in its place. `names` are the texts of its cells.

        The first cell is not enough: it may be a thumbnail, a sequence, or a name that every branch has.
        """
        lasting = [names[0], *("" if _TICKING.fullmatch(each) else each for each in names[1:])]
        while self.is_tree and row.parent().isValid():
            row = row.parent()
            lasting.append(text_of(row))
        return str(hash(tuple(lasting)))

    def first_cell(self, row: QtObject) -> QtObject:
        return row.siblingAtColumn(self.columns[0])

    def path(self, index: QtObject) -> tuple[int, ...]:
        """Its row number at each level. Only a tree has more than one."""
        numbers = [index.row()]
        while self.is_tree:
            index = index.parent()
            if not index.isValid() or index == self.root:
                break
            numbers.append(index.row())
        return tuple(reversed(numbers))

    def index(self, path: tuple[int, ...]) -> QtObject:
        """Invalid if the model has no such row any more."""
        index = self.root
        for number in path:
            if self.model is None or number >= self.model.rowCount(index):
                return QtCore.QModelIndex()
            index = self.model.index(number, 0, index)
        return index

    def can_edit(self, cell: QtObject) -> bool:
        is_allowed = self.view.editTriggers() != QtWidgets.QAbstractItemView.NoEditTriggers
        return bool(is_allowed and cell.flags() & QtCore.Qt.ItemIsEditable)

    def has_children(self, row: QtObject) -> bool:
        is_flat = isinstance(self.model, (QtCore.QAbstractTableModel, QtCore.QAbstractListModel))
        return bool(self.is_tree and not is_flat and self.model.hasChildren(row))

    def _shown_columns(self, header: Widget) -> list[int]:
        first = max(0, header.visualIndexAt(0)) if self.all_columns > limits.WIDGET_PAGE_COLUMNS else 0
        in_order = map(header.logicalIndex, range(first, header.count()))
        shown = itertools.filterfalse(header.isSectionHidden, in_order)
        return list(itertools.islice(shown, limits.WIDGET_PAGE_COLUMNS))

    def _first_in_sight(self) -> QtObject:
        if self.is_tree or self.is_list:
            for inset in range(0, self.view.viewport().height(), 4):  # there may be a gap between items
                index = self.view.indexAt(QtCore.QPoint(min(inset, 16), inset))
                if index.isValid():
                    return index.siblingAtColumn(0)
            return self.index((0,))
        return self.index((max(0, self.view.rowAt(0)),))

    def _rows_from(self, row: QtObject) -> Iterator[QtObject]:
        numbers = itertools.filterfalse(self._is_hidden, range(row.row(), self.total))
        if not self.is_tree:
            yield from (self.model.index(number, 0, self.root) for number in numbers)
            return
        if self._is_hidden(row.row(), row.parent()):
            row = self.index((next(numbers, self.total),))
        while row.isValid():
            yield row
            row = self.view.indexBelow(row)

    def _branch(self, top: QtObject) -> Iterator[QtObject]:
        waiting = [iter([top])]
        while waiting:
            row = next(waiting[-1], None)
            if row is None:
                waiting.pop()
            elif not self._is_hidden(row.row(), row.parent() if self.is_tree else None):
                yield row
                if self.has_children(row):
                    waiting.append(self._children(row))

    def _children(self, row: QtObject) -> Iterator[QtObject]:
        return (self.model.index(number, 0, row) for number in range(self.model.rowCount(row)))

    def _is_hidden(self, number: int, parent: QtObject | None = None) -> bool:
        if self.is_tree:
            return bool(self.view.isRowHidden(number, self.root if parent is None else parent))
        return bool(self.view.isRowHidden(number))


def text_of(cell: QtObject) -> str:
    value = cell.data()
    if isinstance(value, (QtCore.QDate, QtCore.QTime, QtCore.QDateTime)):
        return str(value.toString(QtCore.Qt.ISODate))
    return texts.tidy(str(value)) if isinstance(value, (str, int, float)) else ""


def check_state(cell: QtObject) -> int | None:
    """0, 1 for partly, or 2. Models give it as a number or as an enum."""
    state = cell.data(QtCore.Qt.ItemDataRole.CheckStateRole)
    return None if state is None else number_of(state)
