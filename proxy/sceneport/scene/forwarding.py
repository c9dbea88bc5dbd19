"""A tool for each of the agent's operations. The proxy adds only the choice of instance, and shapes the answer."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any

from pydantic import Field

from sceneport_agent import SceneportError
from sceneport_agent.access import Access, approvals_are_on
from sceneport_agent.dispatch.dispatcher import bind
from sceneport_agent.dispatch.registry import Operation
from sceneport_agent.limits import DEFAULT_TIMEOUT_S
from sceneport_agent.operations import all_operations

from ..core import limits
from ..core.results import compact
from ..core.tools import Answer, Arguments, Call, Effect, Handler, Image, PlannerUse, Tool
from ..instances import Instances
from .approvals import asking_in_the_client
from .declared_types import PICTURE_KEY, arguments_model, result_type
from .review_card import REVIEW_CARD


class HostArguments(Arguments):
    """Every tool repeats these, so the server's instructions say the rest."""

    instance: str | None = Field(None, description="Host")
    timeout: float | None = Field(None, gt=0, description="Seconds.")


def forwarded_tools() -> list[Tool]:
    """Reading comes before writing, and the tool to start with comes first."""
    declared = [each for each in all_operations().values() if each.is_tool]
    if not approvals_are_on():
        declared = [each for each in declared if each.name not in ("request_approval", "get_approval")]
    declared.sort(key=lambda each: (each.name != "get_dcc_context", each.level, each.name))
    return [_tool(each) for each in declared]


def _tool(operation: Operation) -> Tool:
    base = HostArguments if operation.needs_host else Arguments
    tool = Tool(
        name=operation.name,
        description=operation.paragraphs[0],
        arguments=arguments_model(operation.name, operation.all_fields, base),
        returns=result_type(operation.returns),
        level=operation.level,
        run=_in_the_host(operation) if operation.needs_host else _here(operation),
        destructive=operation.destructive,
        needs_session=operation.needs_session,
        planner=_planner_use(operation),
        card=REVIEW_CARD if operation.name == "propose_edit" else None,
    )
    if operation.name == "request_approval":
        return dataclasses.replace(tool, run=asking_in_the_client(tool.run))
    return dataclasses.replace(tool, run=_with_pages_that_fit(tool.run)) if "cursor" in operation.fields else tool


def _planner_use(operation: Operation) -> PlannerUse | None:
    if operation.planner_fields is None:
        return None
    required = tuple(name for name in operation.planner_fields if operation.fields[name].is_required)
    optional = tuple(name for name in operation.planner_fields if name not in required)
    if operation.write:
        return PlannerUse(Effect.WRITES, required, optional)
    return PlannerUse(Effect.READS if operation.level is Access.READ else Effect.CONTEXT, required, optional)


def _here(operation: Operation) -> Handler:
    async def run(call: Call, given: Arguments) -> Mapping[str, Any]:
        return operation.handler(**bind(operation, (), given.model_dump(exclude_unset=True))[1])

    return run


def _in_the_host(operation: Operation) -> Handler:
    has_picture = PICTURE_KEY in getattr(operation.returns, "__annotations__", ())

    async def run(call: Call, given: HostArguments) -> Mapping[str, Any] | Answer:
        try:
            result = await call.session.part(Instances).ask(
                operation.name,
                given.model_dump(exclude_unset=True, exclude={"instance", "timeout"}),
                instance=given.instance,
                timeout=given.timeout or DEFAULT_TIMEOUT_S,
                report_progress=call.report_progress,
            )
        except SceneportError as error:
            if error.code == "timeout" and error.job_id and operation.is_long:
                return {"status": "running", "job_id": error.job_id, "hint": error.hint}
            raise
        picture = result.pop(PICTURE_KEY, None) if has_picture else None
        return Answer(result, [Image(picture["base64"], picture["mime_type"])]) if picture else result

    return run


def _with_pages_that_fit(whole_page: Handler) -> Handler:
    """A page too large for a model is asked for again, shorter, so that its cursor skips nothing."""

    async def run(call: Call, arguments: Arguments) -> Mapping[str, Any] | Answer:
        while True:
            page = await whole_page(call, arguments)
            assert not isinstance(page, Answer)
            excess = _size(page) - limits.ANSWER_BYTES
            items = page["findings" if "findings" in page else "items"]
            count = len(items)
            if excess <= 0 or count <= 1:
                return page
            excess += _size(items[-1]) * 2 + 200  # room for a cursor
            while excess > 0 and count > 1:
                count -= 1
                excess -= _size(items[count]) + 1
            arguments = arguments.model_copy(update={"limit": count})

    return run


def _size(value: Any) -> int:
    return len(compact(value).encode(errors="replace"))
