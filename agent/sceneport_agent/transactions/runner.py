"""Running writes as transactions."""

from __future__ import annotations

import contextlib
import functools
from typing import Any, Callable

from ..changes.delta import Delta
from ..changes.tracker import Tracker
from ..errors import SceneportError
from ..hosts.interfaces.host import Host, unkeyed_warning
from ..hosts.interfaces.watcher import Depth
from ..results.writing import Changes, Write
from ..rules import rulebook
from ..rules.guard import RuleGuard
from ..runtime import user_code
from ..runtime.jobs import NotNow
from ..runtime.main_queue import MainThreadQueue
from .audit import AuditLog
from .cache_files import CacheFiles
from .checkpoints import CheckpointStore
from .history import History
from .invocation import Invocation, WriteTraits
from .modes import Modes
from .preconditions import WritePreconditions
from .recovery import Recovery
from .rollback import OPENED_ANOTHER_FILE, Rollback
from .scene_file import SceneFile
from .transaction import Transaction, differing_items

Action = Callable[[], Any]

_ANY_CODE = WriteTraits()
_LABEL_CHARS = 200


class Transactions:
    """The one owner of the open transaction. Nothing else begins, ends or changes one."""

    def __init__(
        self,
        host: Host,
        tracker: Tracker,
        queue: MainThreadQueue,
        scene_file: SceneFile,
        audit: AuditLog,
        checkpoints: CheckpointStore,
        recovery: Recovery,
    ) -> None:
        self._modes = Modes(host, tracker)
        self.history = History(host, tracker, audit, self._modes)
        self.recovery = recovery
        self._current: Transaction | None = None
        self._host = host
        self._tracker = tracker
        self._queue = queue
        self._scene_file = scene_file
        self._audit = audit
        self._checkpoints = checkpoints
        self._preconditions = WritePreconditions(host, tracker, self._modes)
        self._rules = RuleGuard(host, tracker)
        self._rollback = Rollback(host, scene_file, recovery, self.scene_opened)

    def wait_for_artist(self) -> None:
        reason = None if self._current else self._host.busy_reason()
        if reason:
            raise NotNow(reason)

    def require_none_open(self, what: str) -> None:
        if self._current:
            raise SceneportError("conflict", f"{what} is not possible inside another write.", "Make it its own call.")

    def note_changed(self) -> None:
        """The open write knows that it changed something, whether or not a diff shows it."""
        if self._current:
            self._current.surely_changed = True

    def changes_so_far(self) -> Delta:
        """Of the open write, for an action that checks its own work. If it then raises, it is rolled back."""
        if self._current is None:
            return Delta()
        self._current.measure(self._current.traits.depth)
        return self._current.delta

    def warn(self, *warnings: str) -> None:
        """From an action: add to the `warnings` of the open write's answer."""
        if self._current:
            self._current.warnings += warnings

    # What the host tells

    def scene_closing(self) -> None:
        """A file is about to replace the scene. If the open write does that unforeseen, this is the last chance."""
        transaction = self._current
        if transaction and transaction.checkpoint is None and not transaction.scene_replaced:
            transaction.checkpoint = self.recovery.current_copy()
            if transaction.checkpoint is None:
                transaction.measure(Depth.THOROUGH)
                transaction.changed_before_checkpoint = differing_items(transaction.delta)
                with contextlib.suppress(SceneportError):  # a handler cannot stop the load
                    transaction.checkpoint = self.recovery.exact_copy(transaction.label)

    def scene_opened(self) -> None:
        """The host has loaded a file, or begun a new one."""
        self._tracker.forget()
        self._queue.end_turn()
        self._scene_file.note_opened()
        self._note_beyond_undo(OPENED_ANOTHER_FILE)
        if not self._current:  # a write that opens a file may still crash, or be taken back
            self.recovery.note_nothing_unsaved()

    def scene_saved(self) -> None:
        """The host has written the scene, or a copy of it."""
        self._queue.end_turn()  # a host may clear its modified flag on its next tick, after a later write
        if self._scene_file.is_saving_a_copy:
            return
        own_file = self._scene_file.look_at_disk()
        what = self._host.scene_path() if own_file else "a copy of the scene"
        self._note_beyond_undo(f"It saved {what}, which no undo takes back.")
        if own_file and self._current:
            self._current.measure(self._current.traits.depth)
            self._current.matches_file = True
        elif own_file:
            if self._tracker.is_watching:
                self._tracker.catch_up(Depth.GLANCE)
            self._scene_file.note_saved()
            self.recovery.note_nothing_unsaved()

    def events_missed(self) -> None:
        """The adapter's callbacks were gone for a while, so anything may have happened."""
        self._host.watcher.missed_notifications()
        self._scene_file.look_at_disk()

    def _note_beyond_undo(self, what: str) -> None:
        if self._current and what not in self._current.beyond_undo:
            self._current.beyond_undo.append(what)

    # A write

    def run(self, call: Invocation, label: str, action: Action, traits: WriteTraits = _ANY_CODE) -> Write:
        if self._current:
            return self._join(self._current, call, action, traits.depth)
        self.wait_for_artist()
        label = " ".join((call.options.label or label).split())[:_LABEL_CHARS]
        with self._audit.recording(call, label) as logged:
            mode, author = self._host.mode(), self._modes.author()
            rules = rulebook.in_force()  # first, so that a broken file does not cost the artist their mode
            self._preconditions.check(call, traits)
            self._rules.begin(rules, traits.depth)
            transaction = Transaction(self._tracker, call.job.caller, label, traits)
            transaction.mode = self._host.mode() if call.options.leave_mode and not traits.sets_mode else mode
            try:
                caches = CacheFiles(self._host.files, call, traits.open_ended)
                with caches.kept():
                    return self._transact(transaction, call, caches.watching(action))
            finally:
                self._close(transaction)
                if transaction.status in ("previewed", "rolled_back"):
                    self._modes.end_in(mode, author)
                elif not transaction.scene_replaced:
                    self._modes.end_in(transaction.mode, call.job.caller)
                logged.update(transaction_id=transaction.id, counts=transaction.counts)

    def _transact(self, transaction: Transaction, call: Invocation, action: Action) -> Write:
        self._open(transaction, call.options.dry_run)
        unkeyed = self._host.unkeyed_values() if transaction.traits.may_change_frame else []
        frame = self._host.timeline().current_frame if unkeyed else None
        try:
            result = self._act(transaction, call, action)
        except SceneportError as error:
            self._measure(transaction)
            raise self._failed(transaction, error, self._rollback.take_back(transaction)) from None
        changes = self._measure(transaction)
        try:
            if not transaction.scene_replaced:
                self._rules.judge(transaction.delta)
        except SceneportError as error:
            raise self._failed(transaction, error, self._rollback.take_back(transaction)) from None
        if unkeyed and not call.options.dry_run and self._host.timeline().current_frame != frame:
            transaction.warnings.append(unkeyed_warning(unkeyed))
        answer = Write(status="done", result=result, output=call.job.output.text(), changes=changes)
        if call.options.dry_run:
            if not self._rollback.take_back(transaction):
                stuck = SceneportError("host_error", "The dry run could not be taken back.")
                raise self._failed(transaction, stuck, False)
            transaction.status = "previewed"
            answer.update({"dry_run": True, "transaction_id": None, "undoable": False})
        else:
            if not call.options.label and transaction.delta:
                transaction.rename(changes["summary"][:_LABEL_CHARS])
            answer.update({"dry_run": False, "transaction_id": transaction.id, "undoable": self._commit(transaction)})
            self._rules.note_committed()
        answer["revision"] = self._tracker.revision
        if transaction.beyond_undo or transaction.warnings:
            answer["warnings"] = [*transaction.beyond_undo, *transaction.warnings]
        if transaction.checkpoint and not answer["undoable"] and (transaction.beyond_undo or not transaction.step):
            answer["checkpoint_id"] = transaction.checkpoint.id
        return answer

    def _open(self, transaction: Transaction, dry_run: bool) -> None:
        """Open the undo step. Where there can be none, a checkpoint stands in for it."""
        host = self._host
        if host.undo and not self._preconditions.undo_unavailable():
            self._keep_recovery_checkpoint(transaction, dry_run)
            transaction.step = host.undo.begin(transaction.label, self._preconditions.scene_may_be_past_our_step())
        elif host.files:
            transaction.checkpoint = self._checkpoints.save(f"Before {transaction.label}")
            self.recovery.note_kept(transaction.checkpoint)
        self._current = transaction
        self._tracker.hold()

    def _keep_recovery_checkpoint(self, transaction: Transaction, dry_run: bool) -> None:
        try:
            self.recovery.protect_artists_work(transaction.label, transaction.traits.risky)
            if transaction.traits.may_lose_undo:
                transaction.checkpoint = self.recovery.exact_copy(transaction.label)
            elif transaction.traits.risky:
                transaction.checkpoint = self.recovery.current_copy()
        except SceneportError as error:
            if dry_run and transaction.traits.may_lose_undo:  # nothing else could keep the dry run's promise
                raise
            transaction.warnings.append(f"No recovery checkpoint could be made: {error.message}")

    def _act(self, transaction: Transaction, call: Invocation, action: Action) -> Any:
        run = functools.partial(user_code.run, call.job, self._host.simplify, action)
        if transaction.traits.depth is Depth.EXACT or transaction.step is None:
            result = run()
        else:
            self._modes.switch_to(transaction.mode)
            result = transaction.step.run(run, call.options.dry_run or transaction.traits.may_lose_undo)
        if transaction.half_done_part:
            cause = f"A write inside it failed halfway: {transaction.half_done_part}"
            raise SceneportError("host_error", cause, "Correct that write; its error cannot be ignored.")
        return result

    def _measure(self, transaction: Transaction) -> Changes:
        self._host.restore_hooks()
        ended_in = self._host.mode()
        for effect in transaction.step.side_effects() if transaction.step else ():
            self._note_beyond_undo(effect)
        if transaction.step and not transaction.scene_replaced:
            transaction.step.settle()
        transaction.measure(transaction.traits.depth)
        delta = transaction.delta
        if transaction.traits.sets_mode or (not delta and transaction.traits.depth is Depth.THOROUGH):
            transaction.mode = ended_in  # if it did nothing else, the mode was its purpose
        if delta.notified and not delta.complete:  # an edit was announced, and the scene is too large to read whole
            transaction.surely_changed = True
        if transaction.traits.open_ended and not delta and (delta.notified or transaction.surely_changed):
            delta.complete = False  # there was an edit, and no field of ours shows it
        changes = delta.describe(all_values=transaction.traits.depth is Depth.EXACT)
        transaction.counts, transaction.summary = changes["counts"], changes["summary"] if delta else ""
        return changes

    def _commit(self, transaction: Transaction) -> bool:
        undoable = transaction.commit()
        step, delta = transaction.step, transaction.delta
        if transaction.may_have_changed:
            self.recovery.note_write()
        recorded = undoable and step is not None and step.recorded_an_edit()
        unseen = not delta.complete and not undoable
        if not (delta or transaction.surely_changed or recorded or unseen):
            transaction.status = "unchanged"
            transaction.has_idle_step = undoable and transaction.may_have_changed
            if delta.notified and not delta.complete:
                self._scene_file.note_unsaved()  # it may have changed what no diff shows
            return False
        transaction.status = "done"
        self._keep(transaction, undoable)
        return undoable

    def _failed(self, transaction: Transaction, error: SceneportError, rolled_back: bool) -> SceneportError:
        transaction.status = "rolled_back" if rolled_back else "failed"
        if not rolled_back:
            if transaction.step is None:
                transaction.beyond_undo.append(f"There was no undo step: {self._preconditions.undo_unavailable()}.")
            self.recovery.note_write()
            self._keep(transaction, undoable=False)
        return self._rollback.explain(transaction, error)

    def _keep(self, transaction: Transaction, undoable: bool) -> None:
        delta = transaction.delta
        # Some hosts record a step for a mere selection, which does not move the revision.
        if not transaction.scene_replaced and (delta or transaction.surely_changed or not delta.complete):
            self._tracker.record(delta, transaction.caller.name)
        transaction.revision = self._tracker.revision
        self.history.put_on_top(transaction if undoable else None)

    def _close(self, transaction: Transaction) -> None:
        self._current = None
        self._tracker.release()
        if transaction.status == "running":  # our own bookkeeping failed, so nothing is known to be on top
            transaction.status = "failed"
        self._preconditions.note_ended(transaction)
        if transaction.matches_file or (transaction.scene_replaced and transaction.status == "done"):
            self.recovery.note_nothing_unsaved()
        if transaction.matches_file:
            self._scene_file.note_saved()
        elif transaction.matches_file is False:
            self._scene_file.note_unsaved()
            if self._host.files:
                self._host.files.mark_modified()
        elif transaction.checkpoint and not transaction.scene_replaced and self._host.files:
            self._host.files.mark_modified()  # saving that checkpoint may yet clear the flag
        self.history.add(transaction)

    def _join(self, outer: Transaction, call: Invocation, action: Action, depth: Depth) -> Write:
        """A script or studio command made a write through the client: it is part of the write that is open."""
        if call.options.dry_run:
            self.require_none_open("A dry run")
        outer.measure(depth)
        try:
            result = user_code.run(call.job, self._host.simplify, action)
        except SceneportError as error:
            if outer.measure(depth):
                outer.half_done_part = error.message
            raise
        return Write(
            status="done",
            result=result,
            output=call.job.output.text(),
            dry_run=False,
            changes=outer.measure(depth).describe(all_values=depth is Depth.EXACT),
            transaction_id=outer.id,
            undoable=False,
            revision=self._tracker.revision,
        )
