"""A hython on a copy of the scene. It cooks nothing, since a cook can write over the scene's caches."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Mapping

import hou

from ...common import interpreter
from ...interfaces.workers import Launch, WorkerSupport
from .. import scene_files


class HoudiniWorkers(WorkerSupport):
    def launch(self) -> Launch:
        return interpreter.launch("hython", "HFS", "import hou")

    def write_copy(self, folder: Path) -> dict[str, Any]:
        assert self.host.files
        path = folder / f"scene{self.host.files.checkpoint_suffix()}"
        self.host.files.save_copy(path)
        return {"path": path.as_posix(), "frame": hou.frame(), "selection": self.host.selection()}

    def open_copy(self, setup: Mapping[str, Any]) -> list[str]:
        """It keeps the copy's name, so that whatever does get written under $HIP lands in the copy's folder."""
        files = self.host.files
        assert isinstance(files, scene_files.HoudiniFiles)
        files.open(setup["path"])
        hou.setUpdateMode(hou.updateMode.Manual)
        self.host.set_frame(setup["frame"])
        self.host.select(setup["selection"])
        return list(files.load_warnings)
