"""Whether the artist is in the middle of something that a write would disturb."""

from __future__ import annotations

import ctypes
import time
from typing import Iterator

import bpy

from ... import limits

_JOBS = {"RENDER": "a render is running", "OBJECT_BAKE": "a bake is running"}
_WORD = ctypes.sizeof(ctypes.c_void_p)
_OPERATOR_HANDLER = 3


class Activity:
    def __init__(self) -> None:
        self._edited_at = 0.0

    def note_edit(self) -> None:
        """The scene was updated, and not by a call of ours."""
        self._edited_at = time.monotonic()

    def busy_reason(self) -> str | None:
        for job, reason in _JOBS.items():
            if bpy.app.version >= (3, 3) and bpy.app.is_job_running(job):  # type: ignore[func-returns-value]
                return reason
        if bpy.context.window_manager.is_interface_locked:
            return "a render or bake has locked the interface"
        tool = self._running_tool()
        return tool and f"the artist is in the middle of {tool}"

    def _running_tool(self) -> str | None:
        """The modal operator that is editing the scene. Add-ons that merely watch the mouse do not count."""
        is_idle = time.monotonic() - self._edited_at > limits.ARTIST_IDLE_S
        for window in bpy.context.window_manager.windows:
            for identifier in _modal_operators(window):
                group, _, name = identifier.partition("_OT_")
                operator = getattr(getattr(bpy.ops, group.lower()), name)
                edits = operator.bl_options & {"UNDO", "UNDO_GROUPED"}
                if edits and not (is_idle and _may_run_in_background(identifier, operator.bl_options)):
                    return str(operator.get_rna_type().name)
        return None


def _may_run_in_background(identifier: str, options: set[str]) -> bool:
    """Whether it is an add-on's operator that can let the artist work on, and so may never end.

    Blender does not tell what `modal` last returned. But one that names only RUNNING_MODAL keeps all input.
    """
    modal = getattr(bpy.types.Operator.bl_rna_get_subclass_py(identifier, None), "modal", None)
    code = getattr(modal, "__code__", None)
    if code is None or options & {"BLOCKING", "GRAB_CURSOR", "GRAB_CURSOR_X", "GRAB_CURSOR_Y"}:
        return False
    constants = repr(code.co_consts)
    return "PASS_THROUGH" in constants or "RUNNING_MODAL" not in constants


def _modal_operators(window: bpy.types.Window) -> Iterator[str]:
    if bpy.app.version >= (4, 2):
        return (operator.bl_idname for operator in window.modal_operators if operator)
    return _modal_operators_from_memory(window)


def _modal_operators_from_memory(window: bpy.types.Window) -> Iterator[str]:
    """Before 4.2 Python cannot see modal operators, and an undo under one crashes Blender.

    So this reads Blender's C structs, whose layout is the same in all of those releases. In wmWindow, the list
    `modalhandlers` starts four words before the pointer `stereo3d_format`, which we can find by its value. A handler's
    fields are next, prev, type, poll and operator. An operator's are next, prev and idname.
    """
    known_pointer = window.stereo_3d_display.as_pointer()
    start = window.as_pointer()
    place = next((at for at in range(start, start + 44 * _WORD, _WORD) if _word(at) == known_pointer), None)
    handler = _word(place - 4 * _WORD) if place else 0
    while handler:
        is_operator = ctypes.c_int.from_address(handler + 2 * _WORD).value == _OPERATOR_HANDLER
        operator = _word(handler + 4 * _WORD) if is_operator else 0
        if operator:
            yield ctypes.string_at(operator + 2 * _WORD).decode("ascii", "replace")
        handler = _word(handler)


def _word(address: int) -> int:
    return ctypes.c_size_t.from_address(address).value
