"""Whether the artist is in the middle of something that a write would disturb."""

from __future__ import annotations

import time
from typing import Iterator

import bpy

from ... import limits
from .data import raw_memory

_JOBS = {"RENDER": "a render is running", "OBJECT_BAKE": "a bake is running"}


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
    return raw_memory.modal_operators(window)
