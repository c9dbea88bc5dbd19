"""Finding the objects that moved or were hidden, among very many, whether or not the depsgraph reported them."""

from __future__ import annotations

import struct
from typing import Any

import bpy

from ..data.index import common_ends
from .records import column

# Each property's numbers for one object, and their format.
_COLUMNS = {
    "location": (3, "f"),
    "rotation_euler": (3, "f"),
    "rotation_quaternion": (4, "f"),
    "scale": (3, "f"),
    "hide_viewport": (1, "b"),
    "hide_render": (1, "b"),
}


def read_columns() -> dict[str, bytes]:
    return {name: column(bpy.data.objects, name, *shape) for name, shape in _COLUMNS.items()}


def row_of(columns: dict[str, bytes], name: str, row: int) -> tuple[Any, ...]:
    width, code = _COLUMNS[name]
    return struct.unpack_from(code * width, columns[name], row * struct.calcsize(code * width))


class Movement:
    def __init__(self) -> None:
        self._keys: list[int] = []
        self.columns: dict[str, bytes] = {}

    def since_last_asked(self, keys: list[int]) -> set[int]:
        """`keys` are the uids of bpy.data.objects, in order. Objects that are new are left out."""
        old_keys, old_columns = self._keys, self.columns
        self._keys, self.columns = keys, read_columns()
        if not old_keys:
            return set()
        head, tail = (len(keys), 0) if keys is old_keys else common_ends(old_keys, keys)
        old_rows = {old_keys[row]: row for row in range(head, len(old_keys) - tail)}
        stretches = [(0, 0, head), (len(old_keys) - tail, len(keys) - tail, tail)]
        stretches += [(old_rows[keys[row]], row, 1) for row in range(head, len(keys) - tail) if keys[row] in old_rows]
        return {
            keys[row]
            for name, (width, code) in _COLUMNS.items()
            for stretch in stretches
            for row in _differing(old_columns[name], self.columns[name], struct.calcsize(code * width), *stretch)
        }


def _differing(old: bytes, new: bytes, size: int, old_row: int, row: int, count: int) -> list[int]:
    """The rows that differ. Bisecting skips each long equal stretch with one comparison."""
    if new.startswith(memoryview(old)[old_row * size : (old_row + count) * size], row * size):
        return []
    if count == 1:
        return [row]
    half = count // 2
    first = _differing(old, new, size, old_row, row, half)
    return first + _differing(old, new, size, old_row + half, row + half, count - half)
