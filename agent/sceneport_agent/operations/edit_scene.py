"""A list of small edits, all or nothing."""

from __future__ import annotations

import json

from ..access import Access
from ..declarations.fields import required
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..edits import all_ops
from ..edits.parsing import Edit, EditList, blamed
from ..edits.session import EditSession
from ..hosts.interfaces.abilities import EDITS
from ..hosts.interfaces.watcher import Depth
from ..results.writing import Write
from ..transactions.invocation import WriteTraits

EDIT_LIST = EditList(all_ops())


@operation(
    Access.EDIT,
    write=True,
    needs=EDITS,
    example='dcc.edit_scene([{"op": "transform", "name": "Cube", "location": [0, 0, 1]}], dry_run=True)["changes"]',
    planner_fields=("operations",),
)
def edit_scene(
    call: Call, operations: list[Edit] = required(EDIT_LIST, "In order. Each sees what the earlier ones did.")
) -> Write:
    """Prefer this for edits. All run or none, as one undo step. get_help explains each op.
    Example: [{"op":"create","type":"cube","name":"Tray"}]

    `result` has a list for each operation: the names that its items have afterwards.
    """
    session = EditSession(call)

    def apply_all() -> list[list[str]]:
        names = []
        for index, edit in enumerate(operations):
            call.job.progress = {"done": index, "total": len(operations)}
            try:
                names.append(session.apply(edit))
            except Exception as error:
                raise blamed(error, index, edit.op.name) from None
        session.finish()
        if session.editor.surely_changed:
            call.transactions.note_changed()
        call.job.progress = {"done": len(operations), "total": len(operations)}
        return names

    label = ", ".join(dict.fromkeys(edit.op.name for edit in operations)) or "nothing"
    answer = call.transactions.run(call, f"Edit: {label}", apply_all, traits_of(operations))
    ended = call.transactions.history.just_ended(answer["transaction_id"])
    if ended and operations:
        ended.operations = json.dumps(call.arguments["operations"])
    if session.editor.warnings:
        answer["warnings"] = [*session.editor.warnings, *answer.get("warnings", ())]
    return answer


def traits_of(edits: list[Edit]) -> WriteTraits:
    runs_command = any(edit.op.runs_command for edit in edits)
    return WriteTraits(
        depth=Depth.THOROUGH if runs_command else Depth.EXACT,
        open_ended=runs_command or any(edit.op.open_ended for edit in edits),
        # An op that can reach any attribute can reach one such as a subdivision level.
        risky=runs_command or any(edit.op.costly or edit.op.open_ended for edit in edits),
        may_change_frame=runs_command,
    )
