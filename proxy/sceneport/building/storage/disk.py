"""Reading within a limit, and writing so that a crash or a full disk leaves the old file or the new one."""

from __future__ import annotations

import contextlib
import glob
import itertools
import os
import shutil
import stat
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from sceneport_agent import SceneportError, files
from sceneport_agent.errors import suggest
from sceneport_agent.limits import MB

from .. import limits

_SECOND_NS = 10**9


class Stamp(NamedTuple):
    """What changes when a file does."""

    inode: int
    size: int
    modified_ns: int
    changed_ns: int

    @classmethod
    def of(cls, path: Path) -> Stamp | None:
        try:
            found = path.stat()
        except OSError:
            return None
        return cls(found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)

    def is_settled(self) -> bool:
        """Whether the file system's clock has ticked since, so that another write would get another stamp."""
        tick_ns = _SECOND_NS // 20 if self.modified_ns % _SECOND_NS else 2 * _SECOND_NS
        return all(abs(time.time_ns() - moment) > tick_ns for moment in (self.modified_ns, self.changed_ns))


@contextlib.contextmanager
def explained(doing: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SceneportError(
            "denied" if isinstance(error, PermissionError) else "io_error",
            f"Could not {doing} {path}: {error.strerror or error}.",
            "Nothing was changed. Check the free space and the permissions, and that no program holds the file open.",
        ) from None


def read(path: Path) -> bytes:
    with explained("read", path):
        try:
            found = path.stat()
        except (FileNotFoundError, NotADirectoryError):
            alike = sorted(each.name for each in path.parent.glob(f"*{glob.escape(path.suffix)}") if each.is_file())
            raise SceneportError("not_found", f"There is no file {path}.", suggest(path.name, alike)) from None
        if not stat.S_ISREG(found.st_mode):
            raise SceneportError("invalid_argument", f"{path} is not a file.", "Name the file itself.")
        check_size(found.st_size, path)
        return files.retry_while_in_use(path.read_bytes)


def check_size(size: int, path: Path) -> None:
    if size > limits.FILE_BYTES:
        raise SceneportError(
            "too_large",
            f"{path.name} has {size:,} bytes, and the limit is {limits.FILE_BYTES // MB} MB.",
            "Split the model into several files.",
        )


def replace(path: Path, data: bytes, generations: int, last_check: Callable[[], None]) -> None:
    """`last_check` runs when the slow part is done, and may still call the save off."""
    with explained("save", path), _draft(path) as backup, _draft(path) as draft:
        if not os.access(path, os.W_OK):  # a rename would not ask
            raise PermissionError("it is read-only")
        _write_like(path, draft, data)
        last_check()
        if generations:
            _duplicate(path, backup)
        files.rename(draft, path, before_retry=last_check)
        _rotate_backups(path, backup, generations)
    files.sync_folder(path.parent)


def _rotate_backups(path: Path, latest: Path, generations: int) -> None:
    """The save has happened by now, so a backup that cannot be moved stays, and `latest` takes the next name."""
    names = [path.with_name(f"{path.name}.bak{age if age > 1 else ''}") for age in range(1, generations + 1)]
    for newer, older in reversed(list(itertools.pairwise(names))):
        with contextlib.suppress(OSError):
            files.rename(newer, older)
    for name in names:
        with contextlib.suppress(OSError):
            files.rename(latest, name)
            return


def create(path: Path, data: bytes) -> None:
    with explained("create", path), _draft(path) as draft:
        files.write_new(draft, [data], files.ORDINARY_FILE)
        try:
            os.link(draft, path)  # unlike a rename, it never overwrites
        except OSError:
            refuse_existing(path)
            files.rename(draft, path, before_retry=lambda: refuse_existing(path))
    files.sync_folder(path.parent)


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise SceneportError("conflict", f"{path} already exists.", "Choose another path: no file is overwritten.")


def sweep_drafts(path: Path) -> None:
    """Remove what a killed save left. Call it under the file's lock."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.tmp"):
        files.remove(draft)


def _draft_name(path: Path) -> Path:
    """It holds the file's whole name, so that `sweep_drafts` never takes the draft of another file."""
    return path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")


@contextlib.contextmanager
def _draft(path: Path) -> Iterator[Path]:
    draft = _draft_name(path)
    try:
        yield draft
    finally:
        files.remove(draft)


def _write_like(original: Path, draft: Path, data: bytes) -> None:
    status = original.stat()
    files.write_new(draft, [data], stat.S_IMODE(status.st_mode))
    with contextlib.suppress(OSError):  # some shares keep no modes
        shutil.copymode(original, draft)  # the umask may have narrowed it
        if sys.platform != "win32":
            os.chown(draft, -1, status.st_gid)


def _duplicate(path: Path, copy: Path) -> None:
    if not files.OPEN_FILES_ARE_LOCKED:  # a link to an open file could not be removed again
        with contextlib.suppress(OSError):
            os.link(path, copy)
            return
    _write_like(path, copy, files.retry_while_in_use(path.read_bytes))
