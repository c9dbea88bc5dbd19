"""Undo in hosts that group edits under a label, leave no entry for an empty group, and tell only the top labels."""

from __future__ import annotations

import abc
import contextlib
import itertools
import os
import re
from typing import Any, Callable, ContextManager

from ..interfaces.undo import Undo, UndoStep

Group = Callable[[str], ContextManager[Any]]

TRIAL_FAILED = "a trial rollback failed in this host"

_MOST_PASSED = 200  # so that a host whose undo does nothing cannot hold us in a loop


class LabelledUndo(Undo):
    """Each label ends in a unique tag, and nothing is undone unless one of ours is on top."""

    def __init__(self, is_verified: bool) -> None:
        self._rolls_back = True if is_verified else None  # None until it was tried
        self._open = contextlib.ExitStack()
        self._session = os.urandom(2).hex()
        self._numbers = itertools.count()

    @abc.abstractmethod
    def group(self, label: str) -> ContextManager[Any]: ...

    @abc.abstractmethod
    def top_label(self) -> str | None: ...

    @abc.abstractmethod
    def step_back(self) -> None: ...

    @abc.abstractmethod
    def step_forward(self) -> None: ...

    @abc.abstractmethod
    def redo_label(self) -> str | None:
        """Of the step that Redo would apply."""

    @abc.abstractmethod
    def edit_nothing(self) -> None:
        """Something that the host records, and that leaves the scene as it is."""

    @abc.abstractmethod
    def make_test_node(self, name: str) -> None:
        """One that nothing depends on, made so that the host records it."""

    @abc.abstractmethod
    def remove_test_node(self, name: str) -> bool:
        """Whether it was still there."""

    def rollback_fault(self) -> str | None:
        """In a host that has not passed `sceneport verify`, the first rollback is of a node that nobody will miss."""
        if self._rolls_back is None:
            self._rolls_back = self._try_rollback()
        return None if self._rolls_back else TRIAL_FAILED

    def _try_rollback(self) -> bool:
        name, step = f"sceneport_test_{self._session}", self._begin("Trial")
        try:
            self.make_test_node(name)
            is_undone = step.roll_back()
        finally:
            self.close_group()
            is_left = self.remove_test_node(name)
        return is_undone and not is_left

    def changes_nothing(self, label: str) -> bool:
        """Whether an entry that is not ours can be undone without losing anyone's work."""
        return False

    def undo_step(self, number: int) -> bool:
        """Only the top label can be read, so entries that change nothing are undone to see what is under them."""
        passed = 0
        while passed < _MOST_PASSED and self.changes_nothing(self.top_label() or ""):
            self.step_back()
            passed += 1
        if self.number_in(self.top_label()) == number:
            self.step_back()
            return True
        for _ in range(passed):
            self.step_forward()
        return False

    def begin(self, label: str, outside_edits: bool) -> UndoStep:
        return self._begin(label)

    def number_in(self, label: str | None) -> int | None:
        """Which of our steps has this label. Only the tag is read, since a host may respell the rest."""
        tag = re.search(rf"\(sceneport {self._session}(\d+)\)", label or "")
        return int(tag.group(1)) if tag else None

    def close_group(self) -> None:
        """The adapter calls this too, when a write opens another file and so is never ended."""
        self._open.close()

    def try_empty_step(self) -> bool:
        """Whether the host recorded it. Like any new entry it empties the Redo list, and then leaves only itself."""
        step = self._begin("Nothing")
        try:
            self.edit_nothing()
        finally:
            self.close_group()
        is_recorded = step.is_on_top()
        if is_recorded:
            self.step_back()
        return is_recorded

    def _begin(self, label: str) -> _Step:
        self.close_group()
        step = _Step(self, next(self._numbers), self.top_label())
        self._open.enter_context(self.group(f"{label} (sceneport {self._session}{step.number})"))
        return step


class _Step(UndoStep):
    why_not_undoable = "The host recorded no undo step for it, so whatever it changed stays."

    def __init__(self, history: LabelledUndo, number: int, label_below: str | None) -> None:
        self.number = number
        self._history = history
        self._label_below = label_below

    def is_on_top(self) -> bool:
        return self._history.number_in(self._history.top_label()) == self.number

    def settle(self) -> None:
        self._history.close_group()

    def recorded_an_edit(self) -> bool:
        return self.is_on_top()

    def commit(self, changed: bool) -> bool:
        self.settle()
        return self.is_on_top()

    def roll_back(self) -> bool:
        self.settle()
        if not self.is_on_top():
            return self._history.top_label() == self._label_below
        self._history.step_back()
        self._history.try_empty_step()  # so that Redo cannot apply it again
        return True

    def undo(self) -> bool:
        return self._history.undo_step(self.number)

    def is_applied(self) -> bool | None:
        history = self._history
        top, next_redo = history.number_in(history.top_label()), history.number_in(history.redo_label())
        if top is not None and top <= self.number:
            return top == self.number
        return False if next_redo is not None and next_redo <= self.number else None
