"""What must hold before a write may begin, and what is known of the time since the last one."""

from __future__ import annotations

from ..changes.tracker import Tracker
from ..errors import SceneportError
from ..hosts.interfaces.host import Host
from ..hosts.interfaces.watcher import Depth
from .invocation import Invocation, WriteTraits
from .modes import Modes
from .transaction import Transaction


class WritePreconditions:
    def __init__(self, host: Host, tracker: Tracker, modes: Modes) -> None:
        self._modes = modes
        self._host = host
        self._tracker = tracker
        # The scene's id and its count of outside notifications, when our last write ended on an undo step.
        self._last_seen: tuple[str, int] | None = None

    def check(self, call: Invocation, traits: WriteTraits) -> None:
        """Refuse the write, or leave any blocking mode and bring the tracker up to date for it."""
        options, depth = call.options, traits.depth
        if options.dry_run:
            self._require_rollback(traits.undoable)
        tracker = self._tracker
        if options.dry_run or options.expect_revision:  # a host announces no edit to an unused or hidden item
            depth = Depth.THOROUGH
        tracker.catch_up(depth)
        if self.scene_may_be_past_our_step() and depth is Depth.EXACT:
            tracker.catch_up(Depth.THOROUGH)  # what others did unannounced must not be noticed later, as ours
        self._require_revision(options.expect_revision)
        if self._modes.blocking():
            self._leave_mode(call)

    def note_ended(self, transaction: Transaction) -> None:
        tracker = self._tracker
        self._last_seen = (tracker.scene_id, tracker.outside_notifications) if transaction.ended_on_a_step else None

    def scene_may_be_past_our_step(self) -> bool:
        """If so, going back to our last undo step would lose something."""
        return self._last_seen != (self._tracker.scene_id, self._tracker.outside_notifications)

    def undo_unavailable(self) -> str | None:
        host = self._host
        return host.undo.unavailable_reason() if host.undo else f"sceneport has no undo for {host.dcc_type}"

    def _require_rollback(self, undoable: bool) -> None:
        undo = self._host.undo
        why_not = self.undo_unavailable() if undoable else "the command is not known to be undoable"
        if undo and not undo.can_roll_back:
            why_not = "this host cannot roll back"
        if undo and not why_not:
            why_not = undo.rollback_fault()
        if why_not:
            raise SceneportError("unsupported", f"No dry run is possible: {why_not}.", "Save a checkpoint instead.")

    def _require_revision(self, expected: str | None) -> None:
        revision = self._tracker.revision
        if expected not in (None, revision):
            raise SceneportError(
                "stale",
                f"The scene has changed since revision {expected}. Nothing was written.",
                "See what changed with get_scene_changes, then decide again.",
                revision=revision,
            )

    def _leave_mode(self, call: Invocation) -> None:
        modes = self._modes
        if not call.options.leave_mode and not modes.is_own(call.job.caller):
            raise modes.refusal()
        mode, author = modes.blocking(), modes.author()
        modes.leave()
        self._tracker.catch_up(Depth.THOROUGH)
        self._last_seen = None
        try:
            self._require_revision(call.options.expect_revision)  # edits made in the mode show only now
        except SceneportError:
            modes.end_in(mode, author)
            raise
