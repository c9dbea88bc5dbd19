"""The folders in which other programs keep a user's files. Our own is `sceneport_agent.platforms.home`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Folders:
    """A user's folders on one platform.

    `settings` and `data` are not those of platformdirs, which follows the XDG variables on macOS too. Blender and
    the clients do not, so they would never see what we wrote there. It also ignores APPDATA and LOCALAPPDATA.
    """

    platform: str
    environ: Mapping[str, str]

    def named_by(self, variable: str, default: Path) -> Path:
        return Path(self.environ.get(variable) or default).expanduser()

    @property
    def user(self) -> Path:
        return self.named_by("USERPROFILE" if self.platform == "win32" else "HOME", Path("~"))

    @property
    def settings(self) -> Path:
        if self.platform == "win32":
            return self.named_by("APPDATA", self.user / "AppData" / "Roaming")
        if self.platform == "darwin":
            return self.user / "Library" / "Application Support"
        return self.named_by("XDG_CONFIG_HOME", self.user / ".config")

    @property
    def data(self) -> Path:
        """For what stays on this machine."""
        if self.platform == "win32":
            return self.named_by("LOCALAPPDATA", self.user / "AppData" / "Local")
        if self.platform == "darwin":
            return self.settings
        return self.named_by("XDG_DATA_HOME", self.user / ".local" / "share")

    @property
    def documents(self) -> Path:
        """Windows is asked, since OneDrive and group policies move the folder."""
        import platformdirs

        return platformdirs.user_documents_path() if self.platform == "win32" else self.user / "Documents"
