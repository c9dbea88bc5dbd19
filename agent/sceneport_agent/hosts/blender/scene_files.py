"""Saving, and checkpoints that come back under the scene's own name."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import Any, Iterator

import bpy

from ... import files
from ..interfaces.scene_files import SceneFiles
from . import ABOUT, blend_format
from .data import caches, unkeyed
from .data.datablocks import short_name
from .data.index import KINDS, is_incidental
from .hooks import Hooks
from .undo import hidden_layers, pose_keeping
from .undo.history import BlenderUndo

_TICKS_TO_SETTLE = 3
_ALWAYS_SAVED = ("libraries", "screens", "window_managers", "workspaces", "all_ids")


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

    def save_copy(self, path: Path, portable: bool = False) -> list[str]:
        was_modified = bpy.data.is_dirty
        with _keeping_unused_data():
            bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, relative_remap=portable, compress=False)
        if bpy.data.filepath and not portable:  # so that Blender's own Recover opens it under its name, too
            blend_format.mark_as_auto_save(path, bpy.data.filepath)
        if was_modified:
            self.mark_modified()
        return self.unsavable_work()

    def restore(self, checkpoint: Path, scene_path: str | None) -> None:
        with pose_keeping.from_the_file():
            if scene_path and blend_format.mark_as_auto_save(checkpoint, scene_path):
                bpy.ops.wm.recover_auto_save(filepath=str(checkpoint), **_script_trust(scene_path))
            else:
                bpy.ops.wm.read_homefile(filepath=str(checkpoint), load_ui=False)
        self.mark_modified()

    def save_as(self, path: Path) -> None:
        self.owes_modified_flag = False
        # After a save from Python, Blender does not remember whether it compressed. The scene's file does.
        compressed = blend_format.is_compressed(bpy.data.filepath)
        settings: dict[str, Any] = {} if compressed is None else {"compress": compressed}
        try:
            with _keeping_unused_data():
                if str(path) == bpy.data.filepath:
                    bpy.ops.wm.save_mainfile(**settings)
                else:
                    bpy.ops.wm.save_as_mainfile(filepath=str(path), **settings)
        except RuntimeError:
            files.remove(path.with_name(f"{path.name}@"))  # the temporary file that Blender was writing
            raise

    def new_scene(self) -> None:
        bpy.ops.wm.read_homefile(use_factory_startup=True, load_ui=False)

    def own_backup(self, path: Path) -> Path | None:
        return path.with_name(f"{path.name}1") if bpy.context.preferences.filepaths.save_version else None

    def cache_files(self, everything: bool) -> list[Path]:
        caches.look_again()
        return caches.files_at_risk(everything)

    def evaluate(self) -> None:
        bpy.context.view_layer.update()

    @contextlib.contextmanager
    def outdated_caches_discarded(self) -> Iterator[None]:
        """Even an undo can mark a played fluid as outdated. Blender deletes it when its first frame is next shown."""
        scene, starts = bpy.context.scene, caches.first_frames_of_played_fluids()
        if not starts:
            yield
            return
        frame, subframe = scene.frame_current, scene.frame_subframe
        with unkeyed.kept():
            try:
                for start in starts:
                    hidden_layers.set_frame(scene, start, 0.0)
                yield
            finally:
                hidden_layers.set_frame(scene, frame, subframe)

    def unsavable_work(self) -> list[str]:
        return [f"The image '{short_name(image)}' has unsaved paint." for image in bpy.data.images if image.is_dirty]


@contextlib.contextmanager
def _keeping_unused_data() -> Iterator[None]:
    """Blender leaves out of a file what has no user, so each such block gets one while the file is written.

    An extra user is not stored, so the block comes back as it was. The oldest releases offer only a fake user, which
    stays in the written file.
    """
    flag = "use_extra_user" if "use_extra_user" in bpy.types.ID.bl_rna.properties else "use_fake_user"
    unused = list(_unused())
    try:
        for block in unused:
            setattr(block, flag, True)
        yield
    finally:
        for block in unused:
            with contextlib.suppress(ReferenceError):  # an add-on's save handler removed it
                setattr(block, flag, False)


def _unused() -> Iterator[bpy.types.ID]:
    for each in bpy.data.bl_rna.properties:
        if each.type == "COLLECTION" and each.identifier not in _ALWAYS_SAVED:
            kind = KINDS.get(each.identifier, "")
            for block in getattr(bpy.data, each.identifier):
                if not block.users and not is_incidental(kind, short_name(block), block):
                    yield block


def _script_trust(scene_path: str) -> dict[str, Any]:
    """Recover would judge by the checkpoint's folder, and run scripts that the artist kept off, or the reverse."""
    if scene_path != bpy.data.filepath:
        return {}
    trusted = False if bpy.app.autoexec_fail else getattr(bpy.app, "autoexec", None)  # old releases do not tell
    return {} if trusted is None else {"use_scripts": trusted}
