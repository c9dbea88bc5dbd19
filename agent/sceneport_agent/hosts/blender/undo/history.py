"""Transactions on Blender's undo history.

Python cannot read that history. So a hidden data-block holds a random string, the mark. Undo restores that block, and
saving leaves it out. Each of sceneport's steps sets a new mark and the artist's steps do not, so after an undo the
mark tells which step Blender has gone back to.
"""

from __future__ import annotations

import os
from typing import Any

import bpy

from ...interfaces.undo import Undo, UndoStep
from ..data.index import MARKER_NAME
from ..hooks import Hooks
from . import hidden_layers
from .context_state import ContextState, current_views

_PLAIN_MODES = ("OBJECT", "POSE")  # the others keep an undo history of their own, of one object only
_STEP_NAME_BYTES = 63


class BlenderUndo(Undo):
    def __init__(self) -> None:
        self.last_mark: str | None = None  # of the step that we know to be on top
        self._last_views: list[tuple[int, str]] = []
        self.undo_count = 0  # undos and redos, by anyone

    def attach(self, hooks: Hooks) -> None:
        for event in ("undo", "redo"):
            hooks.on(f"{event}_pre", self._before_undo)
            hooks.on(f"{event}_post", _refresh_drawings)
            hooks.on(f"{event}_post", self._count_undo)

    def unavailable_reason(self) -> str | None:
        settings = bpy.context.preferences.edit
        return None if settings.use_global_undo and settings.undo_steps > 1 else "undo is off in Blender's preferences"

    def blocking_mode(self) -> str | None:
        active = bpy.context.view_layer.objects.active
        return str(active.mode).lower() if active and active.mode not in _PLAIN_MODES else None

    def enter_mode(self, mode: str | None) -> None:
        if bpy.ops.object.mode_set.poll():
            bpy.ops.object.mode_set(mode=(mode or "object").upper())

    def begin(self, label: str, outside_edits: bool) -> UndoStep:
        if bpy.app.background and read_mark() is None:
            # With a window, Blender pushes this step itself when it opens a file. Without it a rollback would go to
            # the first step of the history, and that can remove a library override.
            bpy.ops.ed.undo_push(message="Original")
        # If nothing has changed since our last step, a rollback can return to it, which saves one of the artist's
        # limited undo steps. A switch of scene or view layer counts as a change: undoing it can crash Blender.
        on_our_step = self.last_mark and (read_mark(), current_views()) == (self.last_mark, self._last_views)
        if outside_edits or not on_our_step:
            self.push(f"Before {label}")
        return _Step(self, label)

    def push(self, label: str) -> str:
        self.last_mark, self._last_views = set_mark(), current_views()
        bpy.ops.ed.undo_push(message=label.encode(errors="replace")[:_STEP_NAME_BYTES].decode(errors="ignore"))
        return self.last_mark

    def push_empty(self, label: str) -> None:
        if self.blocking_mode():  # the step goes into that mode's own history, which does not store the mark
            bpy.ops.ed.undo_push(message=label)
        else:
            self.push(label)

    def _before_undo(self) -> None:
        if not self.blocking_mode():  # those modes undo within one object
            hidden_layers.prepare_for_undo()

    def _count_undo(self) -> None:
        self.undo_count += 1


class _Step(UndoStep):
    def __init__(self, history: BlenderUndo, label: str) -> None:
        self._history = history
        self._label = label
        self._before = history.last_mark
        self._undo_count = history.undo_count
        self._context = ContextState.capture()
        self._ended_in_mode: str | None = None
        self._during = set_mark()  # what any step that the write itself pushes will carry
        self._after: str | None = None
        self._views_after = self._context.views

    def settle(self) -> None:
        self._ended_in_mode = self._history.blocking_mode()
        if self._ended_in_mode:
            self._history.enter_mode(None)

    def commit(self, changed: bool) -> bool:
        undisturbed = self._history.undo_count == self._undo_count
        if changed or not undisturbed:
            self._after, self._views_after = self._history.push(self._label), current_views()
        else:
            set_mark(self._before)
        if self._ended_in_mode:
            self._history.enter_mode(self._ended_in_mode)
        return undisturbed

    def roll_back(self) -> bool:
        undisturbed = self._history.undo_count == self._undo_count
        self._history.push(self._label)  # Blender can crash in an undo over changes that were never pushed
        if not undisturbed:
            return False
        while read_mark() != self._before:
            if not _step(bpy.ops.ed.undo):
                return False
        self._context.restore()
        # A push drops the failed step from Redo. Stepping back over it leaves the history as long as it was.
        self._history.push(f"{self._label} (taken back)")
        _step(bpy.ops.ed.undo)
        self._history.last_mark = self._before
        self._context.restore()
        return True

    def undo(self) -> bool:
        if self._views_after != current_views():
            return False
        here = ContextState.capture()
        steps, passed_ours = 0, False
        while read_mark() != self._before or not passed_ours:
            mark = read_mark()
            passed_ours = passed_ours or mark == self._after
            moved = mark != self._before and _step(bpy.ops.ed.undo)
            steps += moved
            if not moved or (read_mark() == mark != self._during):  # a step that kept the mark is the artist's
                for _ in range(steps):
                    _step(bpy.ops.ed.redo)
                here.restore()
                return False
        self._history.last_mark = self._before
        here.with_selection_of(self._context).restore()
        return True


def _step(operator: Any) -> bool:
    with hidden_layers.discarded_by_undo():
        return bool(operator.poll() and "FINISHED" in operator())


def _refresh_drawings() -> None:
    """Before 4.3, the next frame change crashes if undo restored a Grease Pencil object but not its data."""
    if bpy.app.version < (4, 3):
        for drawing in bpy.data.grease_pencils:
            drawing.update_tag()


def read_mark() -> str | None:
    marker = bpy.data.lattices.get(MARKER_NAME)
    mark: str | None = marker.get("step") if marker else None
    return mark


def set_mark(mark: str | None = None) -> str:
    marker = bpy.data.lattices.get(MARKER_NAME) or bpy.data.lattices.new(MARKER_NAME)
    marker["step"] = mark = mark or os.urandom(6).hex()
    return mark
