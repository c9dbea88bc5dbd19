"""Recovery checkpoints: copies that are made unasked, so that neither a crash nor a lost undo history costs work."""

from __future__ import annotations

import contextlib
import os

from .. import limits
from ..changes.tracker import Tracker
from ..hosts.interfaces.host import Host
from ..hosts.interfaces.watcher import Depth
from ..transport import crash_notes
from ..transport.records import RecordKeeper
from . import checkpoints
from .checkpoints import Checkpoint, CheckpointStore
from .scene_file import SceneFile

_OFF = ("0", "off", "false", "no")


class Recovery:
    def __init__(
        self, host: Host, tracker: Tracker, scene_file: SceneFile, store: CheckpointStore, instance: RecordKeeper
    ) -> None:
        self._host = host
        self._tracker = tracker
        self._scene_file = scene_file
        self._store = store
        self._instance = instance
        self._safe_at: tuple[str, int] | None = None  # `_artist_activity` when the artist's work was last on disk
        self._has_unwatched_work = False  # code ran before the tracker began, so no revision tells of it
        self._latest: Checkpoint | None = None
        self._is_latest_exact = False  # no write has been committed since it was made

    @property
    def is_on(self) -> bool:
        return self._host.files is not None and os.environ.get("SCENEPORT_RECOVERY", "").strip().lower() not in _OFF

    def latest(self) -> Checkpoint | None:
        """The last checkpoint of the open scene, if it is still on disk."""
        return self._latest if self._latest and self._latest.path.is_file() else None

    def protect_artists_work(self, label: str, risky: bool) -> None:
        """Before a write, with the tracker up to date. Our own writes are not counted, so a run of them saves once."""
        if self._safe_at == self._artist_activity() and (self._latest is None or self.latest()):
            return
        if not self._may_have_unsaved_work():
            self._safe_at = self._artist_activity()
        elif risky and self.is_on and not self._instance.record.hidden:  # a worker has no artist
            self._save(label)

    def current_copy(self) -> Checkpoint | None:
        """The last checkpoint, if nobody has changed the scene since."""
        return self.latest() if self._is_latest_exact and self._safe_at == self._artist_activity() else None

    def exact_copy(self, label: str) -> Checkpoint | None:
        """A checkpoint of the scene as it is now, our own writes included."""
        return self.current_copy() or (self._save(label) if self.is_on else None)

    def note_write(self) -> None:
        self._is_latest_exact = False

    def note_unwatched_code(self) -> None:
        """Code is about to run outside a transaction. If the tracker has not begun, it will not see what that does."""
        self._is_latest_exact = False
        self._has_unwatched_work |= self._host.headless and not self._tracker.is_watching

    def note_kept(self, checkpoint: Checkpoint) -> None:
        """This checkpoint holds the scene as it is now."""
        self._tracker.catch_up(Depth.GLANCE)
        self._safe_at = self._artist_activity()
        self._latest, self._is_latest_exact, self._has_unwatched_work = checkpoint, False, False
        with contextlib.suppress(OSError):  # the checkpoint is listed in get_dcc_history even without its note
            about = checkpoint.id, checkpoint.path, checkpoint.time, checkpoint.scene_path
            crash_notes.write(self._instance.record.id, *about)
        for note in crash_notes.left_by_crashes():
            if note.checkpoint_id == checkpoint.id:  # it has been restored
                crash_notes.remove(note.instance)

    def note_nothing_unsaved(self) -> None:
        """The scene was saved or replaced, or the agent is stopping."""
        self._safe_at, self._latest, self._has_unwatched_work = None, None, False
        crash_notes.remove(self._instance.record.id)

    def _artist_activity(self) -> tuple[str, int]:
        return self._tracker.scene_id, self._tracker.outside_notifications

    def _may_have_unsaved_work(self) -> bool:
        # Without a window, "modified" comes from the diff, and an edit that was only announced must count too.
        was_announced = self._host.headless and self._safe_at is not None
        return self._has_unwatched_work or was_announced or self._scene_file.is_modified()

    def _save(self, label: str) -> Checkpoint:
        checkpoint = self._store.save(f"Recovery: before {label}", recovery=True)
        self.note_kept(checkpoint)
        self._is_latest_exact = True
        own = [each for each in checkpoints.newest_first() if each.recovery and each.instance == checkpoint.instance]
        for older in own[limits.RECOVERY_CHECKPOINTS :]:
            checkpoints.remove(older)
        return checkpoint
