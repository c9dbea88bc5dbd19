"""Writing files so that a crash leaves the old one or the new one."""

from __future__ import annotations

import contextlib
import errno
import os
import random
import shutil
import sys
import time
import uuid
from pathlib import Path
from typing import Callable, Iterable, Iterator, TypeVar

from . import limits
from .errors import SceneportError

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
ORDINARY_FILE = 0o666  # less the umask

OPEN_FILES_ARE_LOCKED = sys.platform == "win32"  # there, an open file cannot be renamed, replaced or deleted
_RETRY_S = (0.001, 0.01)

T = TypeVar("T")


class FileInUse(PermissionError):
    """Windows went on refusing to rename a file."""


def private_folder(path: Path) -> Path:
    """Make `path`, and any missing parent, for the user alone."""
    if not path.parent.exists():
        if path.parent == path:
            raise FileNotFoundError(errno.ENOENT, f"the drive {path} is not connected", str(path))
        private_folder(path.parent)
    path.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
    return path


def retry_while_in_use(action: Callable[[], T], before_retry: Callable[[], None] = lambda: None) -> T:
    """On Windows, a reader or a virus scanner that has a file open for a moment makes others get PermissionError."""
    deadline = time.monotonic() + limits.FILE_IN_USE_S
    while True:
        try:
            return action()
        except PermissionError:
            if not OPEN_FILES_ARE_LOCKED or time.monotonic() >= deadline:
                raise
        time.sleep(random.uniform(*_RETRY_S))
        before_retry()


def rename(source: Path, target: Path, before_retry: Callable[[], None] = lambda: None) -> None:
    """Replaces `target` if it exists. The program that is waited for may be writing it: `before_retry` can check."""
    try:
        retry_while_in_use(lambda: source.replace(target), before_retry)
    except PermissionError as error:
        if not OPEN_FILES_ARE_LOCKED:
            raise
        # Windows says "Access is denied" for both.
        raise FileInUse(errno.EACCES, "a program has the file open, or it is write-protected", str(target)) from error


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which then takes the place of `path` in one step. An error leaves `path` as it was."""
    draft = draft_beside(path)
    try:
        yield draft
        rename(draft, path)
    except BaseException:
        remove(draft)
        raise


def write_new(path: Path, pieces: Iterable[bytes], mode: int = PRIVATE_FILE, durable: bool = True) -> None:
    """`path` must not exist. `durable` makes the bytes survive a power cut."""
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.writelines(pieces)
        if durable:
            file.flush()
            os.fsync(file.fileno())


def write_atomically(path: Path, data: bytes, mode: int = PRIVATE_FILE, durable: bool = True) -> None:
    with replacing(path) as draft:
        write_new(draft, [data], mode, durable)


def copy_atomically(source: Path, target: Path) -> None:
    """`target` is as it was, or else the whole copy and on the disk."""
    with replacing(target) as draft:
        shutil.copy2(source, draft)
        make_durable(draft)


def make_durable(path: Path) -> None:
    """For a file that other code wrote: its bytes are on the disk when this returns."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Make a rename in it survive a power cut. Windows cannot open a folder, so there this does nothing."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_failure(path: Path, error: Exception) -> SceneportError:
    if isinstance(error, SceneportError):
        return error
    cause = getattr(error, "strerror", None) or " ".join(str(error).split())
    return SceneportError(
        "io_error",
        f"{path} could not be written: {cause}. Any earlier file there is whole.",
        "Close it in the other program, or choose another name."
        if isinstance(error, FileInUse)
        else "Check the free space and the folder's permissions.",
    )


def draft_beside(path: Path, suffix: str = ".tmp") -> Path:
    """An unused name in the same folder, so that renaming it to `path` is atomic."""
    return path.with_name(f".{path.name[:40]}.{uuid.uuid4().hex[:8]}{suffix}")


def remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()
