"""Tools that start and end headless hosts."""

from pydantic import Field
from typing_extensions import NotRequired, TypedDict

from sceneport_agent import SceneportError
from sceneport_agent.access import Access
from sceneport_agent.errors import list_choices
from sceneport_agent.limits import DEFAULT_TIMEOUT_S

from ..core import limits
from ..core.tools import Arguments, Call, tool
from ..instances import Instances


class Launch(Arguments):
    dcc_type: str = Field("blender", description="Or maya, houdini")
    scene: str | None = Field(None, description="File to open or import")
    timeout: float | None = Field(None, gt=0, description="Seconds")


class Launched(TypedDict):
    instance: str
    dcc_type: str
    dcc_version: str
    pid: int
    scene_path: str | None
    warnings: NotRequired[list[str]]


class Close(Arguments):
    instance: str = Field(description="Its id")
    discard: bool = Field(False, description="Drop unsaved changes")
    timeout: float | None = Field(None, gt=0, description="Seconds")


class Closed(TypedDict):
    closed: str


@tool(Access.EDIT, Launched, needs_session=True)
async def launch_dcc(call: Call, arguments: Launch) -> Launched:
    """Start and use a headless host."""
    instances = call.session.part(Instances)
    timeout = call.session.profile.wait(arguments.timeout or limits.LAUNCH_S)
    record = await instances.launch(arguments.dcc_type, arguments.scene, timeout)
    instances.connect(record)
    launched: Launched = {
        "instance": record.id,
        "dcc_type": record.dcc_type,
        "dcc_version": record.dcc_version,
        "pid": record.pid,
        "scene_path": record.scene_path,
    }
    if arguments.scene and (warnings := (await instances.ask("get_dcc_status", instance=record))["warnings"]):
        launched["warnings"] = warnings
    return launched


@tool(Access.EDIT, Closed, destructive=True)
async def close_dcc(call: Call, arguments: Close) -> Closed:
    """End a launched host."""
    instances = call.session.part(Instances)
    await instances.settled()
    ours = {host.id: host for host in instances.launched}
    instance = arguments.instance if arguments.instance in ours else instances.find(arguments.instance).id
    if instance not in ours:
        raise SceneportError("denied", f"{instance} was not launched by this client.", list_choices(ours))
    if not arguments.discard and ours[instance].is_running():
        timeout = arguments.timeout or DEFAULT_TIMEOUT_S
        if (await instances.ask("get_dcc_context", instance=instance, timeout=timeout))["modified"]:
            raise SceneportError("conflict", f"{instance} has unsaved changes.", "Save them first, or pass discard.")
    await instances.end(ours[instance])
    return {"closed": instance}


TOOLS = [launch_dcc, close_dcc]
