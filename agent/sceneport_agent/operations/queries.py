"""Finding things in the scene, and reading one of them in depth."""

from __future__ import annotations

import math
import struct
from typing import Any, Iterable, Sequence

from .. import limits, plain
from ..access import Access
from ..errors import SceneportError
from ..hosts.interfaces.inspector import Table
from ..query import conditions, filters, paging
from ..query.names import find_item, require_kind
from .registry import Call, operation

_ALWAYS = ("name", "type", "parent")
_COUNTED_LISTS = {"users": "user_count", "children": "child_count", "objects": "object_count"}


@operation(Access.READ)
def query_scene(
    call: Call,
    kind: str = "object",
    name: str | None = None,
    type: str | None = None,
    parent: str | None = None,
    material: str | None = None,
    selected: bool | None = None,
    fields: list[str] | None = None,
    limit: int = limits.PAGE_ITEMS,
    cursor: str | None = None,
    under: str | None = None,
    collection: str | None = None,
    scene: str | None = None,
    having: list[str] | None = None,
    sort: str | None = None,
) -> dict[str, Any]:
    if not 1 <= limit <= limits.LARGEST_PAGE_ITEMS:
        hint = f"Ask for 1 to {limits.LARGEST_PAGE_ITEMS:,}, and follow next_cursor for more."
        raise SceneportError("invalid_argument", f"A limit of {limit} is out of range.", hint)
    where = {"name": name, "type": type, "parent": parent, "under": under, "material": material, "scene": scene}
    table = filters.matching(
        call.host, kind, {**where, "collection": collection, "selected": selected, "having": having}
    )
    order = paging.Order(sort or "name", table)
    tested = [conditions.parse(text, table.fields)[0] for text in having or ()]
    shown = [
        conditions.require_field(each, table.fields) for each in dict.fromkeys([*(fields or ()), order.field, *tested])
    ]
    cursors = paging.Cursors(
        call.agent.tracker.scene_id, [kind, where, collection, selected, having or None, order.text]
    )
    items, last = order.page(cursors.read(cursor), limit)
    return {
        "total": len(table.items),
        "items": _rows(call, table, items, shown),
        "next_cursor": last and cursors.write(last),
    }


@operation(Access.READ)
def describe_object(call: Call, name: str, kind: str = "object") -> dict[str, Any]:
    table, item = find_item(call.host, require_kind(kind), name)
    row = _rows(call, table, [item], [each for each in table.fields if each != "short_name"])[0]
    if "children" not in row and kind == "object":
        row.update(counted("children", filters.children_of(table, row["name"])))
    described = {key: value for key, value in row.items() if value is not None or key in _ALWAYS}
    details = call.host.inspector.details(kind, item)
    return {"kind": kind, **described, **_plain(call, details)}


def counted(field: str, names: Iterable[str]) -> dict[str, Any]:
    """One item's list must not crowd out the other items: a query of its own gives the whole of it."""
    ordered = sorted(names)
    return {field: ordered[: limits.NAMES_IN_A_FIELD], _COUNTED_LISTS[field]: len(ordered)}


def _rows(call: Call, table: Table, items: Sequence[Any], fields: Sequence[str]) -> list[dict[str, Any]]:
    always = zip(*(map(table.fields[field], items) for field in _ALWAYS))
    rows = [{"name": name, "type": type, "parent": parent} for name, type, parent in always]
    for field in (each for each in fields if each not in _ALWAYS):
        for row, value in zip(rows, map(table.fields[field], items)):
            if field in _COUNTED_LISTS and value is not None:
                row.update(counted(field, value))
            else:
                row[field] = _plain(call, value)
    return rows


def _plain(call: Call, value: Any) -> Any:
    """Without the noise of single precision, which costs a model tokens and tells it nothing."""
    if value is None or isinstance(value, (str, bool)):
        return value
    if isinstance(value, float) and math.isfinite(value):
        is_single = abs(value) < 1e38 and struct.unpack("f", struct.pack("f", value))[0] == value
        return round(float(f"{value:.7g}") if is_single else value, 7) + 0.0
    if isinstance(value, dict):
        return {str(key): _plain(call, each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(call, each) for each in value]
    simple = plain.to_plain(value, call.host.simplify)
    return _plain(call, simple) if isinstance(simple, (list, dict)) else simple
