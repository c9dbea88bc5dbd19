"""Telling a host that is too busy to greet from another program that has taken over its pid or its port."""

from __future__ import annotations

import psutil

from sceneport_agent.transport.records import Record, record_path

_CLOCK_SLACK_S = 60.0  # the record may lie on a file server with a clock of its own


def is_another_program(record: Record) -> bool:
    """False where the system does not tell."""
    try:
        process = psutil.Process(record.pid)
        ports = {each.laddr.port for each in process.net_connections("tcp") if each.status == psutil.CONN_LISTEN}
        sees_sockets = bool(
            psutil.Process().net_connections("tcp")
        )  # we hold one ourselves, but a sandbox may hide all
        written = record_path(record.id).stat().st_mtime
        return (sees_sockets and record.agent_port not in ports) or process.create_time() > written + _CLOCK_SLACK_S
    except (psutil.Error, OSError):
        return False
