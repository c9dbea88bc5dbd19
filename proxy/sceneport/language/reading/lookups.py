"""Answering a query that asks for one field, one cell, one column, one count or the largest row."""

from __future__ import annotations

import re
from typing import Any

from .content import Content, Table
from .quantities import quantity
from .rewordings import row_noun
from .rows import select
from .statements import ROLE_WORDS, compare
from .words import Sentence, number, vocabulary, words

_ASKING = vocabulary("what give get read return tell me current")
_COUNTING = re.compile(r"\b(how many|(the )?(total )?(number|count) of)\b", re.IGNORECASE)
_SIZE_TITLES = vocabulary("size file on disk usage")  # and not free space, or a quota
_BY_SIZE = [
    re.compile(r"(?:which|what) (?P<noun>\w+) is the (?P<rank>biggest|largest|smallest)"),
    re.compile(
        r"(?:which|what) (?P<noun>\w+) (?:takes up|takes|uses|has) the (?P<rank>most|least)"
        r" (?:disk space|space|disk|storage)"
    ),
    re.compile(r"the name of the (?P<rank>biggest|largest|smallest) (?P<noun>\w+)"),
]


def look_up(demand: str, schema: dict[str, Any], content: Content) -> Any:
    """None unless every word is understood and the answer is beyond doubt."""
    kind = schema.get("type")
    if kind == "boolean":
        statement, count = re.subn(r"^(whether|if) ", "", demand, flags=re.IGNORECASE)
        finding = compare(statement, content) if count else None
        return finding.holds if finding and finding.is_certain and not content.is_partial else None
    if kind == "array" and isinstance(schema.get("items"), dict):
        cells = _cells(demand, content)
        values = [_typed(cell, schema["items"].get("type")) for cell in cells or ()]
        return values if cells is not None and None not in values and len(set(cells)) == len(cells) else None
    found = [*_values(demand, content), *(_count(demand, content) or _cells(demand, content) or ())]
    found = found or _by_size(demand, content)
    return _typed(found[0], kind) if len(found) == 1 else None


def is_about_many(demand: str, schema: dict[str, Any]) -> bool:
    return "'array'" in str(schema) or bool(_COUNTING.search(demand))


def _typed(text: str, kind: object) -> Any:
    if kind == "string":
        return text
    amount = re.fullmatch(r"(\S+?)( ?%| px| fps| frames)?", text)  # a spin box shows its unit
    value = number(amount[1]) if amount and kind in ("number", "integer") else None
    return None if value is None else int(value) if value.is_integer() else value if kind == "number" else None


def _values(demand: str, content: Content) -> list[str]:
    values = []
    for item in content.items:
        sentence, known = Sentence(_COUNTING.sub("", demand)), ROLE_WORDS.get(item.node.role, frozenset())
        if item.kind in ("field", "choice") and not (item.node.is_password or item.node.partial):
            if sentence.take(words(item.name)) and not sentence.rest(known | _ASKING):
                values.append(item.value)
        elif item.node.role == "heading" and sentence.take(["heading"]) and not sentence.rest(_ASKING | {"text"}):
            values.append(item.name)
    return values


def _count(demand: str, content: Content) -> list[str] | None:
    selection = select(_COUNTING.sub("the", demand), content) if _COUNTING.search(demand) else None
    if not selection or selection.is_ambiguous or selection.table.node.partial or selection.rest(_ASKING | {"all"}):
        return None
    is_plain = set(selection.asked) <= {selection.table.key_column} and all(c.rows for c in selection.conditions)
    return [str(len(selection.rows))] if is_plain else None


def _by_size(demand: str, content: Content) -> list[str]:
    """The rows with the extreme size. A small model cannot compare 900 MB with 38 GB."""
    said = demand.lower().strip(" ?.")
    found = next(filter(None, (pattern.fullmatch(said) for pattern in _BY_SIZE)), None)
    if not found or len(content.tables) != 1 or content.is_partial:
        return []
    [table], [noun] = content.tables, words(found["noun"])
    if noun not in {*table.nouns, row_noun(content)} or not (sizes := _sizes(table)):
        return []
    extreme = min(sizes) if found["rank"] in ("smallest", "least") else max(sizes)
    return [row.key for row, size in zip(table.rows, sizes, strict=True) if size == extreme]


def _sizes(table: Table) -> list[float]:
    """The size of each row. Empty unless just one column holds sizes, and it has one for every row."""
    by_column = {
        column: sizes
        for column, cells in enumerate(table.columns)
        if (sizes := [each.amount for each in map(quantity, cells) if each and each.dimension == "size"])
    }
    if len(by_column) != 1:
        return []
    [(column, sizes)] = by_column.items()
    is_own_size = column != table.key_column and _SIZE_TITLES.issuperset(words(table.header(column)))
    return sizes if is_own_size and len(sizes) == len(table.rows) else []


def _cells(demand: str, content: Content) -> list[str] | None:
    selection = select(_COUNTING.sub("the", demand), content)
    if not selection or selection.is_ambiguous or selection.table.node.partial:
        return None
    table = selection.table
    asked = [column for column in selection.asked if column != table.key_column]
    if len(asked) > 1 or selection.rest(_ASKING | {"all", "every", "name"}) or (selection.keys and not asked):
        return None
    if not all(each.rows for each in selection.conditions) or (_COUNTING.search(demand) and not selection.keys):
        return None
    if not asked and table.is_list and len(table.columns) > 1:
        return None  # which part of an item is its name is not known
    return [row.cell(asked[0] if asked else table.key_column) for row in selection.rows]
