"""Saving what was done to one scene, so that `sceneport batch` can do it to many."""

from __future__ import annotations

import json
from typing import Sequence

from .. import files, limits
from ..access import Access, Caller
from ..declarations.fields import optional, required
from ..declarations.values import NAME, TEXT, list_of
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..errors import SceneportError
from ..exchange import outputs, recipes
from ..hosts.interfaces.abilities import EDITS
from ..results.files import RecipeSaved
from ..transactions.transaction import Transaction
from ..workers.copies import ScratchFolder

_STANDING = ("done", "unchanged")  # an edit that changed nothing here may still be needed in another scene
_LABELS_NAMED = 5


@operation(
    Access.EDIT,
    needs=EDITS,
    example='dcc.edit_scene([{"op": "transform", "name": "Cube", "scale": [2, 2, 2]}])\n'
    'dcc.save_recipe("~/bigger.json")["path"]',
)
def save_recipe(
    call: Call,
    path: str = required(NAME, "JSON. The file's name ends in .json. A relative path starts at the scene's folder."),
    transaction_ids: list[str] | None = optional(list_of(TEXT), "Ids. The default is all since the scene was opened."),
) -> RecipeSaved:
    """Save a recipe.

    The recipe has the operations of your edit_scene writes and applied proposals, in the order in which they ran, less
    those that were undone or reverted. `sceneport batch RECIPE.json FILE...` runs it on other scenes, with no model.
    Edits that choose their targets with `where` carry over best.
    """
    target = outputs.absolute(path, call.host.scene_path())
    outputs.require_suffix(target, [recipes.SUFFIX], "a recipe")
    caller, history = call.job.caller, call.transactions.history
    recent = list(history.recent)
    standing = _standing(recent)
    if transaction_ids is None:
        own = [each for each in standing if _is_work_of(each, caller)]
        chosen = [each for each in own if each.operations and not each.scene_replaced]
        warnings = _left_out(own, is_history_full=len(recent) >= limits.KEPT_TRANSACTIONS)
    else:
        named = {_usable(history.find(each), caller, standing) for each in transaction_ids}
        chosen, warnings = [each for each in standing if each in named], []
    if not chosen:
        cause = " ".join(["There is no edit of yours to save.", *warnings])
        raise SceneportError("not_found", cause, "Make the change with edit_scene first.")
    steps = [recipes.Step(each.label, json.loads(each.operations)) for each in chosen]
    with call.audit.recording(call, f"Write {target.name}", required=False):
        staged = ScratchFolder()
        try:
            (staged.path / target.name).write_bytes(recipes.encode(steps))
            call.outputs.publish(caller, {staged.path: target.parent}, lambda _: True)
        except OSError as error:
            raise files.write_failure(target, error) from None
        finally:
            staged.remove()
    count = sum(len(step.operations) for step in steps)
    answer = RecipeSaved(path=str(target), transaction_ids=[each.id for each in chosen], operation_count=count)
    if warnings:
        answer["warnings"] = warnings
    return answer


def _standing(recent: Sequence[Transaction]) -> list[Transaction]:
    """Oldest first, without the reverts and what they took back. A revert can itself be reverted."""
    standing, reverted = [], set()
    for each in reversed(recent):
        if each.status in _STANDING and each.id not in reverted:
            if each.reverts:
                reverted.add(each.reverts)
            else:
                standing.append(each)
    return standing[::-1]


def _is_work_of(transaction: Transaction, caller: Caller) -> bool:
    return caller.id in (transaction.caller.id, transaction.proposer_id)


def _usable(transaction: Transaction, caller: Caller, standing: Sequence[Transaction]) -> Transaction:
    start = f"{transaction.id} ('{transaction.label}') cannot go into a recipe"
    if not _is_work_of(transaction, caller):
        raise SceneportError("denied", f"{start}: it is the work of {transaction.caller.name}.", "Name only your own.")
    if not transaction.operations:
        hint = "A recipe holds no code. Make that change with edit_scene."
        raise SceneportError("invalid_argument", f"{start}: it is no edit_scene write.", hint)
    if transaction not in standing:
        status = "reverted" if transaction.status in _STANDING else transaction.status.replace("_", " ")
        raise SceneportError("invalid_argument", f"{start}: it was {status}.", "Leave it out.")
    return transaction


def _left_out(own: Sequence[Transaction], is_history_full: bool) -> list[str]:
    others = [each for each in own if each.status == "done" and not each.operations and not each.scene_replaced]
    earlier = [each for each in own if each.operations and each.scene_replaced]
    warnings = []
    if others:
        warnings.append(f"Only edit_scene writes go into a recipe, so it lacks {_labels(others)}.")
    if earlier:
        warnings.append(
            f"It lacks {_labels(earlier)}, from before a file was opened or restored, unless you name them."
        )
    if is_history_full:
        warnings.append(f"Only the last {limits.KEPT_TRANSACTIONS:,} writes are remembered.")
    return warnings


def _labels(transactions: Sequence[Transaction]) -> str:
    rest = f" and {len(transactions) - _LABELS_NAMED} more" if len(transactions) > _LABELS_NAMED else ""
    return ", ".join(f"'{each.label}' ({each.id})" for each in transactions[:_LABELS_NAMED]) + rest
