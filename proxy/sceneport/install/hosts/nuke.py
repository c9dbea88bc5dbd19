"""A plug-in folder in `~/.nuke`. Nuke learns of it only from NUKE_PATH, or from the user's `init.py`."""

from __future__ import annotations

from pathlib import Path

from ..user_files import Hook
from . import places
from .base import Installer, Target


class NukeInstaller(Installer):
    dcc_type = "nuke"
    not_found_hint = "Install Nuke 13 or later."
    oldest = "13.0"
    why_too_old = "it has only Python 2.7, and the agent needs the Python 3 of Nuke 13 or later"
    experimental = True
    bundle_variable = "NUKE_PATH"
    bundle_folder = "sceneport"

    def targets(self) -> list[Target]:
        programs = self.installed(windows="Nuke*", darwin="Applications/Nuke*", linux="usr/local/Nuke*")
        saved = places.glob(self._settings, "preferences*.nk")
        versions = places.versions_in([*programs, *saved], r"(?:Nuke|preferences)(\d+\.\d+)(?:v\d+|\.nk)")
        return self.shared_target(self._settings, versions.values())

    def hook(self) -> Hook:
        known = self._settings / "sceneport" in self.folders_in("NUKE_PATH")
        return Hook("init.py", b"" if known else b'import nuke\nnuke.pluginAddPath("./sceneport")\n')

    @property
    def _settings(self) -> Path:
        return (self.folder_in("HOME") or self.folders.user) / ".nuke"  # HOME counts on Windows too
