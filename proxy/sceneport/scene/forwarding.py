"""A tool for each of the agent's operations. The proxy adds only the choice of instance, and shapes the answer."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from sceneport_agent import SceneportError
from sceneport_agent.access import Access, approvals_are_on
from sceneport_agent.dispatch.dispatcher import bind
from sceneport_agent.dispatch.registry import Operation
from sceneport_agent.limits import DEFAULT_TIMEOUT_S
from sceneport_agent.operations import all_operations

from ..core.results import with_pages_that_fit
from ..core.tools import Answer, Arguments, Call, Effect, Handler, Image, PlannerUse, Tool
from ..instances import Instances
from .approvals import asking_in_the_client
from .declared_types import PICTURE_KEY, arguments_model, result_type
from .destination import naming_its_host, with_destination
from .review_card import REVIEW_CARD

_RUN_ANY_CODE = ("execute_dcc_script", "execute_dcc_command", "request_approval")


class HostArguments(Arguments):
    """Every tool repeats these, so the server's instructions say the rest."""

    instance: str | None = Field(None, description="Host")
    timeout: float | None = Field(None, gt=0, description="Seconds")


def forwarded_tools() -> list[Tool]:
    """Reading comes before writing, and the tool to start with comes first."""
    declared = [each for each in all_operations().values() if each.is_tool]
    if not approvals_are_on():
        declared = [each for each in declared if each.name not in ("request_approval", "get_approval")]
    declared.sort(key=lambda each: (each.name != "get_dcc_context", each.level, each.name))
    return [_tool(each) for each in declared]


def _tool(operation: Operation) -> Tool:
    base = HostArguments if operation.needs_host else Arguments
    returns = result_type(operation.returns)
    run = _in_the_host(operation) if operation.needs_host else _here(operation)
    is_write = operation.write or operation.destructive
    if operation.name == "request_approval":
        run = asking_in_the_client(run)
    elif "cursor" in operation.fields:
        run = with_pages_that_fit(run)
    return Tool(
        name=operation.name,
        description=operation.paragraphs[0],
        arguments=arguments_model(operation.name, operation.all_fields, base),
        returns=with_destination(returns) if is_write or operation.name == "get_approval" else returns,
        level=operation.level,
        run=naming_its_host(run, always=operation.write) if is_write else run,
        destructive=operation.destructive,
        open_world=operation.name in _RUN_ANY_CODE,
        in_host=operation.needs_host,
        needs_session=operation.needs_session,
        planner=_planner_use(operation),
        card=REVIEW_CARD if operation.name == "propose_edit" else None,
    )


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
