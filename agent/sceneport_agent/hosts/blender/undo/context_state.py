"""The selection, frame, 3D cursor and active scenes, saved before a write so that a rollback can put them back.

Blender's undo either leaves these alone, or restores them to the last undo step, which may be older than the write.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import bpy

from ..data.datablocks import full_name, uid
from . import hidden_layers


class _CursorAndFrame(NamedTuple):
    """The 3D cursor and the current frame of one scene."""

    cursor: tuple[Any, Any]
    frame: tuple[int, float]

    @classmethod
    def capture(cls, scene: bpy.types.Scene) -> _CursorAndFrame:
        cursor = scene.cursor.location[:], scene.cursor.rotation_euler[:]
        return cls(cursor, (scene.frame_current, scene.frame_subframe))

    def restore(self, scene: bpy.types.Scene) -> None:
        now = self.capture(scene)
        if now.cursor != self.cursor:
            scene.cursor.location, scene.cursor.rotation_euler = self.cursor
        if now.frame != self.frame:
            hidden_layers.set_frame(scene, *self.frame)


class ContextState(NamedTuple):
    views: list[tuple[int, str]]  # each window's scene and view layer
    scenes: dict[int, _CursorAndFrame]
    layer: tuple[int, str]  # the scene and view layer that the selection belongs to
    selected: frozenset[str]
    active: str | None

    @classmethod
    def capture(cls) -> ContextState:
        objects = bpy.context.view_layer.objects
        return cls(
            current_views(),
            {uid(scene): _CursorAndFrame.capture(scene) for scene in bpy.data.scenes},
            _view_of(bpy.context),
            frozenset(full_name(each) for each in objects.selected),
            full_name(objects.active) if objects.active else None,
        )

    @property
    def frames(self) -> dict[int, tuple[int, float]]:
        return {key: each.frame for key, each in self.scenes.items()}

    def with_selection_of(self, other: ContextState) -> ContextState:
        return self._replace(selected=other.selected, active=other.active) if other.layer == self.layer else self

    def restore(self) -> None:
        scenes = {uid(scene): scene for scene in bpy.data.scenes}
        for window, (key, layer) in zip(bpy.context.window_manager.windows, self.views):
            if _view_of(window) != (key, layer) and key in scenes:
                window.scene = scenes[key]
                window.view_layer = scenes[key].view_layers.get(layer, window.view_layer)
        for key in scenes.keys() & self.scenes.keys():
            self.scenes[key].restore(scenes[key])
        now, objects = self.capture(), bpy.context.view_layer.objects
        if now.layer == self.layer and (now.selected, now.active) != (self.selected, self.active):
            for each in objects.values():
                if (full_name(each) in self.selected) != (full_name(each) in now.selected):
                    each.select_set(full_name(each) in self.selected)
            objects.active = next((each for each in objects if full_name(each) == self.active), None)


def current_frames() -> dict[int, tuple[int, float]]:
    return {uid(scene): (scene.frame_current, scene.frame_subframe) for scene in bpy.data.scenes}


def current_views() -> list[tuple[int, str]]:
    return [_view_of(window) for window in bpy.context.window_manager.windows]


def _view_of(holder: bpy.types.Context | bpy.types.Window) -> tuple[int, str]:
    return uid(holder.scene), holder.view_layer.name
