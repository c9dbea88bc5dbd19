"""A host's undo history, as transactions need it."""

from __future__ import annotations

import abc


class UndoStep(abc.ABC):
    """One write. It is ended exactly once, by `commit` or `roll_back`, unless the write opened another file."""

    why_not_undoable = "It moved through the undo history itself, so it is not one undo step."

    def settle(self) -> None:  # noqa: B027 (most hosts need nothing here)
        """The write's own code has ended. Bring the scene into a state in which it can be measured."""

    @abc.abstractmethod
    def commit(self, changed: bool) -> bool:
        """Close it as one named step. False if it cannot be undone as one, as when the write called undo itself.

        With `changed` false, nothing is known to differ, and the step need not be kept.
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


class Undo(abc.ABC):
    can_roll_back = True  # false where a host only lets us name the step

    @abc.abstractmethod
    def unavailable_reason(self) -> str | None:
        """Such as 'undo is turned off in the preferences'."""

    @abc.abstractmethod
    def begin(self, label: str, outside_edits: bool) -> UndoStep:
        """`outside_edits` says that the scene may have changed since our last step, perhaps with no step of its own."""

    def blocking_mode(self) -> str | None:
        """The mode that the artist is in, if undo would miss our changes there."""
        return None

    def enter_mode(self, mode: str | None) -> None:  # noqa: B027 (most hosts have no such modes)
        """Enter a blocking mode again, or leave it with None."""
