"""What each MCP client can take. A client is known by the name that it gives, or by SCENEPORT_CLIENT."""

from __future__ import annotations

import dataclasses
import functools
import math
import re

from . import limits
from .settings import Settings


@dataclasses.dataclass(frozen=True)
class Profile:
    """The defaults are for a client that we do not know, which may be a program."""

    answer_bytes: int = limits.ANSWER_BYTES
    gives_up_s: float = math.inf  # then it cancels the call, which would roll a write back
    hides_pictures: bool = False  # given structured content, it shows its model nothing else
    whole_pictures: bool = False
    is_model: bool = False  # it is known to have a model behind it, which may never see the server's instructions
    coerces_arguments: bool = False  # to the first type of an `anyOf`, so that 5 would arrive as "5"
    shares_process: bool = False  # all its chats are one client to us

    def wait(self, seconds: float, spent: float = 0.0) -> float:
        """As much of a wait as still lets the answer arrive, in a call that has `spent` seconds already."""
        longest = self.gives_up_s - min(limits.ANSWER_MARGIN_S, self.gives_up_s / 2)
        return min(seconds, max(longest - spent, limits.SHORTEST_WAIT_S))


_CHAT_APP = Profile(is_model=True, shares_process=True)

# For each value of SCENEPORT_CLIENT: how the name that the client gives begins, and its profile.
_PROFILES = {
    "codex": (
        "codex",
        Profile(answer_bytes=limits.CODEX_ANSWER_BYTES, gives_up_s=300, hides_pictures=True, is_model=True),
    ),
    "claude-desktop": ("claude-ai|claude.desktop", dataclasses.replace(_CHAT_APP, gives_up_s=60)),
    "claude-code": ("claude-code", Profile(is_model=True)),
    "cursor": ("cursor", _CHAT_APP),
    "vscode": ("visual studio code|code - oss|vscod", dataclasses.replace(_CHAT_APP, coerces_arguments=True)),
    "program": ("sceneport for typescript|mcp$", Profile(whole_pictures=True)),  # `mcp` is the Python SDK's default
}


def profile_for(client_name: str, settings: Settings) -> Profile:
    return _profile(client_name, settings.client, settings.answer_bytes, settings.client_timeout)


@functools.lru_cache(maxsize=64)
def _profile(client_name: str, chosen: str | None, answer_bytes: int | None, gives_up_s: float | None) -> Profile:
    fitting = (
        profile
        for key, (pattern, profile) in _PROFILES.items()
        if (key == chosen if chosen else re.match(pattern, client_name, re.IGNORECASE))
    )
    known = next(fitting, Profile())
    return dataclasses.replace(
        known, answer_bytes=answer_bytes or known.answer_bytes, gives_up_s=gives_up_s or known.gives_up_s
    )
