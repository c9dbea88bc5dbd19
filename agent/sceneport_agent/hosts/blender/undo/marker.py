"""The hidden data-block that tells which undo step Blender is on.

Python cannot read the undo history. So this block holds a random string, the mark, and the numbers of the writes that
are in effect. Undo restores it like any other block. Each of sceneport's steps sets a new mark and the artist's steps
do not, so after an undo the mark tells which step Blender has gone back to.
"""

from __future__ import annotations

import os
from typing import Any, Sequence

import bpy

from ..data.index import MARKER_NAME
from ..hooks import Hooks

_CAN_BE_RUNTIME_DATA = "is_runtime_data" in bpy.types.ID.bl_rna.properties


def attach(hooks: Hooks) -> None:
    """A fake user keeps the block out of Purge. Where it cannot be flagged as never to be saved, a save drops that."""
    if not _CAN_BE_RUNTIME_DATA:
        hooks.on("save_pre", lambda: _set_fake_user(False))
        hooks.on("save_post", lambda: _set_fake_user(True))


def detach() -> None:
    if not _CAN_BE_RUNTIME_DATA and hasattr(bpy.data, "lattices"):  # not while Blender starts
        _set_fake_user(False)


def read_mark() -> str | None:
    marker = _find()
    return marker.get("step") if marker else None


def read_writes() -> list[int] | None:
    marker = _find()
    return [int(each) for each in marker.get("writes", "").split()] if marker else None


def write(writes: Sequence[int], mark: str | None = None) -> str:
    marker = _find()
    if marker is None:
        marker = bpy.data.lattices.new(MARKER_NAME)
        if _CAN_BE_RUNTIME_DATA:
            marker.is_runtime_data = True
    _set_fake_user(True)
    marker["writes"] = " ".join(map(str, writes))
    marker["step"] = mark = mark or os.urandom(6).hex()
    return mark


def _find() -> Any:
    return bpy.data.lattices.get(MARKER_NAME)


def _set_fake_user(value: bool) -> None:
    marker = _find()
    if marker and marker.use_fake_user != value:
        marker.use_fake_user = value
