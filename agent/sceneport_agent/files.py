"""Writing files so that a crash leaves the old one or the new one."""

from __future__ import annotations

import contextlib
import os
import shutil
import uuid
from pathlib import Path
from typing import Iterable, Iterator

from .errors import SceneportError

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
ORDINARY_FILE = 0o666  # less the umask


def private_folder(path: Path) -> Path:
    """Make `path`, and any missing parent, for the user alone."""
    if not path.parent.exists():
        private_folder(path.parent)
    path.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
    return path


@contextlib.contextmanager
def replacing(path: Path, draft: Path | None = None) -> Iterator[Path]:
    """Gives a draft to write, which then takes the place of `path` in one step. An error leaves `path` as it was."""
    draft = draft or draft_beside(path)
    try:
        yield draft
        draft.replace(path)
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
        "Check the free space and the folder's permissions.",
    )


def draft_beside(path: Path, suffix: str = ".tmp") -> Path:
    """An unused name in the same folder, so that renaming it to `path` is atomic."""
    return path.with_name(f".{path.name[:40]}.{uuid.uuid4().hex[:8]}{suffix}")


def remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()
