"""Checks of sceneport's entry in each MCP client."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sceneport.clients import CLIENTS, Client, read_entry
from sceneport_agent.errors import SceneportError
from sceneport_agent.platforms import home

from .findings import Finding, fault, ok, warning

_IMPORT_SECONDS = 20


def check_clients() -> Iterator[Finding]:
    findings = [finding for client in CLIENTS for finding in _check(client)]
    names = ", ".join(client.name for client in CLIENTS)
    yield from findings or [
        warning("No client has sceneport for all projects.", f"Run `sceneport config CLIENT --write` with: {names}.")
    ]


def _check(client: Client) -> Iterator[Finding]:
    try:
        entry = read_entry(client, client.file())
    except SceneportError as error:
        yield fault(f"{client.title}: {error.message}", error.hint)
        return
    if entry is not None:
        yield _diagnose(client, entry)


def _diagnose(client: Client, entry: dict[str, Any]) -> Finding:
    rewrite = f"Run `sceneport config {client.name} --write`, then restart {client.title}."
    command = str(entry.get("command", ""))
    if "url" in entry or "${" in command:
        return ok(f"{client.title} has an entry that only it can resolve; it was not checked.")
    if not shutil.which(command):
        return fault(f"{client.title} starts '{command}', which is missing or is no program.", rewrite)
    if not Path(command).is_absolute():
        return warning(f"{client.title} starts '{command}' from PATH, and its PATH may not be your shell's.", rewrite)
    match entry:
        case {"args": ["-m", "sceneport", *_] | ["-P", "-m", "sceneport", *_]} if not _has_sceneport(command):
            return fault(f"{client.title} starts {command}, a Python without sceneport.", rewrite)
    if (its_home := _home_of(entry)) != home():
        fix = "Give SCENEPORT_HOME the same value in the entry's `env` as where the hosts start, or set it in neither."
        return warning(f"{client.title} looks for hosts in {its_home}, not in {home()}.", fix)
    return ok(f"{client.title} starts {command}.")


def _has_sceneport(python: str) -> bool:
    probe = [python, "-c", "import sys; del sys.path[0]; import sceneport"]
    try:
        ended = subprocess.run(probe, stdin=subprocess.DEVNULL, capture_output=True, timeout=_IMPORT_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return ended.returncode == 0


def _home_of(entry: dict[str, Any]) -> Path:
    """Where the server will look, given that the client does not pass SCENEPORT_HOME on."""
    variables = entry.get("env")
    chosen = variables.get("SCENEPORT_HOME", "") if isinstance(variables, dict) else ""
    return home(environ={**os.environ, "SCENEPORT_HOME": str(chosen)})
