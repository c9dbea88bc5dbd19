"""Which hosts on this machine have passed `sceneport verify`. The proxy writes it, and the agent reads it too."""

from __future__ import annotations

import json
import re
from pathlib import Path

from .. import files, platforms
from ..version import VERSION
from . import adapters

_PASSED = json.dumps({"format": 1, "sceneport": VERSION}).encode("ascii")  # another release has other adapters


def note_outcome(dcc_type: str, version: str, headless: bool, passed: bool) -> None:
    path = _path(dcc_type, version, headless)
    if passed:
        files.private_folder(path.parent)
        files.write_atomically(path, _PASSED)
    else:
        files.remove(path)


def has_passed(dcc_type: str, version: str, headless: bool) -> bool:
    try:
        return _path(dcc_type, version, headless).read_bytes() == _PASSED
    except OSError:
        return False


def warnings(dcc_type: str, version: str, headless: bool) -> list[str]:
    """For an instance whose adapter nobody is known to have tried."""
    adapter = adapters().get(dcc_type)
    if adapter is None or adapter.ABOUT.tested or has_passed(dcc_type, version, headless):
        return []
    return [
        f"sceneport was never tested in a real {adapter.ABOUT.title}, and this one has not passed `sceneport verify`. "
        "Have the artist save before you edit."
    ]


def _path(dcc_type: str, version: str, headless: bool) -> Path:
    """Undo is another matter without a window, so each is verified by itself."""
    name = re.sub(r"[^\w.]+", "-", f"{dcc_type} {version} {'headless' if headless else 'window'}")
    return platforms.home() / "verified" / f"{name}.json"
