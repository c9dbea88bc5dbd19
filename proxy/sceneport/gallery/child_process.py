"""One Python script that we started, with whatever it starts in turn."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path

import psutil

from sceneport_agent import SceneportError
from sceneport_agent.workers.lifetime import detached

from ..instances.guard import Guard, end_tree
from . import limits

_OUR_SECRETS = ("SCENEPORT_HTTP_TOKEN",)


class ChildProcess:
    def __init__(self, name: str, python: str, script: Path, variables: Mapping[str, str]) -> None:
        self.name = name
        self.port: int | None = None
        self.started = time.monotonic()
        self._output = b""
        inherited = {key: value for key, value in os.environ.items() if key not in _OUR_SECRETS}
        self._guard = Guard()
        try:
            self._process = subprocess.Popen(
                [python, str(script)],
                cwd=script.parent,
                env={**inherited, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8", **variables},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
                **detached(),
            )
        except OSError as error:
            self._guard.dismiss()
            hint = "Set AURORAVIEW_PYTHON to a Python that has AuroraView."
            raise SceneportError("not_found", f"Cannot run {python}: {error.strerror}.", hint) from None
        self.pid = self._process.pid
        self._guard.watch(self.pid)
        self._reader = threading.Thread(target=self._read, name=f"sceneport sample {name}", daemon=True)
        self._reader.start()

    @property
    def output(self) -> str:
        return self._output.decode(errors="replace")

    @property
    def exit_code(self) -> int | None:
        """Leaves the process unreaped where it can, which keeps its id ours until `stop` has ended its group."""
        if sys.platform == "linux" and self._process.returncode is None:
            with contextlib.suppress(ChildProcessError):
                ended = os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
                return ended and (ended.si_status if ended.si_code == os.CLD_EXITED else -ended.si_status)
        return self._process.poll()

    @property
    def is_computing(self) -> bool:
        with contextlib.suppress(psutil.Error):
            return psutil.Process(self.pid).status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        return False

    def stop(self) -> None:
        """Asks first, so that a window can save its state. Blocks for a moment."""
        if self._process.returncode is None:
            with contextlib.suppress(psutil.Error):
                self._end_all(psutil.Process(self.pid))
        self._process.wait()
        self._guard.dismiss()
        self._reader.join(limits.STOP_S)

    def wait_for_output(self) -> None:
        self._reader.join(0.2)  # a child that it left behind may hold the pipe open

    def _end_all(self, root: psutil.Process) -> None:
        family = [*root.children(recursive=True), root]
        root.terminate()
        deadline = time.monotonic() + limits.STOP_S
        while self.exit_code is None and time.monotonic() < deadline:
            time.sleep(0.02)
        for process in family:
            end_tree(process)
        if sys.platform != "win32" and self._process.returncode is None:
            with contextlib.suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)  # those whose parent has already ended

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while chunk := pipe.read(65536):
                self._output = (self._output + chunk)[-limits.OUTPUT_BYTES :]
