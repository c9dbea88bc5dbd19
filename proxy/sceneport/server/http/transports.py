"""The SDK's two HTTP transports, each telling its clients apart."""

from __future__ import annotations

import contextlib
import uuid
from collections.abc import AsyncIterator, Callable

from mcp.server.sse import SseServerTransport
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.types import UNSUPPORTED_PROTOCOL_VERSION
from mcp.types.version import HANDSHAKE_PROTOCOL_VERSIONS
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ...core.session import Session
from ..app import Context, build_server, serve_client
from ..catalog import Catalog
from . import limits
from .auth import refusal
from .sessions import SessionRegistry
from .stateless import NAME_HEADER, NAME_HINT

_CLIENT = "sceneport.client"


class Streamable:
    path = "/mcp"

    def __init__(self, catalog: Catalog, sessions: SessionRegistry, idle_seconds: float) -> None:
        self._sessions = sessions
        self._manager = StreamableHTTPSessionManager(
            build_server(catalog, self._session_of),
            session_idle_timeout=idle_seconds,
            max_request_body_size=limits.REQUEST_BYTES,
            max_sessions=limits.CLIENTS,
        )

    def running(self) -> contextlib.AbstractAsyncContextManager[None]:
        return self._manager.run()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        if request.url.path.rstrip("/") != self.path:
            return await _wrong_path(self.path)(scope, receive, send)
        name = request.headers.get(NAME_HEADER) or request.query_params.get("client")
        session_id = request.headers.get("mcp-session-id")
        key = f"session {session_id}" if session_id else f"name {name}" if name else None
        if name and len(name) > limits.NAME_CHARS:
            answer = refusal(400, "The client's name is too long.", f"Keep it to {limits.NAME_CHARS} characters.")
            return await answer(scope, receive, send)
        if key is None and request.headers.get("mcp-method") == "server/discover":
            return await (await _offer_sessions(request))(scope, receive, send)
        if key and request.method != "DELETE" and not self._sessions.has_room_for(key):
            return await _full()(scope, receive, send)
        async with self._sessions.serving(key) as client:
            answer_with: ASGIApp = self._manager.handle_request
            if request.method == "DELETE":
                await self._sessions.end(client)
                answer_with = Response(status_code=204) if name and not session_id else answer_with
            return await answer_with({**scope, _CLIENT: client}, receive, send)

    async def _session_of(self, context: Context) -> Session:
        assert context.request
        return self._sessions.session_of(context.request.scope[_CLIENT])


class ServerSentEvents:
    """A client is one open stream."""

    path = "/sse"
    _messages = "/messages/"

    def __init__(self, catalog: Catalog, sessions: SessionRegistry, idle_seconds: float) -> None:
        self._catalog = catalog
        self._sessions = sessions
        self._transport = SseServerTransport(self._messages, max_request_body_size=limits.REQUEST_BYTES)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] == self._messages:
            return await self._transport.handle_post_message(scope, receive, send)
        if (scope["method"], scope["path"].rstrip("/")) != ("GET", self.path):
            return await _wrong_path(f"GET {self.path}")(scope, receive, send)
        key = f"stream {uuid.uuid4()}"
        if not self._sessions.has_room_for(key):
            return await _full()(scope, receive, send)
        async with self._sessions.serving(key) as client, self._transport.connect_sse(scope, receive, send) as streams:
            try:
                await serve_client(self._catalog, self._sessions.session_of(client), *streams)
            finally:
                await self._sessions.release(client)


Transport = Streamable | ServerSentEvents
TRANSPORTS: dict[str, Callable[[Catalog, SessionRegistry, float], Transport]] = {
    "http": Streamable,
    "sse": ServerSentEvents,
}


async def _offer_sessions(request: Request) -> Response:
    """An unnamed client that asks which revisions there are is offered those with sessions, and so gets one."""
    request_id = None
    if int(request.headers.get("content-length") or limits.REQUEST_BYTES) < limits.REQUEST_BYTES:
        with contextlib.suppress(ValueError, AttributeError, RecursionError):
            request_id = (await request.json()).get("id")
    error = {
        "code": UNSUPPORTED_PROTOCOL_VERSION,
        "message": f"A revision without sessions is offered only to a client with a name. {NAME_HINT}",
        "data": {
            "supported": list(HANDSHAKE_PROTOCOL_VERSIONS),
            "requested": request.headers.get("mcp-protocol-version", ""),
        },
    }
    known_id = request_id if isinstance(request_id, str | int) else None
    return JSONResponse({"jsonrpc": "2.0", "id": known_id, "error": error}, 400)


def _wrong_path(right: str) -> Response:
    return refusal(404, "There is nothing here.", f"This server answers at {right}.")


def _full() -> Response:
    return refusal(503, f"{limits.CLIENTS} clients are connected.", "Try again when one has left.")
