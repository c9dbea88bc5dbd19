"""Long work on the main thread, in slices, so that the host's window stays alive."""

from __future__ import annotations

import contextlib
import functools
import time
from typing import Any, Callable, Generator, Mapping, Optional, TypeVar

from .. import limits
from .interrupt import Cancelled
from .jobs import ContinueLater, Job

T = TypeVar("T")

# None is a place where the work can pause. A function works out ahead, on another thread, what the next step would
# otherwise work out itself. It may be left out.
Step = Optional[Callable[[], object]]
Steps = Generator[Step, None, T]


def run_in_slices(job: Job, steps: Steps[T], on_resume: Callable[[], None] | None) -> T:
    """The result of `steps`, which must be the job's own result. With no `on_resume` it runs in one go.

    Anything can happen to the scene during a pause, so `on_resume` must drop every host object that `steps` keeps.
    """

    def resume() -> Mapping[str, Any]:
        assert on_resume
        on_resume()
        result: Any = run_in_slices(job, steps, on_resume)
        return dict(result)

    started, ends = time.monotonic(), None
    while not job.interrupter.requested:
        try:
            step = next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result
        if on_resume is None:
            continue
        if step:
            raise ContinueLater(resume, functools.partial(_ahead_of_time, step))
        # The first step may have to look everything up again. However long that takes, some work must get done.
        ends = ends or max(started + limits.JOB_SLICE_S, time.monotonic() + limits.JOB_SLICE_S / 3)
        if time.monotonic() >= ends:
            raise ContinueLater(resume)
    raise Cancelled


def _ahead_of_time(work: Callable[[], object]) -> None:
    """Such work only prepares an answer. If it fails, it fails again on the main thread, where that is reported."""
    with contextlib.suppress(Exception):
        work()
