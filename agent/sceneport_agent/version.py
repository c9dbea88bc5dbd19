"""The release, and the revision of what agent and client say to each other."""

from __future__ import annotations

VERSION = "0.2.0"

# Raise this only when an older peer would misread a message; new operations and arguments need no bump.
PROTOCOL = 1


def is_later(version: object, than: str) -> bool:
    return _numbers(str(version)) > _numbers(than)


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version[:20].split(".") if part.isdecimal()]
