"""Keeping Blender's operators from moving the undo history under a write."""

from __future__ import annotations

from typing import Any, Callable

import bpy

_waiting: list[Callable[[], None]] = []


class SCENEPORT_OT_run_write(bpy.types.Operator):
    """Used by sceneport itself"""

    bl_idname = "sceneport.run_write"
    bl_label = "Run a Write"
    bl_options = {"INTERNAL"}  # noqa: RUF012 (Blender would read an annotation as a property)

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(_waiting)

    def execute(self, context: Any) -> Any:
        _waiting.pop()()
        return {"CANCELLED"}  # so that Blender does nothing more


class SCENEPORT_OT_nothing(bpy.types.Operator):
    bl_idname = "sceneport.nothing"
    bl_label = "Nothing"


def register() -> None:
    if not SCENEPORT_OT_run_write.is_registered:
        bpy.utils.register_class(SCENEPORT_OT_run_write)


def run_nested(action: Callable[[], Any]) -> Any:
    """Run `action` inside an operator. The operators that it calls then push no undo steps, even if it asks them to."""
    results: list[Any] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(action())
        except BaseException as error:  # Blender would turn it into a report
            errors.append(error)

    register()
    _waiting[:] = [run]
    operators: Any = bpy.ops
    try:
        operators.sceneport.run_write()
    except RuntimeError:  # it repeats the errors that the inner operators have raised already
        if not results and not errors:
            raise
    if errors:
        raise errors.pop()
    return results[0]


def close_adjust_panel() -> None:
    """Adjust Last Operation undoes back to the artist's last operator and runs it again, which would drop our step.

    Blender forgets that operator after an undo, and when any operator is unregistered. Python has no direct way.
    """
    if bpy.context.window_manager.operators:
        bpy.utils.register_class(SCENEPORT_OT_nothing)
        bpy.utils.unregister_class(SCENEPORT_OT_nothing)
