"""A host's own files, as checkpoints and saving need them."""

from __future__ import annotations

import abc
import contextlib
from pathlib import Path
from typing import ContextManager, Sequence


class SceneFiles(abc.ABC):
    """Any exception from a save is reported as a failure to write the file."""

    suffixes: tuple[str, ...]  # in lower case, the usual one first
    load_warnings: Sequence[str] = ()  # what the host could not load of the file that we had it open

    def checkpoint_suffix(self) -> str:
        return self.suffixes[0]

    @abc.abstractmethod
    def save_copy(self, path: Path, portable: bool = False) -> list[str]:
        """Write a checkpoint, leaving the scene's name, relative paths and modified flag. Says what it lacks.

        A `portable` copy is for opening where it lies, so its relative paths start at its own folder.
        """

    @abc.abstractmethod
    def restore(self, checkpoint: Path, scene_path: str | None) -> None:
        """Load a checkpoint as the modified scene `scene_path`, without writing that file."""

    @abc.abstractmethod
    def save_as(self, path: Path) -> None:
        """The caller holds a backup of any file at `path`, and puts it back if this fails halfway."""

    @abc.abstractmethod
    def new_scene(self) -> None:
        """The scene that the host starts with, discarding the open one."""

    def other_release(self) -> str | None:
        """The release that wrote the open file, if that one may not open what this one saves, or the reverse."""
        return None

    def mark_modified(self) -> None:  # noqa: B027 (most hosts set the flag by themselves)
        """The scene differs from its file, although the file was saved a moment ago."""

    def own_backup(self, path: Path) -> Path | None:
        """Where the host itself will keep the old `path`, if it also replaces the file in one step."""
        return None

    def cache_files(self, everything: bool) -> list[Path]:
        """The files of simulation caches: all, or quickly those that edit_scene could delete despite its guards."""
        return []

    def evaluate(self) -> None:  # noqa: B027 (only a host with `cache_files` needs it)
        """Do the updates that the host has put off, since those are what deletes a cache."""

    def outdated_caches_discarded(self) -> ContextManager[object]:
        """Inside it, the host has deleted what it meant to delete later, so that files put back there will stay."""
        return contextlib.nullcontext()

    def unsavable_work(self) -> list[str]:
        """What a restore would destroy, because no checkpoint can hold it."""
        return []
