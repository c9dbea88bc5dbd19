"""The agent of one host: it owns the queue, the listener and the instance record."""

from __future__ import annotations

import contextlib
import time
from pathlib import Path
from typing import Any, Iterator, Mapping, Sequence

from . import operations
from .access import Caller, Policy
from .changes.tracker import Tracker
from .hosts.interfaces.host import Host
from .runtime import main_queue
from .runtime.jobs import RUNNING, Job, JobTable, Work, refused_as_busy
from .studio.commands import StudioCommands
from .transactions.runner import Transactions
from .transport.listener import Listener
from .transport.records import Record, RecordKeeper


class Agent:
    """Made, started and stopped on the host's main thread."""

    def __init__(self, host: Host, instance_id: str | None = None, hidden: bool = False) -> None:
        self.host = host
        self.policy = Policy()
        self.queue = main_queue.MainThreadQueue(host.wake)
        self.jobs = JobTable()
        self.tracker = Tracker(host)
        self.transactions = Transactions(self)
        self.studio = StudioCommands()
        self.warnings: list[str] = []
        self.stopped = False
        self.lineage = self.tracker.scene_id  # unlike the scene id, it outlives the restoring of a checkpoint
        self._saving_a_copy = False
        self._file: tuple[str, int] | None = None
        self._listener = Listener(self)
        record = Record.for_this_process(host, self._listener.port, instance_id, hidden)
        self._keeper = RecordKeeper(record)

    @property
    def record(self) -> Record:
        return self._keeper.record

    def start(self) -> None:
        try:
            self.host.attach(self)
            self._note_file()
            self.warnings += self.studio.load()
            self._keeper.publish()
            self._listener.start(on_idle=self._keeper.restore)
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        """Joins no thread, so the host's exit is never delayed."""
        self.stopped = True
        self._keeper.retract()
        self._listener.close()
        self.queue.withdraw_all()
        self.queue.wake()
        self.tracker.forget()
        self.studio.unload()
        self.host.detach()

    def clients(self) -> list[Caller]:
        return self._listener.callers()

    @property
    def has_connections(self) -> bool:
        return self._listener.has_connections

    def scene_opened(self) -> None:
        """The host calls this after it has loaded a file or begun a new one."""
        self.tracker.forget()
        self.queue.end_turn()
        self.lineage = self.tracker.scene_id
        self.transactions.note_beyond_undo("It opened another file, which discarded the earlier scene's undo history.")
        self._note_file()

    def scene_saved(self) -> None:
        """The host calls this after it has written the scene, or a copy of it."""
        if not self._saving_a_copy:
            self.transactions.note_saved(own_file=self._note_file())

    @contextlib.contextmanager
    def saving_a_copy(self) -> Iterator[None]:
        self._saving_a_copy = True
        try:
            yield
        finally:
            self._saving_a_copy = False

    def _note_file(self) -> bool:
        """Whether the scene's own file is another, or newer, than when last seen."""
        path, before = self.host.scene_path(), self._file
        self._keeper.update(scene_path=path)
        self._file = None
        with contextlib.suppress(OSError):
            self._file = (path, Path(path).stat().st_mtime_ns) if path else None
        return self._file != before

    def submit(
        self, job_id: str, name: str, args: Sequence[Any], kwargs: Mapping[str, Any], caller: Caller, start_by: float
    ) -> Job:
        """Check a call and queue it. Runs on a connection's thread, so a bad call never costs the artist time."""
        operation = operations.find(name)
        job = Job(job_id, name, caller, start_by, operation.changes_things)
        work = operation.prepare(self, job, args, kwargs)
        if operation.needs_main_thread:
            self.jobs.add(job)
            self.queue.put(job, work)
        else:
            _run_here(job, work)
        return job

    def run_inline(self, job_id: str, name: str, args: Sequence[Any], kwargs: Mapping[str, Any], caller: Caller) -> Job:
        """For a client on the main thread, which would otherwise wait for itself."""
        operation = operations.find(name)
        job = Job(job_id, name, caller, time.time(), changes_things=False)
        _run_here(job, operation.prepare(self, job, args, kwargs))
        return job

    def busy_reason(self) -> str:
        running = self.queue.running
        return f"it is running {running.operation} for {running.caller.name} (job {running.id})" if running else ""


def _run_here(job: Job, work: Work) -> None:
    job.status = RUNNING
    main_queue.run(job, work)
    if job.waiting_for:
        job.fail(refused_as_busy(job.waiting_for))
