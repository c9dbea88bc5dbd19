"""The copy of the open scene that workers work on. It is written again only when the scene has changed."""

from __future__ import annotations

import os
import shutil
import socket
import stat
import tempfile
import weakref
import zlib
from pathlib import Path
from typing import Any, Hashable

from .. import files, platforms
from ..changes.tracker import Tracker
from ..errors import SceneportError
from ..hosts.interfaces.host import Host
from ..hosts.interfaces.workers import WorkerSupport
from ..transactions.checkpoints import files_of
from ..transactions.scene_file import SceneFile

_TRIAL_BYTES = 64 * 1024


class ScratchFolder:
    """A private folder that is removed once nothing refers to it."""

    def __init__(self) -> None:
        parent = files.private_folder(platforms.home() / "workers")
        self.path = Path(tempfile.mkdtemp(prefix=f"{_owner()}-", dir=parent))
        self.remove = weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)

    def require_nothing_cut_short(self) -> None:
        """Some exporters ignore a failed write. If the largest file could still grow, none ran out of room."""
        written = [each for each in self.path.rglob("*") if stat.S_ISREG(each.lstat().st_mode)]
        writable = [each for each in written if os.access(each, os.W_OK)]
        if not writable:
            return
        largest = max(writable, key=lambda each: each.stat().st_size)
        size = largest.stat().st_size
        try:
            with largest.open("ab") as file:
                file.write(os.urandom(_TRIAL_BYTES))  # zeros would take no room on a disk that compresses
            os.truncate(largest, size)
        except OSError as error:
            raise out_of_room(error.strerror or str(error)) from None


def out_of_room(reason: str) -> SceneportError:
    cause = f"Files are first written in {platforms.home() / 'workers'}, which has no room: {reason}. Nothing was kept."
    return SceneportError("io_error", cause, "Free some space there, or set SCENEPORT_HOME to a larger disk.")


class SceneCopy:
    def __init__(self, host: Host, scene_file: SceneFile) -> None:
        self._folder = ScratchFolder()
        self.revision = ""
        try:
            with scene_file.saving_a_copy():
                self.setup: dict[str, Any] = support(host).write_copy(self._folder.path)
        except Exception as error:
            self._folder.remove()
            raise files.write_failure(self._folder.path, error) from None


class CopyInPlace:
    """A copy whose relative paths are spelt as in the open scene, as a checkpoint's are. It is only for reading."""

    def __init__(self, host: Host, scene_file: SceneFile) -> None:
        folder, scene_files = ScratchFolder(), files_of(host)
        self._folder, self.remove = folder, folder.remove
        self.path = folder.path / f"open scene{scene_files.checkpoint_suffix()}"
        try:
            with scene_file.saving_a_copy():
                self.lacks = scene_files.save_copy(self.path)
        except Exception as error:
            self.remove()
            raise files.write_failure(folder.path, error) from None


class SceneCopies:
    """Main thread only."""

    def __init__(self, host: Host, tracker: Tracker, scene_file: SceneFile) -> None:
        self._host = host
        self._tracker = tracker
        self._scene_file = scene_file
        self._latest: tuple[Hashable, SceneCopy] | None = None

    def current(self) -> SceneCopy:
        if self._latest is None:
            _remove_what_crashes_left()
        elif self._latest[0] == self._state() and not support(self._host).has_unwatched_changes():
            return self._latest[1]
        copy = SceneCopy(self._host, self._scene_file)
        self._latest = self._state(), copy
        copy.revision = self._tracker.revision
        return copy

    def forget(self) -> None:
        self._latest = None

    def _state(self) -> Hashable:
        """A revision leaves out the selection and the frame, and a worker must see those too."""
        host, tracker = self._host, self._tracker
        context = tuple(host.selection()), host.timeline().current_frame, host.scene_path()
        return tracker.current_revision(), tracker.outside_notifications, context


def support(host: Host) -> WorkerSupport:
    return host.domain("workers", WorkerSupport)(host)


def _owner() -> str:
    return f"{_machine()}-{os.getpid()}"


def _remove_what_crashes_left() -> None:
    for folder in (platforms.home() / "workers").glob(f"{_machine()}-*-*"):
        pid = folder.name.split("-")[1]
        if pid.isdecimal() and not platforms.is_alive(int(pid)):
            shutil.rmtree(folder, ignore_errors=True)


def _machine() -> str:
    """Studios share home folders between machines, and another's pid means nothing here."""
    return f"{zlib.crc32(socket.gethostname().encode()):08x}"
