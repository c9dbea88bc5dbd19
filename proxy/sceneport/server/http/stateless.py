"""Refusing the tools and arguments that need a session, to a client that has none."""

from __future__ import annotations

import dataclasses
from typing import Any

from sceneport_agent import SceneportError

from ...core.tools import Call, Tool

NAME_HEADER = "Sceneport-Client"
NAME_HINT = f"Name this client with a {NAME_HEADER} header, or with ?client=NAME in the URL."


def stateless_tool(tool: Tool) -> Tool:
    """Running such a call and then forgetting it would send later calls to the wrong place, or lose an edit."""

    async def run(call: Call, arguments: Any) -> Any:
        if tool.needs_session:
            raise _refusal(tool.name, "Or pass instance, page_id or path with each call.")
        for name, value in tool.session_arguments.items():
            if getattr(arguments, name) is value:
                raise _refusal(f"{name}: {str(value).lower()}", f"Or leave {name} out.")
        return await tool.run(call, arguments)

    return dataclasses.replace(tool, run=run)


def _refusal(what: str, other_way: str) -> SceneportError:
    cause = f"{what} needs the server to know this client again, and its protocol revision has no sessions."
    return SceneportError("unsupported", cause, f"{NAME_HINT} {other_way}")
