"""One call, as a transaction and the audit log need to know it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Mapping, NamedTuple

from ..runtime.jobs import Job


class WriteOptions(NamedTuple):
    dry_run: bool = False
    label: str | None = None
    expect_revision: str | None = None
    leave_mode: bool = False


@dataclass
class Invocation:
    job: Job
    options: WriteOptions
    arguments: Mapping[str, Any]  # as the caller gave them
