"""A snapshot as controls, texts and tables, each of which can say in one line what it shows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Literal

from ...panels import Node
from .words import number, vocabulary, words

Kind = Literal["field", "choice", "toggle", "button", "text"]

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["textbox", "searchbox", "spinbutton", "slider"], "field"),
    **dict.fromkeys(["checkbox", "switch", "radio", "menuitemcheckbox", "menuitemradio"], "toggle"),
    **dict.fromkeys(["button", "link", "tab", "menuitem", "clickable", "columnheader"], "button"),
    "combobox": "choice",
}
_BETWEEN_CELLS = re.compile(r"(?:^| )\|(?= |$)")
_TABLES = ("table", "grid", "treegrid", "list", "listbox", "tree")
_ROWS = ("row", "listitem", "option", "treeitem")
_GROUPS = ("dialog", "alertdialog", "group", "radiogroup", "region", "form", "menu", "tabpanel")
_STATES_SHOWN = ("disabled", "readonly", "required", "invalid", "busy", "expanded", "collapsed", "pressed", "mixed")
_ROLE_NAMES = {"textbox": "field", "spinbutton": "field", "searchbox": "search field", "combobox": "dropdown"}


@dataclass(eq=False)
class Item:
    """A control or a text."""

    node: Node
    name: str
    group: str = ""  # the name of its dialog or fieldset
    row: Row | None = None
    options: list[str] = field(default_factory=list)
    in_dialog: bool = False

    @property
    def kind(self) -> Kind:
        return _KINDS.get(self.node.role, "text")

    @property
    def is_on(self) -> bool:
        return not {"checked", "selected", "pressed"}.isdisjoint(self.node.states)

    @property
    def value(self) -> str:
        return ("on" if self.is_on else "off") if self.kind == "toggle" else self.node.value or ""

    @property
    def description(self) -> str:
        where = f" in {self.group}" if self.group and self.group != self.name else ""
        return _ROLE_NAMES.get(self.node.role, self.node.role) + where

    @property
    def state(self) -> str:
        states = [state for state in _STATES_SHOWN if state in self.node.states]
        if self.node.role == "tab":
            states.insert(0, "selected" if self.is_on else "not selected")
        elif self.kind != "button":
            states.insert(0, "hidden" if self.node.is_password else self.value or "(empty)")
        return ", ".join(states) or "enabled"

    @property
    def line(self) -> str:
        if self.kind == "text":
            return f"{self.node.role}: {' '.join(filter(None, [self.name, self.value]))}"
        return f"{self.name} ({self.description}): {self.state}"


@dataclass(eq=False)
class Row:
    node: Node
    cells: list[str]
    table: Table
    items: list[Item] = field(default_factory=list)
    page: int = 0  # how many turns or scrolls from the start of its list it was found

    @property
    def key(self) -> str:
        return self.cell(self.table.key_column) or next(filter(None, self.cells), "")

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def is_selectable(self) -> bool:
        return self.table.node.role in ("grid", "treegrid", "listbox", "tree") or not self.items

    @property
    def text(self) -> str:
        headers = [*self.table.headers, *[""] * len(self.cells)]
        cells = [
            f"{header} = {cell}" if header else cell for header, cell in zip(headers, self.cells, strict=False) if cell
        ]
        states = [state for state in ("selected", "checked", *_STATES_SHOWN) if state in self.node.states]
        return f"{self.table.noun}: {', '.join([*cells, *states])}"

    @property
    def line(self) -> str:
        controls = [item.line for item in self.items if item.kind != "button" or item.state != "enabled"]
        return "; ".join([self.text, *controls])


@dataclass(eq=False)
class Table:
    """A list is a table too."""

    node: Node
    title: str  # the heading above it
    in_dialog: bool
    headers: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    sorters: list[Item] = field(default_factory=list)  # the controls in its header

    @property
    def is_list(self) -> bool:
        return not self.headers and self.node.role in ("list", "listbox", "tree")

    @property
    def noun(self) -> str:
        return "item" if self.is_list else "row"

    @property
    def name(self) -> str:
        return " ".join(filter(None, ["list" if self.is_list else "table", self.node.name or self.title]))

    @cached_property
    def columns(self) -> list[list[str]]:
        width = max([len(self.headers), *(len(row.cells) for row in self.rows)])
        return [[row.cell(column) for row in self.rows] for column in range(width)]

    @cached_property
    def key_column(self) -> int:
        """The one that names a row: the first with text that is neither numbers nor ticks."""
        texts = (
            not set(cells) <= {"", "on", "off"} and self.numbers(n) is None for n, cells in enumerate(self.columns)
        )
        return next((column for column, is_text in enumerate(texts) if is_text), 0)

    def has_same_rows(self, other: Table) -> bool:
        return [row.cells for row in self.rows] == [row.cells for row in other.rows]

    def has_as_data(self, phrase: str) -> bool:
        """Whether it is a column's title or a whole cell."""
        wanted = words(phrase)
        return any(words(text) == wanted for text in set(self.headers).union(*self.columns))

    def header(self, column: int) -> str:
        return self.headers[column] if column < len(self.headers) else ""

    def numbers(self, column: int) -> list[float] | None:
        """None unless every cell is a number, and all have the same unit or none."""
        cells = []
        for cell in self.columns[column]:
            cells.append(parts := words(cell))
            if not 0 < len(parts) <= 2 or number(parts[0]) is None or parts[1:] != cells[0][1:]:
                return None
        return [float(parts[0]) for parts in cells] or None

    @cached_property
    def nouns(self) -> frozenset[str]:
        """What a sentence may call it, or its rows."""
        generic = "list item entry" if self.is_list else "table grid list row item entry"
        last_words = [*words(self.node.name)[-1:], *words(self.title)[-1:], *words(self.header(self.key_column))]
        return vocabulary(generic).union(last_words)


