"""A Houdini package, in the preferences folder of each version."""

from __future__ import annotations

import re
from pathlib import Path

from ..staging import Files
from . import places
from .base import InterpreterInstaller, Target

_VERSION = "__HVER__"  # Houdini's own placeholder
_LICENCE_OPTIONS = "HOUDINI_HYTHON_LIC_OPT"
_PYTHONS = ("3.7", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14")  # each reads only its own pythonX.Ylibs


class HoudiniInstaller(InterpreterInstaller):
    dcc_type = "houdini"
    not_found_hint = (
        "Start Houdini 19 or later once, so that it makes its preferences folder. If that is in an unusual place, "
        f"set HOUDINI_USER_PREF_DIR as you do for Houdini, with {_VERSION} for the version."
    )
    oldest = "19.0"
    why_too_old = "the agent needs a Python 3 build of Houdini 19 or later"
    import_folder = "sceneport/pythonlibs"
    bundle_variable = "HOUDINI_PACKAGE_DIR"
    bundle_folder = "packages"
    interpreter = "hython"
    program_variable = "SCENEPORT_HYTHON"
    location_variable = "HFS"
    version_pattern = r"(?:hfs|houdini) ?(\d+\.\d+)(?:\.\d+)?(?:[-.]py\d+)?"

    def targets(self) -> list[Target]:
        templates = self._templates()
        found = {folder: version for template in templates for folder, version in _existing(template).items()}
        for version in self.programs().values():
            if version not in found.values():
                found[Path(str(templates[0]).replace(_VERSION, version))] = version
        ordered = sorted(found.items(), key=lambda item: places.version_key(item[1]))
        return [Target(version, folder, self.why_unsupported(version)) for folder, version in ordered]

    def farm_environment(self) -> dict[str, str]:
        """With no Engine licence free, hython would take an artist's Core (Escape) or FX (Master) seat."""
        if any(self.environ.get(each) for each in (_LICENCE_OPTIONS, "HOUDINI_SCRIPT_LICENSE")):
            return {}
        return {_LICENCE_OPTIONS: "--skip-licenses=Houdini-Escape,Houdini-Master"}

    def startup_files(self) -> Files:
        return {
            name.replace("/pythonlibs/", f"/python{python}libs/"): data
            for name, data in super().startup_files().items()
            for python in _PYTHONS
        }

    def usual_programs(self) -> list[Path]:
        return self.installed(
            windows="Side Effects Software/Houdini */bin/hython.exe",
            darwin="Applications/Houdini/Houdini*/Frameworks/Houdini.framework/Versions/Current/Resources/bin/hython",
            linux="opt/hfs*/bin/hython",
        )

    def _templates(self) -> list[Path]:
        moved = self.folder_in("HOUDINI_USER_PREF_DIR")
        if moved and _VERSION in str(moved):
            return [moved]
        if moved and (named := re.search(r"\d+\.\d+$", moved.name)):  # as Houdini's own shells have it
            return [moved.with_name(moved.name[: named.start()] + _VERSION)]
        if self.platform == "win32":  # a shell's HOME moves the folder for the Houdinis that it starts
            return [
                folder / f"houdini{_VERSION}" for folder in (self.folders.documents, self.folder_in("HOME")) if folder
            ]
        if self.platform == "darwin":
            return [self.folders.user / "Library/Preferences/houdini" / _VERSION]
        return [self.folders.user / f"houdini{_VERSION}"]


def _existing(template: Path) -> dict[Path, str]:
    versioned = next(path for path in (template, *template.parents) if _VERSION not in str(path.parent))
    pattern = re.escape(versioned.name).replace(_VERSION, r"(\d+\.\d+)")
    versions = places.version_folders(versioned.parent, pattern).values()
    return {Path(str(template).replace(_VERSION, version)): version for version in versions}
