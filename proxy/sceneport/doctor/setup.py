"""Checks of the environment variables and of the per-user folder."""

import os
import platform
import shlex
import stat
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sceneport.core.settings import load_settings
from sceneport.server.catalog import Catalog
from sceneport_agent.access import Policy
from sceneport_agent.errors import SceneportError
from sceneport_agent.lifecycle import is_disabled
from sceneport_agent.platforms import home
from sceneport_agent.transport.records import records_folder
from sceneport_agent.version import VERSION

from .findings import Finding, fault, ok, warning

_ELSEWHERE = "or set SCENEPORT_HOME to a folder of your own, for the hosts and the client alike."


def check_settings() -> Iterator[Finding]:
    yield ok(f"sceneport {VERSION} on Python {platform.python_version()} ({sys.executable}).")
    if is_disabled():
        message = "SCENEPORT_DISABLE is set, so a host started from this environment gets no agent."
        yield fault(message, "Unset SCENEPORT_DISABLE, then restart the host.")
    try:
        Policy()
    except SceneportError as error:
        yield fault(f"SCENEPORT_MAX_ACCESS keeps the agent from starting: {error.message}", error.hint)
    Catalog(load_settings())  # raises what would keep the server from starting


def check_home() -> Iterator[Finding]:
    folders = (home(), records_folder())
    chosen = os.environ.get("SCENEPORT_HOME")
    if chosen and not Path(chosen).expanduser().is_absolute():
        message = f"SCENEPORT_HOME is the relative path '{chosen}', so each program looks in another folder."
        yield warning(message, f"Set it to a full path, such as {home()}.")
    faults = [found for folder in folders for found in (*_unwritable(folder), *_not_private(folder))]
    yield from dict.fromkeys(faults) or [ok(f"{home()} is usable.")]


def _unwritable(folder: Path) -> Iterator[Finding]:
    # A real write, because permissions say nothing of a full disk, a read-only mount or a Windows ACL.
    nearest = next((path for path in (folder, *folder.parents) if os.path.lexists(path)), None)
    if nearest is None:
        message = f"The drive {folder.anchor} is not connected. No host can announce itself."
        yield fault(message, f"Connect it, {_ELSEWHERE}")
        return
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
            probe.write(b"probe")
    except OSError as error:
        message = f"Cannot write in {nearest}: {error.strerror}. No host can announce itself."
        yield fault(message, f"Make it a writable folder, {_ELSEWHERE}")


def _not_private(folder: Path) -> Iterator[Finding]:
    if sys.platform == "win32" or not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises where it may not look)
        return  # on Windows the profile's ACL keeps others out, and modes mean nothing
    details = folder.stat()
    tighten = f"Run: chmod 700 {shlex.quote(str(folder))}"
    if details.st_uid != os.getuid():
        yield fault(f"{folder} belongs to another user.", f"Take it over with chown, {_ELSEWHERE}")
    elif details.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
        yield fault(f"{folder} is not private: other users can put files in it.", tighten)
    elif details.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        yield warning(f"{folder} is not private: other users can see what it holds.", tighten)
