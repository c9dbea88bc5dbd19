"""Tools that take plain language."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints
from typing_extensions import NotRequired, TypedDict

from sceneport_agent import SceneportError
from sceneport_agent.access import Access

from ..core.tools import Arguments, Call, tool
from ..scene import Changes
from . import limits, queries, rollback, shapes
from .actions import CacheUse, act
from .allowed_tools import CALL_API, PANEL_TOOLS, SCENE_TOOLS, SYNC_SELECTION
from .model import Conversation, Usage
from .plans import Flow
from .steps import Runner, StepReport
from .view import Scope

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.TEXT_CHARS)]


class ModelArguments(Arguments):
    timeout: float | None = Field(None, gt=0)


class Act(ModelArguments):
    instruction: Words
    cache: bool = True


class Query(ModelArguments):
    demand: Words
    shape: str | dict[str, Any] | None = Field(None, alias="schema")
    selector: str | None = None


class Assert(ModelArguments):
    assertion: Words
    selector: str | None = None


class DccAction(ModelArguments):
    action: Words
    dcc_type: str | None = None
    dry_run: bool = False
    cache: bool = True


class Acted(TypedDict):
    steps: list[StepReport]
    cache: CacheUse
    usage: Usage
    warnings: NotRequired[list[str]]


class ActedInHost(Acted):
    dry_run: bool
    changes: NotRequired[Changes]


class Queried(TypedDict):
    result: Any
    usage: Usage


class Passed(TypedDict):
    passed: Literal[True]
    reason: str
    usage: Usage


@tool(Access.EDIT, Acted, destructive=True)
async def ai_act(call: Call, arguments: Act) -> dict[str, Any]:
    """Do something in the panel, said in plain words: "search for 'hero' and import it"."""
    with Conversation(call.session, arguments.timeout) as conversation:
        scope = await Scope.find(call, needs="panel")
        flow = Flow(tool="ai_act", instruction=arguments.instruction, page=scope.title)
        return await act(Runner(scope, dry_run=False), conversation, [*PANEL_TOOLS, CALL_API], flow, arguments.cache)


@tool(Access.READ, Queried)
async def ai_query(call: Call, arguments: Query) -> Queried:
    """Read facts from the panel or the scene. schema is a JSON Schema, or a shape: { names: string[], n: number }."""
    schema = shapes.schema_of(arguments.shape) if arguments.shape else shapes.schema_in(arguments.demand)
    with Conversation(call.session, arguments.timeout) as conversation:
        scope = await Scope.find(call, selector=arguments.selector or None)
        result = await queries.query(scope, conversation, arguments.demand, schema)
    return {"result": result, "usage": conversation.usage}


@tool(Access.READ, Passed)
async def ai_assert(call: Call, arguments: Assert) -> Passed:
    """Check a statement about the panel or the scene. A false one fails with assertion_failed."""
    with Conversation(call.session, arguments.timeout) as conversation:
        scope = await Scope.find(call, selector=arguments.selector or None)
        passed, reason = await queries.verdict(scope, conversation, arguments.assertion)
    if not passed:
        cause, hint = f"Not true: {arguments.assertion}. {reason}", "get_snapshot and query_scene show what it saw."
        raise SceneportError("assertion_failed", cause, hint, passed=False, reason=reason, usage=conversation.usage)
    return {"passed": True, "reason": reason, "usage": conversation.usage}


@tool(Access.EDIT, ActedInHost, destructive=True)
async def ai_dcc_action(call: Call, arguments: DccAction) -> dict[str, Any]:
    """Do something in the scene and its panel, said in plain words. If it fails, its scene edits are taken back.
    dry_run previews the edits and touches no panel."""
    with Conversation(call.session, arguments.timeout) as conversation:
        scope = await Scope.find(call, needs="host", instance=arguments.dcc_type or None)
        offered = [*SCENE_TOOLS, *([*PANEL_TOOLS, CALL_API, SYNC_SELECTION] if scope.has_panel else [])]
        runner = Runner(scope, arguments.dry_run)
        flow = Flow(tool="ai_dcc_action", instruction=arguments.action, page=scope.title)
        answer = {**await act(runner, conversation, offered, flow, arguments.cache), "dry_run": arguments.dry_run}
    try:
        changes = await rollback.changes(runner)
    except SceneportError as error:  # the action is done, and an error would invite the caller to repeat it
        return {**answer, "warnings": [*answer.get("warnings", ()), f"The changes are not known: {error.message}"]}
    return {**answer, "changes": changes} if changes else answer


TOOLS = [ai_act, ai_query, ai_assert, ai_dcc_action]
