"""Who is asking, and how much they may do."""

from __future__ import annotations

import contextlib
import enum
import os
from typing import Iterator, NamedTuple

from .errors import SceneportError, list_choices


class Access(enum.IntEnum):
    READ = 1
    EDIT = 2
    CODE = 3

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @classmethod
    def parse(cls, text: object) -> Access:
        try:
            return cls[str(text).strip().upper()]
        except KeyError:
            raise SceneportError(
                "invalid_argument", f"'{text}' is not an access level.", list_choices(map(str, cls))
            ) from None


ASK_FOR_APPROVAL = "The person can allow this one call: ask with request_approval. Or they can"


def approvals_are_on() -> bool:
    return os.environ.get("SCENEPORT_APPROVALS", "").strip().lower() not in ("off", "0", "false", "no")


def needs_code(cause: str, hint: str) -> SceneportError:
    """A guard's refusal of something that a script or a command may do at `code` access."""
    return SceneportError("denied", cause, hint, needs_access=str(Access.CODE))


class Caller(NamedTuple):
    id: str
    name: str
    access: Access


class Policy:
    """The artist's say over every client: a ceiling, and a pause button."""

    def __init__(self) -> None:
        # A ceiling that cannot be read stops the agent: a typing slip must never open more than was meant.
        self.studio_ceiling = Access.parse(os.environ.get("SCENEPORT_MAX_ACCESS") or Access.CODE)
        self._ceiling = Access.CODE
        self.paused = False

    @property
    def ceiling(self) -> Access:
        return min(self._ceiling, self.studio_ceiling)

    @ceiling.setter
    def ceiling(self, level: Access) -> None:
        self._ceiling = level

    def require(self, caller: Caller, needed: Access, what: str) -> None:
        self._require_ceiling(needed, what)
        if needed > caller.access:
            can_ask = self._can_ask(caller)
            raise SceneportError(
                "denied",
                f"{what} needs {needed} access, and this client has {caller.access}.",
                f"{ASK_FOR_APPROVAL + ' start' if can_ask else 'Start'} the server with --access {needed}, "
                f"or in Python pass access='{needed}'.",
            )

    @contextlib.contextmanager
    def offering_approval(self, caller: Caller) -> Iterator[None]:
        """A guard does not know who is calling, so its hint learns only here whether the person can be asked."""
        try:
            yield
        except SceneportError as error:
            if "needs_access" in error.details and self._can_ask(caller):
                error.hint += " The person can allow one call that needs code access: ask with request_approval."
            raise

    def require_approvals(self, tool: str) -> None:
        if not approvals_are_on():
            cause = "SCENEPORT_APPROVALS=off turns approvals off in this host."
            raise SceneportError("denied", cause, "Do without that call, or ask the user to do it by hand.")
        self.require_unpaused()
        self._require_ceiling(Access.CODE, f"An approval of {tool}")

    def require_unpaused(self) -> None:
        if self.paused:
            raise SceneportError(
                "denied", "The artist has paused sceneport in this host.", "Ask the artist to resume it.", paused=True
            )

    def _can_ask(self, caller: Caller) -> bool:
        return caller.access is Access.EDIT and self.ceiling is Access.CODE and approvals_are_on()

    def _require_ceiling(self, needed: Access, what: str) -> None:
        if needed > self.ceiling:
            raise SceneportError(
                "denied",
                f"{what} needs {needed} access, and this host allows at most {self.ceiling}.",
                "The artist can raise the ceiling in the sceneport panel, or with SCENEPORT_MAX_ACCESS.",
            )
