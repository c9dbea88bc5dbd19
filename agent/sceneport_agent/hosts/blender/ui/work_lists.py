"""Who is connected, what runs, and what was changed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ....access import Access
from ....runtime.jobs import Job
from .review_buttons import ARTIST, button
from .review_cards import draw_error
from .review_state import state
from .text import Width, paragraph

if TYPE_CHECKING:
    from ....agent import Agent

_CLIENTS_SHOWN = 8
_EDITS_SHOWN = 6
_BOX_AND_BUTTON = 1.7
_LISTING_ID = "listing"  # with which sceneport itself asks every host whether it is alive
_ICON_OF_STATUS = {"done": "CHECKMARK", "undone": "LOOP_BACK", "rolled_back": "CANCEL", "failed": "ERROR"}
_JOBS = {
    "render": ("Render", "RENDER_STILL"),
    "export_file": ("Export", "EXPORT"),
    "propose_edit": ("Proposal", "OUTLINER_OB_LIGHT"),
}


def clients(agent: Agent) -> list[tuple[str, Access]]:
    """Each with the access that it really has."""
    ceiling = agent.policy.ceiling
    return sorted((each.name, min(each.access, ceiling)) for each in agent.clients() if each.id != _LISTING_ID)


def draw_clients(layout: Any, agent: Agent, width: Width) -> None:
    box, connected = layout.box().column(), clients(agent)
    if not connected:
        box.label(text="Nobody is connected", icon="UNLINKED")
    for name, access in connected[:_CLIENTS_SHOWN]:
        paragraph(box, f"{name} ({access})", width.less(0.5), "LINKED")
    if len(connected) > _CLIENTS_SHOWN:
        box.label(text=f"and {len(connected) - _CLIENTS_SHOWN} more")


def draw_jobs(layout: Any, agent: Agent, width: Width) -> None:
    for job in agent.jobs.running():
        box = layout.box().column()
        title, icon = _JOBS.get(job.operation, (job.operation.replace("_", " ").capitalize(), "TIME"))
        paragraph(box, f"{title} for {job.caller.name}", width.less(0.5), icon)
        row = box.row()  # above the progress, whose changing lines would move it away from the mouse
        row.enabled = not job.interrupter.requested
        button(row, "cancel", "Cancel" if row.enabled else "Stopping", "X", {"item": job.id})
        _draw_progress(box, job, width.less(0.5))


def _draw_progress(layout: Any, job: Job, width: Width) -> None:
    progress = job.progress or {}
    paragraph(layout, progress.get("message") or "Working", width, dim=True)
    done, total = progress.get("done", 0), progress.get("total", 0)
    if total > 1 and hasattr(layout, "progress"):  # from 4.0
        layout.progress(factor=done / total, text=f"{done} of {total} done")
    elif total > 1:
        paragraph(layout, f"{done} of {total} done ({done / total:.0%})", width)


def draw_edits(layout: Any, agent: Agent, width: Width) -> None:
    edits = [each for each in agent.transactions.history.recent if each.status in _ICON_OF_STATUS]
    # A refused Apply or Revert has its reason beside the button.
    edits = [each for each in edits if (each.caller, each.status) != (ARTIST, "rolled_back")]
    if not edits:
        return
    layout.label(text="Last edits")
    column, standing = layout.column(align=True), {each.id for each in edits if each.status == "done"}
    for edit in reversed(edits[-_EDITS_SHOWN:]):
        box = column.box()
        row = box.row()
        words, room = row.column(align=True), width.less(_BOX_AND_BUTTON)
        status = "reverted" if state.reverted_by.get(edit.id) in standing else edit.status
        paragraph(words, edit.label, room, _ICON_OF_STATUS.get(status, "LOOP_BACK"))
        if status == "done" and edit.summary and not edit.summary.startswith(edit.label):
            paragraph(words, edit.summary, room, dim=True)
        author = "you" if edit.caller == ARTIST else edit.caller.name
        outcome = "" if status == "done" else f", {status.replace('_', ' ')}"
        place = ", in an earlier file" if edit.scene_replaced else ""
        paragraph(words, f"By {author}{outcome}{place}", room, dim=True)
        if status == "done" and edit.delta and not edit.scene_replaced:
            cell = row.column()
            cell.enabled = edit.id not in state.in_progress
            button(cell, "revert", "", "LOOP_BACK", {"item": edit.id})
        draw_error(box, edit.id, width.less(0.5))
