"""What waits for the artist, one item at a time: a proposal, or a request to run one call."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Mapping, Sequence

from ....access import Access
from ....review.approvals import ApprovalRequest
from ....review.proposals import Proposal
from .previews import previews
from .review_buttons import button
from .review_state import state
from .text import Width, paragraph

if TYPE_CHECKING:
    from ....agent import Agent

_STEPS_PER_PAGE = 8
_BOX_PADDING = 0.5
_ANSWER_HEIGHT = 1.3


def draw_waiting(layout: Any, agent: Agent, width: Width, can_enlarge: bool = True) -> None:
    waiting = state.waiting(agent)
    if not waiting:
        return
    index = state.shown(waiting)
    item, card, width = waiting[index], layout.box(), width.less(_BOX_PADDING)
    if len(waiting) > 1:
        _draw_pager(card, f"{index + 1} of {len(waiting)}", index, [{"item": each.id, "page": 0} for each in waiting])
    if isinstance(item, Proposal):
        _draw_proposal(card, item, agent, width, can_enlarge)
    else:
        _draw_request(card, item, agent, width)


def draw_pictures(layout: Any, proposal: Proposal, width: Width, as_thumbnails: bool = False) -> bool:
    """Whether there are any."""
    icons = previews.before_and_after(proposal, as_thumbnails)
    row = layout.row(align=True)
    for icon, caption in zip(icons, ("Before", "After")):
        column = row.column(align=True)
        if as_thumbnails:  # the whole pictures have theirs
            paragraph(column, caption, width, dim=True)
        column.template_icon(icon_value=icon, scale=width.units / len(icons))
    return bool(icons)


def draw_error(layout: Any, item_id: str, width: Width) -> None:
    if item_id in state.errors:
        paragraph(layout, state.errors[item_id], width, "ERROR", alert=True)


def _draw_proposal(card: Any, proposal: Proposal, agent: Agent, width: Width, can_enlarge: bool) -> None:
    heading = card.column(align=True)
    paragraph(heading, proposal.label, width, "OUTLINER_OB_LIGHT")
    paragraph(heading, f"Proposed by {proposal.caller.name}", width, dim=True)
    pictures = card.column(align=True)
    if draw_pictures(pictures, proposal, width, as_thumbnails=can_enlarge) and can_enlarge:
        pictures.popover("SCENEPORT_PT_pictures", text="Enlarge", icon="ZOOM_IN")
    summary = proposal.changes.get("summary", "")
    if summary != proposal.label:
        paragraph(card, summary, width, dim=True)
    for warning in proposal.warnings:
        paragraph(card, warning, width, "ERROR")
    _draw_steps(card.column(), proposal, width)
    draw_error(card, proposal.id, width)
    is_allowed = _draw_obstacle(card, agent, Access.EDIT, width)
    ticked, total = len(state.ticked(proposal)), len(proposal.operations)
    yes, no = _answer_cells(card)
    yes.enabled = is_allowed and ticked > 0
    button(yes, "apply", "Apply" if ticked == total else f"Apply {ticked}", "NONE", {"item": proposal.id}, depress=True)
    button(no, "discard", "Discard", "NONE", {"item": proposal.id})


def _draw_steps(layout: Any, proposal: Proposal, width: Width) -> None:
    total, first = len(proposal.operations), state.page * _STEPS_PER_PAGE
    last = min(total, first + _STEPS_PER_PAGE)
    if total > _STEPS_PER_PAGE:
        _draw_step(layout, f"All {total} steps", range(total), width)
    for index in range(first, last):
        _draw_step(layout, proposal.step(index), range(index, index + 1), width)
    if total > _STEPS_PER_PAGE:
        pages = [{"item": proposal.id, "page": each // _STEPS_PER_PAGE} for each in range(0, total, _STEPS_PER_PAGE)]
        _draw_pager(layout, f"{first + 1} to {last}", state.page, pages)


def _draw_step(layout: Any, text: str, steps: range, width: Width) -> None:
    is_ticked = state.unticked.isdisjoint(steps)
    row = layout.row(align=True)
    tick = row.column()
    tick.scale_y = 0.8
    change = {"first": steps.start, "count": len(steps), "on": not is_ticked}
    button(tick, "tick", "", "CHECKBOX_HLT" if is_ticked else "CHECKBOX_DEHLT", change, emboss=False)
    paragraph(row, text, width.less(1), dim=not is_ticked)


def _draw_request(card: Any, request: ApprovalRequest, agent: Agent, width: Width) -> None:
    paragraph(card, f"{request.caller.name} asks to run this once", width, "LOCKED")
    paragraph(card, f"Its reason: {request.reason}", width)
    call = card.box().column(align=True)
    for line in request.call_lines():
        paragraph(call, line, width.less(_BOX_PADDING))
    paragraph(card, "It can run code and change files.", width, "ERROR")
    draw_error(card, request.id, width)
    is_allowed = _draw_obstacle(card, agent, Access.CODE, width)
    yes, no = _answer_cells(card)  # below the call, so that the artist comes past all of it
    yes.enabled = is_allowed
    button(yes, "answer", "Approve", "NONE", {"item": request.id, "approve": True})
    button(no, "answer", "Decline", "NONE", {"item": request.id, "approve": False})


def _draw_obstacle(layout: Any, agent: Agent, needed: Access, width: Width) -> bool:
    """Whether there is none."""
    if agent.policy.paused:
        paragraph(layout, "Resume sceneport first.", width, "PAUSE")
    elif agent.policy.ceiling < needed:
        paragraph(layout, f"Allow {str(needed).title()} first.", width, "LOCKED")
    return not agent.policy.paused and agent.policy.ceiling >= needed


def _answer_cells(layout: Any) -> tuple[Any, Any]:
    row = layout.row()
    row.scale_y = _ANSWER_HEIGHT
    return row.row(), row.row()


def _draw_pager(layout: Any, text: str, index: int, places: Sequence[Mapping[str, Any]]) -> None:
    row = layout.row(align=True)
    row.label(text=text)
    button(row, "show", "", "TRIA_LEFT", places[index - 1])
    button(row, "show", "", "TRIA_RIGHT", places[(index + 1) % len(places)])
