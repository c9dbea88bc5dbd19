"""The latest transactions, and which of them can still be taken back."""

from __future__ import annotations

import collections
import itertools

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
from .modes import Modes
from .transaction import Transaction

_COMMITTED = ("done", "undone")


class History:
    def __init__(self, host: Host, tracker: Tracker, audit: AuditLog, modes: Modes) -> None:
        self._host = host
        self._tracker = tracker
        self._audit = audit
        self._modes = modes
        self._recent: collections.deque[Transaction] = collections.deque(maxlen=limits.KEPT_TRANSACTIONS)
        self._committed: collections.deque[Transaction] = collections.deque()  # those whose deltas are kept
        self._kept_items = 0
        self._with_steps: collections.deque[Transaction] = collections.deque()
        self._out_of_reach: set[str] = set()  # ids of those among them that precede a change with no undo step

    @property
    def recent(self) -> collections.deque[Transaction]:
        """Oldest first, each with the status that it has now."""
        self._follow_the_host()
        return self._recent

    def find(self, transaction_id: str) -> Transaction:
        """A recent write of any client. Its `committed` diff is kept whether or not it can still be undone."""
        for each in itertools.chain(reversed(self.recent), self._committed):
            if each.id == transaction_id:
                return each
        raise SceneportError("not_found", f"There is no transaction '{transaction_id}'.", "get_dcc_history lists them.")

    def just_ended(self, transaction_id: str | None) -> Transaction | None:
        """None after a dry run, or a write inside another."""
        return self._recent[-1] if self._recent and self._recent[-1].id == transaction_id else None

    def add(self, transaction: Transaction) -> None:
        self._recent.append(transaction)
        transaction.checkpoint = None
        if transaction.status == "done":
            self._keep_delta(transaction)
        else:
            transaction.drop_delta()
        if transaction not in self._with_steps:
            transaction.step = None

    def put_on_top(self, transaction: Transaction | None) -> None:
        """None stands for a change that cannot be undone, which puts all before it out of reach."""
        if transaction is None:
            self._out_of_reach = {each.id for each in self._with_steps}
            return
        self._with_steps.append(transaction)
        if len(self._with_steps) > limits.UNDOABLE_TRANSACTIONS:
            self._with_steps.popleft().step = None

    def top(self) -> Transaction | None:
        """As far as the tracker has seen. The host's own history has the last word, in `undo`."""
        self._follow_the_host()
        last = next((each for each in reversed(self._with_steps) if each.status == "done"), None)
        if last is None or last.scene_replaced or last.id in self._out_of_reach:
            return None
        return last if last.outside_edits == self._tracker.outside_edits or self._is_back_at(last) else None

    def undo(self, call: Invocation, transaction_id: str | None) -> Undone:
        tracker, undo = self._tracker, self._host.undo
        if undo is None:
            raise self._host.unsupported(UNDO.what)
        target = self._target(call, transaction_id)
        with self._audit.recording(call, f"Undo {target.label}") as logged, self._modes.own_left(call.job.caller):
            tracker.catch_up(Depth.THOROUGH)
            if target is not self.top() or target.step is None or undo.blocking_mode() or not target.step.undo():
                raise self._not_on_top(target)
            target.status = "undone"
            taken_back = tracker.measure(Depth.THOROUGH)
            tracker.record(taken_back, call.job.caller.name)
            changes = taken_back.describe()
            logged.update(transaction_id=target.id, counts=changes["counts"])
        remaining = Delta()
        if target.is_delta_kept:
            remaining.extend(target.delta)
            remaining.extend(taken_back)
        return Undone(
            status="done",
            transaction_id=target.id,
            label=target.label,
            revision=tracker.revision,
            changes=changes,
            not_restored=target.not_restored(remaining),
            passed_over=self._unchanged_writes_after(target),
        )

    def _follow_the_host(self) -> None:
        """The artist's own Undo and Redo take our writes back, and apply them again."""
        for each in self._with_steps:
            applied = each.step.is_applied() if each.step and not each.scene_replaced else None
            if applied is not None and each.status in _COMMITTED and applied != (each.status == "done"):
                each.status, each.undone_by_artist = ("done", False) if applied else ("undone", True)

    def _is_back_at(self, transaction: Transaction) -> bool:
        """Whether all that happened after it has been taken back, as by the artist's Undo."""
        since = Delta()
        try:
            for entry in self._tracker.entries_since(transaction.revision):
                since.extend(entry.delta)
        except SceneportError:  # too long ago to tell
            return False
        return not since and since.complete

    def _keep_delta(self, transaction: Transaction) -> None:
        self._committed.append(transaction)
        self._kept_items += len(transaction.delta)
        while len(self._committed) > limits.KEPT_DIFFS or (
            self._kept_items > limits.KEPT_CHANGES and len(self._committed) > 1
        ):
            oldest = self._committed.popleft()
            self._kept_items -= len(oldest.delta)
            oldest.drop_delta()

    def _unchanged_writes_after(self, target: Transaction) -> list[str]:
        """They showed no change, but their steps lay above the target's, so the undo went through them too."""
        later = itertools.takewhile(lambda each: each is not target, reversed(self._recent))
        passed = [each for each in later if each.has_idle_step]
        for each in passed:
            each.has_idle_step = False
        return [each.id for each in passed]

    def _target(self, call: Invocation, transaction_id: str | None) -> Transaction:
        caller = call.job.caller
        if transaction_id is not None:
            target = self.find(transaction_id)
            if target.caller.id != caller.id:
                cause = f"{target.id} is the work of {target.caller.name}."
                raise SceneportError("denied", cause, "Undo only your own.")
            return target
        # A write that the artist has undone still counts as the last: the caller does not mean the one before it.
        for each in itertools.chain(reversed(self.recent), reversed(self._committed)):
            if each.caller.id == caller.id and (each.status == "done" or each.undone_by_artist):
                each.undone_by_artist = False  # the refusal tells the caller, whose next undo may then go further
                return each
        raise SceneportError("not_found", "You have no edit to undo.", "get_dcc_history lists them.")

    def _not_on_top(self, target: Transaction) -> SceneportError:
        top = self.top()
        hint = "Reverse it with a new edit, or restore a checkpoint."
        if target.status == "undone":
            why, hint = "it has been undone already", "Nothing more is needed. get_dcc_history shows what stands."
        elif target.status != "done":
            why, hint = f"it is {target.status.replace('_', ' ')}", "get_dcc_history shows which writes are done."
        elif target.scene_replaced:
            why = "another file has been opened since"
        elif top and top is not target:
            why = f"'{top.label}' by {top.caller.name} came after it"
        else:
            why = "it is not on top of the undo history, and the artist's own work is never undone"
        return SceneportError("stale", f"'{target.label}' cannot be undone: {why}.", hint)
