"""Keeping clear of a crash: undo leaves the dependency graph of a view layer that is not showing unsound.

From Blender 4.2, bringing such layers up to date before any undo prevents it. In 3.4 that does not help,
so before 4.2 our own undos discard their graphs, and we never evaluate one.
"""

from __future__ import annotations

import contextlib
from typing import Any, Iterator

import bpy

from ..data import unkeyed
from ..data.overrides import TemporaryOverrides
from ..hooks import Hooks

_CAN_BE_PREPARED = bpy.app.version >= (4, 2)


def prepare_for_undo() -> None:
    layers = _with_graphs() if _CAN_BE_PREPARED else []
    # Another scene would leave what the two share at its own frame.
    with unkeyed.kept() if any(each.id_data != bpy.context.scene for each in layers) else contextlib.nullcontext():
        for layer in layers:
            layer.update()


@contextlib.contextmanager
def discarded_by_undo() -> Iterator[None]:
    """Through the "legacy" undo, which reads the whole file again. It leaves no graph, so it is seldom needed twice."""
    if _CAN_BE_PREPARED or not _with_graphs():
        yield
        return
    preferences, hooks = bpy.context.preferences, Hooks()
    with TemporaryOverrides() as overrides:
        overrides.settings(preferences, is_dirty=preferences.is_dirty)
        overrides.settings(preferences.view, show_developer_ui=True)
        overrides.settings(preferences.experimental, use_undo_legacy=True)
        overrides.callback(hooks.remove_all)
        for event in ("undo_post", "redo_post"):  # the file has been read by then, and not yet evaluated
            hooks.on(event, lambda: overrides.enter_context(unkeyed.kept()))
        yield
        bpy.context.view_layer.update()


def set_frame(scene: Any, frame: int, subframe: float) -> None:
    if _CAN_BE_PREPARED or scene.view_layers.values() == [bpy.context.view_layer]:
        scene.frame_set(frame, subframe=subframe)  # which evaluates every layer
        return
    scene.frame_current, scene.frame_subframe = frame, subframe
    _switch_camera(scene)
    bpy.context.view_layer.update()


def _with_graphs() -> list[Any]:
    shown = [bpy.context.view_layer, *(window.view_layer for window in bpy.context.window_manager.windows)]
    return [each for scene in bpy.data.scenes for each in scene.view_layers if each.depsgraph and each not in shown]


def _switch_camera(scene: Any) -> None:
    """To that of the last marker that has been reached, or else of the first, as a change of frame does."""
    cuts = [each for each in scene.timeline_markers if each.camera and not each.camera.hide_render]
    cuts.sort(key=lambda each: each.frame)
    for cut in [each for each in cuts if each.frame <= scene.frame_current][-1:] or cuts[:1]:
        scene.camera = cut.camera
