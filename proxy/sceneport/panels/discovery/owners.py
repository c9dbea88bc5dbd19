"""Which running host a panel belongs to. The system knows, so a blocked host need not be asked."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable

import psutil

from sceneport_agent.transport.records import Record, live_records


def host_of_process(pids: Iterable[int | None]) -> Record | None:
    """The host that is one of these processes (as with Qt's engine), or an ancestor of one (as with WebView2)."""
    hosts = {record.pid: record for record in live_records()}
    return next((hosts[each] for pid in pids if hosts for each in lineage(pid) if each in hosts), None)


def lineage(pid: int | None) -> list[int]:
    """A process, its parent, and so on."""
    try:
        return [pid, *(each.pid for each in psutil.Process(pid).parents())] if pid else []
    except psutil.Error:
        return []


def hosts_by_port(hosts: Iterable[Record]) -> dict[int, Record]:
    """The ports that these hosts listen on, but for their agents'."""
    found = {}
    for host in hosts:
        with contextlib.suppress(psutil.Error):
            sockets = psutil.Process(host.pid).net_connections("tcp4")
            listening = {each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN and each.laddr}
            found.update(dict.fromkeys(listening - {host.agent_port}, host))
    return found
