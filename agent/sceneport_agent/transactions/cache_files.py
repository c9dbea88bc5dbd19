"""Keeping simulation caches on disk through a write that deletes them, since no undo brings a file back.

Each file gets a second name, a hard link in a hidden folder, for as long as the write runs. That copies no data.
"""

from __future__ import annotations

import contextlib
import os
import shutil
import uuid
from pathlib import Path
from typing import Any, Callable, Iterator

from .. import files, limits
from ..access import Access, needs_code
from ..errors import SceneportError
from ..hosts.interfaces.scene_files import SceneFiles
from .invocation import Invocation


class CacheFiles:
    def __init__(self, scene_files: SceneFiles | None, call: Invocation, open_ended: bool) -> None:
        self._scene_files = scene_files
        self._may_delete = call.job.caller.access >= Access.CODE and not call.options.dry_run
        self._is_dry_run = call.options.dry_run
        self._keeps_all = open_ended or call.options.dry_run  # or only the files that an edit puts at risk
        self._paths: list[Path] = []
        self._spares: dict[Path, Path] = {}
        self._folder_name = f".sceneport-{uuid.uuid4().hex[:8]}"

    @contextlib.contextmanager
    def kept(self) -> Iterator[None]:
        """Around the whole write. After a dry run or a failure, every file that went is put back."""
        try:
            self._set_aside(self._keeps_all)
            yield
            if self._is_dry_run:
                self._put_back()
        except SceneportError as error:
            lost = self._put_back()
            if lost:
                note = f"{len(lost)} cache files were deleted, such as {lost[0]}."
                error.details["not_restored"] = [*error.details.get("not_restored", ()), note]
            raise
        finally:
            for folder in set(map(self._spare_folder, self._paths)):
                shutil.rmtree(folder, ignore_errors=True)

    def watching(self, action: Callable[[], Any]) -> Callable[[], Any]:
        """The action, which now fails if it deletes a file that its caller may not delete."""

        def act() -> Any:
            try:
                return checked()
            except BaseException:
                if not self._keeps_all:  # the rollback puts more at risk than the edit did
                    self._set_aside(everything=True)
                raise

        def checked() -> Any:
            result = action()
            gone = [] if self._may_delete else self._gone()
            if gone:
                cause = f"This deletes {len(gone)} files of a simulation cache, such as {gone[0]}."
                raise needs_code(cause, "It needs code access, and has no dry run. Ask the artist first.")
            return result

        return act

    def _spare_folder(self, path: Path) -> Path:
        """Beside the file's folder, since a host may delete that one whole."""
        return path.parent.parent / self._folder_name

    def _set_aside(self, everything: bool) -> None:
        copy_budget = limits.COPIED_CACHE_BYTES
        found = self._scene_files.cache_files(everything) if self._scene_files else []
        new = sorted(set(found) - set(self._paths))
        self._paths += new
        for path in new:
            spare = self._spare_folder(path) / path.parent.name / path.name
            with contextlib.suppress(OSError):  # where we cannot write, the host cannot delete
                spare.parent.mkdir(parents=True, exist_ok=True)
                try:
                    os.link(path, spare)
                except OSError:  # a file system without links
                    copy_budget -= path.stat().st_size
                    if copy_budget < 0:
                        continue
                    shutil.copy2(path, spare)
                self._spares[path] = spare

    def _gone(self) -> list[Path]:
        """Also those that were deleted and written anew."""
        if self._paths and self._scene_files:
            self._scene_files.evaluate()
        return [path for path in self._paths if not self._is_intact(path)]

    def _is_intact(self, path: Path) -> bool:
        try:
            now, then = path.stat(), self._spares.get(path, path).stat()
        except OSError:
            return False
        return (now.st_size, now.st_mtime_ns) == (then.st_size, then.st_mtime_ns)

    def _put_back(self) -> list[Path]:
        """Gives those that could not be."""
        lost: list[Path] = []
        if not (self._paths and self._scene_files):
            return lost
        with self._scene_files.outdated_caches_discarded():
            for path in self._gone():
                try:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    files.rename(self._spares[path], path)
                except (KeyError, OSError):
                    lost.append(path)
        return lost
