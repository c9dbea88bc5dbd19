"""Cards, which an action reads as the rows of a table: a title, some text and the same buttons, over and over."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from .. import pagers
from .content import Content, Item, Row, Table

_BETWEEN_FACTS = re.compile(r", | by | [-\u00b7\u2022\u2013\u2014] ")


def with_cards_as_rows(content: Content) -> Content:
    """Changes `content`."""
    if table := _unmarked_list(content):
        content.items = [item for item in content.items if not item.row]
        content.tables.append(table)
    for table in content.tables:
        _name_checklist_rows(table)
    content.tables = [_in_columns(table) if table.is_list else table for table in content.tables]
    _add_editable_cells(content)
    return content


def _name_checklist_rows(table: Table) -> None:
    """An entry of a checklist has no text but its checkbox's label."""
    boxes = [[item for item in row.items if item.kind == "toggle"] for row in table.rows]
    is_unnamed = all(set(row.cells) <= {"", "on", "off"} for row in table.rows)
    is_labelled = all(len(each) == 1 and each[0].name.partition(" ")[0] not in ("", "Select") for each in boxes)
    if table.is_list and is_unnamed and is_labelled:
        for row, [box] in zip(table.rows, boxes, strict=True):
            row.cells, box.name = [box.name], "Tick"


def _add_editable_cells(content: Content) -> None:
    """A Qt view lists the cells that can be edited below their row. Each is a field, named after its column."""
    rows = {row.node.uid: row for table in content.tables if table.node.role != "table" for row in table.rows}
    row = None
    for node in content.nodes:
        if node.uid in rows:
            row = rows[node.uid]
        elif row and node.role == "cell" and node.depth == row.node.depth + 1 and node.column:
            field = node._replace(role="textbox", value=node.name)
            row.items.append(Item(field, row.table.header(node.column), row=row))


def _in_columns(table: Table) -> Table:
    """`Lighting by Felix, 210 frames` is three cells, if every row has as many."""
    columns = [[_BETWEEN_FACTS.split(cell) for cell in column] for column in table.columns if any(column)]
    split = replace(table)
    for number, row in enumerate(table.rows):
        row.table, whole = split, [cell for cell, column in zip(row.cells, table.columns, strict=False) if any(column)]
        row.cells = []
        for cell, column in zip(whole, columns, strict=False):
            is_regular = len(table.rows) > 1 and len(set(map(len, column))) == 1
            row.cells += column[number] if is_regular else [cell]
    # A card's title need not come first in a snapshot, and a row is named by its first text.
    names = (n for n, cells in enumerate(split.columns) if len(set(cells)) == len(cells) and split.numbers(n) is None)
    ordered, title = replace(split), next(names, 0)
    for row in table.rows:
        row.table, row.cells = ordered, [*row.cells[title : title + 1], *row.cells[:title], *row.cells[title + 1 :]]
    return ordered


def _unmarked_list(content: Content) -> Table | None:
    """Cards that have no list role."""
    buttons = [item for item in content.items if item.node.role in ("button", "link") and not item.in_dialog]
    counts = Counter(item.name for item in buttons if pagers.way(item.name) not in ("back", "forward"))
    repeated = {name for name, count in counts.items() if count > 1}
    cards: list[list[Item]] = [[]]
    for item in content.items if repeated else ():
        if item.kind == "text" and any(each.name in repeated for each in cards[-1] if each.kind == "button"):
            cards.append([])
        cards[-1].append(item)
    cards = [card for card in cards if any(item.name in repeated and item.kind == "button" for item in card)]
    if len(cards) < 2:
        return None
    # The first and the last also hold what stands before and after the list.
    for card in (cards[0], cards[-1]):
        del card[max(n for n, item in enumerate(card) if item.name in repeated) + 1 :]
    first_button = [next(n for n, item in enumerate(card) if item.name in repeated) for card in cards[:2]]
    del cards[0][: max(first_button[0] - first_button[1], 0)]
    layouts = {tuple(item.kind == "button" or item.name for item in card if item.kind != "text") for card in cards}
    if len(layouts) > 1 or any(card[0].kind != "text" for card in cards):
        return None
    table = Table(cards[0][0].node._replace(role="list", name="cards"), "", in_dialog=False)
    for card in cards:
        row = Row(card[0].node, [item.name for item in card if item.kind == "text"], table)
        row.items = [item for item in card if item.kind != "text"]
        for item in card:
            item.row = row
        table.rows.append(row)
    return table
