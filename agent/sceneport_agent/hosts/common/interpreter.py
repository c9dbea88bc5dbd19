"""Starting a worker in a host that ships a Python of its own, such as mayapy."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from ...errors import SceneportError
from ..interfaces.workers import Launch

_AGENT_FOLDER = "_SCENEPORT_AGENT_FOLDER"
# The folder comes first only after the host has started, which can put that of an installed, older agent there.
_SERVE = (
    f"import os, sys; sys.path.insert(0, os.environ.pop('{_AGENT_FOLDER}')); import sceneport_agent as a; a.serve()"
)


def launch(interpreter: str, location_variable: str, start_host: str) -> Launch:
    """The host sets `location_variable` to its own installation, so the worker is of the same version."""
    location = os.environ.get(location_variable)
    program = shutil.which(interpreter, path=str(Path(location, "bin"))) if location else None
    if program is None:
        cause = f"A worker needs {interpreter}, and there is none in the bin folder of {location_variable}."
        raise SceneportError("unsupported", cause, "Use edit_scene with dry_run instead.")
    return Launch([program, "-c", f"{start_host}; {_SERVE}"], {_AGENT_FOLDER: str(Path(__file__).parents[3])})
