"""Tools that take plain language."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints
from typing_extensions import NotRequired, TypedDict

from sceneport_agent import SceneportError
from sceneport_agent.access import Access

from ..core.tools import Arguments, Call, tool
from ..scene import Changes
from . import assertions, limits, queries, rollback, shapes
from .actions import CacheUse, act
from .allowed_tools import panel_tools, scene_tools
from .model import Conversation, Usage
from .plans import Flow
from .steps import Runner, StepReport
from .view import Scope

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.TEXT_CHARS)]

_CACHE = "Replay the stored plan for these words, or store a new one. false always asks the model."
_SELECTOR = "A CSS selector: show the model only this part of the panel."


class ModelArguments(Arguments):
    timeout: float | None = Field(None, gt=0, description=f"Seconds for the whole call; {limits.CALL_S:g} by default.")


class Act(ModelArguments):
    instruction: Words = Field(description="What to do, in plain words: \"search for 'hero' and import it\".")
    cache: bool = Field(True, description=_CACHE)


class Query(ModelArguments):
    demand: Words = Field(description='What to read, in plain words: "the names of the listed assets".')
    shape: str | dict[str, Any] | None = Field(
        None,
        alias="schema",
        description="The result's form: a JSON Schema, or a shape such as { names: string[], n: number }.",
    )
    selector: str | None = Field(None, description=_SELECTOR)


class Assert(ModelArguments):
    assertion: Words = Field(description='A statement that should be true: "the Import button is enabled".')
    selector: str | None = Field(None, description=_SELECTOR)


class DccAction(ModelArguments):
    action: Words = Field(description='What to do, in plain words: "move the selected objects up by 2".')
    dcc_type: str | None = Field(
        None, description="The host's type, such as blender, or an instance id. By default the connected one."
    )
    dry_run: bool = Field(False, description="Preview the scene edits, and touch no panel.")
    cache: bool = Field(True, description=_CACHE)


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
    warnings: NotRequired[list[str]]


class Passed(TypedDict):
    passed: Literal[True]
    reason: str
    usage: Usage


@tool(Access.EDIT, Acted, destructive=True, open_world=True)
async def ai_act(call: Call, arguments: Act) -> dict[str, Any]:
    """Do something in the panel, said in plain words."""
    with Conversation(call.session, arguments.timeout) as conversation:
        scope = await Scope.find(call, needs="panel")
        flow = Flow(tool="ai_act", instruction=arguments.instruction, page=scope.title)
        return await act(
            Runner(scope, dry_run=False), conversation, panel_tools(with_host=False), flow, arguments.cache
        )


@tool(Access.READ, Queried, open_world=True)
async def ai_query(call: Call, arguments: Query) -> Queried:
    """Read facts from the panel or the scene."""
    schema = shapes.schema_of(arguments.shape) if arguments.shape else shapes.schema_in(arguments.demand)
    with Conversation(call.session, arguments.timeout) as conversation:
        scope = await Scope.find(call, selector=arguments.selector or None)
        result, warnings = await queries.query(scope, conversation, arguments.demand, schema)
    answer = Queried(result=result, usage=conversation.usage)
    return {**answer, "warnings": warnings} if warnings else answer


@tool(Access.READ, Passed, open_world=True)
async def ai_assert(call: Call, arguments: Assert) -> Passed:
    """Check a statement about the panel or the scene. A false one fails with assertion_failed."""
    with Conversation(call.session, arguments.timeout) as conversation:
        scope = await Scope.find(call, selector=arguments.selector or None)
        passed, reason, is_undecided, hint = await assertions.verdict(scope, conversation, arguments.assertion)
    if is_undecided:
        cause = f"Not shown to be true: {arguments.assertion}. {reason}"
        hint = hint or "Use the page's own words, one fact at a time, or narrow it with a filter or a `selector`."
        details = {"passed": False, "undecided": True, "reason": reason, "usage": conversation.usage}
        raise SceneportError("assertion_failed", cause, hint, **details)
    if not passed:
        cause, hint = f"Not true: {arguments.assertion}. {reason}", "get_snapshot and query_scene show what it saw."
        raise SceneportError("assertion_failed", cause, hint, passed=False, reason=reason, usage=conversation.usage)
    return {"passed": True, "reason": reason, "usage": conversation.usage}


@tool(Access.EDIT, ActedInHost, destructive=True, open_world=True)
async def ai_dcc_action(call: Call, arguments: DccAction) -> dict[str, Any]:
    """Do something in the scene and its panel, said in plain words. If it fails, its scene edits are taken back."""
    with Conversation(call.session, arguments.timeout) as conversation:
        scope = await Scope.find(call, needs="host", instance=arguments.dcc_type or None)
        offered = [*scene_tools(), *(panel_tools(with_host=True) if scope.has_panel else [])]
        runner = Runner(scope, arguments.dry_run)
        flow = Flow(tool="ai_dcc_action", instruction=arguments.action, page=scope.title)
        answer = {**await act(runner, conversation, offered, flow, arguments.cache), "dry_run": arguments.dry_run}
    try:
        changes = await rollback.changes(runner)
    except SceneportError as error:  # the action is done, and an error would invite the caller to repeat it
        return {**answer, "warnings": [*answer.get("warnings", ()), f"The changes are not known: {error.message}"]}
    return {**answer, "changes": changes} if changes else answer


TOOLS = [ai_act, ai_query, ai_assert, ai_dcc_action]
