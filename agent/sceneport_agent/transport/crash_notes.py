"""Notes that name an instance's recovery checkpoint. A clean exit removes the note, so only a crash leaves one."""

from __future__ import annotations

import contextlib
import json
import os
import socket
from pathlib import Path
from typing import NamedTuple

from .. import files, platforms

FORMAT = 1


class CrashNote(NamedTuple):
    format: int
    instance: str
    pid: int
    machine: str
    checkpoint_id: str
    checkpoint_path: str
    time: str
    scene_path: str | None

    @property
    def advice(self) -> str:
        return (
            f"The unsaved work, as it was at {self.time}, is in the checkpoint {self.checkpoint_id}. "
            f"Start the application again, connect to it, and call restore_checkpoint('{self.checkpoint_id}')."
        )


def write(instance: str, checkpoint_id: str, checkpoint_path: Path, time: str, scene_path: str | None) -> None:
    process = os.getpid(), socket.gethostname()
    note = CrashNote(FORMAT, instance, *process, checkpoint_id, str(checkpoint_path), time, scene_path)
    files.private_folder(_folder())
    files.write_atomically(_path(instance), json.dumps(note._asdict(), indent=2).encode("ascii"))


def remove(instance: str) -> None:
    files.remove(_path(instance))


def of_instance(instance: str) -> CrashNote | None:
    """None too if its checkpoint has since been removed."""
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        fields = json.loads(_path(instance).read_bytes())
        note = CrashNote(*(fields[name] for name in CrashNote._fields))
        if note.format == FORMAT and isinstance(note.pid, int) and isinstance(note.time, str):
            return note if Path(note.checkpoint_path).is_file() else None
    return None


def left_by_crashes() -> list[CrashNote]:
    """On this machine, newest first."""
    notes = filter(None, (of_instance(path.stem) for path in _folder().glob("*.json")))
    dead = [note for note in notes if note.machine == socket.gethostname() and not platforms.is_alive(note.pid)]
    return sorted(dead, key=lambda note: note.time, reverse=True)


def _folder() -> Path:
    return platforms.home() / "recovery"


def _path(instance: str) -> Path:
    return _folder() / f"{instance}.json"
