"""Headless hosts that we start, and that end when we do."""

from __future__ import annotations

import contextlib
import os
import re
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from sceneport_agent import Client, SceneportError
from sceneport_agent.exchange.formats import SUFFIXES
from sceneport_agent.hosts import adapters
from sceneport_agent.transport.records import Record
from sceneport_agent.workers.process import HostProcess

from ..core import limits
from ..install import headless_command
from .guard import end_tree


class LaunchedHost(HostProcess):
    """A scene in an exchange format, such as glTF, is imported into an empty one."""

    def __init__(
        self,
        dcc_type: str,
        scene: str | os.PathLike[str] | None = None,
        hidden: bool = False,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        path = _existing(scene) if scene else None
        is_foreign = path is not None and Path(path).suffix.lower() in SUFFIXES
        self._dcc_type = dcc_type.lower()
        self._scene: str | None = None if is_foreign else path
        self._to_import: str | None = path if is_foreign else None
        super().__init__(headless_command(self._dcc_type), self._dcc_type, self._scene, hidden, environment=environment)

    def wait_until_ready(self, timeout: float = limits.LAUNCH_S) -> Record:
        deadline = time.monotonic() + timeout
        record = super().wait_until_ready(timeout)
        path, self._to_import = self._to_import, None
        if path:
            with Client(record, access="edit", name="sceneport") as dcc:
                dcc.edit_scene([{"op": "delete", "where": {"name": "*"}}], label="Empty the scene")
                dcc.import_file(path, timeout=max(1.0, deadline - time.monotonic()))
        return record

    def close(self) -> None:
        if self.is_running():
            end_tree(self.process.pid)  # also what a script started in a process group of its own
        super().close()

    def _ended_early(self) -> SceneportError:
        output, about = self.last_output(), adapters()[self._dcc_type].ABOUT
        if not self._scene or "open_scene" not in output:  # the name of the adapter's method, in a traceback
            return super()._ended_early()
        if Path(self._scene).suffix.lower() not in about.suffixes:
            cause = f"{self._scene} is not a {about.title} scene ({' or '.join(about.suffixes)})."
            return SceneportError("invalid_argument", cause, f"These can be imported instead: {', '.join(SUFFIXES)}.")
        reason = re.findall(r"^\w+Error: (?:Error: )?(.*)", output, re.MULTILINE)[-1:] or ["its output says why"]
        hint = "The file may be damaged, or from a later release. Try its backup."
        return SceneportError("host_error", f"{self._scene} did not open: {reason[0].strip()}", hint)


@contextlib.contextmanager
def launch(
    dcc_type: str = "blender",
    scene: str | os.PathLike[str] | None = None,
    *,
    access: str = "code",
    timeout: float = limits.LAUNCH_S,
) -> Iterator[Client]:
    """A client on a new headless host, which ends with the block. Unsaved changes end with it."""
    with (
        contextlib.closing(LaunchedHost(dcc_type, scene)) as host,
        Client(host.wait_until_ready(timeout), access=access) as client,
    ):
        yield client


def _existing(scene: str | os.PathLike[str]) -> str:
    path = Path(scene).expanduser().absolute()
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        raise SceneportError("not_found", f"There is no file {path}.", "Give the full path of a scene file.")
    return str(path)
