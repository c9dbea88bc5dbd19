"""Running an action's steps, and keeping account of them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import anyio
from typing_extensions import NotRequired, TypedDict

from sceneport_agent import SceneportError
from sceneport_agent.access import Access

from ..core import gate
from ..core.results import compact
from ..core.tools import Effect
from ..panels import Node
from . import passwords
from .allowed_tools import AllowedTool
from .elements import Locator
from .plans import PlannedStep, digest
from .reactions import Reaction, Reactions
from .view import Scope, brief

Status = Literal["done", "failed", "previewed", "skipped"]

_LABEL = "ai_dcc_action"  # not the action's own words, which may hold a password
_OF_ONE_RUN = ("revision", "transaction_id", "next_cursor", "waited_ms", "status", "via", "checkpoint_id")


class StepReport(TypedDict):
    tool: str
    arguments: dict[str, Any]  # with each element as its role and name, and no password
    status: Status
    cached: bool
    transaction_id: NotRequired[str]
    error: NotRequired[str]


@dataclass
class Step:
    tool: AllowedTool
    arguments: dict[str, Any]  # all but the elements
    elements: dict[str, tuple[Locator, Node]]
    cached: bool = False
    status: Status = "failed"  # until it is known to have run
    result: Mapping[str, Any] = field(default_factory=dict)
    error: SceneportError | None = None

    @cached_property
    def reaction(self) -> Reaction:
        """Empty until the step has run."""
        return Reaction(self.tool.name, self.elements["uid"][1] if "uid" in self.elements else None, self.arguments)

    @property
    def secrets(self) -> list[str]:
        found: list[Any] = []
        passwords.replaced(self.arguments, found.append)
        return [str(each) for each in [*found, *([self.arguments["value"]] if self._types_a_secret else [])]]

    def report(self) -> StepReport:
        arguments = {name: str(locator) for name, (locator, _) in self.elements.items()}
        arguments |= {"value": passwords.HIDDEN} if self._types_a_secret else passwords.replaced(self.arguments)
        report = StepReport(tool=self.tool.name, arguments=arguments, status=self.status, cached=self.cached)
        if self.result.get("transaction_id") and self.status == "done":
            report["transaction_id"] = self.result["transaction_id"]
        if self.error:
            report["error"] = f"{self.error.code}: {self.error.message}"
        return report

    def planned(self) -> PlannedStep:
        elements = {name: locator for name, (locator, _) in self.elements.items()}
        lasting = {key: value for key, value in self._new_facts.items() if key != "instance"}  # new at each start
        gave = digest(lasting) if self._gives_facts else None
        dialogs = len(self.result.get("dialogs", ()))
        return PlannedStep(tool=self.tool.name, elements=elements, arguments=self.arguments, gave=gave, dialogs=dialogs)

    def history_line(self) -> str:
        """The step as the model is told of it in later questions."""
        outcome = f"FAILED. {self.error.message} {self.error.hint}" if self.error else self.status
        if self.status in ("previewed", "skipped"):
            outcome = "done in a dry run, so it does not show"
        facts = f" {compact(self._new_facts)}" if self._new_facts else ""
        arguments = " ".join(f"{name}={value}" for name, value in self.report()["arguments"].items())
        return brief(f"{self.tool.name} {arguments}: {outcome}{facts}")

    @property
    def _types_a_secret(self) -> bool:
        if self.tool.name != "fill" or self.arguments["value"] in ("", True, False):
            return False
        node = self.elements["uid"][1]
        return node.is_password or (node.role != "checkbox" and passwords.mentions_password(node.name))

    @property
    def _gives_facts(self) -> bool:
        return self.tool.effect is Effect.READS or self.tool.name in ("call_api", "execute_dcc_command")

    @property
    def _new_facts(self) -> Any:
        """What the result says beyond the arguments."""
        left_out = (*_OF_ONE_RUN, *self.arguments)
        kept = {key: value for key, value in self.result.items() if key not in left_out and value not in (None, "", [])}
        return passwords.replaced(kept)


class Runner:
    def __init__(self, scope: Scope, dry_run: bool) -> None:
        self.scope = scope
        self.dry_run = dry_run
        self.steps: list[Step] = []
        self.why_not_repeatable: str | None = None  # if the steps fit only the data that the page had
        self.reactions = Reactions(scope.call.session)

    async def run(self, step: Step) -> None:
        """A failure is left in the step."""
        self.steps.append(step)
        try:
            step.status, step.result = await self._outcome(step)
        except SceneportError as error:
            step.error = error
        if step.tool.effect is Effect.PANEL and step.status == "done":
            self.reactions.expect(step.reaction, step.result.get("dialogs", ()))
        if report := self.scope.call.report_progress:
            await report(len(self.steps), None, f"{step.tool.name}: {step.status}")

    @property
    def last_action(self) -> Step | None:
        """The last step that acts. Look-ups may have followed it."""
        return next((step for step in reversed(self.steps) if step.tool.acts), None)

    @property
    def secrets(self) -> list[str]:
        return [secret for step in self.steps for secret in step.secrets]

    def warnings(self) -> list[str]:
        """What the page has said against the steps."""
        found, secrets = [], self.secrets
        for number, step in enumerate(self.steps, 1):
            what = " ".join([step.tool.name, *(str(locator) for locator, _ in step.elements.values())])
            found += step.reaction.warnings(f"step {number} ({what})", secrets)
        return found

    def previews(self) -> list[Step]:
        """Each previewed edit repeats those before it, so only the last of them counts."""
        previewed = [step for step in self.steps if step.status == "previewed"]
        edits = [step for step in previewed if step.tool.name == "edit_scene"]
        return [*edits[-1:], *(step for step in previewed if step.tool.name != "edit_scene")]

    async def _outcome(self, step: Step) -> tuple[Status, Mapping[str, Any]]:
        allowed = step.tool
        if allowed.effect is Effect.WRITES:
            return ("previewed" if self.dry_run else "done"), await self._write(allowed.name, step.arguments)
        if self.dry_run and (allowed.effect in (Effect.PANEL, Effect.CONTEXT) or allowed.name == "wait_for"):
            return "skipped", {}
        if allowed.in_host:
            return "done", await self.scope.in_host(allowed.name, **step.arguments)
        uids = {name: node.uid for name, (_, node) in step.elements.items()}
        return "done", (await gate.invoke(self.scope.call, allowed.name, {**step.arguments, **uids})).data

    async def _write(self, tool: str, arguments: dict[str, Any]) -> Mapping[str, Any]:
        if self.dry_run and tool == "edit_scene" and isinstance(arguments["operations"], list):
            earlier = [step for step in self.steps if step.status == "previewed" and step.tool.name == tool]
            operations = [each for step in earlier for each in step.arguments["operations"]]
            arguments = {"operations": [*operations, *arguments["operations"]]}
        if not self.dry_run and tool == "execute_dcc_command" and self.scope.call.session.settings.level > Access.EDIT:
            await self._require_undoable(arguments)  # such a caller may run any command, but its model may not
        return await self._finished(tool, arguments, self.dry_run)

    async def _require_undoable(self, command: dict[str, Any]) -> None:
        """Try the command in a dry run, which the agent refuses for a command that cannot be undone."""
        try:
            await self._finished("execute_dcc_command", command, dry_run=True)
        except SceneportError as error:
            if error.code == "unsupported":
                error.message = f"An action tries each command in a dry run first. {error.message}"
                error.hint = "Use edit_scene or another command, or run this one outside the action."
            raise

    async def _finished(self, tool: str, arguments: dict[str, Any], dry_run: bool) -> Mapping[str, Any]:
        # Even if cancelled, we need the answer to know whether there is something to undo.
        with anyio.CancelScope(shield=True):
            write = await self.scope.in_host(tool, **arguments, dry_run=dry_run, label=_LABEL)
        if write["status"] == "running":
            await self.scope.in_host("cancel_job", job_id=write["job_id"])
            cause, hint = f"{tool} was still running at its timeout, and was told to stop.", "See get_job."
            raise SceneportError("timeout", cause, hint, job_id=write["job_id"])
        return write
