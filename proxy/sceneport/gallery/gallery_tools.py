"""Tools for the Gallery application, and the project around it."""

import socket

from typing_extensions import TypedDict

from sceneport_agent import SceneportError
from sceneport_agent.access import Access

from ..core.settings import load
from ..core.tools import Arguments, Call, tool
from . import samples
from .processes import ProcessRegistry
from .project import Project
from .sample_tools import Stopped


class GalleryStatus(TypedDict):
    running: bool
    pid: int | None
    port: int | None
    exit_code: int | None
    output: str


class ProjectInfo(TypedDict):
    project_root: str
    examples_dir: str
    gallery_script: str | None
    sample_count: int
    python: str


@tool(Access.EDIT, GalleryStatus, destructive=True, open_world=True, needs_session=True)
async def run_gallery(call: Call, arguments: Arguments) -> GalleryStatus:
    """Start AuroraView's Gallery, unless it runs already. Once its window is up, connect(port) drives it."""
    project, children = load(Project), call.session.part(ProcessRegistry)
    if _status(children)["running"]:
        return _status(children)
    if not project.gallery_script.is_file():
        hint = "Set AURORAVIEW_GALLERY_DIR to the folder that holds the Gallery's main.py."
        raise SceneportError("not_found", f"There is no {project.gallery_script}.", hint)
    await children.stop(filter(None, [children.gallery]))
    port = _free_port()
    gallery = await children.start(
        "gallery", project.python, project.gallery_script, {"AURORAVIEW_CDP_PORT": str(port)}
    )
    gallery.port, children.gallery = port, gallery
    await children.require_started(gallery)
    return _status(children)


@tool(Access.EDIT, Stopped, destructive=True)
async def stop_gallery(call: Call, arguments: Arguments) -> Stopped:
    """Stop the Gallery that run_gallery started."""
    children = call.session.part(ProcessRegistry)
    return {"stopped": await children.stop(filter(None, [children.gallery]))}


@tool(Access.READ, GalleryStatus)
async def get_gallery_status(call: Call, arguments: Arguments) -> GalleryStatus:
    """Whether the Gallery runs, its CDP port, and its latest output."""
    return _status(call.session.part(ProcessRegistry))


@tool(Access.READ, ProjectInfo)
async def get_project_info(call: Call, arguments: Arguments) -> ProjectInfo:
    """Where the samples and the Gallery are, and which Python runs them."""
    project = load(Project)
    return {
        "project_root": str(project.examples.parent),
        "examples_dir": str(project.examples),
        "gallery_script": str(project.gallery_script) if project.gallery_script.is_file() else None,
        "sample_count": len(samples.files_by_id(project.examples)),
        "python": project.python,
    }


def _status(children: ProcessRegistry) -> GalleryStatus:
    gallery = children.gallery
    if gallery is None:
        return {"running": False, "pid": None, "port": None, "exit_code": None, "output": ""}
    code = gallery.exit_code
    port = gallery.port if code is None else None
    return {"running": code is None, "pid": gallery.pid, "port": port, "exit_code": code, "output": gallery.output}


def _free_port() -> int:
    """Not 9222, which a host's panel or the user's browser may have."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


TOOLS = [run_gallery, stop_gallery, get_gallery_status, get_project_info]
