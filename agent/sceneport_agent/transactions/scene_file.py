"""How the open scene stands to its file: which scene it is, and whether it has unsaved changes."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import Iterator

from ..changes.tracker import Tracker
from ..hosts.interfaces.host import Host
from ..transport.records import RecordKeeper


class SceneFile:
    def __init__(self, host: Host, tracker: Tracker, instance: RecordKeeper) -> None:
        self._host = host
        self._tracker = tracker
        self._instance = instance
        self._on_disk: tuple[str, int] | None = None  # its path and modification time
        self._saved_revision: str | None = tracker.revision
        self.lineage = tracker.scene_id  # unlike the scene id, it outlives the restoring of a checkpoint
        self.is_saving_a_copy = False

    def is_modified(self) -> bool:
        if self._host.headless:  # there the hosts' own flags are stuck, some at true and some at false
            return self._tracker.current_revision() != self._saved_revision
        return self._host.is_modified()

    def note_opened(self) -> None:
        self.lineage = self._tracker.scene_id
        self.note_saved()
        self.look_at_disk()

    def note_restored(self, lineage: str) -> None:
        """What was just opened is a checkpoint of that scene."""
        self.lineage = lineage
        self.note_unsaved()

    def note_saved(self) -> None:
        """The file holds the scene as the tracker last saw it."""
        self._saved_revision = self._tracker.revision

    def note_unsaved(self) -> None:
        self._saved_revision = None

    def look_at_disk(self) -> bool:
        """Whether the scene's own file is another, or newer, than when last seen."""
        path, before = self._host.scene_path(), self._on_disk
        self._instance.update(scene_path=path)
        self._on_disk = None
        with contextlib.suppress(OSError):
            self._on_disk = (path, Path(path).stat().st_mtime_ns) if path else None
        return self._on_disk != before

    @contextlib.contextmanager
    def saving_a_copy(self) -> Iterator[None]:
        """The host reports a checkpoint like any other save, and it must not count as one."""
        self.is_saving_a_copy = True
        try:
            yield
        finally:
            self.is_saving_a_copy = False
