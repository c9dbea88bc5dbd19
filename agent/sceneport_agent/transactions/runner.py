"""Running writes as transactions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable

from ..changes.model import Delta, Depth
from ..errors import SceneportError
from ..runtime import user_code
from ..runtime.jobs import NotNow
from . import audit, checkpoints
from .history import History
from .preconditions import WritePreconditions
from .transaction import Transaction

if TYPE_CHECKING:
    from ..agent import Agent
    from ..operations.registry import Call

Action = Callable[[], Any]

_LABEL_CHARS = 200


class Transactions:
    def __init__(self, agent: Agent) -> None:
        self.history = History(agent)
        self.current: Transaction | None = None
        self._agent = agent
        self._preconditions = WritePreconditions(agent)

    def scene_is_modified(self) -> bool:
        host, tracker = self._agent.host, self._agent.tracker
        if host.headless:  # there the hosts' own flags are stuck, some at true and some at false
            return tracker.current_revision() != tracker.saved_revision
        return host.is_modified()

    def wait_for_artist(self) -> None:
        reason = None if self.current else self._agent.host.busy_reason()
        if reason:
            raise NotNow(reason)

    def require_none_open(self, what: str) -> None:
        if self.current:
            raise SceneportError("conflict", f"{what} is not possible inside another write.", "Make it its own call.")

    def note_beyond_undo(self, what: str) -> None:
        if self.current and what not in self.current.beyond_undo:
            self.current.beyond_undo.append(what)

    def note_saved(self, own_file: bool) -> None:
        tracker = self._agent.tracker
        what = self._agent.host.scene_path() if own_file else "a copy of the scene"
        self.note_beyond_undo(f"It saved {what}, which no undo takes back.")
        if own_file and self.current:
            self.current.measure(self.current.depth)
            self.current.matches_file = True
        elif own_file:
            tracker.saved_revision = tracker.current_revision() if tracker.is_watching else tracker.revision

    def run(
        self,
        call: Call,
        label: str,
        action: Action,
        undoable: bool = True,
        depth: Depth = Depth.THOROUGH,
        open_ended: bool = True,
    ) -> dict[str, Any]:
        """An action that tells the host's watcher all that it touches needs only `Depth.EXACT`.

        One that is not `open_ended` changes nothing but what a diff has fields for.
        """
        if self.current:
            return self._join(self.current, call, action, depth)
        self.wait_for_artist()
        label = " ".join((call.options.label or label).split())[:_LABEL_CHARS]
        with audit.recording(call, label) as logged:
            left_mode = self._preconditions.check(call.options, undoable, depth)
            transaction = Transaction(call, label, depth, open_ended)
            try:
                return self._transact(transaction, call, action)
            finally:
                self._close(transaction, left_mode)
                logged.update(transaction_id=transaction.id, counts=transaction.counts)

    def _transact(self, transaction: Transaction, call: Call, action: Action) -> dict[str, Any]:
        checkpoint_id = self._open(transaction, call)
        try:
            result = user_code.run(call, action)
            if transaction.half_done_part:
                cause = f"A write inside it failed halfway: {transaction.half_done_part}"
                raise SceneportError("host_error", cause, "Correct that write; its error cannot be ignored.")
        except SceneportError as error:
            self._measure(transaction)
            raise self._explain(transaction, error, transaction.roll_back(), checkpoint_id) from None
        changes = self._measure(transaction)
        answer = {"status": "done", "result": result, "output": call.job.output.text(), "changes": changes}
        if call.options.dry_run:
            if not transaction.roll_back():
                stuck = SceneportError("host_error", "The dry run could not be taken back.")
                raise self._explain(transaction, stuck, False, checkpoint_id)
            transaction.status = "previewed"
            answer.update(dry_run=True, transaction_id=None, undoable=False)
        else:
            answer.update(dry_run=False, transaction_id=transaction.id, undoable=self._commit(transaction))
        extras = {"warnings": transaction.beyond_undo, "checkpoint_id": checkpoint_id}
        return {**answer, "revision": self._agent.tracker.revision, **{k: v for k, v in extras.items() if v}}

    def _open(self, transaction: Transaction, call: Call) -> str | None:
        """Open the undo step. Where there can be none, a checkpoint stands in for it, and its id is returned."""
        host, tracker = self._agent.host, self._agent.tracker
        checkpoint_id = None
        if host.undo and not self._preconditions.undo_unavailable():
            transaction.step = host.undo.begin(transaction.label, self._preconditions.scene_may_be_past_our_step())
        elif host.files:
            checkpoint_id = checkpoints.save(self._agent, f"Before {transaction.label}").id
        self.current, tracker.held = transaction, True
        return checkpoint_id

    def _measure(self, transaction: Transaction) -> dict[str, Any]:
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
                self._agent.tracker.saved_revision = None  # it may have changed what no diff shows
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
            self._agent.tracker.record(logged, transaction.caller.name)
        self.history.put_on_top(transaction if undoable else None)

    def _close(self, transaction: Transaction, left_mode: str | None) -> None:
        tracker, undo = self._agent.tracker, self._agent.host.undo
        self.current, tracker.held = None, False
        if transaction.status == "running":  # our own bookkeeping failed, so nothing is known to be on top
            transaction.status = "failed"
        self._preconditions.note_ended(transaction)
        if undo and left_mode and transaction.status in ("previewed", "rolled_back"):
            undo.enter_mode(left_mode)
        if transaction.matches_file is not None:
            tracker.saved_revision = tracker.revision if transaction.matches_file else None
        if transaction.matches_file is False and self._agent.host.files:
            self._agent.host.files.mark_modified()
        self.history.add(transaction)

    def _join(self, outer: Transaction, call: Call, action: Action, depth: Depth) -> dict[str, Any]:
        """A script or studio command made a write through the client: it is part of the write that is open."""
        if call.options.dry_run:
            self.require_none_open("A dry run")
        outer.measure(depth)
        try:
            result = user_code.run(call, action)
        except SceneportError as error:
            if outer.measure(depth):
                outer.half_done_part = error.message
            raise
        answer = {"status": "done", "result": result, "output": call.job.output.text(), "dry_run": False}
        changes, revision = outer.measure(depth).describe(), self._agent.tracker.revision
        return {**answer, "changes": changes, "transaction_id": outer.id, "undoable": False, "revision": revision}
