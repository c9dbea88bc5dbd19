"""The loop in which the model looks, chooses one step, and looks again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sceneport_agent import SceneportError

from ..core.results import compact
from ..core.tools import Effect
from . import limits, prompts
from .allowed_tools import AllowedTool, AllowedTools, is_element
from .completions import Unusable
from .dialect import Question
from .elements import Locator
from .model import WEAK_MODEL_HINT, Conversation
from .steps import Runner, Step
from .view import View

# After these errors nothing has changed, so the model may try again. _MISTAKES are its own; _OBSTACLES are not.
_MISTAKES = ("invalid_argument", "not_found", "stale")
_OBSTACLES = ("not_actionable", "conflict", "unsupported")


async def plan(runner: Runner, conversation: Conversation, offered: Sequence[AllowedTool], task: str) -> None:
    """Returns when the model says that the task is done, and its last step bears that out."""
    scope, tried = runner.scope, Counter[tuple[str, str]]()
    earlier = len(runner.steps)  # a search through a long list must not use up the model's steps
    while True:
        last = runner.steps[-1] if runner.steps else None
        if last and last.error and not (_is_recoverable(last) and conversation.may_retry()):
            failure = _failed_attempt(runner) if _is_recoverable(last) else None
            raise _failure(failure or last.error)
        conversation.model.require()
        view = await scope.look(with_objects=any(allowed.effect is Effect.WRITES for allowed in offered))
        await runner.reactions.see(view.nodes)
        tools = AllowedTools(scope.call.session, (tool for tool in offered if _is_useful(tool, view)))
        step = await _next_step(runner, conversation, tools, view, task)
        if step is None:
            return
        if len(runner.steps) - earlier >= limits.STEPS:
            cause = f"The model had not finished after {limits.STEPS} steps."
            raise SceneportError("model_error", cause, WEAK_MODEL_HINT)
        tried[situation := (view.text, compact([step.report(), step.secrets]))] += 1
        if tried[situation] > limits.SAME_STEP:
            cause = f"The model is in a loop: it keeps choosing the same {step.tool.name}, which changes nothing."
            raise SceneportError("model_error", cause, WEAK_MODEL_HINT)
        await runner.run(step)


def _failed_attempt(runner: Runner) -> SceneportError | None:
    """Why the last step that acts failed. That is the cause, whatever went wrong in the look-ups after it."""
    return last.error if (last := runner.last_action) else None


def _is_useful(tool: AllowedTool, view: View) -> bool:
    match tool.use.only_with:
        case "api":
            return view.has_api
        case "cut_page":
            return view.is_cut
    return True


async def _next_step(
    runner: Runner, conversation: Conversation, tools: AllowedTools, view: View, task: str
) -> Step | None:
    history = [f"{number}. {step.history_line()}" for number, step in enumerate(runner.steps, 1)]
    question = Question(
        prompts.action_rules(tools.usages()),
        prompts.action_question(view.text, task, history),
        tools.answer_schema(list(dict.fromkeys(node.uid for node in view.nodes))),
        await runner.scope.picture_for(conversation.model),
    )
    attempts = [step for step in runner.steps if step.error or step.tool.acts]
    failure = _failed_attempt(runner) or (attempts[-1].error if attempts else None)
    refused: Unusable | None = None

    def read(answer: dict[str, Any]) -> Step | None:
        nonlocal refused
        chosen = answer.get("next", answer)
        if not isinstance(chosen, dict) or "tool" not in chosen:
            raise Unusable('It must be {"next":{"tool":...}}.')
        if chosen["tool"] not in ("done", "give_up"):
            try:
                return _step(chosen, tools, view)
            except Unusable as fault:
                refused = fault
                raise
        if failure:
            raise _failure(failure)
        if chosen["tool"] == "give_up":
            cause = f"The model gave up: {str(chosen.get('reason'))[:500]}"
            raise SceneportError("model_error", cause, "Check that it can be done here, or say it in other words.")
        if refused or (conversation.mistakes and not attempts):
            cause = f"The model said that it was done, though its step had not run. {refused or ''}".strip()
            raise SceneportError("model_error", cause, WEAK_MODEL_HINT)
        return None

    return await conversation.ask(question, read)


def _step(chosen: dict[str, Any], tools: AllowedTools, view: View) -> Step:
    given = {name: value for name, value in chosen.items() if name != "tool" and value is not None}
    allowed = tools.check(chosen["tool"], given)
    is_at_password = any(node.is_password and "focused" in node.states for node in view.nodes)
    if allowed.name == "press_key" and is_at_password and len(str(given["key"]).rpartition("+")[2]) <= 1:
        raise Unusable("Use fill for a password.")  # key by key, it would be stored and reported
    elements = {}
    for name in filter(is_element, given):
        node = next((node for node in view.nodes if node.uid == str(given[name])), None)
        if node is None:
            raise Unusable(f"The page has no element with uid {compact(given[name])[:100]}.")
        elements[name] = (Locator.of(node.uid, view.nodes, is_clicked=allowed.name == "click"), node)
    return Step(allowed, {name: value for name, value in given.items() if name not in elements}, elements)


def _is_recoverable(step: Step) -> bool:
    assert step.error
    if step.error.rolled_back is not None:
        return step.error.rolled_back and step.error.code in (*_MISTAKES, *_OBSTACLES, "host_error")
    return step.error.code in (*_MISTAKES, *_OBSTACLES) or (step.error.code == "timeout" and not step.tool.acts)


def _failure(error: SceneportError) -> SceneportError:
    if error.code not in _MISTAKES:
        return error
    cause = f"The model's step was refused: {error.message}"
    return SceneportError("model_error", cause, f"{error.hint} {WEAK_MODEL_HINT}")
