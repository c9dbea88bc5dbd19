"""Running a cached plan for as far as it still fits."""

from __future__ import annotations

import time
from collections.abc import Sequence

import anyio

from ..core.tools import Effect
from . import limits
from .allowed_tools import AllowedTools, is_element
from .completions import Unusable
from .model import Conversation
from .plans import PlannedStep
from .steps import Runner, Step


async def replay(
    runner: Runner, conversation: Conversation, tools: AllowedTools, plan: Sequence[PlannedStep]
) -> str | None:
    """None if all of it ran. Otherwise where it stopped, which is where the model goes on."""
    for number, planned in enumerate(plan, 1):
        conversation.require_time_left()
        step = await _run(runner, tools, planned)
        if step is None or not _went_as_planned(step, planned, is_last=number == len(plan)):
            what = " ".join([planned.tool, *map(str, planned.elements.values())])
            return f"The cached plan no longer fits at step {number}: {what}."
    return None


def _went_as_planned(step: Step, planned: PlannedStep, is_last: bool) -> bool:
    """An extra dialog counts as a failure: a new "Are you sure?" was dismissed, so the click did nothing."""
    now = step.planned()
    return not step.error and now.dialogs <= planned.dialogs and (is_last or now.gave == planned.gave)


async def _run(runner: Runner, tools: AllowedTools, planned: PlannedStep) -> Step | None:
    try:  # anyone may have edited the file
        allowed = tools.check(planned.tool, {**planned.arguments, **planned.elements})
    except Unusable:
        return None
    if set(filter(is_element, allowed.use.required)) != planned.elements.keys() or any(
        map(is_element, planned.arguments)
    ):
        return None
    if not planned.elements and allowed.effect is Effect.PANEL:
        await runner.reactions.look()
    deadline = time.monotonic() + limits.REPLAY_WAIT_S  # the page may still be answering the step before
    while True:
        nodes = await runner.scope.nodes() if planned.elements else []
        if nodes:
            await runner.reactions.see(nodes)
        elements = {
            name: (locator, node)
            for name, locator in planned.elements.items()
            if (node := locator.find(nodes, is_clicked=allowed.name == "click"))
        }
        if len(elements) == len(planned.elements):
            step = Step(allowed, planned.arguments, elements, cached=True)
            await runner.run(step)
            if not (elements and step.error and step.error.code == "stale"):
                return step
            runner.steps.pop()  # the page drew the element anew before anything was done to it
        if time.monotonic() > deadline:
            return None
        await anyio.sleep(limits.REPLAY_POLL_S)
