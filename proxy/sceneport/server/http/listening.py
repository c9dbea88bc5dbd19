"""Listening on a port, until Ctrl+C."""

from __future__ import annotations

import contextlib
import errno
import logging
import os
import secrets
import socket
import ssl
import sys
from collections.abc import AsyncIterator
from typing import Any

import anyio
import uvicorn
from starlette.routing import Router
from starlette.types import ASGIApp, Receive, Scope, Send

from sceneport_agent import SceneportError

from ...core.settings import load
from ..catalog import Catalog
from ..startup import launching
from . import limits
from .auth import AuthMiddleware
from .sessions import SessionRegistry
from .settings import TOKEN_VARIABLE, Address, HttpSettings, is_loopback
from .transports import TRANSPORTS, Transport

log = logging.getLogger("sceneport")


def serve_http(
    catalog: Catalog, kind: str, address: Address, launch: str | None = None, scene: str | None = None
) -> None:
    """`kind` is "http" or "sse"."""
    settings = load(HttpSettings)
    os.environ.pop(TOKEN_VARIABLE, None)  # what we launch must not inherit it
    token = settings.token.get_secret_value() if settings.token else secrets.token_urlsafe(32)
    app = AuthMiddleware(Service(catalog, kind, settings.idle_seconds, launch, scene), address, settings, token)
    server = uvicorn.Server(configure(app, settings))
    with listen(address) as listener, contextlib.suppress(KeyboardInterrupt):
        scheme, path = "https" if settings.certificate else "http", "mcp" if kind == "http" else "sse"
        _say(f"Serving at {scheme}://{address._replace(port=listener.getsockname()[1])}/{path}")
        if settings.token is None:
            _say(f"{TOKEN_VARIABLE}={token}")
        if not (is_loopback(address.host) or settings.certificate):
            log.warning("The token crosses the network unencrypted. Set SCENEPORT_HTTP_CERTIFICATE and _KEY.")
        server.run([listener])


class Service:
    """The ASGI application behind AuthMiddleware. Its lifespan owns every client, and the host of `--launch`."""

    _transport: Transport

    def __init__(
        self, catalog: Catalog, kind: str, idle_seconds: float, launch: str | None = None, scene: str | None = None
    ) -> None:
        @contextlib.asynccontextmanager
        async def lifespan(app: Any) -> AsyncIterator[None]:
            async with catalog.new_session() as owner, launching(owner, launch, scene) as connect:
                sessions = SessionRegistry(catalog, connect)
                self._transport = TRANSPORTS[kind](catalog, sessions, idle_seconds)
                try:
                    async with self._transport.running(), anyio.create_task_group() as tasks:
                        tasks.start_soon(sessions.expire_idle, idle_seconds)
                        yield
                        tasks.cancel_scope.cancel()
                finally:
                    await sessions.release_all()

        self._lifespan = Router(lifespan=lifespan)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._lifespan if scope["type"] == "lifespan" else self._transport)(scope, receive, send)


def configure(app: ASGIApp, settings: HttpSettings) -> uvicorn.Config:
    config = uvicorn.Config(
        app,
        interface="asgi3",
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=limits.SHUTDOWN_S,
        ssl_certfile=settings.certificate,
        ssl_keyfile=settings.key,
    )
    try:
        config.load()
    except (ssl.SSLError, AssertionError) as error:
        raise SceneportError(
            "invalid_argument",
            f"The certificate could not be used: {error}.",
            "Set SCENEPORT_HTTP_CERTIFICATE and SCENEPORT_HTTP_KEY to a matching pair of PEM files.",
        ) from None
    return config


def listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        bound = socket.create_server(address, family=family)
    except OSError as error:
        taken = error.errno == errno.EADDRINUSE
        hint = "Choose another port, or 0 for any free one." if taken else "Give an address of this machine."
        cause = f"Could not listen on {address}: {error.strerror}."
        raise SceneportError("conflict" if taken else "io_error", cause, hint) from None
    # asyncio turns Nagle's algorithm off only where the protocol is named, and with it on each answer waits 40 ms.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
