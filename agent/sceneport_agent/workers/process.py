"""A headless host that we start, and that ends when we do. Workers, batches and launch_dcc all use this."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import Mapping, Sequence

from .. import files
from ..errors import SceneportError
from ..transport.records import LAUNCH_VARIABLE, Record, new_id, read_record, record_path
from .lifetime import ProcessTree, detached

_POLL_S = 0.005
_LOG_BYTES_SHOWN = 2000


class HostProcess:
    """Starts at once; `wait_until_ready` gives its record.

    `command` must run `sceneport_agent.serve()`. A `hidden` host stays out of discovery. With a `home` of its own,
    its record, audit log and checkpoints stay out of the user's.
    """

    def __init__(
        self,
        command: Sequence[str],
        dcc_type: str,
        scene: str | None = None,
        hidden: bool = False,
        home: Path | None = None,
        environment: Mapping[str, str] | None = None,
        low_priority: bool = False,
    ) -> None:
        self.id = new_id(dcc_type)
        self._record_path = record_path(self.id, home)
        self._closing = threading.Lock()
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (closed with the host)
        launch = json.dumps({"id": self.id, "scene": scene, "hidden": hidden})
        own_home = {"SCENEPORT_HOME": str(home)} if home else {}
        try:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=self._log,
                stderr=subprocess.STDOUT,
                env={**os.environ, **(environment or {}), **own_home, LAUNCH_VARIABLE: launch},
                **detached(low_priority=low_priority),
            )
        except OSError as error:
            self._log.close()
            raise SceneportError(
                "host_error", f"{command[0]} could not be run: {error.strerror}.", "Run `sceneport doctor`."
            ) from None
        self._tree = ProcessTree(self.process.pid, low_priority)

    def is_running(self) -> bool:
        return self.process.poll() is None

    def memory(self, record: Record) -> int:
        return self._tree.memory(record.pid)

    def wait_until_ready(self, timeout: float) -> Record:
        deadline = time.monotonic() + timeout
        while True:
            record = read_record(self._record_path)
            if record:
                return record
            if not self.is_running():
                raise self._ended_early()
            if time.monotonic() > deadline:
                cause = f"The host was not ready within {timeout:g} s."
                raise SceneportError("timeout", cause, "Pass a longer timeout.", output=self.last_output())
            time.sleep(_POLL_S)

    def _ended_early(self) -> SceneportError:
        cause = f"The host ended with status {self.process.returncode} before it was ready."
        return SceneportError("host_error", cause, "Its output says why.", output=self.last_output())

    def last_output(self, most_bytes: int = _LOG_BYTES_SHOWN) -> str:
        with self._closing:
            if self._log.closed:
                return ""
            self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - most_bytes))
            return self._log.read().decode(errors="replace")

    def close(self) -> None:
        """Killing is safe: a headless host has no preferences to store, and our saves are atomic."""
        with self._closing:
            if self._log.closed:
                return
            self._tree.end()
            self.process.wait()
            self._log.close()
            files.remove(self._record_path)
