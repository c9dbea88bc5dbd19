"""Taking back an earlier write, and keeping what came after."""

from __future__ import annotations

import dataclasses

from ..access import Access
from ..declarations.fields import required
from ..declarations.values import TEXT
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..edits.reversal import CHECKPOINT_HINT, Reversal
from ..edits.reverting import Restorer
from ..errors import SceneportError
from ..hosts import has_domain
from ..hosts.interfaces.abilities import EDITS
from ..hosts.interfaces.watcher import Depth
from ..results.writing import Write
from ..transactions.invocation import WriteTraits
from ..transactions.transaction import Transaction


@operation(
    Access.EDIT,
    write=True,
    needs=EDITS,
    example='moved = dcc.edit_scene([{"op": "transform", "name": "Cube", "location": [0, 0, 1]}])\n'
    'assert moved["transaction_id"]  # a dry run has none\ndcc.revert_dcc(moved["transaction_id"])["changes"]',
)
def revert_dcc(call: Call, transaction_id: str = required(TEXT, "Its id. The history lists them.")) -> Write:
    """Take back one earlier write.

    Later work stays.
    It is a new write, all or nothing, and may take back that of any client. It fails with `conflict` if later work
    changed the same values or uses what the write created, and with `unsupported` if the old data is gone, as after a
    deletion or a mesh edit.
    """
    host, transactions = call.host, call.transactions
    transactions.require_none_open("A revert")
    transactions.wait_for_artist()
    call.tracker.catch_up(Depth.THOROUGH)
    target = transactions.history.find(transaction_id)
    _require_revertible(target)
    restorer_type = host.domain(Restorer.module, Restorer) if has_domain(host.dcc_type, Restorer.module) else Restorer

    def take_back() -> dict[str, str]:
        reversal = Reversal(target.label, target.delta, restorer_type(host.editor()), call.tracker.state_of)
        reversal.run(transactions.changes_so_far)
        return {"reverted": target.id}

    warnings = _warnings(target, call)
    label = call.options.label or f"Revert {target.label}"
    labelled = dataclasses.replace(call, options=call.options._replace(label=label))  # or its summary would name it
    answer = transactions.run(labelled, label, take_back, WriteTraits(depth=Depth.EXACT, open_ended=False))
    ended = transactions.history.just_ended(answer["transaction_id"])
    if ended:
        ended.reverts = target.id
    if warnings:
        answer["warnings"] = [*warnings, *answer.get("warnings", ())]
    return answer


def _require_revertible(target: Transaction) -> None:
    start = f"'{target.label}' cannot be reverted"
    if target.scene_replaced:
        raise SceneportError("stale", f"{start}: another file has been opened since.", CHECKPOINT_HINT)
    if target.status != "done":
        cause = f"{start}: its status is '{target.status}'."
        raise SceneportError("conflict", cause, "Only a write that is 'done' can be; get_dcc_history lists them.")
    if not target.delta:
        why = "its diff shows nothing of what it did" if target.is_delta_kept else "its diff is no longer kept"
        raise SceneportError("unsupported", f"{start}: {why}.", CHECKPOINT_HINT)


def _warnings(target: Transaction, call: Call) -> list[str]:
    warnings = [f"This stays: {each}" for each in target.beyond_undo]
    if not target.delta.complete:
        warnings.append(f"The diff of '{target.label}' was not complete. Only what it showed was taken back.")
    if target.caller.id != call.job.caller.id:
        warnings.append(f"'{target.label}' was the work of another client, {target.caller.name}.")
    return warnings
