"""Which mode a write runs in and ends in, for hosts whose undo misses changes made in edit, sculpt or paint mode.

A step always begins and ends outside such a mode. A write ends in the mode in which it began, unless changing the mode
was its purpose. The mode is then its author's own, who can work in it and leave it, until the artist does something.
"""

from __future__ import annotations

import contextlib
from typing import Iterator

from ..access import Caller
from ..changes.tracker import Tracker
from ..errors import SceneportError
from ..hosts.interfaces.host import Host
from ..hosts.interfaces.watcher import Depth


class Modes:
    def __init__(self, host: Host, tracker: Tracker) -> None:
        self._host = host
        self._tracker = tracker
        self._author: Caller | None = None
        self._entered: tuple[str | None, str, int] | None = None  # `_situation` when the author's write ended

    def blocking(self) -> str | None:
        return self._host.undo.blocking_mode() if self._host.undo else None

    def author(self) -> Caller | None:
        """The client whose write entered the present mode. None if it is the artist's."""
        if not self.blocking():
            return None
        self._tracker.catch_up(Depth.GLANCE)
        return self._author if self._entered == self._situation() else None

    def is_own(self, caller: Caller) -> bool:
        author = self.author()
        return author is not None and author.id == caller.id

    def refusal(self) -> SceneportError:
        author, mode = self.author(), self.blocking()
        who = f"{author.name} has put the scene" if author else "The artist is"
        return SceneportError(
            "conflict",
            f"{who} in {mode} mode, where a write could not be taken back.",
            "Pass leave_mode=true to leave that mode first, which keeps the artist's edits.",
        )

    def leave(self) -> None:
        mode, author = self.blocking(), self.author()
        self.switch_to(None)
        if author:
            self._ignore_the_switch()
        if self.blocking():
            raise SceneportError("conflict", f"The host would not leave {mode} mode.", "Ask the artist to leave it.")

    def switch_to(self, mode: str | None) -> None:
        if self._host.undo and mode != self._host.mode():
            self._host.undo.enter_mode(mode)

    def end_in(self, mode: str | None, author: Caller | None) -> None:
        if self._host.undo and mode != self._host.mode():
            self._host.undo.enter_mode(mode)
            if author:
                self._ignore_the_switch()
        self._author, self._entered = author, self._situation()

    @contextlib.contextmanager
    def own_left(self, caller: Caller) -> Iterator[None]:
        """Be outside the mode for the `with` block, if the caller entered it."""
        if not self.is_own(caller):
            yield
            return
        mode = self.blocking()
        self.leave()
        try:
            yield
        finally:
            self.end_in(mode, caller)

    def _ignore_the_switch(self) -> None:
        """The host announces a change of mode like an edit, which would pass for the artist's."""
        delta = self._tracker.measure(Depth.GLANCE)
        if delta:
            self._tracker.record_outside_edit(delta)

    def _situation(self) -> tuple[str | None, str, int]:
        return self.blocking(), self._tracker.scene_id, self._tracker.outside_notifications
