"""The Python client: every operation of the agent as a method."""

from __future__ import annotations

import functools
import sys
import uuid
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable

from . import lifecycle, limits, older_agents, plain
from .access import Access, Caller
from .errors import SceneportError
from .transport import discovery
from .transport.pool import ConnectionPool
from .transport.records import Record
from .transport.request import Request

if TYPE_CHECKING:
    from .agent import Agent


def connect(instance: str | int | None = None, *, access: str = "code", name: str | None = None) -> Client:
    """Connect to a running host, named by id, host name or pid.

    With no name: the host that this code runs in, or else the only one running.
    """
    own = lifecycle.current()
    if own and (instance is None or discovery.matches(own.record, instance)):
        record = own.record
    else:
        record = discovery.choose(instance)
    return Client(record, access=access, name=name)


class Client:
    """Safe to share between threads. Each method takes the operation's arguments, and `timeout` in seconds."""

    def __init__(self, record: Record, *, access: str = "code", name: str | None = None) -> None:
        self.record = record
        self._pool = ConnectionPool(record, Caller(uuid.uuid4().hex, name or _program_name(), Access.parse(access)))

    def __getattr__(self, operation: str) -> Callable[..., dict[str, Any]]:
        if operation.startswith("_"):
            raise AttributeError(operation)
        return functools.partial(_call, self._pool, operation)

    def close(self) -> None:
        self._pool.close()

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<sceneport client of {self.record.id}>"


def _call(_pool: ConnectionPool, _operation: str, *args: Any, timeout: Any = None, **kwargs: Any) -> dict[str, Any]:
    # The leading underscores keep every ordinary keyword free for the operation.
    if timeout is None:
        request = Request(_operation, kwargs, args, limits.DEFAULT_TIMEOUT_S, finish_within=limits.LONGEST_TIMEOUT_S)
    else:
        request = Request(_operation, kwargs, args, timeout)
    named = kwargs.pop("instance", None)
    if named is not None and not discovery.matches(_pool.record, named):
        raise SceneportError(
            "invalid_argument", f"This client is connected to {_pool.record.id}.", f"Use connect({named!r})."
        )
    own = lifecycle.current()
    if own and own.record.id == _pool.record.id and own.queue.on_main_thread:
        return _run_inline(own, request, _pool.caller)
    try:
        return _pool.call(request)
    except SceneportError as error:
        raise older_agents.explained(error, _pool.record, request) from None
    except KeyboardInterrupt:
        _pool.cancel(request)
        raise


def _run_inline(agent: Agent, request: Request, caller: Caller) -> dict[str, Any]:
    args, kwargs = plain.to_plain([request.args, request.kwargs], agent.host.simplify)
    job = agent.dispatcher.run_inline(request.job_id, request.operation, args, kwargs, caller)
    if job.error:
        raise job.error
    return dict(job.result or {})


def _program_name() -> str:
    program = getattr(sys, "argv", None) or [""]
    return Path(program[0]).name if program[0].endswith(".py") else "python"
