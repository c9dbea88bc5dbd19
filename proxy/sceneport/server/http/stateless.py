"""Refusing the tools and arguments that need a session, to a client that has none."""

from __future__ import annotations

import dataclasses
from typing import Any

from sceneport_agent import SceneportError

from ...core.tools import Call, Tool

NAME_HEADER = "Sceneport-Client"
NAME_HINT = f"Name this client with a {NAME_HEADER} header, or with ?client=NAME in the URL."

# Their whole effect is on later calls. Granting them and then forgetting would send those calls to the wrong place.
_FOR_LATER_CALLS = {"connect", "launch_dcc", "select_page", "read_building", "run_sample", "run_gallery"}
# They would answer, untruly, that there is nothing to fetch or to take back.
_ON_EARLIER_CALLS = {"get_result", "undo_dcc", "undo"}
NEED_MEMORY = frozenset(_FOR_LATER_CALLS | _ON_EARLIER_CALLS)

# With these values, a tool leaves an edit or a task in memory.
_ARGUMENTS_THAT_NEED_MEMORY = {"auto_save": False, "watch": True}


def stateless_tool(tool: Tool) -> Tool:
    async def run(call: Call, arguments: Any) -> Any:
        if tool.name in NEED_MEMORY:
            raise _refusal(tool.name, "Or pass instance, page_id or path with each call.")
        for name, value in _ARGUMENTS_THAT_NEED_MEMORY.items():
            if getattr(arguments, name, None) is value:
                raise _refusal(f"{name}: {str(value).lower()}", f"Or leave {name} out.")
        return await tool.run(call, arguments)

    return dataclasses.replace(tool, run=run)


def _refusal(what: str, other_way: str) -> SceneportError:
    cause = f"{what} needs the server to know this client again, and its protocol revision has no sessions."
    return SceneportError("unsupported", cause, f"{NAME_HINT} {other_way}")
