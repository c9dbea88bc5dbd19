"""Running a command by name: one of the host's own, or one of the studio's."""

from __future__ import annotations

from typing import Any

from ..access import Access
from ..errors import SceneportError
from ..hosts.interfaces.host import Command, Effect
from ..runtime.user_code import run_as_read
from . import api_search
from .registry import Call, operation


@operation(Access.EDIT, write=True, spare_keywords="kwargs")
def execute_dcc_command(
    call: Call, command: str, args: list[Any] | None = None, kwargs: dict[str, Any] | None = None
) -> dict[str, Any]:
    found = _look_up(call, command, args or [], kwargs or {})
    if found.effect is Effect.READ:
        return run_as_read(call, found.run)
    if found.effect is Effect.IRREVERSIBLE:
        call.require(Access.CODE, f"{command} is not known to be undoable, so it")
    return call.agent.transactions.run(call, command, found.run, undoable=found.effect is Effect.UNDOABLE)


@operation(Access.READ, spare_keywords="kwargs")
def query_dcc(
    call: Call, command: str, args: list[Any] | None = None, kwargs: dict[str, Any] | None = None
) -> dict[str, Any]:
    value = NotImplemented if args or kwargs or command in call.agent.studio.by_name else _read_path(call, command)
    if value is not NotImplemented:
        return run_as_read(call, lambda: value)
    found = _look_up(call, command, args or [], kwargs or {})
    if found.effect is not Effect.READ:
        raise SceneportError(
            "denied", f"{command} is not known only to read, so it did not run.", "Use execute_dcc_command for it."
        )
    return run_as_read(call, found.run)


def _read_path(call: Call, path: str) -> Any:
    try:
        return call.host.inspector.read_path(path)
    except SceneportError as error:
        if error.code != "unsupported":
            raise
        return NotImplemented


def _look_up(call: Call, name: str, args: list[Any], kwargs: dict[str, Any]) -> Command:
    studio = call.agent.studio
    if name in studio.by_name:
        return studio.by_name[name].bind(args, kwargs)
    try:
        return call.host.command(name, args, kwargs)
    except SceneportError as error:
        if error.code == "not_found":
            error.hint = _for_unknown_command(call, name, error.hint)
        elif error.code == "invalid_argument" and "unknown_name" in error.details:
            signature = api_search.usage(call.agent, name)
            error.hint += f" Call it as {signature}." if signature else ""
        raise


def _for_unknown_command(call: Call, name: str, hint: str) -> str:
    similar = [f"'{each}'" for each in api_search.similar_commands(call.agent, name) if f"'{each}'" not in hint]
    failures = call.agent.studio.failures if not name.startswith(tuple(call.host.script_globals())) else []
    parts = [
        hint,
        f"Related: {', '.join(similar)}." if similar else "",
        "search_dcc_api finds commands by what they do.",
    ]
    return " ".join(filter(None, [*parts, *failures[:3]]))
