"""Saving, and checkpoints that come back under the scene's own name."""

from __future__ import annotations

import os
import struct
from pathlib import Path
from typing import Iterator

import bpy

from ... import files
from ..interfaces.scene_files import SceneFiles
from . import ABOUT
from .data.datablocks import short_name
from .data.index import KINDS, is_incidental
from .hooks import Hooks
from .undo.history import BlenderUndo

_NAMES_SHOWN = 10
_TICKS_TO_SETTLE = 3
_RECOVERY_PATH_OFFSET, _RECOVERY_PATH_BYTES = 80, 1024  # of FileGlobal.filepath


class BlenderFiles(SceneFiles):
    suffixes = ABOUT.suffixes

    def __init__(self, undo: BlenderUndo) -> None:
        self.owes_modified_flag = False  # `mark_modified` was called, and its timer has not yet set Blender's flag
        self._undo = undo

    def attach(self, hooks: Hooks) -> None:
        # Opening a file cancels the timer in `mark_modified`, which is what resets `owes_modified_flag`. Without this
        # handler, the newly opened file would be reported as modified.
        hooks.on("load_pre", self._cancel_modified_flag)

    def _cancel_modified_flag(self) -> None:
        self.owes_modified_flag = False

    def mark_modified(self) -> None:
        """Make Blender show the file as having unsaved changes.

        Blender clears that flag on the tick after any save, even of a copy. So a timer waits for that, and then pushes
        an undo step, which is the only way to set the flag from Python.
        """
        ticks = iter(range(_TICKS_TO_SETTLE))

        def push_once_cleared() -> float | None:
            if bpy.data.is_dirty and next(ticks, None) is not None:
                return 0.001
            if self.owes_modified_flag and not bpy.data.is_dirty:
                self._undo.push_empty("Unsaved changes")
            self.owes_modified_flag = False
            return None

        if not bpy.app.background:
            self.owes_modified_flag = True
            bpy.app.timers.register(push_once_cleared)

    def save_copy(self, path: Path) -> list[str]:
        was_modified = bpy.data.is_dirty
        bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, relative_remap=False, compress=False)
        _set_recovery_path(path, bpy.data.filepath)
        if was_modified:
            self.mark_modified()
        unused = list(_unused())
        lacks = [f"Blender does not save unused data: {', '.join(unused[:_NAMES_SHOWN])}."] if unused else []
        return [*self.unsavable_work(), *lacks]

    def restore(self, checkpoint: Path, scene_path: str | None) -> None:
        if scene_path:
            _set_recovery_path(checkpoint, scene_path)
            bpy.ops.wm.recover_auto_save(filepath=str(checkpoint))
        else:
            bpy.ops.wm.read_homefile(filepath=str(checkpoint), load_ui=False)
        self.mark_modified()

    def save_as(self, path: Path) -> None:
        self.owes_modified_flag = False
        try:
            if str(path) == bpy.data.filepath:
                bpy.ops.wm.save_mainfile()
            else:
                bpy.ops.wm.save_as_mainfile(filepath=str(path))
        except RuntimeError:
            files.remove(path.with_name(f"{path.name}@"))  # the temporary file that Blender was writing
            raise

    def new_scene(self) -> None:
        bpy.ops.wm.read_homefile(use_factory_startup=True, load_ui=False)

    def own_backup(self, path: Path) -> Path | None:
        return path.with_name(f"{path.name}1") if bpy.context.preferences.filepaths.save_version else None

    def unsavable_work(self) -> list[str]:
        return [f"The image '{short_name(image)}' has unsaved paint." for image in bpy.data.images if image.is_dirty]


def _unused() -> Iterator[str]:
    for name, kind in KINDS.items():
        for block in getattr(bpy.data, name, ()) if kind not in ("scene", "library") else ():
            if not block.users and not is_incidental(kind, short_name(block), block):
                yield short_name(block)


def _set_recovery_path(path: Path, scene_path: str) -> None:
    """Make the file an auto-save of `scene_path`, which Blender's Recover then opens under that name.

    Python has no other way to name a scene without writing over the file of that name.
    """
    name = os.fsencode(scene_path).ljust(_RECOVERY_PATH_BYTES, b"\0")
    with path.open("r+b") as file:
        header = file.read(12)
        if header.startswith(b"BLENDER17"):  # from 5.0
            file.seek(17)
            block = struct.Struct("<4s12xq8x")
        elif header.startswith(b"BLENDER-v"):
            block = struct.Struct("<4si16x")
        else:
            raise RuntimeError("this Blender's file format is not known to sceneport")
        code, size = block.unpack(file.read(block.size))
        while code != b"GLOB":
            file.seek(size, os.SEEK_CUR)
            code, size = block.unpack(file.read(block.size))
        file.seek(_RECOVERY_PATH_OFFSET, os.SEEK_CUR)
        file.write(name)
