"""Saving, and checkpoints that come back under the scene's own name."""

from __future__ import annotations

import re
from pathlib import Path

import hou

from ..interfaces.scene_files import SceneFiles
from .undo import touch_scene

_LICENCE_SUFFIXES = {"Indie": ".hiplc", "Apprentice": ".hipnc", "ApprenticeHD": ".hipnc", "Education": ".hipnc"}
_UNTITLED = "untitled"


class HoudiniFiles(SceneFiles):
    def __init__(self) -> None:
        # Under another suffix than its licence's, Houdini would write a different file than the one asked for.
        self.suffixes = (_LICENCE_SUFFIXES.get(hou.licenseCategory().name(), ".hip"),)

    def save_copy(self, path: Path, portable: bool = False) -> list[str]:
        """`hou.hipFile.save` would rename the scene and move $HIP. Only HScript can write a copy."""
        quoted = re.sub(r'([\\"$`])', r"\\\1", path.as_posix())
        _, errors = hou.hscript(f'mwrite -n "{quoted}"')
        if not path.is_file():
            raise OSError(errors.strip() or "Houdini wrote no file")
        return []

    def restore(self, checkpoint: Path, scene_path: str | None) -> None:
        unsaved = hou.hipFile.path() if current_path() is None else f"{_UNTITLED}{self.suffixes[0]}"
        try:
            open_scene(checkpoint.as_posix())
        finally:  # even after a load with errors, Save must not write over the checkpoint
            if Path(hou.hipFile.path()) == checkpoint:
                hou.hipFile.setName(scene_path or unsaved)
        touch_scene()  # the only way to mark it modified

    def save_as(self, path: Path) -> None:
        before = hou.hipFile.path()
        try:
            hou.hipFile.save(path.as_posix())
        except BaseException:
            hou.hipFile.setName(before)
            raise

    def new_scene(self) -> None:
        hou.hipFile.clear(suppress_save_prompt=True)


def current_path() -> str | None:
    """Houdini has a path even for a scene that was never saved."""
    path = hou.hipFile.path()
    return None if hou.hipFile.isNewFile() or (Path(path).stem == _UNTITLED and not Path(path).exists()) else path


def open_scene(path: str) -> None:
    hou.hipFile.load(Path(path).as_posix(), suppress_save_prompt=True, ignore_load_warnings=True)
