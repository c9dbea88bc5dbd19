"""One WebSocket to a browser. Each page has a channel on it, and any number of calls may be in flight."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import json
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sceneport_agent import SceneportError

from .. import limits
from .endpoint import LOOPBACK, Endpoint, NotCdp, open_socket
from .errors import Gone, refusal

if TYPE_CHECKING:
    from websockets.asyncio.client import ClientConnection

log = logging.getLogger("sceneport")

Message = dict[str, Any]


class Channel:
    """A CDP session: with the browser itself, a page, or an iframe that has a process of its own."""

    def __init__(self, connection: Connection, id: str | None) -> None:
        self.connection = connection
        self.id = id
        self.closed = False
        self.handlers: dict[str, list[Callable[[Message], None]]] = {}
        self._awaited: dict[int, tuple[str, asyncio.Future[Message]]] = {}

    def on(self, event: str, handler: Callable[[Message], None]) -> None:
        self.handlers.setdefault(event, []).append(handler)

    def send(self, method: str, **params: Any) -> asyncio.Future[Message]:
        """Sends at once, in the order of these calls. There is no timeout: the caller sets its own."""
        if self.closed:
            raise Gone("The page")
        answer: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        number = self.connection.write(self.id, method, params)
        self._awaited[number] = method, answer
        answer.add_done_callback(lambda _: self._settled(number))
        return answer

    def post(self, method: str, **params: Any) -> None:
        """Like `send`, for a method whose answer does not matter."""
        if not self.closed:
            self.connection.write(self.id, method, params)

    def receive(self, message: Message) -> None:
        for handler in self.handlers.get(message.get("method", ""), ()):
            handler(message.get("params", {}))
        method, answer = self._awaited.get(message.get("id", 0), ("", None))
        if answer is None or answer.done():
            return
        if "error" in message:
            answer.set_exception(refusal(method, message["error"]))
        else:
            answer.set_result(message.get("result", {}))

    def fail_calls(self, error: Callable[[], SceneportError]) -> None:
        for _, answer in self._awaited.values():
            if not answer.done():
                answer.set_exception(error())

    def close(self) -> None:
        self.closed = True
        self.handlers.clear()
        self.fail_calls(lambda: Gone("The page"))

    def _settled(self, number: int) -> None:
        _, answer = self._awaited.pop(number)
        if not answer.cancelled():
            answer.exception()  # so that asyncio does not log one that its caller no longer waits for


class Connection:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._numbers = itertools.count(1)
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._channels: dict[str | None, Channel] = {}
        self.browser = self.channel(None)
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]

    @classmethod
    async def open(cls, endpoint: Endpoint) -> Connection:
        from websockets.asyncio.client import connect
        from websockets.exceptions import WebSocketException

        try:
            socket = await connect(
                f"ws://{LOOPBACK}:{endpoint.port}{endpoint.path}",
                sock=await open_socket(endpoint.port),  # which also rules out proxies and redirects
                compression=None,
                max_size=limits.MESSAGE_BYTES,
                open_timeout=None,
                ping_interval=None,  # a busy host answers no ping, and must not be taken for gone
            )
        except (OSError, ValueError, WebSocketException):
            raise NotCdp from None
        return cls(socket)

    def channel(self, session_id: str | None) -> Channel:
        if session_id not in self._channels:
            self._channels[session_id] = Channel(self, session_id)
        return self._channels[session_id]

    def write(self, session_id: str | None, method: str, params: Message) -> int:
        number = next(self._numbers)
        session = {"sessionId": session_id} if session_id else {}
        self._outbox.put_nowait(json.dumps({"id": number, "method": method, "params": params, **session}))
        return number

    def close(self) -> None:
        """Without a closing handshake, which a busy host would not answer. The engine ends our sessions itself."""
        for task in self._tasks:
            task.cancel()
        self._socket.transport.abort()
        while self._channels:
            self._channels.popitem()[1].close()

    async def _read(self) -> None:
        from websockets.exceptions import ConnectionClosed

        with contextlib.suppress(ConnectionClosed):
            async for text in self._socket:
                try:
                    self._route(json.loads(text))
                except Exception:
                    log.exception("Could not handle a CDP message")
        self.close()

    async def _write(self) -> None:
        from websockets.exceptions import ConnectionClosed

        with contextlib.suppress(ConnectionClosed):
            while True:
                await self._socket.send(await self._outbox.get())

    def _route(self, message: Message) -> None:
        if channel := self._channels.get(message.get("sessionId")):
            channel.receive(message)
        ended = message.get("method") == "Target.detachedFromTarget" and message["params"]["sessionId"]
        if ended in self._channels:
            self._channels.pop(ended).close()
