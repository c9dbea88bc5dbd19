"""Putting an edited scene in its file's place, exactly once.

Workers only ever write drafts, so a worker that is retried, or presumed dead, can edit nothing twice. The coordinator
alone renames a draft over its file. It first notes what it is about to do, so that whoever comes after a kill can tell
whether the rename happened.
"""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import json
import os
import shutil
import sys
import uuid
from pathlib import Path

from sceneport_agent import SceneportError, files

from .edited import EditedFiles
from .inputs import identity
from .model import Row, Scene, stamp_of
from .report import FORMAT, Report, encode


def new_draft(scene: Scene, tag: str) -> str:
    """In the file's own folder, so that relative paths hold and the rename is atomic."""
    path = Path(scene.path)
    return str(path.with_name(f".{tag}-{uuid.uuid4().hex[:8]}{path.suffix}"))


class Saver:
    def __init__(self, report: Report, edited: EditedFiles | None = None) -> None:
        self.tag = "sceneport-" + hashlib.sha256(os.fsencode(report.path)).hexdigest()[:10]
        self._report = report
        self._edited = edited
        self._note = report.beside(".saving")

    def commit(self, scene: Scene, draft: str, row: Row) -> Row:
        """Replace the file and add its row. On SceneportError neither has happened."""
        _require_unchanged(scene)
        path = Path(scene.path)
        try:
            _copy_permissions(draft, path)
            row = {**row, "saved": True, "backup": str(_back_up(path))}
            note = {"format": FORMAT, "draft": draft, "path": scene.path, "stamp": scene.stamp, "row": row}
            files.write_atomically(self._note, encode(note))
            if self._edited:
                self._edited.note(scene, draft, row)
            _require_unchanged(scene)  # again, since copying a large backup can take minutes
            files.rename(Path(draft), path, before_retry=lambda: _require_unchanged(scene))
        except SceneportError:
            self._retract(scene)
            raise
        except OSError as error:
            self._retract(scene)
            cause = f"{scene.file} could not be replaced: {error}. It is unchanged."
            raise SceneportError("io_error", cause, "Check the disk, and that the file is not open.") from None
        files.sync_folder(path.parent)
        self._report.add(row)
        files.remove(self._note)
        return row

    def _retract(self, scene: Scene) -> None:
        files.remove(self._note)
        if self._edited:
            self._edited.forget([identity(scene.file)])

    def recover(self) -> None:
        """Add the row of a file that was replaced just before the batch was stopped."""
        if not self._note.exists():
            return
        try:
            note = json.loads(self._note.read_bytes())
            row, known = note["row"], note["format"] == FORMAT
            renamed = stamp_of(note["draft"]) is None and stamp_of(note["path"]) != tuple(note["stamp"])
        except (ValueError, KeyError, TypeError):
            known = False
        if not known:
            cause = f"{self._note} should say which file was being saved, and cannot be read."
            raise SceneportError("invalid_argument", cause, "Check the last file by hand, then delete the note.")
        if renamed:
            others = (each for each in self._report.rows() if each["file"] != row["file"])
            self._report.write(itertools.chain(others, [row]))
        self._note.unlink()

    def sweep(self, folders: set[str]) -> None:
        """Remove drafts that nobody will take, with the temporary files that hosts named after them."""
        self.recover()  # which needs to see whether its draft is still there
        for folder in folders:
            with contextlib.suppress(OSError, ValueError), os.scandir(folder) as entries:
                for entry in entries:
                    if entry.name.startswith(".") and entry.name.lstrip(".").startswith(f"{self.tag}-"):
                        files.remove(Path(entry.path))


def _require_unchanged(scene: Scene) -> None:
    if stamp_of(scene.path) != scene.stamp:
        cause = f"{scene.file} was written by someone else, or by the script, meanwhile. It was left as it is."
        raise SceneportError("conflict", cause, "Run it again with --retry. Leave the saving to --save.")


def _back_up(path: Path) -> Path:
    """No earlier backup is overwritten: the second batch over a show is often the one that tries to mend the first."""
    names = (path.with_name(f"{path.name}.bak{number if number > 1 else ''}") for number in itertools.count(1))
    backup = next(name for name in names if not name.is_symlink() and (not name.exists() or name.samefile(path)))
    if backup.exists():  # from a run that was stopped before its rename
        return backup
    try:
        os.link(path, backup)
    except OSError:  # a file system without links
        files.copy_atomically(path, backup)
    return backup


def _copy_permissions(draft: str, path: Path) -> None:
    """Copy them where the system allows it: a draft from another machine may belong to another user."""
    status = path.stat()
    with contextlib.suppress(PermissionError):
        shutil.copymode(path, draft)
    if sys.platform != "win32":
        for owner in (-1, status.st_uid):
            with contextlib.suppress(OSError):
                os.chown(draft, owner, status.st_gid)
