"""The latest transactions, and which of them can still be taken back."""

from __future__ import annotations

import collections

from .. import limits
from ..changes.delta import Delta
from ..changes.tracker import Tracker
from ..errors import SceneportError
from ..hosts.interfaces.abilities import UNDO
from ..hosts.interfaces.host import Host
from ..hosts.interfaces.watcher import Depth
from ..results.history import Undone
from .audit import AuditLog
from .invocation import Invocation
from .transaction import Transaction


class History:
    def __init__(self, host: Host, tracker: Tracker, audit: AuditLog) -> None:
        self.recent: collections.deque[Transaction] = collections.deque(maxlen=limits.KEPT_TRANSACTIONS)
        self._host = host
        self._tracker = tracker
        self._audit = audit
        self._stack: collections.deque[Transaction] = collections.deque(maxlen=limits.UNDOABLE_TRANSACTIONS)

    def add(self, transaction: Transaction) -> None:
        self.recent.append(transaction)
        for older in list(self.recent)[-limits.UNDOABLE_TRANSACTIONS - 1 :]:
            if older not in self._stack:
                older.delta, older.step = Delta(), None  # only an undo needs these

    def put_on_top(self, transaction: Transaction | None) -> None:
        """None stands for a change that cannot be undone, and so buries all before it."""
        if transaction:
            self._stack.append(transaction)
        else:
            self._stack.clear()

    def top(self) -> Transaction | None:
        """As far as the tracker has seen. The host's own history has the last word, in `undo`."""
        last = self._stack[-1] if self._stack else None
        if last and not last.scene_replaced and last.outside_edits == self._tracker.outside_edits:
            return last
        return None

    def undo(self, call: Invocation, transaction_id: str | None) -> Undone:
        tracker, undo = self._tracker, self._host.undo
        if undo is None:
            raise self._host.unsupported(UNDO.what)
        target = self._target(call, transaction_id)
        with self._audit.recording(call, f"Undo {target.label}") as logged:
            tracker.catch_up(Depth.THOROUGH)
            if target is not self.top() or target.step is None or undo.blocking_mode() or not target.step.undo():
                raise self._not_on_top(target)
            self._stack.pop()
            target.status = "undone"
            taken_back = target.measure(Depth.THOROUGH)
            tracker.record(taken_back, call.job.caller.name)
            changes = taken_back.describe()
            logged.update(transaction_id=target.id, counts=changes["counts"])
        return Undone(
            status="done",
            transaction_id=target.id,
            label=target.label,
            revision=tracker.revision,
            changes=changes,
            not_restored=target.not_restored(),
        )

    def _target(self, call: Invocation, transaction_id: str | None) -> Transaction:
        caller = call.job.caller
        newest_first = [*reversed(self.recent), *reversed(self._stack)]
        if transaction_id is None:
            fitting = (each for each in newest_first if each.caller.id == caller.id and each.status == "done")
        else:
            fitting = (each for each in newest_first if each.id == transaction_id)
        target = next(fitting, None)
        if target is None:
            cause = f"There is no transaction '{transaction_id}'." if transaction_id else "You have no edit to undo."
            raise SceneportError("not_found", cause, "get_dcc_history lists them.")
        if target.caller.id != caller.id:
            raise SceneportError("denied", f"{target.id} is the work of {target.caller.name}.", "Undo only your own.")
        return target

    def _not_on_top(self, target: Transaction) -> SceneportError:
        top = self.top()
        if target.status != "done":
            why = f"it is {target.status.replace('_', ' ')}"
        elif target.scene_replaced:
            why = "another file has been opened since"
        elif top and top is not target:
            why = f"'{top.label}' by {top.caller.name} came after it"
        else:
            why = "it is not on top of the undo history, and the artist's own work is never undone"
        return SceneportError(
            "stale",
            f"'{target.label}' cannot be undone: {why}.",
            "Reverse it with a new edit, or restore a checkpoint.",
        )
