"""What a host needs for workers. An adapter implements it in `domains/workers.py`."""

from __future__ import annotations

import abc
from pathlib import Path
from typing import Any, Mapping, NamedTuple, Sequence

from .host import Host


class Launch(NamedTuple):
    command: Sequence[str]  # of the same program and version, headless, running this agent's `serve()`
    environment: Mapping[str, str]  # beyond the host's own


class WorkerSupport(abc.ABC):
    def __init__(self, host: Host) -> None:
        self.host = host

    # In the artist's host

    @abc.abstractmethod
    def launch(self) -> Launch: ...

    @abc.abstractmethod
    def write_copy(self, folder: Path) -> dict[str, Any]:
        """Write the scene into an empty folder, leaving the open one as it is. Gives what `open_copy` needs."""

    def has_unwatched_changes(self) -> bool:
        """Whether something that no revision follows, such as unsaved paint, may differ from an earlier copy."""
        return False

    # In the worker

    @abc.abstractmethod
    def open_copy(self, setup: Mapping[str, Any]) -> list[str]:
        """Open it so that nothing done to it can harm the scene's files. Says where it may give another result."""
