"""Declaring an operation, and the checks that every call passes on its way to one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable, Mapping, NamedTuple, Sequence, TypeVar

from ..access import Access
from ..errors import SceneportError
from ..studio.signatures import Signature

if TYPE_CHECKING:
    from ..agent import Agent
    from ..hosts.interfaces.host import Host
    from ..runtime.jobs import Job, Work

F = TypeVar("F", bound=Callable[..., "dict[str, Any]"])

OPERATIONS: dict[str, Operation] = {}


class WriteOptions(NamedTuple):
    dry_run: bool = False
    label: str | None = None
    expect_revision: str | None = None
    leave_mode: bool = False


def _write_options(
    dry_run: bool = False, label: str | None = None, expect_revision: str | None = None, leave_mode: bool = False
) -> WriteOptions:
    return WriteOptions(dry_run, label, expect_revision, leave_mode)


_WRITE_SIGNATURE = Signature(_write_options)


class Call(NamedTuple):
    """An operation's first argument: where it runs, and for whom."""

    agent: Agent
    job: Job
    options: WriteOptions
    arguments: Mapping[str, Any]

    @property
    def host(self) -> Host:
        return self.agent.host

    def require(self, level: Access, what: str) -> None:
        self.agent.policy.require(self.job.caller, level, what)


class Operation(NamedTuple):
    name: str
    run: Callable[..., dict[str, Any]]
    signature: Signature
    level: Access
    write: bool
    needs_main_thread: bool
    spare_keywords: str | None

    @property
    def changes_things(self) -> bool:
        return self.level > Access.READ and self.needs_main_thread

    def prepare(self, agent: Agent, job: Job, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Work:
        self._admit(agent, job)
        options, arguments = self._bind(args, dict(kwargs))
        scene = agent.tracker.scene_id

        def work() -> dict[str, Any]:
            self._admit(agent, job)  # again, since the artist may have paused while it was queued
            if self.changes_things and agent.tracker.scene_id != scene:
                raise SceneportError(
                    "stale", "Another file was opened while this call was queued. It did not run.", "Look again first."
                )
            return self.run(Call(agent, job, options, arguments), **arguments)

        return work

    def _admit(self, agent: Agent, job: Job) -> None:
        if self.needs_main_thread:
            agent.policy.require_unpaused()
        agent.policy.require(job.caller, self.level, self.name)

    def _bind(self, args: Sequence[Any], kwargs: dict[str, Any]) -> tuple[WriteOptions, dict[str, Any]]:
        shared = WriteOptions._fields if self.write else ()
        given = {name: kwargs.pop(name) for name in shared if name in kwargs}
        options = _write_options(**_WRITE_SIGNATURE.bind(self.name, (), given))
        spare = {}
        if self.spare_keywords:
            spare = {name: kwargs.pop(name) for name in list(kwargs) if name not in self.signature.names}
        arguments = self.signature.bind(self.name, args, kwargs)
        if self.spare_keywords and spare:
            arguments[self.spare_keywords] = {**(arguments.get(self.spare_keywords) or {}), **spare}
        return options, arguments


def operation(
    level: Access, *, write: bool = False, needs_main_thread: bool = True, spare_keywords: str | None = None
) -> Callable[[F], F]:
    """Declare `function(call, ...)` under its own name. Its annotations are checked on every call.

    A `write` also takes the WriteOptions. `spare_keywords` names the argument that collects unknown keywords.
    """

    def declare(function: F) -> F:
        name = function.__name__
        signature = Signature(function, skip=1)
        OPERATIONS[name] = Operation(name, function, signature, level, write, needs_main_thread, spare_keywords)
        return function

    return declare
