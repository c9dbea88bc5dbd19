"""Assertions: by rule where that is certain, else by the model, whose yes is checked. Nothing here is ever cached."""

from __future__ import annotations

from sceneport_agent import SceneportError

from . import gaps, limits, prompts
from .dialect import Question
from .guidance import verdicts
from .guidance.verdicts import Verdict, read_verdict
from .model import Conversation
from .reading.content import Content
from .reading.excerpts import Excerpt, excerpt
from .reading.proofs import proof
from .reading.statements import Finding, compare
from .view import Scope, View

_SAY_SHOWN = "Say `shown` or `on this page` if you mean only what is in sight, or narrow the list with a filter."
_VERDICT = prompts.object_schema({"reason": {"type": "string", "maxLength": 300}, "passed": {"type": "boolean"}})


async def verdict(scope: Scope, conversation: Conversation, statement: str) -> Verdict:
    """A "no" about a page that has changed since is decided once more: the page was still at work."""
    view = await scope.look()
    decided = await _decide(scope, conversation, statement, view)
    if not decided.passed and (later := await scope.look()).differs_from(view):
        return await _decide(scope, conversation, statement, later)
    return decided


async def _decide(scope: Scope, conversation: Conversation, statement: str, view: View) -> Verdict:
    settings, page = conversation.model.settings, Content(view.nodes)
    unseen = gaps.bearing_on(statement, page, await gaps.of_page(scope, view))
    content, may_mean_the_scene = gaps.marked(page, unseen), view.may_mean_the_scene(statement)
    finding = compare(statement, content) if not may_mean_the_scene else None
    is_certain = finding is not None and finding.is_certain
    if gap := _deciding_gap(statement, finding, content, unseen):
        return Verdict.undecided(gap.note, _SAY_SHOWN if gap.kind == "put away" else "")
    if (may_mean_the_scene or not view.nodes) and (note := await gaps.of_scene(scope, statement)):
        return Verdict.undecided(note)
    if finding and is_certain and settings.direct:
        return Verdict(finding.holds, finding.reason)
    if view.nodes and (settings.guided or view.is_cut):
        decided = await _guided(scope, conversation, statement, view, excerpt(statement, page), finding, content)
    else:
        decided = await _open(scope, conversation, statement, view)
    if decided.passed and not (is_certain and settings.guided):
        await _require_that_it_can_fail(conversation)
        if settings.guided and not view.nodes and not await verdicts.is_careful(conversation):
            return Verdict.undecided("this model's yes about a scene cannot be checked. Use query_scene.")
    return decided


def _deciding_gap(statement: str, finding: Finding | None, content: Content, unseen: list[gaps.Gap]) -> gaps.Gap | None:
    """A part of the page that is out of sight, if what it holds could make the statement false."""
    if finding and finding.is_certain:  # the rules read no text that is cut
        return next((gap for gap in unseen if finding.needs_all and gap.kind != "text"), None)
    is_of_one_control = finding and not (finding.tables or finding.is_shaky)
    if not unseen or is_of_one_control or not gaps.may_need_all(statement, content) or proof(statement, content):
        return None
    return unseen[0]


async def _guided(
    scope: Scope,
    conversation: Conversation,
    statement: str,
    view: View,
    shown: Excerpt,
    finding: Finding | None,
    content: Content,
) -> Verdict:
    question = verdicts.question(statement, shown.lines, view.beside)
    said = await conversation.ask(question._replace(picture=await scope.picture_for(conversation.model)), read_verdict)
    if finding and finding.is_certain:
        return said if finding.holds else Verdict(False, finding.reason)
    if not said.passed:
        may_be_elsewhere = not shown.is_whole and not view.is_cut and not finding
        if may_be_elsewhere and await verdicts.is_careful(conversation):
            return await _open(scope, conversation, statement, view)
        return verdicts.refutation(statement, said)
    if not view.may_mean_the_scene(statement) and (lines := proof(statement, content)):
        return Verdict(True, lines)
    if await verdicts.is_careful(conversation):
        if not view.is_cut:
            return await _open(scope, conversation, statement, view)
        if not gaps.may_need_all(statement, content):
            return said
        return Verdict.undecided(f"it needs the whole page, which is over {limits.PAGE_CHARS:,} characters.")
    closest = finding.reason if finding else said.reason
    return Verdict.undecided(f"the model said yes, but not every word could be checked. The closest line: {closest}")


async def _open(scope: Scope, conversation: Conversation, statement: str, view: View) -> Verdict:
    question = _is_it_true(view.text, statement)._replace(picture=await scope.picture_for(conversation.model))
    return await conversation.ask(question, read_verdict)


async def _require_that_it_can_fail(conversation: Conversation) -> None:
    """A weak model agrees with every statement, which would turn a whole test suite green."""
    model = conversation.model
    if model.passes_anything is None:
        if model.settings.guided:
            control = verdicts.question(prompts.CONTROL_STATEMENT, prompts.CONTROL_LINES, beside="")
        else:
            control = _is_it_true(prompts.fenced("page", "\n".join(prompts.CONTROL_LINES)), prompts.CONTROL_STATEMENT)
        model.passes_anything = (await conversation.ask(control, read_verdict)).passed
    if model.passes_anything:
        cause = f"The model {model.settings.name} also passed a plainly false statement, so its yes proves nothing."
        raise SceneportError("model_error", cause, "Use a stronger model, or check with wait_for or query_scene.")


def _is_it_true(shown: str, statement: str) -> Question:
    return Question(prompts.ASSERT_RULES, prompts.assert_question(shown, statement), _VERDICT)
