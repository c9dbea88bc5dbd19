"""Where Blender's programs and user folders are, on each platform."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from ...core.folders import Folders
from .places import glob, version_folders, version_key

VERSION_FOLDER = r"(\d+\.\d+)"


def settings_folder(folders: Folders) -> Path:
    """The folder that holds one `X.Y` folder for each version that the user has run."""
    names = {"win32": "Blender Foundation/Blender", "darwin": "Blender"}
    return folders.settings / names.get(folders.platform, "blender")


def bforartists_folder(folders: Folders) -> Path:
    """The same for Bforartists, a fork that has its own settings."""
    return folders.settings / ("Bforartists/bforartists" if folders.platform == "win32" else "bforartists")


def flatpak_folder(folders: Folders) -> Path:
    return folders.user / ".var/app/org.blender.Blender/config/blender"


def is_bforartists(program: Path) -> bool:
    return "bforartists" in program.resolve().name.lower()


def redirected_scripts(environ: Mapping[str, str]) -> Path | None:
    """The scripts folder that the environment imposes on every version."""
    if environ.get("BLENDER_USER_SCRIPTS"):
        return Path(environ["BLENDER_USER_SCRIPTS"]).absolute()
    if environ.get("BLENDER_USER_RESOURCES"):
        return Path(environ["BLENDER_USER_RESOURCES"]).absolute() / "scripts"
    return None


def usual_programs(platform: str, environ: Mapping[str, str], user: Path) -> list[Path]:
    """Blenders in the places where installers and people put them, newest first."""
    if platform == "win32":
        roots = [Path(environ[name]) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)") if environ.get(name)]
        patterns = ["Blender Foundation/Blender*/blender.exe", "Steam/steamapps/common/Blender/blender.exe"]
    elif platform == "darwin":
        roots = [Path("/Applications"), user / "Applications"]
        patterns = ["Blender*.app/Contents/MacOS/Blender", "Blender*/Blender*.app/Contents/MacOS/Blender"]
    else:
        roots = [Path("/opt"), Path("/usr/local"), Path("/snap"), user]
        patterns = ["blender*/blender", "bin/blender", ".local/share/Steam/steamapps/common/Blender/blender"]
    found = [path for root in roots for pattern in patterns for path in glob(root, pattern) if path.is_file()]
    return sorted(found, key=lambda path: version_key(shipped_version(path) or ""), reverse=True)


def shipped_version(program: Path) -> str | None:
    """The version of an official build, which names the folder of resources that it ships with."""
    return max(version_folders(_resources(program), VERSION_FOLDER).values(), key=version_key, default=None)


def portable_scripts(program: Path, version: str) -> Path | None:
    """The scripts folder of a Blender that keeps its settings beside itself."""
    resources = _resources(program)
    if version_key(version) >= (4, 2):
        return resources / "portable" / "scripts" if (resources / "portable").is_dir() else None
    return resources / version / "scripts" if (resources / version / "config").is_dir() else None


def _resources(program: Path) -> Path:
    folder = program.resolve().parent
    return folder.parent / "Resources" if folder.name == "MacOS" else folder
