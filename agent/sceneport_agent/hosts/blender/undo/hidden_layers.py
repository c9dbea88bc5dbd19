"""Avoiding a crash in Blender: undo can corrupt the dependency graph of a view layer that no window shows.

From Blender 4.2, updating such layers before every undo prevents the crash. In 3.4 that does not help. So before 4.2,
sceneport's own undos discard those graphs, and sceneport never evaluates a layer that is not shown.
"""

from __future__ import annotations

import contextlib
from typing import Iterator

import bpy

from ..data import unkeyed
from ..data.overrides import TemporaryOverrides
from ..hooks import Hooks

_CAN_BE_PREPARED = bpy.app.version >= (4, 2)


def prepare_for_undo() -> None:
    layers = _with_graphs() if _CAN_BE_PREPARED else []
    # Updating another scene sets the objects that it shares with this one to their values at that scene's frame.
    with unkeyed.kept() if any(each.id_data != bpy.context.scene for each in layers) else contextlib.nullcontext():
        for layer in layers:
            layer.update()


@contextlib.contextmanager
def discarded_by_undo() -> Iterator[None]:
    """Make an undo in the `with` block discard the graphs of hidden layers, by turning on Blender's legacy undo.

    That reads the whole file again, which is slow. But the graphs then stay away, so it is seldom needed twice.
    """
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


def set_frame(scene: bpy.types.Scene, frame: int, subframe: float) -> None:
    if _CAN_BE_PREPARED or scene.view_layers.values() == [bpy.context.view_layer]:
        scene.frame_set(frame, subframe=subframe)  # which evaluates every layer
        return
    scene.frame_current, scene.frame_subframe = frame, subframe
    _switch_camera(scene)
    bpy.context.view_layer.update()


def _with_graphs() -> list[bpy.types.ViewLayer]:
    shown = [bpy.context.view_layer, *(window.view_layer for window in bpy.context.window_manager.windows)]
    return [each for scene in bpy.data.scenes for each in scene.view_layers if each.depsgraph and each not in shown]


def _switch_camera(scene: bpy.types.Scene) -> None:
    """Do what `frame_set` does: use the camera of the last marker up to this frame, or else of the first marker."""
    cuts = [each for each in scene.timeline_markers if each.camera and not each.camera.hide_render]
    cuts.sort(key=lambda each: each.frame)
    for cut in [each for each in cuts if each.frame <= scene.frame_current][-1:] or cuts[:1]:
        scene.camera = cut.camera
