"""Finding the objects that moved or were hidden, among very many, whether or not the depsgraph reported them."""

from __future__ import annotations

import bpy

from ..data.index import common_ends
from .records import column

_COLUMNS = (("matrix_basis", 16, "f", 64), ("hide_viewport", 1, "b", 1), ("hide_render", 1, "b", 1))  # last: bytes


class Movement:
    def __init__(self) -> None:
        self._keys: list[int] = []
        self._columns = [b"" for _ in _COLUMNS]

    def since_last_asked(self, keys: list[int]) -> set[int]:
        """`keys` are the uids of bpy.data.objects, in order. Objects that are new may be left out."""
        old_keys, old_columns = self._keys, self._columns
        self._keys = keys
        self._columns = [column(bpy.data.objects, name, width, code) for name, width, code, _ in _COLUMNS]
        if not old_keys:
            return set()
        head, tail = (len(keys), 0) if keys is old_keys else common_ends(old_keys, keys)
        old_rows = {old_keys[row]: row for row in range(head, len(old_keys) - tail)}
        stretches = [(0, 0, head), (len(old_keys) - tail, len(keys) - tail, tail)]
        stretches += [(old_rows[keys[row]], row, 1) for row in range(head, len(keys) - tail) if keys[row] in old_rows]
        return {
            keys[row]
            for old, new, (*_, size) in zip(old_columns, self._columns, _COLUMNS)
            for stretch in stretches
            for row in _differing(old, new, size, *stretch)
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
