"""Telling a client that a resource changed: `resources/subscribe` up to 2025, `subscriptions/listen` from 2026."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from mcp import types
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ResourceUpdated
from mcp.shared.exceptions import MCPError

from sceneport_agent import SceneportError

from ..core.session import Session, SessionPart

if TYPE_CHECKING:
    from mcp.server import Server

    from .app import Context, SessionFinder

log = logging.getLogger("sceneport")

VersionReader = Callable[[], Awaitable[object]]

_MOST_WATCHES = 64  # of one client
_SHORTEST_PAUSE_S = 0.25
_LONGEST_PAUSE_S = 10.0
_PAUSE_PER_LOOK = 25  # so that looking takes at most 4% of a host's time, however large its scene


class Watches(SessionPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tasks: dict[object, asyncio.Task[None]] = {}

    async def start(self, key: object, read: VersionReader, notify: Callable[[], Awaitable[None]]) -> None:
        """Start watching. Every change after this returns is reported."""
        first = await _version(read, otherwise=None)
        self.stop(key)
        if len(self._tasks) >= _MOST_WATCHES:
            raise MCPError(types.INVALID_PARAMS, f"too_large: A client may have {_MOST_WATCHES} subscriptions.")
        self._tasks[key] = asyncio.create_task(_watch(read, first, notify))

    def stop(self, key: object) -> None:
        if task := self._tasks.pop(key, None):
            task.cancel()

    async def close(self) -> None:
        for key in list(self._tasks):
            self.stop(key)


def attach(server: Server[Any], session_of: SessionFinder, reader_for: Callable[[Session, str], VersionReader]) -> None:
    async def subscribe(context: Context, params: types.SubscribeRequestParams) -> types.EmptyResult:
        session = await session_of(context)
        notify = functools.partial(context.session.send_resource_updated, params.uri)
        await session.part(Watches).start(params.uri, reader_for(session, params.uri), notify)
        return types.EmptyResult()

    async def unsubscribe(context: Context, params: types.UnsubscribeRequestParams) -> types.EmptyResult:
        (await session_of(context)).part(Watches).stop(params.uri)
        return types.EmptyResult()

    async def listen(
        context: Context, params: types.SubscriptionsListenRequestParams
    ) -> types.SubscriptionsListenResult:
        session = await session_of(context)
        watches, bus = session.part(Watches), InMemorySubscriptionBus()
        with contextlib.ExitStack() as stack:
            for uri in params.notifications.resource_subscriptions or ():
                stack.callback(watches.stop, (bus, uri))
                notify = functools.partial(bus.publish, ResourceUpdated(uri))
                await watches.start((bus, uri), reader_for(session, uri), notify)
            return await ListenHandler(bus)(context, params)

    server.add_request_handler("resources/subscribe", types.SubscribeRequestParams, subscribe)
    server.add_request_handler("resources/unsubscribe", types.UnsubscribeRequestParams, unsubscribe)
    server.add_request_handler("subscriptions/listen", types.SubscriptionsListenRequestParams, listen)


async def _watch(read: VersionReader, last: object, notify: Callable[[], Awaitable[None]]) -> None:
    taken = 0.0
    try:
        while True:
            await asyncio.sleep(min(max(_SHORTEST_PAUSE_S, taken * _PAUSE_PER_LOOK), _LONGEST_PAUSE_S))
            started = time.monotonic()
            version = await _version(read, otherwise=last)
            taken = time.monotonic() - started
            if version != last:
                last = version
                await notify()
    except Exception:
        log.exception("A subscription ended")


async def _version(read: VersionReader, otherwise: object) -> object:
    """The resource's version. A busy host counts as unchanged, and one that is gone as changed."""
    try:
        return await read()
    except SceneportError as error:
        return otherwise if error.code in ("busy", "timeout", "denied") else "unreadable"
