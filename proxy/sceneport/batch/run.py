"""The coordinator: it hands out files, and writes down what comes back."""

from __future__ import annotations

import collections
import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from sceneport_agent import SceneportError
from sceneport_agent.limits import LONGEST_TIMEOUT_S

from . import inputs, limits
from .inputs import AnyPath
from .model import Job, Outcome, Pool, Row, Scene, Summary
from .pool import LocalPool
from .progress import BatchProgress
from .report import Report


def run_batch(
    script: AnyPath,
    files: Iterable[AnyPath] | AnyPath,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float = limits.FILE_S,
    save: bool = False,
    resume: bool = False,
    retry: bool = False,
    report: AnyPath | None = None,
    dcc_type: str | None = None,
    renew_after: int = limits.FILES_PER_HOST,
    max_growth_mb: float = limits.GROWTH_MB,
    on_progress: Callable[[Summary, Row | None], None] | None = None,
) -> Summary:
    """Run the file `script`, which is Python or a .json recipe, in each scene, as `sceneport batch` does.

    A file's failure is a row of the report. SceneportError means that the batch could not start or go on.
    `on_progress` is called once at the start, with no row, and then after each row is written.
    """
    _check_range("workers", 1 if workers is None else workers, limits.WORKERS if scheduler is None else float("inf"))
    _check_range("timeout", timeout, LONGEST_TIMEOUT_S)
    recipe = inputs.read_recipe(script) if inputs.is_recipe(script) else []
    code = "" if recipe else inputs.read_script(script)
    wanted = inputs.distinct_files([files] if isinstance(files, str | os.PathLike) else files)
    folders = inputs.folders_of(wanted.values()) if save else set()
    report_file = Report(Path(report or default_report(script)).expanduser().resolve())
    progress = BatchProgress(report_file, code, recipe, wanted, save)
    job = Job(code, timeout, progress.saver.tag if save else None, renew_after, max_growth_mb, recipe)
    tell = on_progress or (lambda summary, row: None)
    with contextlib.ExitStack() as stack:
        stack.enter_context(_explaining_io_errors(report_file.path))
        stack.enter_context(report_file.held())
        progress.resume(retry) if resume or retry else progress.begin()
        stack.callback(progress.saver.sweep, folders)
        tell(progress.summary, None)
        if progress.to_do:
            pool = stack.enter_context(contextlib.closing(_open_pool(job, workers, scheduler)))
            for outcome in _outcomes(pool, list(progress.to_do.values()), dcc_type, save):
                tell(progress.summary, progress.record(outcome))
    return progress.summary


def default_report(script: AnyPath) -> str:
    return f"{Path(script).stem}.report.jsonl"


def _outcomes(pool: Pool, files: list[str], dcc_type: str | None, save: bool) -> Iterator[Outcome]:
    """Only what the pool has room for is under way, so memory does not grow with the number of files."""
    hosts = collections.Counter(dcc_type or inputs.host_of(file) for file in files)
    usual_host = max(filter(None, hosts), key=hosts.__getitem__, default=None)
    # One kind after the other, so that hosts stay warm.
    waiting = collections.deque(sorted(files, key=lambda file: dcc_type or inputs.host_of(file) or ""))
    under_way = 0
    while waiting or under_way:
        capacity = min(pool.capacity(len(waiting)), len(waiting))
        scenes = []
        for file in (waiting.popleft() for _ in range(capacity)):
            try:
                scenes.append(inputs.scene_of(file, dcc_type, save))
            except SceneportError as error:
                yield Outcome.of_error(Scene(file, file, "", (0, 0)), error)
        if scenes:
            pool.submit(scenes)
            under_way += len(scenes)
        for outcome in pool.collect() if capacity <= 0 else ():
            under_way -= 1
            if not outcome.host_started and outcome.scene.dcc_type == usual_host:
                raise _cannot_start(outcome)
            yield outcome


def _cannot_start(outcome: Outcome) -> SceneportError:
    """The error for a host that will not start.

    The file is not at fault, so it gets no row, and --resume tries it again.
    """
    error = SceneportError.from_dict(outcome.error or {})
    error.details.update(output=outcome.output, machine=outcome.worker)
    if error.code != "invalid_argument":
        error.message = f"No {outcome.scene.dcc_type} worker could start on {outcome.worker}. {error.message}"
    return error


def _open_pool(job: Job, workers: int | None, scheduler: str | None) -> Pool:
    if scheduler is None:
        return LocalPool(job, workers)
    from .farm import FarmPool

    return FarmPool(job, workers, scheduler)


def _check_range(name: str, value: float, most: float) -> None:
    if not 0 < value <= most:
        raise SceneportError("invalid_argument", f"{name} is {value}.", f"Give a number above 0, at most {most:g}.")


@contextlib.contextmanager
def _explaining_io_errors(report: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        hint = f"Check the disk and the folder of {report}. Nothing is lost: --resume goes on from here."
        raise SceneportError("io_error", f"The batch cannot go on: {error}.", hint) from error
