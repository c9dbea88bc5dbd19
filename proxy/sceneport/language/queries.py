"""Queries: looked up by rule where that is certain, else read by the model. Nothing here is ever cached."""

from __future__ import annotations

from typing import Any, NamedTuple

from sceneport_agent import SceneportError

from . import gaps, limits, prompts, shapes
from .completions import Unusable
from .dialect import Question
from .model import Conversation
from .reading.content import Content
from .reading.excerpts import excerpt
from .reading.lookups import is_about_many, look_up
from .view import Scope, View


class Found(NamedTuple):
    result: Any
    warnings: list[str]


async def query(scope: Scope, conversation: Conversation, demand: str, schema: shapes.Schema) -> Found:
    """Finding nothing on a page that has changed since is tried once more: the page was still at work."""
    view = await scope.look()
    found = await _find(scope, conversation, demand, schema, view)
    if not found and (later := await scope.look()).differs_from(view):
        view = later
        found = await _find(scope, conversation, demand, schema, view)
    if not found:
        hint = "Bring it into view first, or ask for what get_snapshot or query_scene shows."
        if any(gap.is_a_pager for gap in await gaps.of_page(scope, view)):
            hint = f"A list has other pages, and a query does not turn them. {hint}"
        raise SceneportError("not_found", f"The model sees nothing that answers: {demand}", hint)
    return found


async def _find(
    scope: Scope, conversation: Conversation, demand: str, schema: shapes.Schema, view: View
) -> Found | None:
    settings, content = conversation.model.settings, Content(view.nodes)
    unseen = gaps.bearing_on(demand, content, await gaps.of_page(scope, view))
    warnings = [_sentence(gap.note) for gap in unseen]
    if settings.direct and not view.may_mean_the_scene(demand):
        result = look_up(demand, schema, content)
        if result is not None and not shapes.misfit(result, schema):
            holds_anyway = look_up(demand, schema, gaps.marked(content, unseen)) if unseen else result
            return Found(result, [] if holds_anyway == result else warnings)
    if (view.may_mean_the_scene(demand) or not view.nodes) and (note := await gaps.of_scene(scope, demand)):
        warnings.append(_sentence(note))

    def read(answer: dict[str, Any]) -> Found | None:
        if answer.get("found") is False:
            return None
        if "result" not in answer or answer.get("found", True) is not True:
            raise Unusable('It must be {"result":...,"found":true or false}.')
        if fault := shapes.misfit(answer["result"], schema):
            raise Unusable(fault)
        return Found(answer["result"], warnings)

    async def ask_about(shown: str) -> Found | None:
        text, picture = prompts.query_question(shown, demand, schema), await scope.picture_for(conversation.model)
        return await conversation.ask(Question(prompts.QUERY_RULES, text, _wrapped(schema), picture), read)

    if not view.nodes or not (settings.guided or view.is_cut):
        return await ask_about(view.text)
    part = excerpt(demand, content)
    is_enough = part.is_whole or part.has_all_matches or not is_about_many(demand, schema)
    if is_enough or (part.has_all_values and schema.get("type") != "array"):
        if view.is_cut and not (part.has_all_matches or part.has_all_values) and gaps.is_sweeping(demand):
            warnings.append("The page is long, so the model saw only the lines that share the most with the demand.")
        found = await ask_about("\n".join(filter(None, [prompts.fenced("page", "\n".join(part.lines)), view.beside])))
        if found or part.is_whole or view.is_cut:
            return found
    if view.is_cut:  # a list made from half of the rows would look whole
        cause = f"This needs the whole page, which is over the {limits.PAGE_CHARS:,} characters that a model is shown."
        raise SceneportError("too_large", cause, "Name a column's value to narrow it, or pass a `selector`.")
    return await ask_about(view.text)


def _sentence(note: str) -> str:
    return note[0].upper() + note[1:]


def _wrapped(schema: shapes.Schema) -> shapes.Schema:
    """Endpoints want an object at the top, which is also where references start."""
    at_top: shapes.Schema = {key: schema[key] for key in ("$defs", "definitions") if key in schema}
    result = {key: value for key, value in schema.items() if key not in (*at_top, "$schema", "$id")}
    return {**prompts.object_schema({"result": result, "found": {"type": "boolean"}}), **at_top}
