"""The agent's workers: started when needed, kept warm for a while, and ended with the agent."""

from __future__ import annotations

import threading
from typing import Any, Callable, Mapping, NoReturn

from .. import limits
from ..errors import SceneportError
from ..hosts.interfaces.host import Host
from ..hosts.interfaces.workers import Launch
from ..runtime.jobs import ContinueInBackground, Job
from . import settings
from .copies import SceneCopies, SceneCopy, support
from .worker import Worker

Task = Callable[[Worker, SceneCopy], Mapping[str, Any]]

_CANCEL_POLL_S = 0.02


class WorkerPool:
    def __init__(self, host: Host, copies: SceneCopies) -> None:
        self._host = host
        self._copies = copies
        self._all: set[Worker] = set()
        self._idle: dict[Worker, threading.Timer] = {}  # each with the timer that will end it
        self._changed = threading.Condition()
        self._closed = False

    def run(self, job: Job, task: Task, seconds: float = limits.WORKER_TASK_S) -> NoReturn:
        """Call it on the main thread, which only writes the copy. The job then goes on in a thread of its own."""
        settings.most_workers()  # before a copy is written for nothing
        copy = self._copies.current()
        self._run(job, lambda worker: task(worker, copy), copy, seconds)

    def run_without_scene(self, job: Job, task: Callable[[Worker], Mapping[str, Any]]) -> NoReturn:
        """For a task that opens files of its own."""
        self._run(job, task, None, limits.WORKER_TASK_S)

    def _run(
        self, job: Job, task: Callable[[Worker], Mapping[str, Any]], copy: SceneCopy | None, seconds: float
    ) -> NoReturn:
        most, launch = settings.most_workers(), support(self._host).launch()

        def in_background() -> Mapping[str, Any]:
            worker = self._take(job, launch, most)
            try:
                with worker.working_for(job, copy, seconds):
                    return task(worker)
            finally:
                self._give_back(worker)

        raise ContinueInBackground(in_background)

    def close(self) -> None:
        with self._changed:
            self._closed = True
        for worker in list(self._all):
            self._end(worker)
        self._copies.forget()

    def _take(self, job: Job, launch: Launch, most: int) -> Worker:
        with self._changed:
            while not (self._closed or job.interrupter.requested):
                if self._idle:
                    worker, timer = self._idle.popitem()
                    timer.cancel()
                    if worker.is_running():
                        return worker
                    self._end(worker)
                elif len(self._all) < most:
                    worker = Worker(launch, self._host.dcc_type)
                    self._all.add(worker)
                    return worker
                else:
                    job.progress = {"message": "Waiting for a free worker"}
                    self._changed.wait(_CANCEL_POLL_S)
        raise SceneportError("cancelled", "The job was cancelled before a worker was free.", "Nothing was written.")

    def _give_back(self, worker: Worker) -> None:
        with self._changed:
            if self._closed or not worker.is_running():
                return self._end(worker)
            timer = self._idle[worker] = threading.Timer(limits.WORKER_IDLE_S, self._end_if_idle, [worker])
            timer.name, timer.daemon = "sceneport idle worker", True
            timer.start()
            return self._changed.notify()

    def _end_if_idle(self, worker: Worker) -> None:
        with self._changed:
            if worker in self._idle:
                self._end(worker)
            if not self._all:
                self._copies.forget()

    def _end(self, worker: Worker) -> None:
        with self._changed:
            self._all.discard(worker)
            timer = self._idle.pop(worker, None)
            self._changed.notify()
        if timer:
            timer.cancel()
        worker.close()
