"""Undoing our own writes, and listing what can be gone back to."""

from __future__ import annotations

from typing import Any

from ..access import Access
from ..changes.model import Depth
from ..errors import SceneportError
from ..transactions import checkpoints
from .registry import Call, operation

_SHOWN = ("label", "time", "scene_path", "instance", "size")


@operation(Access.EDIT)
def undo_dcc(call: Call, transaction_id: str | None = None) -> dict[str, Any]:
    transactions = call.agent.transactions
    transactions.require_none_open("An undo")
    transactions.wait_for_artist()
    return transactions.history.undo(call, transaction_id)


@operation(Access.READ)
def get_dcc_history(call: Call, limit: int = 20) -> dict[str, Any]:
    """Newest first. Checkpoints of earlier instances are listed too, for the way back after a crash."""
    if limit < 1:
        raise SceneportError("invalid_argument", f"limit is {limit}.", "Give 1 or more.")
    history = call.agent.transactions.history
    call.agent.tracker.catch_up(Depth.GLANCE)
    top = history.top()
    saved = [each for each in checkpoints.newest_first() if each.dcc_type == call.host.dcc_type]
    return {
        "transactions": [{**each.summary(), "on_top": each is top} for each in list(reversed(history.recent))[:limit]],
        "checkpoints": [
            {"checkpoint_id": each.id, **{key: getattr(each, key) for key in _SHOWN}} for each in saved[:limit]
        ],
        "total": {"transactions": len(history.recent), "checkpoints": len(saved)},
    }
