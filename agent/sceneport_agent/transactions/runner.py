"""Running writes as transactions."""

from __future__ import annotations

from typing import Any, Callable

from ..changes.delta import Delta
from ..changes.tracker import Tracker
from ..errors import SceneportError
from ..hosts.interfaces.host import Host
from ..hosts.interfaces.watcher import Depth
from ..results.writing import Changes, Write
from ..runtime import user_code
from ..runtime.jobs import NotNow
from ..runtime.main_queue import MainThreadQueue
from .audit import AuditLog
from .checkpoints import CheckpointStore
from .history import History
from .invocation import Invocation
from .preconditions import WritePreconditions
from .scene_file import SceneFile
from .transaction import Transaction

Action = Callable[[], Any]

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
    ) -> None:
        self.history = History(host, tracker, audit)
        self._current: Transaction | None = None
        self._host = host
        self._tracker = tracker
        self._queue = queue
        self._scene_file = scene_file
        self._audit = audit
        self._checkpoints = checkpoints
        self._preconditions = WritePreconditions(host, tracker)

    def wait_for_artist(self) -> None:
        reason = None if self._current else self._host.busy_reason()
        if reason:
            raise NotNow(reason)

    def require_none_open(self, what: str) -> None:
        if self._current:
            raise SceneportError("conflict", f"{what} is not possible inside another write.", "Make it its own call.")

    def scene_opened(self) -> None:
        """The host has loaded a file, or begun a new one."""
        self._tracker.forget()
        self._queue.end_turn()
        self._scene_file.note_opened()
        self._note_beyond_undo("It opened another file, which discarded the earlier scene's undo history.")

    def scene_saved(self) -> None:
        """The host has written the scene, or a copy of it."""
        if self._scene_file.is_saving_a_copy:
            return
        own_file = self._scene_file.look_at_disk()
        what = self._host.scene_path() if own_file else "a copy of the scene"
        self._note_beyond_undo(f"It saved {what}, which no undo takes back.")
        if own_file and self._current:
            self._current.measure(self._current.depth)
            self._current.matches_file = True
        elif own_file:
            if self._tracker.is_watching:
                self._tracker.catch_up(Depth.GLANCE)
            self._scene_file.note_saved()

    def _note_beyond_undo(self, what: str) -> None:
        if self._current and what not in self._current.beyond_undo:
            self._current.beyond_undo.append(what)

    def run(
        self,
        call: Invocation,
        label: str,
        action: Action,
        undoable: bool = True,
        depth: Depth = Depth.THOROUGH,
        open_ended: bool = True,
    ) -> Write:
        """An action that tells the host's watcher all that it touches needs only `Depth.EXACT`.

        One that is not `open_ended` changes nothing but what a diff has fields for.
        """
        if self._current:
            return self._join(self._current, call, action, depth)
        self.wait_for_artist()
        label = " ".join((call.options.label or label).split())[:_LABEL_CHARS]
        with self._audit.recording(call, label) as logged:
            left_mode = self._preconditions.check(call.options, undoable, depth)
            transaction = Transaction(self._tracker, call.job.caller, label, depth, open_ended)
            try:
                return self._transact(transaction, call, action)
            finally:
                self._close(transaction, left_mode)
                logged.update(transaction_id=transaction.id, counts=transaction.counts)

    def _transact(self, transaction: Transaction, call: Invocation, action: Action) -> Write:
        checkpoint_id = self._open(transaction)
        try:
            result = user_code.run(call.job, self._host.simplify, action)
            if transaction.half_done_part:
                cause = f"A write inside it failed halfway: {transaction.half_done_part}"
                raise SceneportError("host_error", cause, "Correct that write; its error cannot be ignored.")
        except SceneportError as error:
            self._measure(transaction)
            raise self._explain(transaction, error, transaction.roll_back(), checkpoint_id) from None
        changes = self._measure(transaction)
        answer = Write(status="done", result=result, output=call.job.output.text(), changes=changes)
        if call.options.dry_run:
            if not transaction.roll_back():
                stuck = SceneportError("host_error", "The dry run could not be taken back.")
                raise self._explain(transaction, stuck, False, checkpoint_id)
            transaction.status = "previewed"
            answer.update({"dry_run": True, "transaction_id": None, "undoable": False})
        else:
            answer.update({"dry_run": False, "transaction_id": transaction.id, "undoable": self._commit(transaction)})
        answer["revision"] = self._tracker.revision
        if transaction.beyond_undo:
            answer["warnings"] = list(transaction.beyond_undo)
        if checkpoint_id:
            answer["checkpoint_id"] = checkpoint_id
        return answer

    def _open(self, transaction: Transaction) -> str | None:
        """Open the undo step. Where there can be none, a checkpoint stands in for it, and its id is returned."""
        host = self._host
        checkpoint_id = None
        if host.undo and not self._preconditions.undo_unavailable():
            transaction.step = host.undo.begin(transaction.label, self._preconditions.scene_may_be_past_our_step())
        elif host.files:
            checkpoint_id = self._checkpoints.save(f"Before {transaction.label}").id
        self._current = transaction
        self._tracker.hold()
        return checkpoint_id

    def _measure(self, transaction: Transaction) -> Changes:
        if transaction.step and not transaction.scene_replaced:
            transaction.step.settle()
        transaction.measure(transaction.depth)
        delta = transaction.delta
        if transaction.open_ended and delta.notified and not delta:
            delta.complete = False  # the host saw an edit, and no field of ours shows it
        changes = delta.describe()
        transaction.counts = changes["counts"]
        return changes

    def _commit(self, transaction: Transaction) -> bool:
        undoable = transaction.commit()
        unseen = not transaction.delta.complete and not undoable
        if not transaction.delta and not unseen:
            transaction.status = "unchanged"
            if transaction.delta.notified and not transaction.delta.complete:
                self._scene_file.note_unsaved()  # it may have changed what no diff shows
            return False
        transaction.status = "done"
        self._keep(transaction, undoable)
        return undoable

    def _explain(
        self, transaction: Transaction, error: SceneportError, rolled_back: bool, checkpoint_id: str | None
    ) -> SceneportError:
        transaction.status = "rolled_back" if rolled_back else "failed"
        details = {**error.details, "rolled_back": rolled_back}
        if not rolled_back and transaction.step is None:
            transaction.beyond_undo.append(f"There was no undo step: {self._preconditions.undo_unavailable()}.")
        if transaction.not_restored():
            details["not_restored"] = transaction.not_restored()
        message = error.message if error.message.endswith((".", "?")) else f"{error.message}."
        if rolled_back:
            return SceneportError(error.code, f"{message} The scene was rolled back.", error.hint, **details)
        self._keep(transaction, undoable=False)
        details.update(changes=transaction.delta.describe(), checkpoint_id=checkpoint_id)
        remedy = f"restore_checkpoint('{checkpoint_id}') goes back." if checkpoint_id else "Tell the user what remains."
        return SceneportError(
            error.code, f"{message} The scene was NOT rolled back.", f"{remedy} {error.hint}", **details
        )

    def _keep(self, transaction: Transaction, undoable: bool) -> None:
        if not transaction.scene_replaced:
            logged = Delta()  # a copy, since an undo changes the transaction's own
            logged.extend(transaction.delta)
            self._tracker.record(logged, transaction.caller.name)
        self.history.put_on_top(transaction if undoable else None)

    def _close(self, transaction: Transaction, left_mode: str | None) -> None:
        undo, self._current = self._host.undo, None
        self._tracker.release()
        if transaction.status == "running":  # our own bookkeeping failed, so nothing is known to be on top
            transaction.status = "failed"
        self._preconditions.note_ended(transaction)
        if undo and left_mode and transaction.status in ("previewed", "rolled_back"):
            undo.enter_mode(left_mode)
        if transaction.matches_file:
            self._scene_file.note_saved()
        elif transaction.matches_file is False:
            self._scene_file.note_unsaved()
            if self._host.files:
                self._host.files.mark_modified()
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
            changes=outer.measure(depth).describe(),
            transaction_id=outer.id,
            undoable=False,
            revision=self._tracker.revision,
        )
