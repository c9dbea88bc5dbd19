"""Undoing our own writes, and listing what can be gone back to."""

from __future__ import annotations

from ..access import Access
from ..declarations.fields import optional
from ..declarations.values import INTEGER, TEXT
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..hosts.interfaces.abilities import UNDO
from ..hosts.interfaces.watcher import Depth
from ..results.history import CheckpointRow, History, Undone
from ..transactions import checkpoints

_POSITIVE = INTEGER.narrowed("1 or more", lambda value: value > 0)


@operation(
    Access.EDIT,
    needs=UNDO,
    destructive=True,
    needs_session=True,
    example='dcc.edit_scene([{"op": "delete", "name": "Cube"}])\ndcc.undo_dcc()["label"]',
)
def undo_dcc(call: Call, transaction_id: str | None = optional(TEXT, "Default: last.")) -> Undone:
    """Undo your last write.

    It works only if nothing came after it. For an earlier one, use revert_dcc.


    `passed_over` lists later writes that showed no change. Their undo steps lay above it, and were undone too.
    """
    transactions = call.transactions
    transactions.require_none_open("An undo")
    transactions.wait_for_artist()
    return transactions.history.undo(call, transaction_id)


@operation(Access.READ, example='dcc.get_dcc_history()["checkpoints"]')
def get_dcc_history(call: Call, limit: int = optional(_POSITIVE, "Of each.", 20)) -> History:
    """Writes, checkpoints, proposals, approvals.

    The newest come first. Checkpoints of earlier instances are listed too, for the way back after a crash.
    """
    history = call.transactions.history
    call.tracker.catch_up(Depth.GLANCE)
    top = history.top()
    saved = [each for each in checkpoints.newest_first() if each.dcc_type == call.host.dcc_type]
    latest = list(reversed(history.recent))[:limit]
    return {
        "transactions": [each.row(on_top=each is top) for each in latest],
        "checkpoints": [_checkpoint_row(each) for each in saved[:limit]],
        "proposals": [each.row() for each in call.proposals.newest_first()[:limit]],
        "approvals": [each.row() for each in call.approvals.newest_first()[:limit]],
        "total": {"transactions": len(history.recent), "checkpoints": len(saved)},
    }


def _checkpoint_row(checkpoint: checkpoints.Checkpoint) -> CheckpointRow:
    return {
        "checkpoint_id": checkpoint.id,
        "label": checkpoint.label,
        "time": checkpoint.time,
        "scene_path": checkpoint.scene_path,
        "instance": checkpoint.instance,
        "size": checkpoint.size,
        "recovery": checkpoint.recovery,
    }
