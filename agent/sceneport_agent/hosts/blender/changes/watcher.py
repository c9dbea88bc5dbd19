"""Deciding which data-blocks to read again.

Depsgraph updates name most of what changed. They miss removals, renames, hiding and anything written without an
update, so those are checked for directly: cheaply after any notification, and exhaustively around scripts.
"""

from __future__ import annotations

import itertools
from typing import Any, Container, Hashable, Iterable, Mapping

import bpy

from ...interfaces.watcher import OBJECT, Depth, Scan, State, Touch, Watcher
from ..data.datablocks import full_name, uid
from ..data.index import DatablockIndex, block_count
from ..data.rna import column
from ..hooks import Hooks
from . import fingerprints, geometry
from .notifications import ASPECTS, Notifications
from .states import Reader

# In a file of up to this many data-blocks, all are read before and after a script. Large meshes count as several.
SMALL_SCENE = 5_000
_MATRIX_BYTES = 64


class BlenderWatcher(Watcher):
    def __init__(self) -> None:
        self._hooks = Hooks()
        self.notifications = Notifications()
        self._reset()

    def _reset(self) -> None:
        self._index = DatablockIndex()
        self.notifications.clear_pending()
        self._undone = False
        self._frame: float | None = None
        self._animated: set[int] = set()
        self._changed_lately: set[int] = set()  # what an undo is most likely to have changed back
        self._matrices: tuple[list[int], bytes] = ([], b"")

    def start(self) -> Mapping[Hashable, State]:
        self._reset()
        fingerprints.forget_plans()
        self.notifications.listen()
        self._hooks.on("undo_post", self._after_undo)
        self._hooks.on("redo_post", self._after_undo)
        self._index.refresh()
        self._moved_objects()
        states = self._read(self._index.blocks, {})[0]
        return {key: state for key, state in states.items() if state}

    def stop(self) -> None:
        self._hooks.remove_all()
        self._reset()

    def touch(self, block: bpy.types.ID) -> None:
        """Have the next scan read this block. The depsgraph reports only the visible part of the current scene."""
        self.notifications.pending.add(uid(block))
        self.notifications.notified = self.notifications.any_update = True

    def touches(self) -> Mapping[Hashable, Touch]:
        touches: dict[Hashable, Touch] = {}
        for key, (at, *updated) in self.notifications.latest.items():
            found = self._index.find(key)
            if found:
                touches[key] = Touch(at, found[0], full_name(found[1]), tuple(itertools.compress(ASPECTS, updated)))
        return touches

    def scan(self, known: Mapping[Hashable, State], depth: Depth) -> Scan:
        bpy.context.view_layer.update()  # delivers the notifications that are still pending
        if self._undone or self.notifications.overflowed:
            depth = Depth.THOROUGH
        if depth is Depth.GLANCE and not self.notifications.any_update:
            return Scan({})
        candidates, notified = self.notifications.pending, self.notifications.notified
        complete = True
        if depth is Depth.THOROUGH:
            complete = _is_small()
            relist = complete or self.notifications.overflowed or self._index.has_other_blocks()
            candidates |= self._index.refresh() if relist else self._index.refresh_if_outdated(candidates)
            candidates |= set(self._index.blocks) if complete else self._moved_objects() | self._changed_lately
        elif self.notifications.any_update:
            candidates |= self._index.refresh_if_outdated(candidates)
        if depth > Depth.GLANCE and self._frame != bpy.context.scene.frame_current_final:
            self._frame = bpy.context.scene.frame_current_final
            candidates |= self._animated
        self.notifications.clear_pending()
        self._undone = False
        states, read_whole = self._read(candidates, known)
        changed = {key for key, state in states.items() if state != known.get(key)}
        self._changed_lately = changed or self._changed_lately
        return Scan(states, complete and read_whole, notified)  # type: ignore[arg-type]

    def _read(self, keys: Iterable[int], known: Mapping[Hashable, State]) -> tuple[dict[int, State | None], bool]:
        states: dict[int, State | None] = {}
        reader = Reader(lambda key: states.get(key) or known.get(key), self._index.placements)
        found = {key: self._index.find(key) for key in keys}
        states.update({key: None for key, entry in found.items() if entry is None and key in known})
        present = [(key, *entry) for key, entry in found.items() if entry]
        states.update({key: reader.read(kind, block) for key, kind, block in present if kind == "action"})
        if any(key in known and known[key].kind == "action" and known[key] != state for key, state in states.items()):
            present += self._keyed(known, without=found)  # a light or a material can share an object's action
        for key, kind, block in present:
            if kind not in (OBJECT, "action"):
                states[key] = reader.read(kind, block)
        changed_data = {key for key, state in states.items() if key in known and _affects_objects(known[key], state)}
        objects = {key: block for key, kind, block in present if kind == OBJECT}
        if changed_data:
            objects.update({uid(each): each for each in bpy.data.objects if _is_affected(each, changed_data)})
        for key, block in objects.items():
            states[key] = reader.read(OBJECT, block)
        self._animated.update(key for key, state in states.items() if state and state.follows_the_frame)
        return states, reader.complete

    def _keyed(self, known: Mapping[Hashable, State], without: Container[int]) -> list[tuple[int, str, Any]]:
        keyed = {key for key, state in known.items() if state.kind != "action" and "keys" in state.fields}
        return [(key, *entry) for key, entry in self._index.blocks.items() if key in keyed and key not in without]

    def _after_undo(self) -> None:
        self._index.drop_references()
        self._undone = self.notifications.any_update = True

    def _moved_objects(self) -> set[int]:
        """The objects whose matrix differs from the last call's, whether or not the depsgraph reported them."""
        raw = column(bpy.data.objects, "matrix_basis", 16).tobytes()
        keys, (old_keys, old_raw) = self._index.object_keys, self._matrices
        self._matrices = keys, raw
        if keys == old_keys:
            return {keys[index] for index in _differing(raw, old_raw)}
        before = dict(zip(old_keys, _split(old_raw)))
        return {key for key, matrix in zip(keys, _split(raw)) if before.get(key) != matrix}


def _is_small() -> bool:
    size = block_count()
    return size <= SMALL_SCENE and size + geometry.reading_cost() <= SMALL_SCENE


def _differing(raw: bytes, old_raw: bytes, first: int = 0) -> list[int]:
    """The indices of the matrices that differ. Bisecting skips each long equal stretch with one bytes comparison."""
    if raw == old_raw:
        return []
    half = len(raw) // _MATRIX_BYTES // 2
    cut = half * _MATRIX_BYTES
    if not half:
        return [first]
    return _differing(raw[:cut], old_raw[:cut], first) + _differing(raw[cut:], old_raw[cut:], first + half)


def _split(raw: bytes) -> list[bytes]:
    return [raw[start : start + _MATRIX_BYTES] for start in range(0, len(raw), _MATRIX_BYTES)]


def _affects_objects(before: State, after: State | None) -> bool:
    """Whether this change to a block also changes the state of the objects that use it."""
    if after is None:
        return before.kind != OBJECT
    return any(before.fields.get(name) != after.fields.get(name) for name in ("geometry", "keys", "materials"))


def _is_affected(block: bpy.types.Object, changed_data: set[int]) -> bool:
    if block.data and uid(block.data) in changed_data:
        return True
    return any(slot.material is None for slot in block.material_slots)  # its material may just have been removed
