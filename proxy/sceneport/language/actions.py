"""One action: replay what is cached, let the model do the rest, then keep the plan or undo the work."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

import anyio
import anyio.to_thread

from sceneport_agent import SceneportError

from ..core.results import compact
from ..core.tools import Effect
from ..panels import commit_typing
from . import limits, rollback
from .allowed_tools import AllowedTool, AllowedTools
from .guidance import scene_actions
from .guidance.panel_actions import PanelAction
from .model import Conversation
from .planning import plan
from .plans import Flow, Plans, digest
from .replaying import replay
from .steps import Runner

CacheUse = Literal["replayed", "stored", "not_stored", "off"]


async def act(
    runner: Runner, conversation: Conversation, offered: Sequence[AllowedTool], flow: Flow, use_cache: bool
) -> dict[str, Any]:
    session = runner.scope.call.session
    plans = session.part(Plans)
    use_cache = use_cache and plans.path is not None and not runner.dry_run
    if use_cache and any(allowed.effect is Effect.WRITES for allowed in offered):
        flow.scene = digest(await runner.scope.scene())
    cached = plans.find(flow) if use_cache else None
    replayable = AllowedTools(session, (tool for tool in offered if tool.effect is not Effect.LOOKS))
    misfit = None
    try:
        misfit = await replay(runner, conversation, replayable, cached) if cached else None
        if (misfit or not cached) and not await _guided(runner, conversation, replayable, flow):
            last = runner.last_action
            await plan(runner, conversation, offered, flow.instruction)
            if runner.reactions.refused and runner.last_action is last:
                runner.why_not_repeatable = "an error of the page may have cut it short."
        await _commit_last_field(runner, flow.instruction)
        await _look_for_errors(runner)
    except BaseException as error:  # a cancelled action leaves no half-done edit either
        with anyio.move_on_after(limits.TAKE_BACK_S, shield=True):
            evidence = await rollback.roll_back(runner)
            if isinstance(error, SceneportError):
                warnings = _warnings(runner, misfit)
                error.details.update(evidence, **({"warnings": warnings} if warnings else {}))
        raise
    finally:
        plans.note(runner.secrets)
    warnings = _warnings(runner, misfit)
    use: CacheUse = "off" if not use_cache else "replayed" if cached and not misfit else "stored"
    if use == "stored" and (why_not := await _store(plans, flow, runner)):
        use = "not_stored"
        warnings.append(f"The plan was not stored: {why_not}")
    answer = {"steps": [step.report() for step in runner.steps], "cache": use, "usage": conversation.usage}
    return {**answer, "warnings": warnings} if warnings else answer


def _warnings(runner: Runner, misfit: str | None) -> list[str]:
    return [*([misfit] if misfit else []), *runner.warnings()]


async def _guided(runner: Runner, conversation: Conversation, tools: AllowedTools, flow: Flow) -> bool:
    """Whether rules and small questions got it done. They cannot tell how far a replay has come."""
    settings = conversation.model.settings
    if runner.steps or not (settings.direct or settings.guided):
        return False
    if flow.tool == "ai_act":
        return await PanelAction(runner, conversation, tools).do(flow.instruction)
    return settings.guided and await scene_actions.do(runner, conversation, tools, flow.instruction)


async def _commit_last_field(runner: Runner, instruction: str) -> None:
    """Many pages take a value only when its field is left. `Type` asks for no more than the typing."""
    last = runner.last_action
    if not last or (last.tool.name, last.status) != ("fill", "done") or last.result.get("page_closed"):
        return
    if instruction.casefold().split()[:1] != ["type"]:
        outcome = await commit_typing(runner.scope.call.session, last.elements["uid"][1].uid)
        runner.reactions.expect(last.reaction, outcome["dialogs"])
        for dialog in outcome["dialogs"]:
            if dialog["type"] != "alert":
                cause = f"The page asked about the new value, and was told no: {dialog['message']}"
                raise SceneportError("not_actionable", cause, "Use fill, and then press_key Tab with accept_dialog.")


async def _look_for_errors(runner: Runner) -> None:
    """After the last step, unless that has left no page to look at."""
    last = runner.last_action
    if not last or last.tool.effect is not Effect.PANEL or last.status != "done":
        return
    if not (last.result.get("page_closed") or last.result.get("still_loading")):
        await runner.reactions.look()


async def _store(plans: Plans, flow: Flow, runner: Runner) -> str | None:
    """Why it was not stored, if it was not. The action has succeeded either way."""
    flow.steps = [step.planned() for step in runner.steps if not step.error and step.tool.effect is not Effect.LOOKS]
    if not any(step.tool.acts and not (step.cached or step.error) for step in runner.steps):
        return "the model took no step of its own."  # the work was done already, which it may not be next time
    if runner.why_not_repeatable:
        return runner.why_not_repeatable
    if flow.scene is None and _follows_selection(flow, runner):
        return "it depends on what is selected in the host."
    if (clean := plans.without_secrets(flow, runner.secrets)) is None:
        return "it might hold a password."
    try:
        await anyio.to_thread.run_sync(plans.store, clean)
    except (OSError, SceneportError) as error:
        return f"{plans.path}: {error}"
    return None


def _follows_selection(flow: Flow, runner: Runner) -> bool:
    """Whether the plan names a selected object that the instruction does not.

    It would be wrong for another selection.
    """
    selected = runner.scope.context["selected_objects"] if runner.scope.context else []
    steps = compact([step.model_dump() for step in flow.steps]).casefold()
    names = (name.casefold() for name in selected[: limits.OBJECTS_SHOWN])
    return any(name in steps and name not in flow.instruction.casefold() for name in names)
