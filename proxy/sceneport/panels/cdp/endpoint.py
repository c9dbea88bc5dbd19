"""Asking a local port whether it speaks CDP, and for which engine."""

from __future__ import annotations

import asyncio
import importlib
import json
import re
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

import anyio
import anyio.to_thread

from .. import limits

LOOPBACK = "127.0.0.1"
_LIBRARIES = ("httpx", "httpcore", "websockets.asyncio.client")
_CONNECT_S = 0.3  # Windows takes two seconds to refuse a connection


class NotCdp(Exception):
    """Something else listens there, or nothing."""


class Endpoint(NamedTuple):
    port: int
    path: str  # of the browser's WebSocket. The host that it names is ignored: we never leave this port.
    user_agent: str

    @property
    def is_qt(self) -> bool:
        return "QtWebEngine/" in self.user_agent

    @property
    def chromium(self) -> int:
        """The major version, or 0 where the application hides it."""
        found = re.search(r"Chrome/(\d{1,4})", self.user_agent)
        return int(found[1]) if found else 0


async def open_socket(port: int) -> socket.socket:
    connection = socket.socket()
    try:
        connection.setblocking(False)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with anyio.move_on_after(_CONNECT_S):
            await asyncio.get_running_loop().sock_connect(connection, (LOOPBACK, port))
        connection.getpeername()  # raises unless connected; a timeout alone may only mean that our event loop was busy
    except BaseException as error:
        connection.close()
        if isinstance(error, OSError):
            raise NotCdp from None
        raise
    return connection


async def listens(port: int) -> bool:
    try:
        (await open_socket(port)).close()
    except NotCdp:
        return False
    return True


async def load_libraries() -> None:
    """Import the HTTP and WebSocket libraries in a thread, so that a caller's deadline holds on a slow disk too."""
    await anyio.to_thread.run_sync(lambda: list(map(importlib.import_module, _LIBRARIES)), abandon_on_cancel=True)


async def read_endpoint(port: int) -> Endpoint:
    """There is no timeout: the caller must set one, since Qt answers only when the host's main thread is free."""
    try:
        version = json.loads(await _get(f"http://{LOOPBACK}:{port}/json/version"))
        path = urlsplit(version["webSocketDebuggerUrl"]).path
        if not path.startswith("/devtools/browser"):
            raise NotCdp
        return Endpoint(port, path, str(version.get("User-Agent", "")))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise NotCdp from None


async def _get(url: str) -> bytes:
    import httpx

    body = b""
    try:
        # Plain HTTP on loopback: no proxy applies, and loading certificates would take longer than the request.
        async with (
            httpx.AsyncClient(trust_env=False, verify=False, timeout=None) as client,
            client.stream("GET", url) as response,
        ):
            async for chunk in response.aiter_raw():
                body += chunk
                if len(body) > limits.DOCUMENT_BYTES:
                    break
    except httpx.HTTPError:
        raise NotCdp from None
    return body
