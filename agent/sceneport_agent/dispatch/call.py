"""What an operation's handler is given."""

from __future__ import annotations

from dataclasses import dataclass

from ..access import Access, Policy
from ..changes.tracker import Tracker
from ..exchange.outputs import OutputFiles
from ..hosts.interfaces.host import Host
from ..runtime.jobs import JobTable
from ..runtime.main_queue import MainThreadQueue
from ..studio.commands import StudioCommands
from ..transactions.audit import AuditLog
from ..transactions.checkpoints import CheckpointStore
from ..transactions.invocation import Invocation
from ..transactions.runner import Transactions
from ..transactions.scene_file import SceneFile
from ..transport.records import RecordKeeper
from ..workers.pool import WorkerPool


@dataclass
class Services:
    """The agent's parts. A handler hands on only those that the code below it needs."""

    host: Host
    instance: RecordKeeper
    policy: Policy
    queue: MainThreadQueue
    jobs: JobTable
    tracker: Tracker
    scene_file: SceneFile
    audit: AuditLog
    checkpoints: CheckpointStore
    transactions: Transactions
    studio: StudioCommands
    outputs: OutputFiles
    workers: WorkerPool
    start_warnings: list[str]


@dataclass
class Call(Services, Invocation):
    """A handler's first argument: where it runs, and for whom."""

    def require(self, level: Access, what: str) -> None:
        self.policy.require(self.job.caller, level, what)
