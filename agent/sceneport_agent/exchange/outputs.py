"""The rules for writing files.

Without `code` access, a client writes only new files with a suffix of their format, or replaces what it wrote itself
and nobody has changed since. SCENEPORT_OUTPUT_DIRS confines every client. The files of one call appear whole and
together, or not at all.
"""

from __future__ import annotations

import contextlib
import os
import shutil
import threading
from pathlib import Path
from typing import Callable, Collection, Mapping, Sequence

from .. import files, platforms
from ..access import Access, Caller, Policy
from ..errors import SceneportError, list_choices

FOLDERS_VARIABLE = "SCENEPORT_OUTPUT_DIRS"


def absolute(path: str, scene_path: str | None) -> Path:
    """A relative path starts at the scene's folder."""
    platforms.require_valid_path(path)
    whole = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for an unknown user)
    if whole.is_absolute():
        return whole
    if not scene_path:
        raise SceneportError(
            "invalid_argument", f"'{path}' is relative, and the scene has no folder.", "Give it whole."
        )
    return Path(scene_path).parent / whole


def require_suffix(path: Path, suffixes: Collection[str], what: str) -> None:
    if path.suffix.lower() not in suffixes:
        raise SceneportError("invalid_argument", f"'{path.name}' is not the name of {what}.", list_choices(suffixes))


class OutputFiles:
    """Any thread may use it."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._written: dict[Path, tuple[str, tuple[int, ...] | None]] = {}  # by whom, and how the file stood then
        self._lock = threading.RLock()

    def permitted(self, caller: Caller, path: Path) -> Path:
        """Where `path` really leads, if this caller may write there."""
        target = Path(os.path.realpath(path))
        listed = (each.strip().strip('"') for each in os.environ.get(FOLDERS_VARIABLE, "").split(os.pathsep))
        folders = [Path(os.path.realpath(os.path.expanduser(each))) for each in listed if each]  # noqa: PTH111
        if folders and not any(folder in target.parents for folder in folders):
            cause = f"{target} is outside the folders that {FOLDERS_VARIABLE} allows in this host."
            raise SceneportError("denied", cause, f"Write inside one. {list_choices(map(str, folders))}")
        if target.suffix.lower() != path.suffix.lower():
            cause = f"{path} is a link to {target}, which is another kind of file."
            raise SceneportError("denied", cause, "Choose another name.")
        if os.path.isdir(target):  # noqa: PTH112 (Path's own raises for a name that is too long)
            raise SceneportError("conflict", f"{target} is a folder.", "Name a file.")
        if os.path.lexists(target) and self._written.get(target) != (caller.id, _state_of(target)):
            try:
                self._policy.require(caller, Access.CODE, f"{target} exists, and writing over it")
            except SceneportError as error:
                error.hint = f"Choose a new name. Or: {error.hint}"
                raise
        return target

    def note_written(self, caller: Caller, target: Path) -> None:
        self._written[target] = caller.id, _state_of(target)

    def publish(self, caller: Caller, folders: Mapping[Path, Path], is_of_format: Callable[[Path], bool]) -> list[str]:
        """Move every file under each private folder to the same place under its real one: all of them, or none."""
        sources, wanted = [], []
        for private, real in folders.items():
            for source in sorted(each for each in private.rglob("*") if not each.is_dir()):
                if source.is_symlink() or not is_of_format(source):
                    cause = f"It would also write '{source.name}', which is no file of that format."
                    raise SceneportError("denied", f"{cause} Nothing was written.", "Choose a format that is one file.")
                sources.append(source)
                wanted.append(real / source.relative_to(private))
        with self._lock:
            targets = [self.permitted(caller, each) for each in wanted]
            _move_all(sources, targets)
            for target in targets:
                self.note_written(caller, target)
        return list(map(str, wanted))


def _state_of(path: Path) -> tuple[int, ...] | None:
    with contextlib.suppress(OSError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns, status.st_ino
    return None


def _move_all(sources: Sequence[Path], targets: Sequence[Path]) -> None:
    """The slow part, which can fill the disk, comes first. Then each file takes its place by a rename."""
    target = targets[0] if targets else Path()
    with contextlib.ExitStack() as clean_up, contextlib.ExitStack() as undo:
        try:
            drafts = []
            for source, target in zip(sources, targets):
                for missing in reversed([each for each in target.parents if not each.exists()]):
                    missing.mkdir()
                    undo.callback(_remove_if_empty, missing)
                drafts.append(files.draft_beside(target))
                undo.callback(files.remove, drafts[-1])
                shutil.move(str(source), drafts[-1], shutil.copyfile)
                files.make_durable(drafts[-1])
            for draft, target in zip(drafts, targets):
                if target.exists() and len(targets) > 1:  # a later file may still fail
                    earlier = files.draft_beside(target)
                    clean_up.callback(files.remove, earlier)
                    files.rename(target, earlier)
                    undo.callback(files.rename, earlier, target)
                files.rename(draft, target)
                undo.callback(files.remove, target)
        except OSError as error:
            raise files.write_failure(target, error) from None
        undo.pop_all()


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()
