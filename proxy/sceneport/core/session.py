"""One client of the server. What is connected belongs here, never to the server."""

from __future__ import annotations

import logging
import uuid
from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeVar, cast

import anyio

from sceneport_agent import SceneportError
from sceneport_agent.access import ASK_FOR_APPROVAL, Access, Caller

from .profiles import Profile, profile_for
from .settings import Settings

if TYPE_CHECKING:
    from .tools import Tool

log = logging.getLogger("sceneport")

P = TypeVar("P", bound="SessionPart")


class SessionPart:
    """What a toolset keeps for one client. Made on first use, and closed when the client leaves."""

    def __init__(self, session: Session) -> None:
        self.session = session

    async def close(self) -> None:
        """Free what was opened or started."""


class Session:
    def __init__(self, settings: Settings, tools: Mapping[str, Tool], name: str = "assistant", id: str = "") -> None:
        self.settings = settings
        self.tools = tools  # of the enabled toolsets, those above the client's level too
        self.name = name
        self.id = id or uuid.uuid4().hex
        self._parts: dict[type[SessionPart], SessionPart] = {}

    @property
    def caller(self) -> Caller:
        return Caller(self.id, self.name, self.settings.level)

    @property
    def profile(self) -> Profile:
        return profile_for(self.name, self.settings)

    def part(self, kind: type[P]) -> P:
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        return cast(P, self._parts[kind])

    def require(self, level: Access, what: str) -> None:
        if level > self.settings.level:
            can_ask = level is Access.CODE and self.settings.level is Access.EDIT and "request_approval" in self.tools
            raise SceneportError(
                "denied",
                f"{what} needs {level} access, and this server runs with {self.settings.access}.",
                f"{ASK_FOR_APPROVAL if can_ask else 'Ask the user to'} start it with --access {level}.",
            )

    async def __aenter__(self) -> Session:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        with anyio.CancelScope(shield=True):
            while self._parts:
                try:
                    await self._parts.popitem()[1].close()
                except Exception:
                    log.exception("Could not clean up after a client")