class Content:
    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes = nodes
        self.items: list[Item] = []  # outside the tables
        self.tables: list[Table] = []
        self._title = ""
        above: list[tuple[int, Item | Row | Table | Node]] = []
        for node in nodes:
            while above and above[-1][0] >= node.depth:
                above.pop()
            above.append((node.depth, self._add(node, [each for _, each in reversed(above)])))
        for table in self.tables:
            _arrange(table)
            self.items += table.sorters

    @property
    def is_partial(self) -> bool:
        return any(node.partial for node in self.nodes)

    @cached_property
    def is_modal(self) -> bool:
        return any("modal" in node.states for node in self.nodes)

    @cached_property
    def controls(self) -> list[Item]:
        """Those that can be reached: a modal dialog shuts out the rest."""
        in_rows = (item for table in self.tables for row in table.rows for item in row.items)
        controls = [item for item in [*self.items, *in_rows] if item.kind != "text"]
        return [item for item in controls if item.in_dialog or not self.is_modal]

    def _add(self, node: Node, above: Sequence[Item | Row | Table | Node]) -> Item | Row | Table | Node:
        holder = next((each for each in above if not isinstance(each, Node) and not _is_text(each)), None)
        if isinstance(holder, Item) and holder.kind == "choice" and node.role in ("option", "listbox"):
            holder.options += [node.name] if node.role == "option" else []
            return node
        groups = [each.node if isinstance(each, Item) else each for each in above if isinstance(each, Item | Node)]
        in_dialog = any(each.role.endswith("dialog") or "modal" in each.states for each in groups)
        if node.role in _TABLES:
            self.tables.append(Table(node, self._title, in_dialog))
            return self.tables[-1]
        if node.role in _ROWS and isinstance(holder, Table | Row):
            table = holder if isinstance(holder, Table) else holder.table
            table.rows.append(
                Row(node, [cell.strip() for cell in node.cells or _BETWEEN_CELLS.split(node.name)], table)
            )
            return table.rows[-1]
        self._title = node.name if node.role == "heading" else self._title
        if not (node.name or node.value or node.role in _KINDS or node.role.endswith("dialog")):
            return node
        row = next((each for each in above if isinstance(each, Row)), None)
        siblings = row.items if row else self.items
        item = Item(node, node.name, next((each.name for each in groups if each.role in _GROUPS), ""), row)
        item.in_dialog = in_dialog
        if not item.name and item.kind not in ("text", "button") and siblings and siblings[-1].node.role == "text":
            item.name = siblings.pop().name  # a label that its author did not tie to the field
        item.name = item.name.rstrip(": ") if item.kind != "text" else item.name
        siblings.append(item)
        return item


def _is_text(each: object) -> bool:
    return isinstance(each, Item) and each.kind == "text"


def _arrange(table: Table) -> None:
    has_ticks = any("checked" in row.node.states for row in table.rows)  # Qt's rows are their own checkboxes
    for row in list(table.rows):
        roles = {item.node.role for item in row.items}
        is_header = row.node.is_header or "header" in row.node.states or roles == {"columnheader"}
        titles = list(row.cells)
        _fill_blank_cells(row, is_header)
        if table.is_list:
            row.cells += [item.name for item in row.items if item.kind == "text" and item.name not in row.cells]
        row.items = [item for item in row.items if item.kind != "text" or item.value or item.name not in row.cells]
        if is_header:
            # A column's own title is below that of its group, and above its filter.
            lower = titles if row is table.rows[0] else []
            table.headers = [next(filter(None, each), "") for each in zip_longest(lower, table.headers, row.cells)]
            table.sorters += [Item(item.node, item.name) for item in row.items if item.kind != "text"]
            table.rows.remove(row)
        elif has_ticks:
            states = [state for state in row.node.states if state != "selected"]
            row.items.append(Item(row.node._replace(role="checkbox", states=states), "Tick", row=row))


def _fill_blank_cells(row: Row, is_header: bool) -> None:
    """A cell with no text of its own shows what its links and fields do."""
    by_column: dict[int, list[Item]] = {}
    for item in row.items:
        if item.node.column is not None:
            by_column.setdefault(item.node.column, []).append(item)
    if not by_column and row.node.role != "row":  # a list's entry is one cell
        by_column[0] = row.items[:1]
    row.cells += [""] * (max([len(row.table.headers), *(column + 1 for column in by_column)]) - len(row.cells))
    for column, items in by_column.items():
        for item in items:
            item.name = item.name or row.table.header(column)
        if not row.cells[column]:
            row.cells[column] = _title_of(items) if is_header else _text_of(items)


def _title_of(items: Sequence[Item]) -> str:
    return next((item.name for item in items if item.name and item.kind in ("button", "text")), "")


def _text_of(items: Sequence[Item]) -> str:
    shown = [item for item in items if item.node.role != "button"]
    shown = [item for item in shown if item.kind != "toggle"] or shown
    texts = (item.value or (item.name if item.kind != "field" else "") for item in shown)
    return ", ".join(dict.fromkeys(filter(None, texts)))
