"""A Maya module. Maya runs every `userSetup.py` on its path, so the artist's own stays as it is."""

from __future__ import annotations

from pathlib import Path

from . import places
from .base import InterpreterInstaller, Target

_YEAR = r"(20\d\d)(?:\.\d)?"


class MayaInstaller(InterpreterInstaller):
    dcc_type = "maya"
    not_found_hint = "Install Maya 2022 or later. If its settings are in an unusual place, set MAYA_APP_DIR."
    oldest = "2022"
    why_too_old = "it has only Python 2.7, and the agent needs the Python 3 of Maya 2022 or later"
    import_folder = "sceneport/scripts"
    bundle_variable = "MAYA_MODULE_PATH"
    interpreter = "mayapy"
    program_variable = "SCENEPORT_MAYAPY"
    location_variable = "MAYA_LOCATION"
    version_pattern = f"maya{_YEAR}"

    def targets(self) -> list[Target]:
        usual, *others = self._settings_folders()
        found = {folder: list(places.version_folders(folder, _YEAR).values()) for folder in (usual, *others)}
        seen = {version for versions in found.values() for version in versions}
        found[usual] += [version for version in self.programs().values() if version not in seen]
        used = {folder: versions for folder, versions in found.items() if versions} or {usual: []}
        return [each for folder, versions in used.items() for each in self.shared_target(folder / "modules", versions)]

    def usual_programs(self) -> list[Path]:
        return self.installed(
            windows="Autodesk/Maya20*/bin/mayapy.exe",
            darwin="Applications/Autodesk/maya20*/Maya.app/Contents/bin/mayapy",
            linux="usr/autodesk/maya20*/bin/mayapy",
        )

    def _settings_folders(self) -> list[Path]:
        if moved := self.folder_in("MAYA_APP_DIR"):
            return [moved]
        if self.platform == "win32":  # a shell's HOME moves the folder for the Mayas that it starts
            return [folder / "maya" for folder in (self.folders.documents, self.folder_in("HOME")) if folder]
        return [self.folders.user / ("Library/Preferences/Autodesk/maya" if self.platform == "darwin" else "maya")]
