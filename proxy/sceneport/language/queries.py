"""Queries and assertions. The model answers each from what is there now; nothing here is ever cached."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from sceneport_agent import SceneportError

from . import limits, prompts, shapes
from .dialect import Question
from .model import Conversation, Unusable
from .view import Scope, View

T = TypeVar("T")

_REASON = {"type": "string", "maxLength": 300}
_VERDICT = prompts.object_schema({"reason": _REASON, "passed": {"type": "boolean"}})


async def query(scope: Scope, conversation: Conversation, demand: str, schema: shapes.Schema) -> Any:
    def read(answer: dict[str, Any]) -> tuple[bool, Any]:
        if answer.get("found") is False:
            return False, None
        if "result" not in answer or answer.get("found", True) is not True:
            raise Unusable('It must be {"result":...,"found":true or false}.')
        if fault := shapes.misfit(answer["result"], schema):
            raise Unusable(fault)
        return True, answer["result"]

    def question(view: View) -> Question:
        return Question(prompts.QUERY_RULES, prompts.query_question(view.text, demand, schema), _wrapped(schema))

    found, result = await _ask(scope, conversation, question, read)
    if not found:
        hint = "Bring it into view first, or ask for what get_snapshot or query_scene shows."
        raise SceneportError("not_found", f"The model sees nothing that answers: {demand}", hint)
    return result


async def verdict(scope: Scope, conversation: Conversation, assertion: str) -> tuple[bool, str]:
    passed, reason = await _ask(scope, conversation, lambda view: _is_it_true(view.text, assertion), _read_verdict)
    if passed:
        await _require_that_it_can_fail(conversation)
    return passed, reason


async def _require_that_it_can_fail(conversation: Conversation) -> None:
    """A weak model agrees with every statement, which would turn a whole test suite green."""
    model = conversation.model
    if model.passes_anything is None:
        control = _is_it_true(prompts.fenced("page", prompts.CONTROL_PAGE), prompts.CONTROL_STATEMENT)
        model.passes_anything, _ = await conversation.ask(control, _read_verdict)
    if model.passes_anything:
        cause = f"The model {model.settings.name} also passed a plainly false statement, so its yes proves nothing."
        raise SceneportError("model_error", cause, "Use a stronger model, or check with wait_for or query_scene.")


def _is_it_true(shown: str, statement: str) -> Question:
    return Question(prompts.ASSERT_RULES, prompts.assert_question(shown, statement), _VERDICT)


def _read_verdict(answer: dict[str, Any]) -> tuple[bool, str]:
    passed, reason = answer.get("passed"), answer.get("reason")
    if not (isinstance(passed, bool) and isinstance(reason, str)):
        raise Unusable('It must be {"reason":"...","passed":true or false}.')
    return passed, reason


async def _ask(
    scope: Scope,
    conversation: Conversation,
    question: Callable[[View], Question],
    read: Callable[[dict[str, Any]], tuple[bool, T]],
) -> tuple[bool, T]:
    """A "no" about a page that has changed since is asked once more: the page was still at work."""

    async def ask_about(view: View) -> tuple[bool, T]:
        if view.is_cut:  # "no row shows an error" must not pass on half of the rows
            cause = f"The page's outline is longer than the {limits.PAGE_CHARS:,} characters that a model is shown."
            raise SceneportError("too_large", cause, "Pass a `selector` for the part that matters.")
        picture = await scope.picture() if conversation.model.dialect.images else None
        return await conversation.ask(question(view)._replace(picture=picture), read)

    conversation.model.require()
    view = await scope.look()
    answer = await ask_about(view)
    if not answer[0] and (later := await scope.look()).text != view.text:
        return await ask_about(later)
    return answer


def _wrapped(schema: shapes.Schema) -> shapes.Schema:
    """Endpoints want an object at the top, which is also where references start."""
    at_top: shapes.Schema = {key: schema[key] for key in ("$defs", "definitions") if key in schema}
    result = {key: value for key, value in schema.items() if key not in (*at_top, "$schema", "$id")}
    return {**prompts.object_schema({"result": result, "found": {"type": "boolean"}}), **at_top}
