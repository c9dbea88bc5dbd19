"""Which host one client is working in, and its calls to it."""

from __future__ import annotations

import asyncio
import functools
import itertools
import threading
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import anyio
import anyio.to_thread

from sceneport_agent import SceneportError, older_agents, platforms
from sceneport_agent.limits import DEFAULT_TIMEOUT_S
from sceneport_agent.transport import discovery
from sceneport_agent.transport.pool import ConnectionPool
from sceneport_agent.transport.records import Record, record_path
from sceneport_agent.transport.request import Request

from ..core import limits
from ..core.session import Session, SessionPart
from ..core.tools import ProgressReporter
from .identity import is_another_program
from .listing import visible_records

if TYPE_CHECKING:
    from .launcher import LaunchedHost


class Instances(SessionPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.connected: Record | None = None
        self.launched: list[LaunchedHost] = []
        self._closed_ids: set[str] = set()  # of the launched hosts that this client ended
        self._defaults: dict[str, Record] = {}  # where the calls that named no instance have gone
        self._first: asyncio.Future[Record] | None = None
        self._pools: dict[str, ConnectionPool] = {}
        self._threads = anyio.CapacityLimiter(limits.CALLS_IN_FLIGHT)

    def start_with(self, launching: asyncio.Future[Record]) -> None:
        """Connect to a host that is still starting. Calls wait for it, rather than land in some other scene."""
        self._first = launching

    def connect(self, record: Record | None) -> None:
        self.connected, self._first = record, None

    def disconnect(self) -> None:
        self.connect(None)
        self._close_pools(lambda pool: True)

    def find(self, wanted: str | int | None) -> Record:
        return discovery.choose(wanted, visible_records(self.session.settings.only_dcc))

    async def record(self, wanted: str | None = None) -> Record:
        """The instance that a call with this `instance` argument goes to."""
        await self.settled(tolerate_failure=wanted is not None)
        current = self.connected
        meant = current.id if wanted is None and current else wanted
        if meant in self._closed_ids:
            hint = "launch_dcc starts another. To work in one that is running, name it with connect."
            raise SceneportError("instance_gone", f"{meant} was closed with close_dcc. The call changed nothing.", hint)
        if wanted is None:
            self.connected = current or self.find(None)
            self._defaults[self.connected.id] = self.connected
            return self.connected
        if current and discovery.matches(current, wanted) and _is_running(current):
            return current
        named = self.find(wanted)
        if current and not _is_running(current):
            self.connected = named
        return named

    def other_defaults(self, record: Record) -> list[str]:
        """The other hosts that calls without an `instance` have gone to. One that has ended is named only once."""
        others = [each for each in self._defaults.values() if each.id != record.id]
        for ended in itertools.filterfalse(_is_running, others):
            del self._defaults[ended.id]
        return [each.id for each in others if each.id not in self._closed_ids]

    async def settled(self, tolerate_failure: bool = True) -> None:
        """Wait for the host of `start_with`, if there is one."""
        first = self._first
        if first is None:
            return
        try:
            record = await asyncio.shield(first)
        except SceneportError:
            if tolerate_failure:
                return
            raise
        if self._first is first:
            self.connect(record)

    async def ask(
        self,
        operation: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        instance: str | Record | None = None,
        timeout: float = DEFAULT_TIMEOUT_S,
        report_progress: ProgressReporter | None = None,
    ) -> dict[str, Any]:
        """Run an operation of the agent.

        Cancelling the task cancels the job. A Record as `instance` leaves the connection as it is.
        """
        started = time.monotonic()
        pool = self._pool(instance if isinstance(instance, Record) else await self.record(instance))
        timeout = self.session.profile.wait(timeout, spent=time.monotonic() - started)
        relay = _relay_to(report_progress) if report_progress else None
        request = Request(operation, arguments, timeout=timeout, on_progress=relay)
        try:
            return await anyio.to_thread.run_sync(pool.call, request, abandon_on_cancel=True, limiter=self._threads)
        except SceneportError as error:
            raise older_agents.explained(error, pool.record, request) from None
        except anyio.get_cancelled_exc_class():
            request.abandoned = True
            threading.Thread(target=pool.cancel, args=(request,), name="sceneport cancel").start()
            raise

    async def launch(self, dcc_type: str, scene: str | None, timeout: float = limits.LAUNCH_S) -> Record:
        from .launcher import LaunchedHost

        for ended in [host for host in self.launched if not host.is_running()]:
            await self.end(ended)
        if len(self.launched) >= limits.LAUNCHED_HOSTS:
            raise SceneportError(
                "too_large", f"{len(self.launched)} launched hosts are running already.", "Close one with close_dcc."
            )
        host = await anyio.to_thread.run_sync(LaunchedHost, dcc_type, scene)
        self.launched.append(host)
        try:
            return await anyio.to_thread.run_sync(host.wait_until_ready, timeout, abandon_on_cancel=True)
        except BaseException:
            await self.end(host)
            raise

    async def end(self, host: LaunchedHost) -> None:
        if host in self.launched:
            self.launched.remove(host)
        if host.is_running():
            self._closed_ids.add(host.id)
        self._close_pools(lambda pool: pool.record.id == host.id)
        with anyio.CancelScope(shield=True):
            await anyio.to_thread.run_sync(host.close)

    async def close(self) -> None:
        self.disconnect()
        for host in list(self.launched):
            await self.end(host)

    def _pool(self, record: Record) -> ConnectionPool:
        if record.id not in self._pools:
            self._close_pools(lambda pool: not _is_running(pool.record))
            self._pools[record.id] = ConnectionPool(record, self.session.caller, is_another_program)
        return self._pools[record.id]

    def _close_pools(self, is_unwanted: Callable[[ConnectionPool], bool]) -> None:
        for pool in list(filter(is_unwanted, self._pools.values())):
            self._pools.pop(pool.record.id).close()


def _is_running(record: Record) -> bool:
    return platforms.is_alive(record.pid) and record_path(record.id).exists()


def _relay_to(report: ProgressReporter) -> Callable[[dict[str, Any]], None]:
    """MCP wants a number that only grows, so it is the seconds so far; the message is the job's last line."""
    started = time.monotonic()
    on_loop = functools.partial(asyncio.run_coroutine_threadsafe, loop=asyncio.get_running_loop())

    async def send(message: str | None) -> None:
        await report(round(time.monotonic() - started, 2), None, message)

    def relay(progress: dict[str, Any]) -> None:
        on_loop(send(progress.get("message") or None))

    return relay
