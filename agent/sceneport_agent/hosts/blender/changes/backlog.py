"""The data-blocks of a huge file that have not been read yet, and the little that is known of them.

Reading them all at once would freeze Blender for seconds. Until its turn comes, or an edit touches it, a block has
only an outline: its name, an action's number of keys, and an object's transform, visibility and collections.
"""

from __future__ import annotations

import collections
import itertools
from typing import Any, Collection, Iterable, Iterator

import bpy

from ...interfaces.watcher import OBJECT, Animated, State
from ..data.datablocks import full_name
from ..data.index import DatablockIndex, Listing
from . import animation, movement, spelling, states

_TRANSFORM = ("location", "rotation_euler", "scale")
_SWITCHES = ("hide_viewport", "hide_render")


class _Batch:
    """Blocks of one list as they were at one moment, kept in columns since there may be 100,000."""

    def __init__(
        self, index: DatablockIndex, listing: Listing, keys: Collection[int], columns: dict[str, bytes] | None
    ) -> None:
        self.kind, self._names = listing.kind, listing.names
        rows: Iterable[tuple[int, int]] = zip(listing.keys, itertools.count())
        is_all = keys is listing.by_key and len(keys) == len(listing.keys)
        self.rows = dict(rows if is_all else itertools.compress(rows, map(keys.__contains__, listing.keys)))
        self._libraries = {}  # a linked block's full name has its library's
        if bpy.data.libraries:
            self._libraries = {key: full_name(listing.by_key[key]) for key in self.rows if listing.by_key[key].library}
        self._placements = index.placements
        self._frame = bpy.context.scene.frame_current_final
        if self.kind == OBJECT:
            self._columns = columns or movement.read_columns()
        elif self.kind == "action":
            self._key_counts = {key: animation.key_count(listing.by_key[key]) for key in self.rows}

    def outline(self, key: int, block: Any) -> State:
        row, fields = self.rows[key], {}
        if self.kind == OBJECT:
            transform = [movement.row_of(self._columns, name, row) for name in _TRANSFORM]
            switches = [movement.row_of(self._columns, name, row)[0] for name in _SWITCHES]
            fields = states.outline(transform, switches, self._placements.of(key))
        elif self.kind == "action":
            fields = states.outline_of_action(self._key_counts[key])
        return _state(self.kind, self._libraries.get(key, self._names[row]), fields, block, self._frame)


class Backlog:
    def __init__(self, index: DatablockIndex) -> None:
        self._index = index
        self._batches: list[_Batch] = []
        self._latest: dict[int, State] = {}  # the outlines that were read again since their batch
        self._queue: collections.deque[int] = collections.deque()

    def __bool__(self) -> bool:
        return any(batch.rows for batch in self._batches)

    def __contains__(self, key: int) -> bool:
        return any(key in batch.rows for batch in self._batches)

    def among(self, keys: set[int]) -> set[int]:
        return {key for batch in self._batches for key in filter(batch.rows.__contains__, keys)}

    def add(self, keys: set[int] | None = None, columns: dict[str, bytes] | None = None) -> None:
        """These blocks, or all. `columns` are movement.py's, if they have just been read."""
        self._batches = [batch for batch in self._batches if batch.rows]
        for listing in reversed(self._index.listings):  # objects come last, since their outlines say the most
            own = listing.by_key if keys is None else listing.by_key.keys() & keys
            if own:
                self._batches.append(_Batch(self._index, listing, own, columns))
                self._queue.extend(self._batches[-1].rows)

    def waiting(self, first: Iterable[int]) -> Iterator[int]:
        """The given blocks, then the others. Each of the others is offered only once."""
        yield from (key for key in first if key in self)
        while self._queue:
            key = self._queue.popleft()
            if key in self:
                yield key

    def last_outline(self, key: int) -> State:
        found = self._index.find(key)
        batch = next(batch for batch in self._batches if key in batch.rows)
        return self._latest.get(key) or batch.outline(key, found and found[1])

    def read_outline(self, key: int, kind: str, block: Any) -> State:
        fields = {}
        if kind == OBJECT:
            fields = states.outline_of(block, self._index.placements.of(key))
        elif kind == "action":
            fields = states.outline_of_action(animation.key_count(block))
        self._latest[key] = _state(kind, full_name(block), fields, block, bpy.context.scene.frame_current_final)
        return self._latest[key]

    def remove(self, key: int) -> None:
        self._latest.pop(key, None)
        for batch in self._batches:
            batch.rows.pop(key, None)


def _state(kind: str, name: str, fields: dict[str, Any], block: Any, frame: float) -> State:
    if kind == OBJECT and block and block.animation_data:
        fields = {piece: each if piece == "collections" else Animated(frame, each) for piece, each in fields.items()}
    return State(kind, name, fields, spelling.explain, is_partial=True)
