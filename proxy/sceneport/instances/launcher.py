"""Headless hosts that we start, and that end when we do."""

from __future__ import annotations

import contextlib
import json
import os
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from sceneport_agent import Client, SceneportError, files
from sceneport_agent.hosts import adapters
from sceneport_agent.transport.records import LAUNCH_VARIABLE, Record, new_id, read_record, record_path

from ..core import limits
from ..install import headless_command
from .guard import Guard, detached, end_tree

_POLL_S = 0.01
_LOG_BYTES_SHOWN = 2000


class LaunchedHost:
    """Starts at once; `wait_until_ready` gives its record. A `hidden` one stays out of discovery."""

    def __init__(self, dcc_type: str, scene: str | os.PathLike[str] | None = None, hidden: bool = False) -> None:
        dcc_type = dcc_type.lower()
        path = _existing(scene) if scene else None
        command = headless_command(dcc_type)
        self._dcc_type, self._scene = dcc_type, path
        self.id = new_id(dcc_type)
        self._closing = threading.Lock()
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (closed with the host)
        self._guard = Guard()
        launch = json.dumps({"id": self.id, "scene": path, "hidden": hidden})
        try:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=self._log,
                stderr=subprocess.STDOUT,
                env={**os.environ, LAUNCH_VARIABLE: launch},
                **detached(),
            )
        except OSError as error:
            self._guard.dismiss()
            self._log.close()
            raise SceneportError(
                "host_error", f"{command[0]} could not be run: {error.strerror}.", "Run `sceneport doctor`."
            ) from None
        self._guard.watch(self.process.pid)

    def is_running(self) -> bool:
        return self.process.poll() is None

    def wait_until_ready(self, timeout: float = limits.LAUNCH_S) -> Record:
        deadline = time.monotonic() + timeout
        while (record := read_record(record_path(self.id))) is None:
            if not self.is_running():
                raise self._ended_early()
            if time.monotonic() > deadline:
                cause = f"The host was not ready within {timeout:g} s."
                raise SceneportError("timeout", cause, "Pass a longer timeout.", output=self.last_output())
            time.sleep(_POLL_S)
        return record

    def _ended_early(self) -> SceneportError:
        output, about = self.last_output(), adapters()[self._dcc_type].ABOUT
        if not self._scene or "open_scene" not in output:  # the name of the adapter's method, in a traceback
            cause = f"The host ended with status {self.process.returncode} before it was ready."
            return SceneportError("host_error", cause, "Its output says why.", output=output)
        if Path(self._scene).suffix.lower() not in about.suffixes:
            cause = f"{self._scene} is not a {about.title} scene ({' or '.join(about.suffixes)})."
            return SceneportError("invalid_argument", cause, "Launch with no scene, and import the file there.")
        reason = re.findall(r"^\w+Error: (?:Error: )?(.*)", output, re.MULTILINE)[-1:] or ["its output says why"]
        hint = "The file may be damaged, or from a later release. Try its backup."
        return SceneportError("host_error", f"{self._scene} did not open: {reason[0].strip()}", hint)

    def last_output(self) -> str:
        with self._closing:
            if self._log.closed:
                return ""
            self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - _LOG_BYTES_SHOWN))
            return self._log.read().decode(errors="replace")

    def close(self) -> None:
        """Killing is safe: a headless host has no preferences to store, and our saves are atomic."""
        with self._closing:
            if self._log.closed:
                return
            if self.is_running():
                end_tree(self.process.pid)
            self.process.wait()
            self._guard.dismiss()
            self._log.close()
            files.remove(record_path(self.id))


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
