"""The one queue through which the host's API is reached. Any thread puts; only the main thread drains."""

from __future__ import annotations

import collections
import logging
import threading
import time
import traceback
from typing import Callable

from ..errors import SceneportError
from .interrupt import Cancelled
from .jobs import FINAL, RUNNING, ContinueInBackground, ContinueLater, Job, NotNow, Work

log = logging.getLogger("sceneport")

_GO_AHEAD_PATIENCE_S = 0.05
_TURN_S = 0.04  # after this the host gets its thread back, so that its window stays alive under load
_RETRY_S = 0.05
_LINGER_S = 0.002
_BURST_S = 0.012  # a call that comes this soon after the last is one of a burst, and the next is worth this wait


class MainThreadQueue:
    def __init__(self, wake_host: Callable[[], None]) -> None:
        self.running: Job | None = None
        self.closed = False
        self._wake_host = wake_host
        self._waiting: collections.deque[tuple[Job, Work]] = collections.deque()
        self._set_aside: list[tuple[Job, Work]] = []
        self._retry_at = 0.0
        self._arrived = threading.Event()
        self._draining = False
        self._turn_ends = 0.0
        self._last_job_ended = 0.0
        self._thread = threading.get_ident()

    @property
    def on_main_thread(self) -> bool:
        return threading.get_ident() == self._thread

    @property
    def has_work(self) -> bool:
        return bool(self._waiting or self._set_aside)

    def put(self, job: Job, work: Work) -> None:
        self._waiting.append((job, work))
        self.wake()

    def wake(self) -> None:
        self._arrived.set()
        self._wake_host()

    def wait_for_work(self, seconds: float) -> None:
        """For a main thread that has nothing else to do."""
        self._arrived.clear()
        if not self._waiting:
            self._arrived.wait(min(seconds, _RETRY_S) if self._set_aside else seconds)

    def drain(self, linger: bool = False) -> None:
        """Run what is waiting. With `linger`, stay a moment after each job, for a host that is slow to come back."""
        if self._draining or not self.has_work:  # a job that spins the host's event loop must not start another
            return
        self._draining = True
        try:
            self._take_turn(linger)
        finally:
            self._draining = False
        if self._waiting:
            self._wake_host()

    def end_turn(self) -> None:
        """Give the host its thread back after the running job."""
        self._turn_ends = 0.0

    def busy_reason(self) -> str:
        running = self.running
        return f"it is running {running.operation} for {running.caller.name} (job {running.id})" if running else ""

    def close(self) -> None:
        """What is still waiting never starts."""
        self.closed = True
        for job, _ in [*self._waiting.copy(), *self._set_aside]:
            _abandon(job)
        self.wake()

    def _take_turn(self, linger: bool) -> None:
        now = time.monotonic()
        self._turn_ends = now + _TURN_S
        if self._set_aside and now >= self._retry_at:
            self._waiting.extendleft(reversed(self._set_aside))
            self._set_aside, self._retry_at = [], now + _RETRY_S
        while self._waiting and time.monotonic() < self._turn_ends:
            job, work = self._waiting.popleft()
            in_a_burst = time.monotonic() - self._last_job_ended < _BURST_S
            if job.status == RUNNING or job.try_to_start(_GO_AHEAD_PATIENCE_S):
                self.running = job
                pause = _run_once(job, work, in_background=True)
                self.running = None
                if pause:
                    self.end_turn()
                    self._continue_later(job, pause)
            if job.status not in (RUNNING, *FINAL):
                self._set_aside.append((job, work))
            self._last_job_ended = time.monotonic()
            if linger and self._last_job_ended < self._turn_ends:
                self.wait_for_work(_BURST_S if in_a_burst else _LINGER_S)

    def _continue_later(self, job: Job, pause: ContinueLater) -> None:
        def queue_the_rest() -> None:
            if pause.meanwhile:
                pause.meanwhile()
            self.put(job, pause.rest)
            if self.closed:
                _abandon(job)

        if pause.meanwhile:
            threading.Thread(target=queue_the_rest, name="sceneport job", daemon=True).start()
        else:
            queue_the_rest()


def _abandon(job: Job) -> None:
    job.withdraw()
    if job.status == RUNNING:  # between two of its turns
        job.fail(SceneportError("cancelled", "The agent stopped before the job was done.", "Nothing changed."))


def run(job: Job, work: Work) -> None:
    """When this returns, the job has ended or been put back."""
    pause = _run_once(job, work, in_background=False)
    while pause:
        if pause.meanwhile:
            pause.meanwhile()
        pause = _run_once(job, pause.rest, in_background=False)


def _run_once(job: Job, work: Work, in_background: bool) -> ContinueLater | None:
    """Whatever happens in `work` ends up in the job, never in the host's event loop."""
    try:
        job.finish(work())
    except ContinueLater as pause:
        return pause.with_traceback(None)  # its frames hold host objects
    except ContinueInBackground as continuation:
        if in_background:
            threading.Thread(target=run, args=(job, continuation.rest), name="sceneport job", daemon=True).start()
        else:
            run(job, continuation.rest)
    except NotNow as reason:
        job.put_back(str(reason))
    except SceneportError as error:
        job.fail(error)
    except Cancelled:
        job.fail(SceneportError("cancelled", "The job was cancelled.", "Run it again if it is still wanted."))
    except Exception as error:
        log.debug("%s failed", job.operation, exc_info=True)
        job.fail(
            SceneportError(
                "host_error",
                f"{job.operation} failed in the host: {type(error).__name__}: {error}",
                "If the call was sound, report this with its traceback.",
                traceback=traceback.format_exc(),
            )
        )
    return None
