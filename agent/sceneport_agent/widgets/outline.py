"""A window as an outline of what a person sees and can use. Widgets that only hold others vanish."""

from __future__ import annotations

from typing import Any, Callable, List, Sequence

from .. import limits
from ..errors import SceneportError
from . import item_views, roles, texts, tree, uids, windows
from .item_views import ItemView
from .qt import QtCore, QtObject, QtWidgets, Widget, exists
from .uids import Part

# Depth, uid, role, name, states, value. Then, as far as they are needed: the part that is shown (first, last, total,
# unit), the column of the cell that holds it, and a row's text in each column.
Line = List[Any]

_CHECKS = {1: ["mixed"], 2: ["checked"]}
_CELLS_OF_A_SMALL_TABLE = 60  # in a larger one, only the current row lists its editable cells
_NEED_NO_NAME = frozenset({"text", "group", "menu", "menubar", "tablist", "status", "separator", "toolbar"})
_HOLD_WIDGETS = frozenset({"", "group", "clickable", "region", "toolbar", "status", "canvas"})


def of_page(window: Widget, query: str | None = None) -> list[Line]:
    outline = _Outline(query)
    for layer in windows.layers_of(window):
        if layer is window:
            outline.add_window(layer)
        elif layer.isModal():
            outline.lines.append([0, uids.of(layer), "dialog", texts.title(layer), ["modal"], None])
            outline.add_children(layer, 1)
        elif layer.windowType() == QtCore.Qt.ToolTip and isinstance(layer, QtWidgets.QLabel):
            outline.lines.append([0, uids.of(layer), "tooltip", texts.of_label(layer), [], None])
        elif not isinstance(layer.parentWidget(), QtWidgets.QComboBox):  # whose options are listed under it
            outline.add(layer, 0)
    return outline.lines


def of_widget(widget: Widget, query: str | None = None) -> list[Line]:
    outline = _Outline(query)
    outline.add(widget, 0)
    return outline.lines


