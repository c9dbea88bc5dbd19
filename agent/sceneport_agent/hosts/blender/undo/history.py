"""Transactions on Blender's undo history. `marker.py` says how we know which step Blender is on."""

from __future__ import annotations

import contextlib
import itertools
import re
import time
from typing import Any, Callable, Iterator

import bpy

from ...interfaces.undo import Undo, UndoStep
from ..data import freed_addresses, unkeyed
from ..data.datablocks import full_name
from ..hooks import Hooks
from . import hidden_layers, marker, operator_stack, pose_keeping
from .context_state import ContextState, current_frames, current_views
from .marker import read_mark

_PLAIN_MODES = ("OBJECT", "POSE")  # the others keep an undo history of their own, of one object only
_STEP_NAME_BYTES = 63
_MOST_STEPS = 256  # that Blender's preferences allow
_ROOMY = {"undo_steps": _MOST_STEPS, "undo_memory_limit": 0}
_PREFERENCES_RESET = "It loaded the factory preferences. 'Revert to Saved Preferences' brings the artist's back."
_LOSES_HISTORY = re.compile(
    r"open_mainfile|revert_mainfile|read_homefile|read_factory_settings|recover_(auto_save|last_session)"
    r"|undo_push|\bed\.(undo|redo)"
)
_SETS_MODE = re.compile(r"bpy\.ops\.\w+\.(mode_set\w*|\w*(mode|paint|edit)_toggle)")


class BlenderUndo(Undo):
    def __init__(self) -> None:
        self.last_mark: str | None = None  # of the step that we know to be on top
        self.undo_count = 0  # undos and redos, by anyone
        self.frame_moved = False  # since that step, which then does not hold the present pose
        self.last_frames: dict[int, tuple[int, float]] = {}
        self._last_views: list[tuple[int, str]] = []
        self._last_writes: list[int] = []
        self._numbers = itertools.count(int(time.time()))  # a recovered auto-save can hold an earlier run's

    def attach(self, hooks: Hooks) -> None:
        marker.attach(hooks)
        operator_stack.register()
        hooks.on("load_post", freed_addresses.release)
        hooks.on("frame_change_post", self._after_frame_change)
        for event in ("undo", "redo"):
            hooks.on(f"{event}_pre", self._before_undo)
            hooks.on(f"{event}_post", _refresh_drawings)
            hooks.on(f"{event}_post", self._after_undo)

    def unavailable_reason(self) -> str | None:
        settings = bpy.context.preferences.edit
        return None if settings.use_global_undo and settings.undo_steps > 1 else "undo is off in Blender's preferences"

    def may_be_lost_by(self, code: str) -> bool:
        return bool(_LOSES_HISTORY.search(code))

    def sets_mode(self, command: str) -> bool:
        return bool(_SETS_MODE.fullmatch(command))

    def blocking_mode(self) -> str | None:
        active = bpy.context.view_layer.objects.active
        return str(active.mode).lower() if active and active.mode not in _PLAIN_MODES else None

    def enter_mode(self, mode: str | None) -> None:
        if bpy.ops.object.mode_set.poll():
            with contextlib.suppress(TypeError, RuntimeError):  # the active object is another now, and lacks that mode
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
            self.push(f"Before {label}", self.writes_in_effect())
        return _Step(self, label, next(self._numbers))

    def writes_in_effect(self) -> list[int]:
        writes = marker.read_writes()
        return self._last_writes if writes is None else writes  # a script may have removed the marker

    def push(self, label: str, writes: list[int]) -> str:
        self.last_mark, self._last_views = marker.write(writes), current_views()
        self._last_writes, self.last_frames, self.frame_moved = writes, current_frames(), False
        bpy.ops.ed.undo_push(message=label.encode(errors="replace")[:_STEP_NAME_BYTES].decode(errors="ignore"))
        operator_stack.close_adjust_panel()
        return self.last_mark

    def push_empty(self, label: str) -> None:
        """Set the modified flag. While undo is off, that is all that a push does, so it costs the artist no step."""
        with _undo_preferences(undo_steps=0):
            bpy.ops.ed.undo_push(message=label)

    def _before_undo(self) -> None:
        if not self.blocking_mode():  # those modes undo within one object
            hidden_layers.prepare_for_undo()
        freed_addresses.try_once_more()

    def _after_undo(self) -> None:
        self.undo_count += 1
        self._last_writes = marker.read_writes() or []

    def _after_frame_change(self) -> None:
        self.frame_moved = True


