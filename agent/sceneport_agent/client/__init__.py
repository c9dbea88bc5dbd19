"""The Python client: every operation of the agent as a method."""

from __future__ import annotations

import sys
import uuid
from pathlib import Path
from typing import TYPE_CHECKING, Any, Sequence

from .. import lifecycle, limits, older_agents, plain
from ..access import Access, Caller
from ..errors import SceneportError
from ..transport import discovery
from ..transport.pool import ConnectionPool
from ..transport.records import Record
from ..transport.request import Request
from .methods import Methods

if TYPE_CHECKING:
    from ..agent import Agent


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


class Client(Methods):
    """A connection to one host, with a method for each operation. Safe to share between threads."""

    def __init__(self, record: Record, *, access: str = "code", name: str | None = None) -> None:
        self.record = record
        self._pool = ConnectionPool(record, Caller(uuid.uuid4().hex, name or _program_name(), Access.parse(access)))

    def call(self, _operation: str, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """Call an operation by name, such as one that only a newer agent has. It also takes `timeout`.

        Example::

            dcc.call("query_scene", type="mesh")["total"]
        """
        return self._send(_operation, args, kwargs)

    if not TYPE_CHECKING:  # a type checker would accept every misspelt method

        def __getattr__(self, operation):
            if operation.startswith("_"):
                raise AttributeError(operation)
            return lambda *args, **kwargs: self._send(operation, args, kwargs)

    def close(self) -> None:
        self._pool.close()

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<sceneport client of {self.record.id}>"

    def _send(self, operation: str, args: Sequence[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
        timeout, named = kwargs.pop("timeout", None), kwargs.pop("instance", None)
        if timeout is None:
            request = Request(operation, kwargs, args, limits.DEFAULT_TIMEOUT_S, finish_within=limits.LONGEST_TIMEOUT_S)
        else:
            request = Request(operation, kwargs, args, timeout)
        if named is not None and not discovery.matches(self._pool.record, named):
            raise SceneportError(
                "invalid_argument", f"This client is connected to {self._pool.record.id}.", f"Use connect({named!r})."
            )
        own = lifecycle.current()
        if own and own.record.id == self._pool.record.id and own.queue.on_main_thread:
            return _run_inline(own, request, self._pool.caller)
        try:
            return self._pool.call(request)
        except SceneportError as error:
            raise older_agents.explained(error, self._pool.record, request) from None
        except KeyboardInterrupt:
            self._pool.cancel(request)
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
