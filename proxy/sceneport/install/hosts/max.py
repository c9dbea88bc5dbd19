"""A start-up script in the user folder of each version and language of 3ds Max."""

from __future__ import annotations

from . import places
from .base import Installer, Target


class MaxInstaller(Installer):
    dcc_type = "max"
    title = "3ds Max"
    not_found_hint = "3ds Max runs only on Windows. There, install 3ds Max 2022 or later."
    oldest = "2022"
    why_too_old = "the agent needs 3ds Max 2022 or later"
    experimental = True
    bundle_variable = "ADSK_3DSMAX_STARTUPSCRIPTS_ADDON_DIR"

    def targets(self) -> list[Target]:
        if self.platform != "win32":
            return []
        settings = (self.folder_in("LOCALAPPDATA") or self.folders.data) / "Autodesk" / "3dsMax"
        found = [*self.installed("Autodesk/3ds Max 20*", "", ""), *places.glob(settings, "20* - 64bit")]
        years = dict.fromkeys(places.versions_in(found, r"(?:3ds Max )?(20\d\d)(?: - 64bit)?").values())
        return [
            Target(year, language / "scripts" / "startup", self.why_unsupported(year))
            for year in years
            for folder in [settings / f"{year} - 64bit"]
            for language in places.version_folders(folder, "(ENU|DEU|FRA|JPN|KOR|CHS|PTB)") or [folder / "ENU"]
        ]
