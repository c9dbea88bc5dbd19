"""A table's items as the plain rows of an answer."""

from __future__ import annotations

import math
import struct
from typing import Any, Iterable, Sequence

from .. import limits, plain
from ..hosts.interfaces.inspector import Reader, Table

ALWAYS = ("name", "type", "parent")

COUNTED_LISTS = {"users": "user_count", "children": "child_count", "objects": "object_count"}


def counted(field: str, names: Iterable[str]) -> dict[str, Any]:
    """One item's list must not crowd out the other items: a query of its own gives the whole of it."""
    ordered = sorted(names)
    return {field: ordered[: limits.NAMES_IN_A_FIELD], COUNTED_LISTS[field]: len(ordered)}


def with_counts(table: Table) -> Table:
    """Each such list also has its length as a field, so that it can be tested and sorted by."""
    fields = table.fields
    missing = {count: fields[name] for name, count in COUNTED_LISTS.items() if name in fields and count not in fields}
    return table._replace(fields={**fields, **{count: _length_of(read) for count, read in missing.items()}})


def _length_of(read: Reader) -> Reader:
    def length(item: Any) -> int | None:
        names = read(item)
        return None if names is None else len(names)

    return length


def rows_of(
    simplify: plain.Simplifier, table: Table, items: Sequence[Any], fields: Sequence[str]
) -> list[dict[str, Any]]:
    always = zip(*(map(table.fields[field], items) for field in ALWAYS))
    rows = [{"name": name, "type": type, "parent": parent} for name, type, parent in always]
    for field in (each for each in fields if each not in ALWAYS):
        for row, value in zip(rows, map(table.fields[field], items)):
            if field in COUNTED_LISTS and value is not None:
                row.update(counted(field, value))
            else:
                row[field] = readable(simplify, value)
    return rows


def readable(simplify: plain.Simplifier, value: Any) -> Any:
    """Without the noise of single precision, which costs a model tokens and tells it nothing."""
    if value is None or isinstance(value, (str, bool)):
        return value
    if isinstance(value, float) and math.isfinite(value):
        is_single = abs(value) < 1e38 and struct.unpack("f", struct.pack("f", value))[0] == value
        return round(float(f"{value:.7g}") if is_single else value, 7) + 0.0
    if isinstance(value, dict):
        return {str(key): readable(simplify, each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [readable(simplify, each) for each in value]
    simple = plain.to_plain(value, simplify)
    return readable(simplify, simple) if isinstance(simple, (list, dict)) else simple
