"""A host's undo history, as transactions need it."""

from __future__ import annotations

import abc
from typing import Any, Callable


class UndoStep(abc.ABC):
    """One write. It is ended exactly once, by `commit` or `roll_back`, unless the write opened another file."""

    why_not_undoable = "It moved through the undo history itself, so it is not one undo step."

    def run(self, action: Callable[[], Any], may_push_steps: bool) -> Any:
        """Run code that may call any command of the host, so that all it does joins this step.

        With `may_push_steps`, make room in the history, so that steps of its own do not drop older ones.
        """
        return action()

    def settle(self) -> None:  # noqa: B027 (most hosts need nothing here)
        """The write's own code has ended. Bring the scene into a state in which it can be measured."""

    def recorded_an_edit(self) -> bool:
        """After `settle`: whether the host itself says that the write did something, whatever a diff shows."""
        return False

    def side_effects(self) -> list[str]:
        """What the write was seen to do outside the scene, which no undo takes back."""
        return []

    def rename(self, label: str) -> None:  # noqa: B027 (most hosts name a step when it begins)
        """Before `commit`: a better name, now that the write's changes are known."""

    @abc.abstractmethod
    def commit(self, changed: bool) -> bool:
        """Close it as one named step. False if it cannot be undone as one, as when the write called undo itself.

        `changed` is false only where the write cannot have changed anything, and the step need not be kept.
        """

    @abc.abstractmethod
    def roll_back(self) -> bool:
        """Close it and take it back, so that Redo does not apply it again. False if that was not possible.

        It must never take back anything else: in most hosts an empty step leaves no entry, and a blind undo
        would then hit the artist's last action.
        """

    @abc.abstractmethod
    def undo(self) -> bool:
        """Take back a committed step. False, with nothing changed, if anything but our own empty steps is on top."""

    def is_applied(self) -> bool | None:
        """Whether a committed step is in effect, after any undo or redo by the artist. None if the host cannot tell."""
        return None


class Undo(abc.ABC):
    can_roll_back = True  # false where a host only lets us name the step

    @abc.abstractmethod
    def unavailable_reason(self) -> str | None:
        """Such as 'undo is turned off in the preferences'."""

    @abc.abstractmethod
    def begin(self, label: str, outside_edits: bool) -> UndoStep:
        """`outside_edits` says that the scene may have changed since our last step, perhaps with no step of its own."""

    def rollback_fault(self) -> str | None:
        """Asked before each dry run: why a rollback cannot be trusted. It may try one to find out."""
        return None

    def may_be_lost_by(self, code: str) -> bool:
        """Whether a script, or a command's name, mentions something that opens a file or moves through the history."""
        return False

    def sets_mode(self, command: str) -> bool:
        """Whether the purpose of this command is to enter or leave a mode."""
        return False

    def blocking_mode(self) -> str | None:
        """The mode that the artist is in, if undo would miss our changes there."""
        return None

    def enter_mode(self, mode: str | None) -> None:  # noqa: B027 (most hosts have no such modes)
        """Enter a mode if the host allows it now, or leave it with None."""
