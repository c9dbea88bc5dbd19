"""Choosing one of the running instances."""

from __future__ import annotations

import socket
from typing import Iterable

from ..errors import SceneportError
from .records import Record, live_records

_START_ONE = (
    "Start the application (after `sceneport install blender`, or maya, or houdini), or launch a headless one "
    "(an assistant has launch_dcc). "
    "`sceneport doctor` says what is missing."
)


def matches(record: Record, wanted: str | int) -> bool:
    return str(wanted).strip().lower() in (record.id.lower(), record.dcc_type, str(record.pid))


def choose(wanted: str | int | None, among: Iterable[Record] | None = None) -> Record:
    running = list(live_records() if among is None else among)
    fitting = [record for record in running if wanted is None or matches(record, wanted)]
    if len(fitting) > 1:
        fitting = [record for record in fitting if _listens(record)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise SceneportError(
            "ambiguous_instance",
            f"{len(fitting)} instances are running: {describe(fitting)}.",
            "Name one by its id or pid, with connect or the instance argument.",
        )
    if running:
        raise SceneportError("no_instance", f"No running instance is '{wanted}'.", f"Running: {describe(running)}.")
    raise SceneportError("no_instance", "No application with a sceneport agent is running.", _START_ONE)


def describe(records: Iterable[Record]) -> str:
    return "; ".join(f"{record.id} (pid {record.pid}, {record.scene_path or 'unsaved'})" for record in records)


def _listens(record: Record) -> bool:
    """After a crash or a reboot, a record's pid may belong to some other program."""
    try:
        socket.create_connection(("127.0.0.1", record.agent_port), timeout=0.25).close()
    except OSError:
        return False
    return True
