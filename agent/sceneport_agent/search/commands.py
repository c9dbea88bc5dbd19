"""Finding a command by its name, with hints where the name or an argument is wrong."""

from __future__ import annotations

import contextlib
from typing import Any, Iterator

from ..errors import SceneportError
from ..hosts.interfaces.command import Command
from ..hosts.interfaces.host import Host
from ..studio.commands import StudioCommands
from .api import ApiSearch


def look_up(host: Host, studio: StudioCommands, name: str, args: list[Any], kwargs: dict[str, Any]) -> Command:
    if name in studio.by_name:
        return studio.by_name[name].bind(args, kwargs)
    try:
        return host.command(name, args, kwargs)
    except SceneportError as error:
        if error.code == "not_found":
            error.hint = _for_unknown_command(host, studio, name, error.hint)
        elif error.code == "invalid_argument" and "unknown_name" in error.details:
            signature = ApiSearch(host, studio).usage(name)
            error.hint += f" Call it as {signature}." if signature else ""
        raise


@contextlib.contextmanager
def advised(host: Host, studio: StudioCommands, name: str) -> Iterator[None]:
    """Around running a command that exists. If it is denied or fails, the hint starts with a call that works."""
    try:
        yield
    except SceneportError as error:
        if name not in studio.by_name and error.code in ("denied", "script_error", "host_error"):
            with contextlib.suppress(SceneportError):  # not every host has an index
                error.hint = f"{host.api_index.advice(name)} {error.hint}".strip()
        raise


def _for_unknown_command(host: Host, studio: StudioCommands, name: str, hint: str) -> str:
    related = ApiSearch(host, studio).similar_commands(name)
    similar = [f"'{each}'" for each in related if f"'{each}'" not in hint]
    failures = studio.failures if not name.startswith(tuple(host.script_globals())) else []
    parts = [
        hint,
        f"Related: {', '.join(similar)}." if similar else "",
        "search_dcc_api finds commands by what they do.",
    ]
    return " ".join(filter(None, [*parts, *failures[:3]]))
