"""Undo in hosts that group edits under a label, leave no entry for an empty group, and tell only the top label."""

from __future__ import annotations

import abc
import collections
import contextlib
import itertools
import os
from typing import Any, Callable, ContextManager

from ..interfaces.undo import Undo, UndoStep

Group = Callable[[str], ContextManager[Any]]

_HARMLESS_REMEMBERED = 100


class LabelledUndo(Undo):
    """Each label ends in a unique tag, and nothing is undone unless one of ours is on top."""

    def __init__(self) -> None:
        self.harmless: collections.deque[str] = collections.deque(maxlen=_HARMLESS_REMEMBERED)
        self._open = contextlib.ExitStack()
        self._tags = (f"{os.urandom(2).hex()}{number}" for number in itertools.count())

    @abc.abstractmethod
    def group(self, label: str) -> ContextManager[Any]: ...

    @abc.abstractmethod
    def top_label(self) -> str | None: ...

    @abc.abstractmethod
    def step_back(self) -> None: ...

    @abc.abstractmethod
    def step_forward(self) -> None: ...

    @abc.abstractmethod
    def edit_nothing(self) -> None:
        """Something that the host records, and that leaves the scene as it is."""

    def begin(self, label: str, outside_edits: bool) -> UndoStep:
        return self._begin(label)

    def has_on_top(self, *tags: str) -> bool:
        """Only the tag is compared, since a host may respell the rest."""
        top = self.top_label() or ""
        return any(tag in top for tag in tags)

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
        step = _Step(self, f"(sceneport {next(self._tags)})", self.top_label())
        self._open.enter_context(self.group(f"{label} {step.tag}"))
        return step


class _Step(UndoStep):
    why_not_undoable = "The host recorded no undo step for it, so whatever it changed stays."

    def __init__(self, history: LabelledUndo, tag: str, label_below: str | None) -> None:
        self.tag = tag
        self._history = history
        self._label_below = label_below

    def is_on_top(self) -> bool:
        return self._history.has_on_top(self.tag)

    def settle(self) -> None:
        self._history.close_group()

    def commit(self, changed: bool) -> bool:
        self.settle()
        if not changed:
            self._history.harmless.append(self.tag)
        return self.is_on_top() or not changed

    def roll_back(self) -> bool:
        self.settle()
        if not self.is_on_top():
            return self._history.top_label() == self._label_below
        self._history.step_back()
        self._history.try_empty_step()  # so that Redo cannot apply it again
        return True

    def undo(self) -> bool:
        history, lifted = self._history, 0
        while history.has_on_top(*history.harmless) and lifted < _HARMLESS_REMEMBERED:
            history.step_back()
            lifted += 1
        if self.is_on_top():
            history.step_back()
            return True
        for _ in range(lifted):
            history.step_forward()
        return False
