"""Tools that list what is running, and choose what a client works in."""

import contextlib
from typing import Any, Literal

import anyio.to_thread
from pydantic import Field
from typing_extensions import TypedDict

from sceneport_agent import SceneportError
from sceneport_agent.access import Access

from .core import limits
from .core.tools import Arguments, Call, tool
from .instances import Instances, survey
from .panels import HostPanel, Panels, panels_by_host


class PanelRow(TypedDict):
    port: int
    title: str


class InstanceRow(TypedDict):
    id: str
    dcc_type: str
    dcc_version: str
    pid: int
    agent_port: int
    agent_version: str
    headless: bool
    experimental: bool
    scene_path: str | None
    status: Literal["ready", "busy", "paused", "version_mismatch"]
    busy: bool
    reason: str | None
    warnings: list[str]
    connected: bool
    panels: list[PanelRow]
    port: int | None
    panel_name: str | None


class InstanceList(TypedDict):
    instances: list[InstanceRow]


class Connect(Arguments):
    port: int | None = Field(None, gt=0, lt=65536, description="A panel's CDP port")
    instance: str | None = Field(None, description="A host's id or type")


class Connection(TypedDict):
    instance: str | None
    dcc_type: str | None
    port: int | None
    page_id: str | None


@tool(Access.READ, InstanceList)
async def list_dcc_instances(call: Call, arguments: Arguments) -> dict[str, Any]:
    """The running hosts."""
    instances = call.session.part(Instances)
    await instances.settled()
    deadline = anyio.current_time() + limits.LISTING_S
    rows = await anyio.to_thread.run_sync(survey, call.session.settings.only_dcc)
    busy_ids = {row["id"] for row in rows if row["status"] == "busy"}
    seconds = max(deadline - anyio.current_time(), limits.PANEL_LISTING_S)
    panels = await panels_by_host(call.session, seconds, busy_ids)
    connected = instances.connected and instances.connected.id
    return {
        "instances": [
            {**row, "connected": row["id"] == connected, **_panel_columns(panels.get(row["id"], []))} for row in rows
        ]
    }


@tool(Access.READ, Connection, needs_session=True)
async def connect(call: Call, arguments: Connect) -> Connection:
    """Choose the host or panel."""
    instances, panels = call.session.part(Instances), call.session.part(Panels)
    await instances.settled()
    if arguments.port is not None:
        await _connect_panel(call, arguments.port, arguments.instance)
    elif arguments.instance is None and panels.settings.default_port:
        await _connect_panel(call, panels.settings.default_port, None)
    else:
        try:
            await _connect_host(call, arguments.instance)
        except SceneportError as no_host:
            if arguments.instance is not None or no_host.code != "no_instance":
                raise
            await _connect_only_panel(call, no_host)
    return _connection(call)


@tool(Access.READ, Connection)
async def disconnect(call: Call, arguments: Arguments) -> Connection:
    """Let go of the host and panel."""
    call.session.part(Instances).disconnect()
    call.session.part(Panels).disconnect()
    return _connection(call)


async def _connect_panel(call: Call, port: int, instance: str | None) -> None:
    instances = call.session.part(Instances)
    named = instances.find(instance) if instance is not None else None
    connection = await call.session.part(Panels).connect(port)
    if host := named or connection.seen.host:
        instances.connect(host)


async def _connect_host(call: Call, instance: str | None) -> None:
    """Its panel comes with it. Another host's panel is let go; one that has no host stays."""
    instances, panels = call.session.part(Instances), call.session.part(Panels)
    host = instances.find(instance)
    instances.connect(host)
    if panels.host and panels.host.id != host.id:
        panels.disconnect()
    own = None if panels.connection else (await panels_by_host(call.session)).get(host.id)
    if own and not own[0].busy:
        with contextlib.suppress(SceneportError):
            await panels.connect(own[0].port)


async def _connect_only_panel(call: Call, no_host: SceneportError) -> None:
    try:
        await call.session.part(Panels).page()
    except SceneportError as no_panel:
        raise (no_host if no_panel.code == "no_instance" else no_panel) from None


def _connection(call: Call) -> Connection:
    host, connection = call.session.part(Instances).connected, call.session.part(Panels).connection
    return {
        "instance": host.id if host else None,
        "dcc_type": host.dcc_type if host else connection.seen.dcc_type if connection else None,
        "port": connection.seen.port if connection else None,
        "page_id": connection.page.id if connection and connection.page else None,
    }


def _panel_columns(panels: list[HostPanel]) -> dict[str, Any]:
    return {
        "panels": [{"port": panel.port, "title": panel.title} for panel in panels],
        "port": panels[0].port if panels else None,
        "panel_name": panels[0].name or None if panels else None,
    }


# By toolset, since scene and panels share them.
TOOLS = {"scene": [list_dcc_instances, connect, disconnect], "panels": [connect, disconnect]}
