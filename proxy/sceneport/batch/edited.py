"""Which files a script has edited, remembered in the user's folder, so that a run can be resumed under any report."""

from __future__ import annotations

import contextlib
import filecmp
import hashlib
import json
import shutil
import time
from collections.abc import Iterable
from pathlib import Path

from sceneport_agent import files, platforms

from . import limits
from .inputs import identity
from .model import Row, Scene, stamp_of
from .report import FORMAT, encode


class EditedFiles:
    """A note for each file. It is written before the file is replaced, so no kill can leave an edit without one."""

    def __init__(self, script_digest: str) -> None:
        self._folder = platforms.home() / "batches" / script_digest

    def note(self, scene: Scene, draft: str, row: Row) -> None:
        note = {"format": FORMAT, "draft": draft, "path": scene.path, "stamp": scene.stamp, "row": row}
        files.private_folder(self._folder)
        files.write_atomically(self._note_of(identity(scene.file)), encode(note))

    def rows(self, identities: Iterable[str]) -> dict[str, Row]:
        """Of those among these files that still have the edit."""
        rows = {each: self._row(each) for each in identities} if self._folder.is_dir() else {}
        return {each: row for each, row in rows.items() if row}

    def forget(self, identities: Iterable[str]) -> None:
        for each in identities if self._folder.is_dir() else ():
            files.remove(self._note_of(each))

    def forget_old_scripts(self) -> None:
        for folder in self._folder.parent.glob("*"):
            with contextlib.suppress(OSError):
                if time.time() - folder.stat().st_mtime > limits.REMEMBERED_DAYS * 24 * 3600:
                    shutil.rmtree(folder)

    def _row(self, file_identity: str) -> Row | None:
        try:
            note = json.loads(self._note_of(file_identity).read_bytes())
            row: Row = note["row"]
            was_replaced = stamp_of(note["draft"]) is None and stamp_of(note["path"]) not in (
                None,
                tuple(note["stamp"]),
            )
            return row if note["format"] == FORMAT and was_replaced and not _is_restored(note["path"], row) else None
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None

    def _note_of(self, file_identity: str) -> Path:
        return self._folder / f"{hashlib.sha256(file_identity.encode(errors='backslashreplace')).hexdigest()[:24]}.json"


def _is_restored(path: str, row: Row) -> bool:
    """Whether someone has copied the backup over the file."""
    backup = row["backup"]
    return backup is not None and Path(backup).is_file() and filecmp.cmp(path, backup, shallow=False)
