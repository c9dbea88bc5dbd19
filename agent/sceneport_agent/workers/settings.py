"""What the host's environment says about workers."""

from __future__ import annotations

import os

from .. import limits
from ..errors import SceneportError


def most_workers() -> int:
    count = _whole_number("SCENEPORT_WORKERS", limits.WORKERS)
    if not count:
        cause = "This needs a worker, which is a second copy of the host, and SCENEPORT_WORKERS=0 forbids workers here."
        raise SceneportError("unsupported", cause, "Ask the studio to allow one. It may take a licence.")
    return count


def most_bytes() -> int:
    return _whole_number("SCENEPORT_WORKER_MB", limits.WORKER_MB) * limits.MB


def most_seconds(default: float) -> float:
    return _whole_number("SCENEPORT_WORKER_SECONDS", 0) or default


def _whole_number(variable: str, default: int) -> int:
    given = os.environ.get(variable, "").strip()
    if given and not given.isdecimal():
        raise SceneportError("invalid_argument", f"{variable} is '{given}'.", "Give a whole number.")
    return int(given) if given else default