class _Outline:
    """With a `query`, item views list the rows that mention it, wherever they are, in place of those in sight."""

    def __init__(self, query: str | None) -> None:
        self.lines: list[Line] = []
        self._query = query
        self._focused = QtWidgets.QApplication.focusWidget()
        self._parts: dict[str, Callable[[Widget, Line], None]] = {
            **dict.fromkeys(("listbox", "grid", "tree"), self._add_rows),
            **dict.fromkeys(("menu", "menubar"), self._add_actions),
            "combobox": self._add_options,
            "tablist": self._add_tabs,
        }

    def add_window(self, window: Widget) -> None:
        reader = roles.reader_of(type(window))
        if reader is None or reader(window)[0] in ("clickable", "region"):
            self.add_children(window, 0)
        else:
            self.add(window, 0)

    def add_children(self, parent: Widget, depth: int) -> None:
        lines = self.lines
        label: Line | None = None  # the line before, if it may be the name of a field
        for child, starts_row in _in_reading_order(tree.shown_children(parent)):
            before = len(lines)
            try:
                self.add(child, depth)
            except RuntimeError:
                if exists(child):  # else a model's code has deleted it meanwhile
                    raise
            if len(lines) == before:
                continue
            line = lines[before]
            is_named = label and line[2] in roles.FIELDS and (not starts_row or label[3].endswith(":"))
            if label and is_named and not child.accessibleName():
                line[3] = label[3].rstrip(": ")
                del lines[before - 1]
            label = line if line[2] == "text" and line is lines[-1] else None
        if len(lines) > limits.WIDGET_NODES:
            cause = f"The window has more than {limits.WIDGET_NODES:,} nodes."
            raise SceneportError("too_large", cause, "Pass a selector for the part that matters.")

    def add(self, widget: Widget, depth: int) -> None:
        reader = roles.reader_of(type(widget))
        role, name, states, value = reader(widget) if reader else ("", "", [], None)
        if role == "text":
            if name:
                self.lines.append([depth, uids.of(widget), role, name, states, None])
            return
        name = widget.accessibleName() or name
        if not (role or name):
            self._add_content(widget, depth)
            return
        if not name and role not in _NEED_NO_NAME:
            name = (role == "textbox" and widget.placeholderText()) or roles.fallback_name(widget)
        if not widget.isEnabled():
            states.append("disabled")
        if widget is self._focused:
            states.append("focused")
        line = [depth, uids.of(widget), role or "group", name, states, value]
        if value and len(value) > limits.WIDGET_TEXT_CHARS:
            line[5:] = [value[: limits.WIDGET_TEXT_CHARS], [1, limits.WIDGET_TEXT_CHARS, len(value), "characters"]]
        self.lines.append(line)
        if role in self._parts:
            self._parts[role](widget, line)
        elif role in _HOLD_WIDGETS or (role == "checkbox" and isinstance(widget, QtWidgets.QGroupBox)):
            self._add_content(widget, depth + 1)

    def _add_content(self, widget: Widget, depth: int) -> None:
        self.add_children(widget.viewport() if widget.inherits("QAbstractScrollArea") else widget, depth)

    def _add_part(self, part: Part, depth: int, role: str, states: list[str], name: str | None = None) -> None:
        self.lines.append([depth, uids.of_part(part), role, part.text if name is None else name, states, None])

    def _add_actions(self, menu: Widget, line: Line) -> None:
        openers = tree.menu_actions() if line[2] == "menubar" else None
        for action in menu.actions():
            name = texts.caption(action.text())
            if name and action.isVisible() and not action.isSeparator():
                role = "menuitemcheckbox" if action.isCheckable() else "menuitem"
                if role == "menuitem" and openers is not None and action not in openers:
                    role = "button"  # it looks like a menu, but a click runs it
                states = _states(checked=action.isChecked(), disabled=not action.isEnabled())
                self.lines.append([line[0] + 1, uids.of(action), role, name, states, None])
        for child in tree.shown_children(menu):
            self.add(child, line[0] + 1)

    def _add_tabs(self, bar: Widget, line: Line) -> None:
        for number in range(bar.count()):
            if not bar.tabRect(number).isEmpty():
                states = _states(selected=number == bar.currentIndex(), disabled=not bar.isTabEnabled(number))
                part = Part(line[1], "tab", (number,), texts.caption(bar.tabText(number)))
                self._add_part(part, line[0] + 1, "tab", states, part.text or bar.tabToolTip(number))

    def _add_options(self, box: Widget, line: Line) -> None:
        if "password" in line[4]:
            return
        total = box.count()
        numbers: Sequence[int] = range(total)
        if total > limits.WIDGET_PAGE_ROWS:
            wanted = (self._query or "").casefold()
            numbers = [each for each in numbers if wanted in box.itemText(each).casefold()] if wanted else numbers
            line.append([None, None, total, "options"] if wanted else [1, limits.WIDGET_PAGE_ROWS, total, "options"])
        for number in numbers[: limits.WIDGET_PAGE_ROWS]:
            part = Part(line[1], "option", (number,), texts.tidy(box.itemText(number)))
            if part.text:
                self._add_part(part, line[0] + 1, "option", _states(selected=number == box.currentIndex()))

    def _add_rows(self, view: Widget, line: Line) -> None:
        items, depth = ItemView(view), line[0] + 1
        rows, is_partial = items.page()
        total = None if items.has_more else items.total
        if self._query and (is_partial or items.is_tree):
            rows, searched = items.search(self._query)
            if searched != total:
                line.append([1, searched, total, "rows"])
        elif is_partial or items.has_more:
            first, last = (items.path(each)[0] + 1 for each in (rows[0], rows[-1])) if rows else (None, None)
            line.append([first, last, total, "rows"])
        elif len(items.columns) < items.all_columns:
            line.append([items.columns[0] + 1, items.columns[-1] + 1, items.all_columns, "columns"])
        if view.verticalScrollBar().maximum() or view.horizontalScrollBar().maximum():
            line[4].append("scrollable")
        if items.header is not None and items.header.isVisible():
            self._add_header(items, line[1], depth)
        embedded: dict[tuple[int, ...], list[tuple[Widget, int]]] = {}  # widgets that the tool has put in cells
        for widget, _ in _in_reading_order(tree.shown_children(view.viewport())):
            cell = view.indexAt(widget.geometry().center())
            embedded.setdefault(items.path(cell), []).append((widget, cell.column()))
        is_small = len(rows) * len(items.columns) <= _CELLS_OF_A_SMALL_TABLE
        current = items.path(view.currentIndex())
        for row in rows:
            path = items.path(row)
            level = depth if self._query else depth + len(path) - 1
            self._add_row(
                items, row, Part(line[1], "row", path, "", tuple(items.columns)), level, is_small or path == current
            )
            for widget, column in embedded.get(path, ()):
                start = len(self.lines)
                self.add(widget, level + 1)
                if column in items.columns:
                    self._note_column(start, items.columns.index(column))

    def _add_header(self, items: ItemView, view_uid: str, depth: int) -> None:
        titles = [texts.tidy(str(items.model.headerData(each, QtCore.Qt.Horizontal) or "")) for each in items.columns]
        self.lines.append([depth, uids.of(items.header), "row", " | ".join(titles), ["header"], None])
        self._note_cells(titles)
        for column, title in zip(items.columns, titles) if items.header.sectionsClickable() else ():
            self._add_part(Part(view_uid, "header", (column,), title), depth + 1, "columnheader", [])

    def _add_row(self, items: ItemView, row: QtObject, part: Part, depth: int, lists_cells: bool) -> None:
        cells = items.cells(row)
        names = list(map(item_views.text_of, cells))
        states = _CHECKS.get(item_views.check_state(cells[0]) or 0, []) + _states(
            selected=items.view.selectionModel().isSelected(cells[0]),
            disabled=not cells[0].flags() & QtCore.Qt.ItemFlag.ItemIsEnabled,
        )
        if items.has_children(row):
            states.append("expanded" if items.view.isExpanded(row) else "collapsed")
        role = "option" if items.is_list else "treeitem" if items.is_tree else "row"
        first = part._replace(place=(*part.place, cells[0].column()), text=items.fingerprint(row, names))
        self._add_part(first, depth, role, states, texts.tidy(" | ".join(names)).rstrip("| "))
        self._note_cells(names)
        for column, (cell, name) in enumerate(zip(cells[1:], names[1:]), 1):
            state = item_views.check_state(cell)
            if state is not None or (lists_cells and items.can_edit(cell)):
                own = first._replace(kind="cell", place=(*part.place, cell.column()))
                role = "cell" if state is None else "checkbox"
                self._add_part(own, depth + 1, role, list(_CHECKS.get(state or 0, [])), name)
                self._note_column(len(self.lines) - 1, column)

    def _note_column(self, start: int, column: int) -> None:
        for line in self.lines[start:]:
            line[6:8] = [line[6] if len(line) > 6 else None, column]

    def _note_cells(self, names: list[str]) -> None:
        """Only where a text has the bar that parts the cells in the row's name."""
        if "|" in "".join(names):
            self.lines[-1] += [None, None, list(map(texts.tidy, names))]


def _states(**holds: object) -> list[str]:
    return [state for state, value in holds.items() if value]


def _in_reading_order(widgets: list[Widget]) -> list[tuple[Widget, bool]]:
    """Row by row, each with whether it starts one. Qt's own order is that in which they were made."""
    boxes = [(each.geometry().getRect(), place) for place, each in enumerate(widgets)]
    boxes.sort(key=lambda box: box[0][1])
    rows: list[list[tuple[int, int]]] = []
    bottom = 0
    for (left, top, width, height), place in boxes:
        if not (width and height):
            continue
        if not rows or top >= bottom:
            rows.append([])
            bottom = top + height
        elif top + height < bottom:
            bottom = top + height
        rows[-1].append((left, place))
    return [(widgets[place], not column) for row in rows for column, (_, place) in enumerate(sorted(row))]