class _Step(UndoStep):
    def __init__(self, history: BlenderUndo, label: str, number: int) -> None:
        self._history = history
        self._label = label
        self._number = number
        self._before, self._writes_before = history.last_mark, history.writes_in_effect()
        self._writes = [*self._writes_before, number][-_MOST_STEPS:]
        self._undo_count = history.undo_count
        self._context = ContextState.capture()
        self._libraries = set(map(full_name, bpy.data.libraries))
        # Reading the pose takes time, so where the step below holds it, it is read only if an undo comes to that step.
        is_in_step = not history.frame_moved and history.last_frames == self._context.frames
        self._pose = None if is_in_step else unkeyed.capture()
        self._during = marker.write(self._writes)  # what any step that the write itself pushes will carry
        self._after: str | None = None
        self._side_effects: list[str] = []
        self._views_after = self._context.views

    def run(self, action: Callable[[], Any], may_push_steps: bool) -> Any:
        hooks = Hooks()
        hooks.on("load_factory_preferences_post", lambda: self._side_effects.append(_PREFERENCES_RESET))
        try:
            with _undo_preferences(**(_ROOMY if may_push_steps else {})):
                return operator_stack.run_nested(action)
        finally:
            hooks.remove_all()

    def side_effects(self) -> list[str]:
        return self._side_effects

    def rename(self, label: str) -> None:
        self._label = label

    def settle(self) -> None:
        if self._history.blocking_mode():
            self._history.enter_mode(None)

    def commit(self, changed: bool) -> bool:
        undisturbed = self._is_undisturbed()
        if changed or not undisturbed:
            writes = self._writes if undisturbed else self._history.writes_in_effect()
            self._after, self._views_after = self._history.push(self._label, writes), current_views()
        else:
            marker.write(self._writes_before, self._before)
        return undisturbed

    def roll_back(self) -> bool:
        history, undisturbed = self._history, self._is_undisturbed()
        with _undo_preferences(**_ROOMY):  # so that these pushes drop no older step
            # Blender can crash in an undo over changes that were never pushed.
            history.push(self._label, history.writes_in_effect())
            if not undisturbed:
                return False
            with self._reading_the_pose():
                while read_mark() != self._before:
                    if not _step(bpy.ops.ed.undo):
                        return False
            self._context.restore()
            # A push drops the failed step from Redo. Stepping back over it leaves the history as long as it was.
            history.push(f"{self._label} (taken back)", self._writes_before)
            _step(bpy.ops.ed.undo)
        self._context.restore()
        self._finish_undo()
        return True

    def undo(self) -> bool:
        if self._views_after != current_views():
            return False
        here, pose_here = ContextState.capture(), unkeyed.capture()
        with self._reading_the_pose():
            arrived = self._walk_back()
        if not arrived:
            here.restore()
            pose_keeping.put_back(pose_here)
            return False
        here.with_selection_of(self._context).restore()
        self._finish_undo(with_pose=here.frames == self._context.frames)
        return True

    def is_applied(self) -> bool | None:
        writes = self._history.writes_in_effect()
        is_too_old = len(writes) == _MOST_STEPS and self._number < writes[0]
        return None if is_too_old else self._number in writes

    def _walk_back(self) -> bool:
        """Undo to the step below ours. On meeting a step of the artist's, redo to where we began."""
        steps, passed_ours = 0, False
        while read_mark() != self._before or not passed_ours:
            mark = read_mark()
            passed_ours = passed_ours or mark == self._after
            moved = mark != self._before and _step(bpy.ops.ed.undo)
            steps += moved
            if not moved or (read_mark() == mark != self._during):  # a step that kept the mark is the artist's
                for _ in range(steps):
                    _step(bpy.ops.ed.redo)
                return False
        return True

    def _is_undisturbed(self) -> bool:
        return self._history.undo_count == self._undo_count and read_mark() in (self._during, None)

    @contextlib.contextmanager
    def _reading_the_pose(self) -> Iterator[None]:
        """Right after an undo has read the step below ours, it still holds the values that evaluation will replace."""

        def read() -> None:
            if self._pose is None and read_mark() == self._before:
                self._pose = unkeyed.capture()

        hooks = Hooks()
        hooks.on("undo_post", read)
        try:
            yield
        finally:
            hooks.remove_all()

    def _finish_undo(self, with_pose: bool = True) -> None:
        """Blender is back on the step below ours."""
        history = self._history
        history.last_mark, history.frame_moved = self._before, True
        linked_since = [each for each in bpy.data.libraries if full_name(each) not in self._libraries]
        if linked_since:  # in recent releases, undo keeps a library once it has been read
            bpy.data.batch_remove(linked_since)
        if with_pose and self._pose:
            pose_keeping.put_back(self._pose)
        self._pose = None


@contextlib.contextmanager
def _undo_preferences(**values: int) -> Iterator[None]:
    """Set them for the `with` block. One that the block itself changes is left as it is."""
    before = {name: getattr(bpy.context.preferences.edit, name) for name in values}
    _set_undo_preferences(values)
    try:
        yield
    finally:
        now = bpy.context.preferences.edit
        _set_undo_preferences({name: before[name] for name in values if getattr(now, name) == values[name]})


def _set_undo_preferences(values: dict[str, int]) -> None:
    preferences = bpy.context.preferences
    was_dirty = preferences.is_dirty  # or Blender would save them when it quits
    for name, value in values.items():
        if getattr(preferences.edit, name) != value:
            setattr(preferences.edit, name, value)
            preferences.is_dirty = was_dirty


def _step(operator: Any) -> bool:
    with hidden_layers.discarded_by_undo():
        return bool(operator.poll() and "FINISHED" in operator())


def _refresh_drawings() -> None:
    """Before 4.3, the next frame change crashes if undo restored a Grease Pencil object but not its data."""
    if bpy.app.version < (4, 3):
        for drawing in bpy.data.grease_pencils:
            drawing.update_tag()
