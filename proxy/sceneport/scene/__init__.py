"""The scene toolset: looking at and editing what is open in a host."""

from typing import TYPE_CHECKING

from sceneport_agent.results.writing import Changes

from ..core.tools import Toolset
from . import headless, resources
from .declared_types import result_type
from .forwarding import forwarded_tools

__all__ = ["TOOLSET", "Changes"]

if not TYPE_CHECKING:
    Changes = result_type(Changes)  # as pydantic takes it, for the results of other toolsets

TOOLSET = Toolset(
    tools=[*forwarded_tools(), *headless.TOOLS],
    resources=resources.RESOURCES,
    instructions=(
        "Scene tools find the running Maya, Houdini or Blender by themselves; start with get_dcc_context. Each takes "
        "`instance` (an id, host name or pid; needed only with several) and `timeout` (seconds, default 30). "
        "`busy` means that the call did not run. Each write is one undo step, answers with its `changes`, and is "
        "rolled back if it fails. One that answers `running` goes on: use get_job, and never send it again. "
        "get_help explains every op, kind and tool, with examples."
    ),
)
