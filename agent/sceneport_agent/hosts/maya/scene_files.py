"""Saving, and checkpoints that come back under the scene's own name."""

from __future__ import annotations

from pathlib import Path

from maya import cmds

from ..interfaces.scene_files import SceneFiles
from .undo import unrecorded

_TYPES = {".mb": "mayaBinary", ".ma": "mayaAscii"}
_UNTITLED = "untitled"


class MayaFiles(SceneFiles):
    suffixes = tuple(_TYPES)

    def checkpoint_suffix(self) -> str:
        """The scene's own, because Maya refuses to write unknown nodes in the other format."""
        return ".ma" if "mayaAscii" in (cmds.file(query=True, type=True) or ()) else ".mb"

    def save_copy(self, path: Path, portable: bool = False) -> list[str]:
        with unrecorded():
            cmds.file(
                path.as_posix(),
                exportAll=True,
                preserveReferences=True,
                exportUnloadedReferences=True,
                type=_TYPES[self.checkpoint_suffix()],
                force=True,
            )
        return []

    def restore(self, checkpoint: Path, scene_path: str | None) -> None:
        try:
            open_scene(checkpoint.as_posix())
        finally:  # even after a load with errors, Save must not write over the checkpoint
            if Path(current_path() or "") == checkpoint:
                _name(scene_path)
                cmds.file(modified=True)

    def save_as(self, path: Path) -> None:
        before = current_path()
        _name(path.as_posix())
        try:
            cmds.file(save=True, force=True, type=_TYPES[path.suffix.lower()])
        except BaseException:
            _name(before)
            raise

    def new_scene(self) -> None:
        cmds.file(newFile=True, force=True)


def current_path() -> str | None:
    """`sceneName` can be empty after a load with errors. An unsaved scene expands to a file that is not there."""
    named = str(cmds.file(query=True, sceneName=True))
    if named and Path(named).stem != _UNTITLED:
        return named
    path = Path(named or str(cmds.file(query=True, expandName=True)))
    return path.as_posix() if path.is_file() else None


def open_scene(path: str) -> None:
    """No dialog may ask for a missing reference: nobody would answer."""
    was_prompting = cmds.file(query=True, prompt=True)
    try:
        cmds.file(path, open=True, force=True, prompt=False)
    finally:
        cmds.file(prompt=was_prompting)


def _name(path: str | None) -> None:
    cmds.file(rename=path or _UNTITLED)
    cmds.file(renameToSave=path is None)
