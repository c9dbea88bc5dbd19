"""One worker, and one job's turn in it."""

from __future__ import annotations

import contextlib
import errno
import os
import threading
import time
from typing import Any, Iterator

from .. import limits
from ..access import Access, Caller
from ..errors import SceneportError
from ..hosts.interfaces.workers import Launch
from ..runtime.jobs import Job
from ..transport.pool import ConnectionPool
from ..transport.request import Request
from . import settings
from .copies import SceneCopy, ScratchFolder, out_of_room
from .process import HostProcess

_WATCH_S = 0.02
_MEMORY_EVERY_S = 0.25
_NO_ROOM = tuple(map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)))
_UNTOUCHED = "The open scene is untouched."


class Worker:
    def __init__(self, launch: Launch, dcc_type: str) -> None:
        self.warnings: list[str] = []  # where the open copy may not give the artist's own result
        self._home = ScratchFolder()
        environment = {**launch.environment, "SCENEPORT_RECOVERY": "off", "SCENEPORT_APPROVALS": "off"}
        self._process = HostProcess(launch.command, dcc_type, None, True, self._home.path, environment, True)
        self._pool: ConnectionPool | None = None
        self._job: Job | None = None
        self._stopped_by: SceneportError | None = None

    def is_running(self) -> bool:
        return self._process.is_running()

    def close(self) -> None:
        self._process.close()
        if self._pool:
            self._pool.close()
        self._home.remove()

    @contextlib.contextmanager
    def working_for(self, job: Job, copy: SceneCopy | None, seconds: float) -> Iterator[None]:
        """With any copy freshly opened. It is ended if the job is cancelled, or takes too long or too much memory."""
        self._job, done = job, threading.Event()
        limit = settings.most_seconds(seconds), settings.most_bytes()
        watch = threading.Thread(target=self._watch, args=(job, done, *limit), name="sceneport worker", daemon=True)
        watch.start()
        try:
            if self._pool is None:
                job.progress = {"message": "Starting a worker"}
                record = self._process.wait_until_ready(limits.WORKER_START_S)
                self._pool = ConnectionPool(record, Caller(job.caller.id, "sceneport", Access.EDIT))
            if copy:
                job.progress = {"message": "Opening a copy of the scene"}
                self.warnings = self.call("open_scene_copy", setup=copy.setup)["warnings"]
            yield
        except SceneportError as error:
            raise self._explained(error) from None
        finally:
            done.set()
            watch.join()
            self._job = None

    def call(self, operation: str, **arguments: Any) -> dict[str, Any]:
        assert self._pool
        return self._pool.call(Request(operation, arguments, timeout=limits.LONGEST_TIMEOUT_S, on_progress=self._relay))

    def _relay(self, progress: dict[str, Any]) -> None:
        if self._job and progress.get("message"):
            self._job.progress = {**(self._job.progress or {}), "message": progress["message"]}

    def _watch(self, job: Job, done: threading.Event, seconds: float, most_bytes: int) -> None:
        started = measured = time.monotonic()
        while not done.wait(_WATCH_S):
            now, memory = time.monotonic(), 0
            if self._pool and now - measured > _MEMORY_EVERY_S:
                measured, memory = now, self._process.memory(self._pool.record)
            if job.interrupter.requested:
                self._stopped_by = SceneportError(
                    "cancelled", f"The job was cancelled. {_UNTOUCHED}", "Nothing was written."
                )
            elif now - started > seconds:
                cause = f"The worker took longer than {seconds:g} s, and was ended. {_UNTOUCHED}"
                self._stopped_by = SceneportError(
                    "host_error", cause, "Ask for less, or raise SCENEPORT_WORKER_SECONDS."
                )
            elif memory > most_bytes:
                cause = f"The worker needed more than {most_bytes // limits.MB:,} MB, and was ended. {_UNTOUCHED}"
                self._stopped_by = SceneportError("too_large", cause, "Ask for less, or raise SCENEPORT_WORKER_MB.")
            if self._stopped_by:
                self._process.close()
                return

    def _explained(self, error: SceneportError) -> SceneportError:
        """What a worker says of its own job and its own rollback would be taken for the open scene's."""
        if self._stopped_by:
            return self._stopped_by
        if error.code == "instance_gone":
            output = self._process.last_output()
            self._process.close()
            cause = f"The worker crashed, with status {self._process.process.returncode}. {_UNTOUCHED}"
            return SceneportError("host_error", cause, "Its last output may say why.", output=output)
        reason = next((each for each in _NO_ROOM if each in error.message), None)
        if reason and error.code == "host_error":
            return out_of_room(reason)
        details = {key: value for key, value in error.details.items() if key not in ("job_id", "rolled_back")}
        return SceneportError(
            error.code, error.message.replace(" The scene was rolled back.", ""), error.hint, **details
        )
