"""The workers of one job in one process: started when needed, reused, and replaced when they wear out."""

from __future__ import annotations

import os
import queue
import socket
import threading
from concurrent.futures import Future, ThreadPoolExecutor

from sceneport_agent import SceneportError

from . import limits
from .model import Job, Outcome, Scene
from .worker import Worker

WAIT_S = 0.25  # short, since Ctrl+C interrupts no wait on Windows

_STARTS_TRIED = 2  # a start can fail once by chance, as when a licence server is busy


class WorkerPool:
    """Safe to share between threads. It never has more hosts than threads have been at work at once."""

    def __init__(self, job: Job, on_farm: bool = False) -> None:
        self._job = job
        self._on_farm = on_farm
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []
        self._lock = threading.Lock()
        self.closed = False

    def work_on(self, scene: Scene) -> Outcome:
        try:
            worker = self._idle_worker(scene.dcc_type) or self._new_worker(scene.dcc_type)
        except SceneportError as error:
            return Outcome.of_error(scene, error)._replace(worker=socket.gethostname(), host_started=False)
        outcome = worker.work_on(scene)
        if worker.reset():
            self._idle.append(worker)
        else:
            self._retire(worker)
        return outcome

    def close(self) -> None:
        with self._lock:
            self.closed = True
        for worker in list(self._all):
            self._retire(worker)

    def _idle_worker(self, dcc_type: str) -> Worker | None:
        with self._lock:
            if not self._idle:
                return None
            worker = next((each for each in self._idle if each.dcc_type == dcc_type), self._idle[0])
            self._idle.remove(worker)
        if worker.dcc_type == dcc_type and worker.is_running():
            return worker
        self._retire(worker)
        return None

    def _new_worker(self, dcc_type: str, tries: int = _STARTS_TRIED) -> Worker:
        with self._lock:
            if self.closed:
                raise SceneportError("cancelled", "The batch was stopped.", "Resume it.")
            worker = Worker(self._job, dcc_type, self._on_farm)
            self._all.add(worker)
        try:
            worker.warm_up()
        except SceneportError as error:
            self._retire(worker)
            if tries == 1 or error.code == "invalid_argument":
                raise
            return self._new_worker(dcc_type, tries - 1)
        return worker

    def _retire(self, worker: Worker) -> None:
        worker.close()
        self._all.discard(worker)


class LocalPool:
    def __init__(self, job: Job, workers: int | None) -> None:
        self._size = workers or min(os.cpu_count() or 1, limits.DEFAULT_WORKERS)
        self._workers = WorkerPool(job)
        self._threads = ThreadPoolExecutor(self._size, "sceneport batch")
        self._finished: queue.SimpleQueue[Future[Outcome]] = queue.SimpleQueue()
        self._under_way = 0

    def capacity(self, left: int) -> int:
        return 2 * self._size - self._under_way  # one waits for each host, so that none idles during a commit

    def submit(self, scenes: list[Scene]) -> None:
        self._under_way += len(scenes)
        for scene in scenes:
            self._threads.submit(self._workers.work_on, scene).add_done_callback(self._finished.put)

    def collect(self) -> list[Outcome]:
        try:
            future = self._finished.get(timeout=WAIT_S)
        except queue.Empty:
            return []
        self._under_way -= 1
        return [future.result()]

    def close(self) -> None:
        self._workers.close()
        self._threads.shutdown(cancel_futures=True)
