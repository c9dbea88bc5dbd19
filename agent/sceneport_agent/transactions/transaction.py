"""One write, from its undo step's opening to its commit or rollback."""

from __future__ import annotations

import os
from typing import Any

from ..access import Caller
from ..changes.delta import Delta
from ..changes.tracker import Tracker
from ..hosts.interfaces.undo import UndoStep
from ..hosts.interfaces.watcher import Depth
from ..results.history import TransactionRow
from . import audit

_ITEMS_NAMED = 20


class Transaction:
    def __init__(self, tracker: Tracker, caller: Caller, label: str, depth: Depth, open_ended: bool) -> None:
        self.id = f"tx-{os.urandom(4).hex()}"
        self.label = label
        self.caller = caller
        self.time = audit.now()
        self.status: Any = "running"  # and then one of TransactionRow's
        self.depth = depth
        self.open_ended = open_ended
        self.step: UndoStep | None = None
        self.delta = Delta()
        self.counts: dict[str, int] = {}
        self.beyond_undo: list[str] = []  # what it did that no rollback takes back
        self.matches_file: bool | None = None  # once it has saved the scene: whether nothing changed afterwards
        self.half_done_part: str | None = None  # a nested write that failed after changing something
        self.outside_edits = tracker.outside_edits
        self._tracker = tracker
        self._scene_id = self._tracker.scene_id

    @property
    def scene_replaced(self) -> bool:
        return self._tracker.scene_id != self._scene_id

    @property
    def ended_on_a_step(self) -> bool:
        """Whether the scene is surely as in the top undo step. Code that seemed to change nothing has pushed none."""
        unpushed = self.status == "unchanged" and self.depth is Depth.THOROUGH
        return self.step is not None and self.status != "failed" and not self.scene_replaced and not unpushed

    def measure(self, depth: Depth) -> Delta:
        """What changed since the last look, which also joins `delta`."""
        if self.scene_replaced:
            self.delta = Delta(complete=False)
            return self.delta
        latest = self._tracker.measure(depth)
        self._extend(latest)
        return latest

    def commit(self) -> bool:
        """Whether it can be undone."""
        if self.step is None or self.scene_replaced:
            return False
        undoable = self.step.commit(changed=bool(self.delta) or not self.delta.complete)
        if not undoable:
            self.beyond_undo.append(self.step.why_not_undoable)
        return undoable

    def roll_back(self) -> bool:
        """Whether the scene is as it was. That is checked, not assumed: `delta` is left with what remains."""
        if self.scene_replaced:
            return False
        untouched = not self.delta and self.delta.complete and not self.delta.notified
        if self.step is None:
            return untouched
        if untouched and self.depth is Depth.EXACT:
            return self.step.commit(changed=False)
        unannounced = self._tracker.measure(Depth.THOROUGH) if self.depth is Depth.EXACT else Delta()
        undone = self.step.roll_back()
        if not undone:
            self.beyond_undo.append("The undo history no longer leads back to where the write began.")
        taken_back = self._tracker.measure(Depth.THOROUGH)
        self._credit_the_artist(unannounced, taken_back)
        self._extend(unannounced)
        self._extend(taken_back)
        return undone and not self.delta

    def _credit_the_artist(self, unannounced: Delta, taken_back: Delta) -> None:
        """What the write never touched, and the rollback left alone, was there before it without a notification."""
        theirs = Delta()
        for key in unannounced.items.keys() - taken_back.items.keys() - self.delta.items.keys():
            theirs.items[key] = unannounced.items.pop(key)
        if theirs:
            self._tracker.record_outside_edit(theirs)

    def _extend(self, latest: Delta) -> None:
        self.delta.extend(latest)
        self.matches_file = self.matches_file and not latest

    def not_restored(self) -> list[str]:
        states = [before or after for before, after in self.delta.items.values()]
        items = [f"{state.kind} '{state.name}' differs." for state in states[:_ITEMS_NAMED] if state]
        more = [f"{len(states) - _ITEMS_NAMED} more items differ."] if len(states) > _ITEMS_NAMED else []
        return [*self.beyond_undo, *items, *more]

    def row(self, on_top: bool) -> TransactionRow:
        return {
            "transaction_id": self.id,
            "label": self.label,
            "client": self.caller.name,
            "time": self.time,
            "status": self.status,
            "counts": self.counts,
            "on_top": on_top,
        }
