"""What runs inside a Dask worker: it keeps one worker pool for each batch, while that batch's client lives."""

from __future__ import annotations

import contextlib
import threading
import time
from typing import Any

from sceneport_agent import SceneportError, __version__

from .model import Job, Outcome, Scene
from .pool import WorkerPool

_CHECK_S = 1.0
_ANSWER_S = 10.0

_pools: dict[str, WorkerPool] = {}
_lock = threading.Lock()


def work_on(run_key: str, version: str, job: Job, scenes: list[Scene]) -> list[Outcome]:
    import distributed

    worker: Any = distributed.get_worker()
    if version != __version__:
        cause = f"The worker {worker.name} has sceneport {__version__}, and this batch was started with {version}."
        raise SceneportError("version_mismatch", cause, "Install the same release on every machine.")
    with _lock:
        if run_key not in _pools:
            _pools[run_key] = WorkerPool(job, on_farm=True)
            threading.Thread(target=_watch, args=(worker, run_key), name="sceneport worker pool", daemon=True).start()
        workers = _pools[run_key]
    return [workers.work_on(scene) for scene in scenes]


def close_pool(run_key: str) -> None:
    if workers := _pools.get(run_key):
        workers.close()


def _watch(worker: Any, run_key: str) -> None:
    """The client holds a task under `run_key`. The scheduler forgets it when the client goes, even by a kill."""
    while _is_known(worker, run_key):
        time.sleep(_CHECK_S)
    with _lock:
        workers = _pools.pop(run_key)
    workers.close()


def _is_known(worker: Any, key: str) -> bool:
    from distributed.utils import sync

    with contextlib.suppress(Exception):  # a worker that has really lost its scheduler ends, and its hosts with it
        states = sync(worker.loop, worker.scheduler.get_task_status, keys=[key], callback_timeout=_ANSWER_S)
        return states[key] is not None
    return True
