"""The answers about going back, saving, and jobs."""

from __future__ import annotations

from typing import Any

from .files import WorkerOutcome
from .review import ApprovalRow, ProposalRow
from .typed_dict import Literal, NotRequired, TypedDict
from .writing import Changes, WriteOutcome


class Undone(TypedDict):
    status: Literal["done"]
    transaction_id: str
    label: str
    revision: str
    changes: Changes
    not_restored: list[str]
    passed_over: NotRequired[list[str]]  # an agent of 0.1.0 leaves it out


class TransactionRow(TypedDict):
    transaction_id: str
    label: str
    client: str
    time: str
    status: Literal["done", "unchanged", "previewed", "rolled_back", "failed", "undone"]
    counts: dict[str, int]
    on_top: bool


class CheckpointRow(TypedDict):
    checkpoint_id: str
    label: str
    time: str
    scene_path: str | None
    instance: str
    size: int
    recovery: NotRequired[bool]


class History(TypedDict):
    transactions: list[TransactionRow]
    checkpoints: list[CheckpointRow]
    proposals: NotRequired[list[ProposalRow]]  # an agent of an earlier release gives neither
    approvals: NotRequired[list[ApprovalRow]]
    total: dict[str, int]


class Job(WriteOutcome, WorkerOutcome):
    """A job that is done also has the keys of its operation's result."""

    job_id: str
    proposal_id: NotRequired[str]
    instance: NotRequired[str]
    steps: NotRequired[list[str]]
    status: Literal["queued", "running", "done", "failed", "cancelled", "expired", "unknown"]
    progress: NotRequired[dict[str, Any] | None]
    reason: NotRequired[str]
    error: NotRequired[dict[str, Any]]


class CheckpointSaved(TypedDict):
    checkpoint_id: str
    size: int
    not_saved: list[str]


class CheckpointRestored(TypedDict):
    checkpoint_id: str
    replaced_checkpoint_id: str
    scene_path: str | None
    not_restored: list[str]


class SceneSaved(TypedDict):
    scene_path: str | None
    backup: str | None


class SceneOpened(TypedDict):
    scene_path: str | None
    load_warnings: list[str]
    other_release: str | None
