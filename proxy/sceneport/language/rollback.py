"""What an action changed in the scene, and rolling that back when the action fails."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from sceneport_agent import SceneportError

from ..core.tools import Effect
from .steps import Runner, Step
from .view import Scope

_LISTS = ("created", "deleted", "renamed", "modified", "other")


async def changes(runner: Runner) -> dict[str, Any] | None:
    """None if there are none. They include what the panel's own Python side did."""
    previews = [step.result["changes"] for step in runner.previews() if "changes" in step.result]
    found = _joined(previews) if runner.dry_run else await _since_the_start(runner.scope)
    return found if found and any(found["counts"].values()) else None


async def roll_back(runner: Runner) -> dict[str, Any]:
    """Undo the action's scene edits. Gives details for its error: the steps, and what could not be restored."""
    scope, left = runner.scope, []
    # A step that was cancelled has no error, and may have taken effect.
    ran = [step for step in runner.steps if not step.error]
    evidence: dict[str, Any] = {"steps": [step.report() for step in runner.steps]}
    if scope.context is None or runner.dry_run or not runner.steps:
        return evidence
    for step in reversed(ran):
        left += await _undo(scope, step)
    for error in (step.error for step in runner.steps if step.error and step.tool.acts):
        if error.code == "timeout" or error.rolled_back is False:
            left.append(f"Whatever the failed step had begun: {error.message}")
    try:
        if any(
            step.tool.effect in (Effect.CONTEXT, Effect.WRITES) or step.tool.name == "sync_selection" for step in ran
        ):
            left += await _restore_context(scope)
        if remaining := await changes(runner):
            left.append("What `changes` lists: the panel or someone else did it, or its undo failed.")
            evidence["changes"] = remaining
    except SceneportError as error:
        left.append(f"The scene could not be checked: {error.message}")
    return {**evidence, "rolled_back": not left, **({"not_restored": left} if left else {})}


async def _undo(scope: Scope, step: Step) -> list[str]:
    transaction = step.result.get("transaction_id")
    if not transaction or _is_nothing(step.result["changes"]):
        return []
    try:
        undone = await scope.in_host("undo_dcc", transaction_id=transaction)
    except SceneportError as error:
        return [f"{step.tool.name} ({transaction}): {error.message}"]
    return [str(each) for each in undone["not_restored"]]


def _is_nothing(changes: Mapping[str, Any]) -> bool:
    return changes["complete"] and not any(changes["counts"].values())


async def _restore_context(scope: Scope) -> list[str]:
    before, now = scope.context, await scope.in_host("get_dcc_context")
    assert before
    if now["current_frame"] != before["current_frame"]:
        await scope.in_host("set_dcc_frame", frame=before["current_frame"])
    if now["selected_objects"] != before["selected_objects"]:
        if before["selected_count"] > len(before["selected_objects"]):
            return [f"The selection, of {before['selected_count']} objects."]
        try:
            await scope.in_host("set_dcc_selection", objects=before["selected_objects"])
        except SceneportError as error:
            return [f"The selection: {error.message}"]
    return []


async def _since_the_start(scope: Scope) -> dict[str, Any] | None:
    assert scope.context
    try:
        return dict((await scope.in_host("get_scene_changes", since=scope.context["revision"]))["changes"])
    except SceneportError as error:
        if error.code != "unsupported":
            raise
        return None


def _joined(parts: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    return {
        **{key: [entry for part in parts for entry in part[key]] for key in _LISTS},
        "counts": {key: sum(part["counts"].get(key, 0) for part in parts) for key in _LISTS},
        "complete": all(part["complete"] for part in parts),
    }
