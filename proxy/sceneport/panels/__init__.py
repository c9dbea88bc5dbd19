"""The panels toolset: web panels over the Chrome DevTools Protocol, and native Qt windows through the host's agent.

Other toolsets call its tools through the gate. What is exported here serves those that need more than a tool's answer.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..core.gate import invoke
from ..core.session import Session
from ..core.tools import Call, Resource, Toolset
from . import limits
from .choice import HostPanel, Panels, panels_by_host
from .page.elements import ElementQuery
from .page.outcome import Outcome
from .page.snapshots import Node, Partial, matching
from .tools import api, browsing, debugging, inspection, interaction, pages

__all__ = [
    "TOOLSET",
    "HostPanel",
    "Node",
    "Panels",
    "Partial",
    "commit_typing",
    "matching",
    "page_has",
    "page_state",
    "panels_by_host",
    "snapshot_nodes",
    "tool_as_resource",
]


async def snapshot_nodes(
    session: Session, page_id: str | None = None, selector: str | None = None, seconds: float | None = None
) -> list[Node]:
    """What get_snapshot shows, as data and in one piece. The uids work in every panel tool.

    Where the page itself holds only some rows of a list, that list's node has `partial`.
    """
    return await (await session.part(Panels).surface(page_id)).snapshot(selector, seconds)


async def commit_typing(session: Session, uid: str) -> Outcome:
    """Have the page take what `fill` has just typed, as it does when a person moves on. The field keeps the focus."""
    return await (await session.part(Panels).surface(None)).commit_typing(ElementQuery(None, uid))


async def page_has(session: Session, selector: str) -> bool:
    """Whether any element matches, hidden or not."""
    return await (await session.part(Panels).surface(None)).has(selector, None, "attached", limits.LOOK_S)


async def page_state(session: Session, page_id: str | None = None) -> dict[str, Any]:
    """The page's `title`, `url`, and `state`: what is in `auroraview.state`, or None."""
    return await (await session.part(Panels).surface(page_id)).state()


def tool_as_resource(uri: str, description: str, tool: str) -> Resource:
    async def read(call: Call, **parameters: str) -> Mapping[str, Any]:
        return (await invoke(call, tool, parameters)).data

    return Resource(uri, description, read)


TOOLSET = Toolset(
    tools=[*pages.TOOLS, *inspection.TOOLS, *interaction.TOOLS, *browsing.TOOLS, *api.TOOLS, *debugging.TOOLS],
    instructions=(
        "Panel tools find the open web panel or Qt window by themselves; start with get_snapshot. Name an element by "
        "its `uid` from there, or by a `selector`: CSS, or in Qt #objectName or a class. `page_id` is needed only "
        "with several pages. `timeout` is in seconds: 5 for an element, 30 for a script or API call. Without "
        "`accept_dialog`, a web dialog is dismissed and a Qt one stays open."
    ),
    resources=[
        tool_as_resource("auroraview://instances", "The open web panels.", "discover_instances"),
        tool_as_resource("auroraview://page/{page_id}", "A page's URL, title and API.", "get_page_info"),
        tool_as_resource("auroraview://logs", "The connected page's console.", "get_console_logs"),
    ],
)
