"""The clients of one server: a Session for each, closed when the client ends it or has been idle too long."""

from __future__ import annotations

import contextlib
import dataclasses
import time
from collections.abc import AsyncIterator, Callable
from typing import NoReturn

import anyio

from sceneport_agent.transport.records import Record

from ...core.session import Session
from ...instances import Instances
from ..catalog import Catalog
from . import limits
from .stateless import stateless_tool


@dataclasses.dataclass
class HttpClient:
    key: str | None  # None for one that is known for a single request
    session: Session | None = None  # made on first need, so that a made-up session id leaves nothing behind
    requests: int = 0
    last_seen: float = 0.0


class SessionRegistry:
    def __init__(self, catalog: Catalog, connect: Callable[[Session], None]) -> None:
        self._catalog = catalog
        self._connect = connect
        self._clients: dict[str, HttpClient] = {}
        self._last_connected: dict[str, Record] = {}
        self._stateless_tools = {name: stateless_tool(tool) for name, tool in catalog.tools.items()}

    def has_room_for(self, key: str) -> bool:
        return key in self._clients or len(self._clients) < limits.CLIENTS

    @contextlib.asynccontextmanager
    async def serving(self, key: str | None) -> AsyncIterator[HttpClient]:
        """Spans one request or open stream."""
        client = HttpClient(None) if key is None else self._clients.setdefault(key, HttpClient(key))
        client.requests += 1
        try:
            yield client
        finally:
            client.requests -= 1
            client.last_seen = time.monotonic()
            if not client.requests and (client.session is None or not self._is_registered(client)):
                await self.release(client)

    def session_of(self, client: HttpClient) -> Session:
        if client.session is None:
            tools = self._stateless_tools if client.key is None else self._catalog.tools
            client.session = Session(self._catalog.settings, tools)
            self._connect(client.session)
            if record := self._last_connected.pop(client.key or "", None):
                client.session.part(Instances).connect(record)
        return client.session

    async def release(self, client: HttpClient) -> None:
        if client.key and self._is_registered(client):
            del self._clients[client.key]
        if client.session:
            await client.session.close()

    async def end(self, client: HttpClient) -> None:
        """The client ended its session itself, so the next client of that name starts with no instance."""
        self._last_connected.pop(client.key or "", None)
        await self.release(client)

    async def release_all(self) -> None:
        for client in list(self._clients.values()):
            await self.release(client)

    async def expire_idle(self, idle_seconds: float) -> NoReturn:
        while True:
            await anyio.sleep(min(idle_seconds / 4, 10))
            for client in list(self._clients.values()):
                if not client.requests and time.monotonic() - client.last_seen > idle_seconds:
                    self._remember_instance(client)
                    await self.release(client)

    def _is_registered(self, client: HttpClient) -> bool:
        return self._clients.get(client.key or "") is client

    def _remember_instance(self, client: HttpClient) -> None:
        """Keep an idle client's instance, so that it does not come back to whatever other scene is open by then."""
        if client.key and client.session and (record := client.session.part(Instances).connected):
            self._last_connected[client.key] = record
            if len(self._last_connected) > limits.REMEMBERED_CLIENTS:
                del self._last_connected[next(iter(self._last_connected))]
