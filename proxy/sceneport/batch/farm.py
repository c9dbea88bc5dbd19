"""The same job on a Dask cluster. Dask places the work, and runs again what a lost worker had."""

from __future__ import annotations

import contextlib
import functools
import queue
import time
import uuid
from typing import Any

from sceneport_agent import SceneportError, __version__

from . import farm_worker, limits
from .model import Job, Outcome, Scene
from .pool import WAIT_S

_COUNT_EVERY_S = 2.0
_DISMISS_S = 5.0
_ON_EVERY_MACHINE = "The scheduler and every worker need the same Python, and `pip install 'sceneport[farm]'`."


class FarmPool:
    """`workers` caps how many of the cluster's threads it uses."""

    def __init__(self, job: Job, workers: int | None, scheduler: str) -> None:
        self._job = job
        self._cap = workers
        self._scheduler = scheduler
        self._client = _connect(scheduler)
        self._run_key = f"sceneport-batch-{uuid.uuid4().hex}"
        self._sign_of_life = self._client.submit(bool, key=self._run_key)
        self._under_way: dict[Any, list[Scene]] = {}
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._seconds_per_file = limits.BUNDLE_S
        self._threads, self._counted_at, self._had_workers_at = 0, -_COUNT_EVERY_S, time.monotonic()

    def capacity(self, left: int) -> int:
        threads = self._count_threads()
        # One more task waits for each thread, so that none idles while an answer travels.
        if len(self._under_way) >= (self._cap if self._cap and self._cap < threads else 2 * threads):
            return 0
        quick = limits.BUNDLE_S / max(self._seconds_per_file, 0.001)
        fair = left / (2 * threads)  # bundles shrink towards the end, so that all threads finish together
        return max(1, int(min(quick, fair, limits.BUNDLE_FILES)))

    def submit(self, scenes: list[Scene]) -> None:
        # A partial, so that Dask does not search users' text for the names of its tasks.
        work = functools.partial(farm_worker.work_on, self._run_key, __version__, self._job, scenes)
        future = self._client.submit(work, key=f"sceneport-{uuid.uuid4().hex}")
        self._under_way[future] = scenes
        future.add_done_callback(self._finished.put)

    def collect(self) -> list[Outcome]:
        from distributed import KilledWorker

        try:
            future = self._finished.get(timeout=WAIT_S)
        except queue.Empty:
            return []
        scenes = self._under_way.pop(future)
        try:
            outcomes: list[Outcome] = future.result(timeout=limits.NO_WORKERS_S)
        except KilledWorker:
            return self._after_repeated_deaths(scenes)
        except SceneportError:
            raise
        except Exception as error:
            raise self._broken(error) from None
        finally:
            future.release()
        self._seconds_per_file = sum(outcome.seconds for outcome in outcomes) / len(outcomes)
        return outcomes

    def close(self) -> None:
        with contextlib.suppress(Exception):  # a worker that does not hear it sees soon that the client has gone
            self._client.run(farm_worker.close_pool, self._run_key, on_error="ignore", callback_timeout=_DISMISS_S)
        self._client.close()

    def _after_repeated_deaths(self, scenes: list[Scene]) -> list[Outcome]:
        """Dask gives up on a task whose workers keep dying.

        Only the file that kills them should fail, not its whole bundle.
        """
        if len(scenes) > 1:
            for scene in scenes:
                self.submit([scene])
            return []
        error = SceneportError("instance_gone", "Every Dask worker that took this file died.", "See the workers' logs.")
        return [Outcome.of_error(scenes[0], error, "crashed")]

    def _count_threads(self) -> int:
        now = time.monotonic()
        if not self._threads or now - self._counted_at > _COUNT_EVERY_S:
            try:
                counts = self._client.nthreads(callback_timeout=limits.CLUSTER_S)
            except Exception as error:
                raise self._broken(error) from None
            self._threads, self._counted_at = sum(counts.values()), now
        if self._threads:
            self._had_workers_at = now
        elif now - self._had_workers_at > limits.NO_WORKERS_S:
            cause = f"The cluster has had no worker for {limits.NO_WORKERS_S:g} s."
            raise SceneportError("timeout", cause, f"Start one with `dask worker {self._scheduler}`, then --resume.")
        return self._threads

    def _broken(self, error: Exception) -> SceneportError:
        cause = f"The cluster at {self._scheduler} failed: {error!r}."
        return SceneportError("io_error", cause, f"{_ON_EVERY_MACHINE} Once it is back, use --resume.")


def _connect(scheduler: str) -> Any:
    try:
        import distributed
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise SceneportError("unsupported", "--scheduler needs Dask.", _ON_EVERY_MACHINE) from None
    hint = "Give the address that `dask scheduler` printed, such as tls://farm01:8786. TLS needs Dask's own settings."
    try:
        get_address_host_port(scheduler, strict=False)  # Dask would try a wrong one for a minute
    except (ValueError, NotImplementedError) as error:
        raise SceneportError("invalid_argument", f"'{scheduler}' is no scheduler's address: {error}.", hint) from None
    client: Any = distributed.Client
    try:
        return client(scheduler, set_as_default=False, name="sceneport")
    except Exception as error:
        raise SceneportError("io_error", f"The scheduler at {scheduler} did not answer: {error!r}.", hint) from None
