"""A diff for people: as lines of text, or as a page."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

_ORDER = ("created", "deleted", "renamed", "modified")
_MARKS = {"created": "+", "deleted": "-", "renamed": ">", "modified": "~"}


class Value(NamedTuple):
    attribute: str
    before: str
    after: str  # the same as `before` for bulk data that changed and kept its size


class Entry(NamedTuple):
    change: str
    kind: str
    name: str
    earlier_name: str | None
    values: list[Value]


def entries_of(changes: Mapping[str, Any]) -> list[Entry]:
    """Objects and other items alike, by their kind of change."""
    objects = [
        *({"change": change, "name": name} for change in ("created", "deleted") for name in changes[change]),
        *({"change": "renamed", "name": each["to"], "from": each["from"]} for each in changes["renamed"]),
        *({"change": "modified", **each} for each in changes["modified"]),
    ]
    entries = [
        Entry(
            each["change"], each.get("kind", "object").replace("_", " "), each["name"], each.get("from"), _values(each)
        )
        for each in (*objects, *changes["other"])
    ]
    return sorted(entries, key=lambda entry: _ORDER.index(entry.change))


def lines_of(changes: Mapping[str, Any]) -> Iterator[str]:
    for entry in entries_of(changes):
        earlier = "" if entry.earlier_name is None else f"{entry.earlier_name} -> "
        yield f"{_MARKS[entry.change]} {entry.kind} {earlier}{entry.name}"
        for attribute, before, after in entry.values:
            yield f"    {attribute}: {'changed' if before == after else f'{before} -> {after}'}"


def _values(entry: Mapping[str, Any]) -> list[Value]:
    values = [Value(name, _text(each["from"]), _text(each["to"])) for name, each in entry.get("values", {}).items()]
    return values or [Value(field, "", "") for field in entry.get("fields", ())]


def _text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
