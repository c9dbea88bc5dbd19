"""What the report of a failed test shows: the panel's picture and console, and the scene's diff."""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from sceneport_agent import SceneportError

from .client import Tools
from .resources import FixtureSession

_LINES_SHOWN = 100
_NAME_CHARS = 100
_HOST_S = 10.0


def gather(session: FixtureSession, test_id: str) -> list[tuple[str, str]]:
    """Sections of the report. One that cannot be had says why, and never hides the failure itself."""
    sources: dict[str, Callable[[], str]] = {}
    if session.has_panel:
        sources["screenshot"] = lambda: _screenshot(session.tools, session.options.artifacts / _file_name(test_id))
        sources["console"] = lambda: _console(session.tools)
    if session.first_revision:
        since = session.first_revision
        sources["scene diff"] = lambda: _diff(session.tools.get_scene_changes(since=since, timeout=_HOST_S)["changes"])
    sections = []
    for title, source in sources.items():
        try:
            text = source()
        except (SceneportError, OSError) as error:
            text = f"Not available: {error}"
        sections.append((f"sceneport {title}", text))
    return sections


def _screenshot(tools: Tools, path: Path) -> str:
    picture = base64.b64decode(tools.take_screenshot()["images"][0]["base64"])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(picture)
    return str(path)


def _console(tools: Tools) -> str:
    logs = tools.get_console_logs(limit=_LINES_SHOWN)["logs"]
    return "\n".join(f"{entry['level']}: {entry['text']}" for entry in logs) or "Nothing was logged."


def _diff(changes: Mapping[str, Any]) -> str:
    lines = list(_diff_lines(changes))
    rest = [f"and {len(lines) - _LINES_SHOWN} more"] if len(lines) > _LINES_SHOWN else []
    return "\n".join([*lines[:_LINES_SHOWN], *rest]) or "The scene is as the test found it."


def _diff_lines(changes: Mapping[str, Any]) -> Iterator[str]:
    yield from (f"{change} {name}" for change in ("created", "deleted") for name in changes[change])
    yield from (f"renamed {each['from']} to {each['to']}" for each in changes["renamed"])
    yield from (f"modified {each['name']}: {', '.join(each['fields'])}" for each in changes["modified"])
    yield from (f"{each['change']} {each['kind']} {each['name']}" for each in changes["other"])


def _file_name(test_id: str) -> str:
    """Valid everywhere, and different for tests that differ only in case or punctuation."""
    readable = re.sub(r"[^A-Za-z0-9_]+", "-", test_id).strip("-")[-_NAME_CHARS:]
    return f"{readable}-{hashlib.sha256(test_id.encode(errors='replace')).hexdigest()[:6]}.png"
