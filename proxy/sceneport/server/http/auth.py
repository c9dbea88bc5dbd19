"""The checks of Host, Origin and token that every request passes before its body is read."""

from __future__ import annotations

import hmac
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from .settings import TOKEN_VARIABLE, Address, HttpSettings, ip_address, is_loopback

_INVALID_REQUEST = -32600


def refusal(status: int, cause: str, hint: str, headers: dict[str, str] | None = None) -> Response:
    """As a JSON-RPC error, which MCP clients show to their user."""
    error = {"code": _INVALID_REQUEST, "message": f"{cause} {hint}"}
    return JSONResponse({"jsonrpc": "2.0", "id": None, "error": error}, status, headers)


class AuthMiddleware:
    """Host and Origin come first, so that a web page learns nothing, not even whether a token is right."""

    def __init__(self, app: ASGIApp, address: Address, settings: HttpSettings, token: str) -> None:
        self._app = app
        self._token = token.encode()
        self._origins = settings.allowed_origins
        self._hosts = {_host_name(f"//{host}") for host in settings.allowed_hosts}
        self._on_network = not is_loopback(address.host)
        if self._on_network:
            machine = socket.gethostname().lower()
            self._hosts |= {address.host.lower(), machine, machine.partition(".")[0]}
        # A browser's preflight carries no token, so it is answered before that check.
        self._with_cors = CORSMiddleware(
            self._check_token,
            allow_origins=self._origins,
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["*"],
            expose_headers=["Mcp-Session-Id"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        else:
            await (self._check_host_and_origin(Headers(scope=scope)) or self._with_cors)(scope, receive, send)

    def _check_host_and_origin(self, headers: Headers) -> Response | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_our_name(_host_name(f"//{host}")):
            hint = "Add the name to SCENEPORT_HTTP_ALLOWED_HOSTS."
            return refusal(421, f"This server does not answer as '{host[:100]}'.", hint)
        if origin is None or origin.lower() in self._origins or is_loopback(_host_name(origin)):
            return None
        hint = "Add the origin to SCENEPORT_HTTP_ALLOWED_ORIGINS."
        return refusal(403, f"Pages from '{origin[:100]}' may not call this server.", hint)

    def _is_our_name(self, name: str) -> bool:
        # DNS rebinding needs a name, so a bare address is safe.
        return bool(name) and (
            is_loopback(name) or name in self._hosts or (self._on_network and bool(ip_address(name)))
        )

    async def _check_token(self, scope: Scope, receive: Receive, send: Send) -> None:
        scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and hmac.compare_digest(token.strip().encode(), self._token):
            answer = self._app
        else:
            hint = f"Send the server's {TOKEN_VARIABLE} as `Authorization: Bearer <token>`."
            answer = refusal(401, "The token is missing or wrong.", hint, {"WWW-Authenticate": "Bearer"})
        await answer(scope, receive, send)


def _host_name(url: str) -> str:
    """Empty for what is no plain address."""
    try:
        parts = urlsplit(url)
        _ = parts.port  # raises for one that is no number
    except ValueError:
        return ""
    return "" if parts.username is not None or parts.path else parts.hostname or ""
