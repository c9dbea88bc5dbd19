"""The buttons with which the artist answers, cancels and reverts. Only a person's click presses them."""

# No `from __future__ import annotations` here: Blender reads an operator's properties from its annotations.
import os
import sys
import time
from typing import TYPE_CHECKING, Any, ClassVar, Mapping, Optional, Set

import bpy

from ....access import Access, Caller
from ....errors import SceneportError
from ....lifecycle import current
from ....runtime.jobs import FINAL, Job
from .buttons import redraw
from .review_state import state

if TYPE_CHECKING:
    from ....agent import Agent

ARTIST = Caller(f"artist-{os.urandom(8).hex()}", "the artist", Access.EDIT)

_START_WITHIN_S = 10.0
_POLL_S = 0.05
_ONLY_BY_HAND = "Only the person at this Blender can press this button, with a click."


class _PersonsButton:
    bl_options: ClassVar[Set[str]] = {"INTERNAL"}
    report: Any

    item: bpy.props.StringProperty()  # type: ignore[valid-type]

    def press(self, agent: "Agent", context: Any) -> Optional[Set[str]]:
        raise NotImplementedError

    def invoke(self, context: Any, event: Any) -> Set[str]:
        agent = current()
        # A click comes straight from Blender's event loop. A script, a timer or a handler has a frame below this one.
        if agent is None or agent.queue.running or sys._getframe().f_back is not None:
            return self.execute(context)
        # An open popover is not redrawn when a call ends, so there a failure needs a message box of its own.
        self._failure_level = "ERROR" if context.region.type == "HEADER" else "WARNING"
        state.errors = {}
        try:
            return self.press(agent, context) or {"FINISHED"}
        except SceneportError as error:
            return self.fail(error)
        finally:
            redraw()

    def execute(self, context: Any) -> Set[str]:
        self.report({"ERROR"}, _ONLY_BY_HAND)
        return {"CANCELLED"}

    def fail(self, error: SceneportError) -> Set[str]:
        """Without the hint, which tells a program what to call."""
        state.errors = {self.item: error.message}
        self.report({self._failure_level}, error.message)
        return {"CANCELLED"}

    def require_read(self) -> None:
        if not state.could_be_read(self.item):
            raise SceneportError("conflict", "This has only just appeared. Read it, then click again.")


class _WriteButton(_PersonsButton):
    """Its write waits in the agent's queue like any other, since undo is not safe inside a button's handler."""

    _job: Job
    _timer: Any

    def done(self, result: Mapping[str, Any]) -> str:
        raise NotImplementedError

    def submit(self, agent: "Agent", context: Any, operation: str, **arguments: Any) -> Set[str]:
        job_id, start_by = f"job-{os.urandom(6).hex()}", time.time() + _START_WITHIN_S
        self._job = agent.dispatcher.submit(job_id, operation, (), {**arguments, "leave_mode": True}, ARTIST, start_by)
        self._job.go()
        state.in_progress.add(self.item)
        self._timer = context.window_manager.event_timer_add(_POLL_S, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> Set[str]:
        if self._job.status not in FINAL:
            return {"PASS_THROUGH"}
        self.cancel(context)
        redraw()
        if self._job.error:
            return self.fail(self._job.error) | {"PASS_THROUGH"}
        result = self._job.result or {}
        warnings = result.get("warnings", ())
        self.report({"WARNING" if warnings else "INFO"}, " ".join([self.done(result), *warnings]))
        return {"FINISHED", "PASS_THROUGH"}

    def cancel(self, context: Any) -> None:
        context.window_manager.event_timer_remove(self._timer)
        state.in_progress.discard(self.item)


class SCENEPORT_OT_apply(_WriteButton, bpy.types.Operator):  # type: ignore[misc]
    """Make the ticked changes in your scene, as one undo step"""

    bl_idname = "sceneport.apply"
    bl_label = "Apply Proposal"

    def press(self, agent: "Agent", context: Any) -> Set[str]:
        self.require_read()
        only = state.ticked(agent.proposals.find_pending(self.item))
        return self.submit(agent, context, "apply_proposal", proposal_id=self.item, only=only)

    def done(self, result: Mapping[str, Any]) -> str:
        return "Applied. Undo takes it back." if result["undoable"] else "Applied."

    def fail(self, error: SceneportError) -> Set[str]:
        state.show(self.item)
        return super().fail(error)


class SCENEPORT_OT_revert(_WriteButton, bpy.types.Operator):  # type: ignore[misc]
    """Take back this change, and keep all that was done after it"""

    bl_idname = "sceneport.revert"
    bl_label = "Revert"

    def press(self, agent: "Agent", context: Any) -> Set[str]:
        return self.submit(agent, context, "revert_dcc", transaction_id=self.item)

    def done(self, result: Mapping[str, Any]) -> str:
        state.reverted_by[self.item] = result["transaction_id"]
        return "Reverted."


class SCENEPORT_OT_discard(_PersonsButton, bpy.types.Operator):  # type: ignore[misc]
    """Drop this proposal. Your scene stays as it is"""

    bl_idname = "sceneport.discard"
    bl_label = "Discard Proposal"

    def press(self, agent: "Agent", context: Any) -> None:
        self.require_read()
        agent.proposals.discard(self.item, ARTIST)  # not as a call, which a pause or a low ceiling would refuse


class SCENEPORT_OT_answer(_PersonsButton, bpy.types.Operator):  # type: ignore[misc]
    bl_idname = "sceneport.answer"
    bl_label = "Answer Request"

    approve: bpy.props.BoolProperty()  # type: ignore[valid-type]

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        return "Run exactly this call, once" if properties.approve else "Do not run it. The assistant is told"

    def press(self, agent: "Agent", context: Any) -> None:
        self.require_read()
        agent.approvals.answer(self.item, self.approve, "Blender's panel")


class SCENEPORT_OT_cancel(_PersonsButton, bpy.types.Operator):  # type: ignore[misc]
    """Stop this now. It leaves no file behind"""

    bl_idname = "sceneport.cancel"
    bl_label = "Cancel"

    def press(self, agent: "Agent", context: Any) -> None:
        job = agent.jobs.get(self.item)
        if job:
            job.cancel(0)


class SCENEPORT_OT_tick(_PersonsButton, bpy.types.Operator):  # type: ignore[misc]
    """Include this step, or leave it out"""

    bl_idname = "sceneport.tick"
    bl_label = "Include Step"

    first: bpy.props.IntProperty()  # type: ignore[valid-type]
    count: bpy.props.IntProperty()  # type: ignore[valid-type]
    on: bpy.props.BoolProperty()  # type: ignore[valid-type]

    def press(self, agent: "Agent", context: Any) -> None:
        change = state.unticked.difference_update if self.on else state.unticked.update
        change(range(self.first, self.first + self.count))


class SCENEPORT_OT_show(_PersonsButton, bpy.types.Operator):  # type: ignore[misc]
    """Go to the previous or the next"""

    bl_idname = "sceneport.show"
    bl_label = "Turn Page"

    page: bpy.props.IntProperty()  # type: ignore[valid-type]

    def press(self, agent: "Agent", context: Any) -> None:
        state.show(self.item)
        state.page = self.page


def button(layout: Any, name: str, text: str, icon: str, properties: Mapping[str, Any], **look: Any) -> None:
    operator = layout.operator(f"sceneport.{name}", text=text, icon=icon, **look)
    for key, value in properties.items():
        setattr(operator, key, value)
