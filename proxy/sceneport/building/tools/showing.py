"""The tool that builds the frame in a host."""

from typing import Annotated

import anyio.to_thread
import pydantic
from typing_extensions import TypedDict

from sceneport_agent.access import Access

from ...core.tools import Call, NeedsSessionIf, tool
from ...instances import Instances
from .. import limits
from ..files import Result
from ..workspace import Workspace
from .declare import ReadArguments


class ShowBuilding(ReadArguments):
    instance: str | None = pydantic.Field(None, description="The host's id or type. By default the connected one.")
    watch: Annotated[bool, NeedsSessionIf(True)] = pydantic.Field(
        False, description="Follow every change of the file, until the next call without watch."
    )
    floors: list[str] | None = pydantic.Field(None, description="Show only the members on these levels.")
    timeout: float = pydantic.Field(limits.SHOW_S, gt=0, description="Seconds that the host may take to build it.")


class Shown(TypedDict):
    instance: str
    watching: bool
    root: str
    objects: int
    created: int
    updated: int
    deleted: int
    not_drawn: list[str]
    transaction_id: str | None


@tool(Access.EDIT, Shown, destructive=True)
async def show_building(call: Call, arguments: ShowBuilding) -> Result:
    """Build the frame to size in Blender, Maya or Houdini, one object for each member, replacing an earlier showing."""
    from ..view.live import Views

    file = await anyio.to_thread.run_sync(call.session.part(Workspace).open, arguments.path)
    record = await call.session.part(Instances).record(arguments.instance)
    view = call.session.part(Views).of(file.path, record.id)
    return await view.show(file, arguments.floors or (), arguments.watch, arguments.timeout)
