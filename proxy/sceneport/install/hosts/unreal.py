"""The user's Python folder, which every Unreal project reads. Its one start-up file may be the user's own."""

from __future__ import annotations

from ..staging import Files
from ..user_files import Hook
from . import places
from .base import Installer, Target

_STARTUP_FILE = "init_unreal.py"


class UnrealInstaller(Installer):
    dcc_type = "unreal"
    not_found_hint = "Install Unreal Engine 5."
    oldest = "5.0"
    why_too_old = "the agent needs the editor subsystems of Unreal Engine 5"
    experimental = True
    after_install = "In each project, enable the Python Editor Script Plugin under Edit > Plugins."
    agent_folder = import_folder = "."
    bundle_variable = "UE_PYTHONPATH"

    def targets(self) -> list[Target]:
        engines = self.installed(windows="Epic Games/UE_*", darwin="Users/Shared/Epic Games/UE_*", linux="opt/UE_*")
        versions = places.versions_in(engines, r"UE_(\d+\.\d+)")
        return self.shared_target(self.folders.documents / "UnrealEngine" / "Python", versions.values())

    def files(self, agent: Files) -> Files:
        return {name: data for name, data in super().files(agent).items() if name != _STARTUP_FILE}

    def hook(self) -> Hook:
        return Hook(_STARTUP_FILE, self.startup_files()[_STARTUP_FILE])
