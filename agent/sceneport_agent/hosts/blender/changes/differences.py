"""The values in which two records differ. Equal parts are skipped whole, so this costs as much as the change."""

from __future__ import annotations

import itertools
import struct
from typing import Any, Iterator, NamedTuple

from . import layouts, records, references
from .records import BULK, LIST
from .stored import Entry, quoted

_NAMES_LISTED = 30  # of a longer list that gained or lost items, a diff gives the counts
_NUMBERS_LISTED = 64
_FLOAT = struct.Struct("f")


class Difference(NamedTuple):
    path: str  # as an F-curve would name it
    attribute: str
    before: Any
    after: Any
    label: str = ""
    unit: str = ""
    is_count: bool = False


class _Place(NamedTuple):
    path: str = ""
    attribute: str = ""
    label: str = ""
    unit: str = ""
    item: str = ""  # the name of the modifier, bone or socket that this is in

    def down(self, path: str, attribute: str, label: str = "", unit: str = "") -> _Place:
        label = self.item if path == "default_value" else f"{self.item} {label.lower()}".strip() if label else ""
        return _Place(_joined(self.path, path), _joined(self.attribute, attribute), label, unit, self.item)


def between(before: bytes | None, after: bytes | None) -> Iterator[Difference]:
    """For two packed records of one field. A field that is absent has no values."""
    nothing = records.of_entries(())
    old, new = (records.unpack(each) if each else nothing for each in (before, after))
    return _in_struct(_Place(), old, new)


def every_value(field: bytes) -> Iterator[tuple[str, Any]]:
    return _every_value(_Place(), records.unpack(field))


def _every_value(place: _Place, value: Any) -> Iterator[tuple[str, Any]]:
    if place.attribute:
        yield place.attribute, shown(value)
    if _is_struct(value):
        for child, held, _ in _members(place, value).values():
            yield from _every_value(child, held)
    elif _is_a(LIST, value):
        for child, held in _items(place, value).values():
            yield from _every_value(child, held)


def _compare(place: _Place, old: Any, new: Any) -> Iterator[Difference]:
    if _is_struct(old) and _is_struct(new):
        yield from _in_struct(place, old, new)
    elif _is_a(LIST, old) and _is_a(LIST, new):
        yield from _in_list(place, old, new)
    else:
        yield _difference(place, old, new)


def _in_struct(place: _Place, old: Any, new: Any) -> Iterator[Difference]:
    if old[0] == new[0]:
        for prop, one, other in zip(layouts.numbered(old[0]).properties, old[1], new[1]):
            if _differ(one, other):
                yield from _compare(place.down(prop.name, prop.name, prop.label, prop.unit), one, other)
        if old[2] == new[2]:
            return
        old, new = records.of_entries(old[2]), records.of_entries(new[2])
    ones, others = _members(place, old), _members(place, new)
    for path, (child, _, absent) in {**ones, **others}.items():
        one, other = (each[path][1] if path in each else absent for each in (ones, others))
        if _differ(one, other):
            yield from _compare(child, one, other)


def _in_list(place: _Place, old: Any, new: Any) -> Iterator[Difference]:
    holds_blocks = not any(map(_is_struct, (*old[2], *new[2])))
    if holds_blocks or old[1] != new[1] or len(old[2]) != len(new[2]):
        yield _difference(place, old, new)
    if holds_blocks:
        return
    ones = _items(place, old)
    for key, (child, other) in _items(place, new).items():
        if key in ones and _differ(ones[key][1], other):
            yield from _compare(child, ones[key][1], other)


def _members(place: _Place, record: Any) -> dict[str, tuple[_Place, Any, Any]]:
    """Each value's place, the value, and what stands for it where it is absent."""
    members = {
        prop.name: (place.down(prop.name, prop.name, prop.label, prop.unit), value, None)
        for prop, value in zip(layouts.numbered(record[0]).properties, record[1])
    }
    for entry in itertools.starmap(Entry, record[2]):
        members[entry.path] = place.down(entry.path, entry.attribute), entry.value, entry.absent
    return members


def _items(place: _Place, record: Any) -> dict[str, tuple[_Place, Any]]:
    """By name, or by index where the name is empty or shared."""
    _, names, items = record
    uses: dict[str, int] = {}
    for name in names or ():
        uses[name] = uses.get(name, 0) + 1
    is_socket = place.path.endswith(("].inputs", "].outputs"))  # F-curves name these by index
    found = {}
    for index, item in enumerate(items):
        name = names[index] if names else ""
        key = quoted(name) if name and uses[name] == 1 else f"[{index}]"
        path = place.path + (f"[{index}]" if is_socket else key)
        found[key] = _Place(path, place.attribute + key, item=name or place.item), item
    return found


def _difference(place: _Place, old: Any, new: Any) -> Difference:
    is_count = _is_bulk(old) or _is_bulk(new)
    if is_count:
        before, after = _count(old), _count(new)
    else:
        empty: Any = [] if _is_a(LIST, old) or _is_a(LIST, new) else None
        before, after = (empty if each is None else shown(each) for each in (old, new))
    return Difference(place.path, place.attribute, before, after, place.label, place.unit, is_count)


def shown(value: Any) -> Any:
    """As a result gives it: items by name, bulk data as a count, and a part as whether it is there."""
    if isinstance(value, float):
        return _shortest(value)
    if _is_bulk(value):
        return _count(value)
    if isinstance(value, list):
        return [shown(each) for each in value]
    if isinstance(value, dict):
        return {key: shown(each) for key, each in value.items()}
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if not isinstance(value, tuple):
        return value
    if value[0] == LIST:
        return value[1] or shown(value[2])
    return True if _is_struct(value) else references.name_of(value[1])


def _is_bulk(value: Any) -> bool:
    if _is_a(LIST, value):
        has_names = value[1] is not None or not any(map(_is_struct, value[2]))
        return not has_names or len(value[2]) > _NAMES_LISTED
    return _is_a(BULK, value) or (isinstance(value, list) and len(value) > _NUMBERS_LISTED)


def _count(value: Any) -> int:
    if isinstance(value, tuple):
        return len(value[2]) if value[0] == LIST else int(value[1])
    return len(value) if isinstance(value, list) else 0


def _shortest(number: float) -> float:
    """Blender's numbers have 32 bits, so its 0.1 reaches Python as 0.10000000149."""
    for digits in range(6, 10):
        short = float(f"{number:.{digits}g}")
        if abs(short) < 3.4e38 and _FLOAT.unpack(_FLOAT.pack(short))[0] == number:
            return short + 0.0
    return number


def _differ(one: Any, other: Any) -> bool:
    return bool(one != other) and records.pack(one) != records.pack(other)  # the second is for NaN


def _is_struct(value: Any) -> bool:
    return isinstance(value, tuple) and isinstance(value[0], int)


def _is_a(tag: str, value: Any) -> bool:
    return isinstance(value, tuple) and value[0] == tag


def _joined(owner: str, member: str) -> str:
    return f"{owner}.{member}" if owner and not member.startswith("[") else owner + member
