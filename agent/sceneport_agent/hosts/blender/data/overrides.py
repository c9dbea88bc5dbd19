"""Overrides that last for one call: of settings, of data-blocks, and of the context that an operator sees."""

from __future__ import annotations

import contextlib
from typing import Any, Mapping

import bpy


class TemporaryOverrides(contextlib.ExitStack):  # type: ignore[type-arg,unused-ignore]
    """Leaving the `with` block puts every setting back, and removes the data-blocks."""

    def settings(self, struct: bpy.types.bpy_struct, **values: Any) -> None:
        """Set these properties, skipping any that this version of Blender lacks.

        They are set and restored in the order given, since one can limit the values that the next accepts.
        """
        known = {name: value for name, value in values.items() if hasattr(struct, name)}
        self.callback(_assign, struct, {name: getattr(struct, name) for name in known})
        _assign(struct, known)

    def block(self, blocks: Any, *arguments: Any) -> Any:
        """A temporary data-block in a list such as `bpy.data.cameras`."""
        made = blocks.new(".sceneport picture", *arguments)
        self.callback(blocks.remove, made)
        return made


def view_context() -> dict[str, Any]:
    """The largest 3D view, as a context override. Empty without a window."""
    windows = () if bpy.app.background else bpy.context.window_manager.windows
    views = [(window, area) for window in windows for area in window.screen.areas if area.type == "VIEW_3D"]
    if not views:
        return {}
    window, area = max(views, key=lambda view: view[1].width * view[1].height)
    return {"window": window, "area": area, "region": next(each for each in area.regions if each.type == "WINDOW")}


def call_operator(operator: Any, context: dict[str, Any], properties: Mapping[str, Any]) -> Any:
    if not context:
        return operator(**properties)
    if bpy.app.version < (3, 2):
        return operator(context, **properties)
    with bpy.context.temp_override(**context):
        return operator(**properties)


def _assign(struct: bpy.types.bpy_struct, values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        if getattr(struct, name) != value:
            setattr(struct, name, value)
