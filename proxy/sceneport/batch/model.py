"""What a batch passes around: the job, its files, and what became of each."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, TypedDict, get_args

from sceneport_agent import SceneportError
from sceneport_agent.exchange.recipes import Step

from .groups import Groups

Status = Literal["done", "failed", "crashed", "timeout"]
STATUSES: tuple[Status, ...] = get_args(Status)

Stamp = tuple[int, int]


class Job(NamedTuple):
    code: str
    timeout: float
    tag: str | None  # in the name of every draft that is saved; None when nothing is
    renew_after: int
    max_growth_mb: float
    recipe: Sequence[Step] = ()  # in place of `code`


class Scene(NamedTuple):
    file: str  # as the user named it, made absolute
    path: str  # with links followed
    dcc_type: str
    stamp: Stamp  # from before it was opened


class Outcome(NamedTuple):
    scene: Scene
    status: Status
    result: Any = None
    error: dict[str, Any] | None = None
    output: str = ""
    seconds: float = 0.0
    draft: str | None = None  # the edited scene, saved beside the file
    worker: str | None = None
    host_started: bool = True
    changes: dict[str, Any] | None = None  # of a recipe
    save_skipped: bool = False  # there was nothing to save

    @classmethod
    def of_error(cls, scene: Scene, error: SceneportError, status: Status = "failed") -> Outcome:
        details = {key: value for key, value in error.to_dict().items() if key not in ("output", "job_id")}
        return cls(scene, status, error=details, output=error.details.get("output") or "")


class _SomeRows(TypedDict, total=False):
    changes: dict[str, Any] | None  # with a recipe
    save_skipped: bool


class Row(_SomeRows):
    """One line of the report."""

    file: str
    status: Status
    result: Any
    error: dict[str, Any] | None
    output: str
    saved: bool
    backup: str | None
    warning: str | None
    seconds: float
    worker: str | None
    script: str
    format: int


@dataclass
class Summary:
    """Of the files that were asked for, those with a row from an earlier run included."""

    report: Path
    total: int
    resumed: int = 0
    by_another_script: int = 0  # of those resumed
    counts: Counter[Status] = field(default_factory=Counter)
    groups: Groups = field(default_factory=Groups, compare=False, repr=False)  # of the files that are done

    def count(self, row: Row) -> None:
        self.counts[row["status"]] += 1
        if row["status"] == "done":
            self.groups.add(row)

    @property
    def finished(self) -> int:
        return sum(self.counts.values())

    @property
    def ok(self) -> bool:
        return self.counts["done"] == self.total

    def to_dict(self) -> dict[str, Any]:
        counts: dict[str, int] = {status: self.counts[status] for status in STATUSES}
        groups = list(map(asdict, self.groups))
        return {"report": str(self.report), "total": self.total, "resumed": self.resumed, **counts, "groups": groups}


class Pool(Protocol):
    """Where scenes are worked on. A scene may be worked on twice, since that only ever makes drafts."""

    def capacity(self, left: int) -> int:
        """How many of the scenes that are left it should be given now."""

    def submit(self, scenes: list[Scene]) -> None: ...

    def collect(self) -> list[Outcome]:
        """Waits a short while, and may come back with nothing."""

    def close(self) -> None:
        """End every host, at work or not."""


def stamp_of(path: str) -> Stamp | None:
    """Changes whenever the file is written."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns
