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
from .checkpoints import Checkpoint
from .invocation import WriteTraits

HISTORY_LOST = "The undo history no longer leads back to where the write began."

_ITEMS_NAMED = 20


class Transaction:
    def __init__(self, tracker: Tracker, caller: Caller, label: str, traits: WriteTraits) -> None:
        self.id = f"tx-{os.urandom(4).hex()}"
        self.label = label
        self.caller = caller
        self.time = audit.now()
        self.status: Any = "running"  # and then one of TransactionRow's
        self.traits = traits
        self.step: UndoStep | None = None
        self.delta = Delta()
        self.is_delta_kept = True  # History drops the deltas of old writes
        self.surely_changed = False  # the editor or the host said so, whatever the diff shows
        self.revision = tracker.revision  # once it is committed, the one just after it
        self.undone_by_artist = False
        self.has_idle_step = False  # it showed no change, and has an undo step all the same
        self.checkpoint: Checkpoint | None = None  # the scene as it was, for when undo cannot bring that back
        self.changed_before_checkpoint: list[str] = []  # if that copy was made late
        self.mode: str | None = None  # the one that it runs in, and is to end in
        self.counts: dict[str, int] = {}
        self.summary = ""  # of its changes, in a line
        self.beyond_undo: list[str] = []  # what it did that no rollback takes back
        self.warnings: list[str] = []
        self.matches_file: bool | None = None  # once it has saved the scene: whether nothing changed afterwards
        self.half_done_part: str | None = None  # a nested write that failed after changing something
        self.operations = ""  # of an edit_scene or a proposal, as JSON, for recipes
        self.proposer_id: str | None = None  # the artist may apply a proposal, and it is still its client's work
        self.reverts: str | None = None  # the id of the write that it took back
        self.outside_edits = tracker.outside_edits
        self._tracker = tracker
        self._scene_id = self._tracker.scene_id

    @property
    def scene_replaced(self) -> bool:
        return self._tracker.scene_id != self._scene_id

    @property
    def committed(self) -> Delta | None:
        """What it changed. None if it was never committed, or that is no longer remembered."""
        return self.delta if self.is_delta_kept else None

    @property
    def may_have_changed(self) -> bool:
        """False only for an edit that touched nothing. An empty diff is no proof."""
        return self.traits.depth is Depth.THOROUGH or self.surely_changed or self.delta.notified or bool(self.delta)

    @property
    def ended_on_a_step(self) -> bool:
        """Whether the scene is surely as in the top undo step."""
        return self.step is not None and self.status != "failed" and not self.scene_replaced

    def rename(self, label: str) -> None:
        self.label = label
        if self.step:
            self.step.rename(label)

    def drop_delta(self) -> None:
        self.delta, self.is_delta_kept = Delta(complete=False), False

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
        undoable = self.step.commit(changed=self.may_have_changed)
        if not undoable and (self.delta or not self.delta.complete):
            self.beyond_undo.append(self.step.why_not_undoable)
        return undoable

    def roll_back(self) -> bool:
        """Whether the scene is as it was. That is checked, not assumed: `delta` is left with what remains."""
        if self.scene_replaced:
            return False
        if self.step is None:
            return not self.delta and self.delta.complete and not self.delta.notified and not self.surely_changed
        unannounced = self._tracker.measure(Depth.THOROUGH) if self.traits.depth is Depth.EXACT else Delta()
        undone = self.step.roll_back()
        if not undone:
            self.beyond_undo.append(HISTORY_LOST)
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

    def note_restored(self, beyond_undo: list[str]) -> None:
        """The scene was loaded from `checkpoint`."""
        lacks = self.checkpoint.lacks if self.checkpoint else ()
        how = "The scene was loaded from a recovery checkpoint, so its undo history is gone and revisions are stale."
        self.beyond_undo = [*beyond_undo, how, *lacks, *self.changed_before_checkpoint]
        self.delta, self.matches_file = Delta(complete=not self.changed_before_checkpoint), None

    def not_restored(self, remaining: Delta) -> list[str]:
        return [*self.beyond_undo, *differing_items(remaining)]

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


def differing_items(delta: Delta) -> list[str]:
    states = [before or after for before, after in delta.items.values()]
    items = [f"{state.kind} '{state.name}' differs." for state in states[:_ITEMS_NAMED] if state]
    return [*items, f"{len(states) - _ITEMS_NAMED} more items differ."] if len(states) > _ITEMS_NAMED else items
