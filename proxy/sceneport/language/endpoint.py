"""One chat completion from an OpenAI-compatible endpoint: bounded, retried where that helps, the key kept out."""

from __future__ import annotations

import contextlib
import email.utils
import json
import re
import time
from typing import Any
from urllib.parse import urlsplit

import anyio
import httpx

from sceneport_agent import SceneportError

from . import limits
from .refusals import Refusal, status_inside
from .settings import ModelSettings

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_REAL_KEY_CHARS = 8


class Endpoint:
    def __init__(self, settings: ModelSettings) -> None:
        base = urlsplit(settings.endpoint)
        path = base.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._url = base._replace(path=path).geturl()
        self._address = f"The model at {base.netloc}"
        self._timeout = settings.timeout
        self._key = settings.key.get_secret_value() if settings.key else ""
        try:
            self._http = httpx.AsyncClient(
                headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
                timeout=httpx.Timeout(None, connect=limits.CONNECT_S),
                trust_env=base.hostname not in _LOOPBACK,  # a studio's proxy cannot reach this machine's own server
                verify=base.scheme == "https",  # certificates are slow to load
            )
        except (ValueError, ImportError, OSError, httpx.InvalidURL):  # not quoted: a proxy's URL may hold a login
            cause = f"{self._address} cannot be reached with the proxy or the certificates that the environment names."
            hint = "Check HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and SSL_CERT_FILE. A SOCKS proxy needs httpx[socks]."
            raise SceneportError("model_error", cause, hint) from None

    async def close(self) -> None:
        await self._http.aclose()

    async def complete(self, request: dict[str, Any]) -> str:
        """The body of the answer."""
        for attempt in range(limits.RETRIES):
            pause = limits.FIRST_PAUSE_S * 2**attempt
            try:
                return await self._post(request)
            except Refusal as refusal:
                pause = max(pause, refusal.retry_after or 0)
                if not refusal.may_pass or pause > limits.LONGEST_PAUSE_S:
                    raise
            except _Broken:
                pass
            await anyio.sleep(pause)
        return await self._post(request)

    async def _post(self, request: dict[str, Any]) -> str:
        body = bytearray()
        try:
            # The clock covers the whole answer: a socket's timeout would start again with every byte.
            with anyio.fail_after(self._timeout):
                content, headers = json.dumps(request), {"Content-Type": "application/json"}
                async with self._http.stream("POST", self._url, content=content, headers=headers) as response:
                    async for chunk in response.aiter_bytes():
                        body += chunk
                        if len(body) > limits.REPLY_BYTES:
                            cause = f"{self._address} sent more than {limits.REPLY_BYTES:,} bytes."
                            raise SceneportError("model_error", cause, "Check MIDSCENE_MODEL_BASE_URL.")
        except TimeoutError:
            cause = f"{self._address} did not finish an answer within {self._timeout:g} s."
            hint = (
                "If it is only slow, raise SCENEPORT_MODEL_TIMEOUT, or ask for less at once. "
                "A local server may still be at work on this question, and keep the next one waiting."
            )
            raise SceneportError("model_error", cause, hint) from None
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            cause = f"{self._address} cannot be reached: {self._without_key(str(error)) or type(error).__name__}"
            hint = "Start the model's server. If it is running, check the host and port in MIDSCENE_MODEL_BASE_URL."
            raise _Broken("model_error", cause, hint) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = f"{self._address} gave no whole answer: {self._without_key(str(error)) or type(error).__name__}"
            raise _Broken("model_error", cause, "Check that it runs, and MIDSCENE_MODEL_BASE_URL.") from None
        text = body.decode(errors="replace")
        if status := (status_inside(text) if response.is_success else response.status_code):
            wait = _seconds(response.headers.get("Retry-After", ""))
            raise Refusal(self._address, status, self._without_key(text), wait)
        # Local servers take a dummy such as `ollama`, which may be a word of a good answer.
        return self._without_key(text) if len(self._key) >= _REAL_KEY_CHARS else text

    def _without_key(self, text: str) -> str:
        pattern = re.escape(self._key).replace("/", r"\\*/")  # JSON may escape a slash
        pattern = pattern if len(self._key) >= _REAL_KEY_CHARS else rf"(?<!\w){pattern}(?!\w)"
        return re.sub(pattern, "<key>", text) if self._key else text


class _Broken(SceneportError):
    """The connection failed."""


def _seconds(retry_after: str) -> float | None:
    """The header holds seconds or a date."""
    with contextlib.suppress(ValueError):
        return max(0.0, float(retry_after))
    with contextlib.suppress(ValueError, OverflowError):
        return max(0.0, email.utils.parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
