"""What sceneport must know of a host to install into it and to start it headless."""

from __future__ import annotations

import abc
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from sceneport_agent.errors import SceneportError

from ...core.folders import Folders
from ..staging import Files, read_tree, staged_agent, startup_folder, under
from ..user_files import Hook
from . import places


@dataclass(frozen=True)
class Target:
    """A folder that a host reads at start. It need not exist yet."""

    host_version: str
    folder: Path
    unsupported: str = ""  # why this version cannot take the agent
    assumed: bool = False  # the host was not found, but this is where it would look


class Installer(abc.ABC):
    """One host on one machine. The platform and environment are arguments, so every platform's folders are tested."""

    dcc_type: str
    not_found_hint: str
    oldest: str
    why_too_old: str
    experimental = False
    after_install = ""  # what is left for the user to do
    agent_folder = "sceneport"  # in a target, the folder that gets `sceneport_agent`
    import_folder = "sceneport"  # among the start-up files, the folder that the host imports from
    bundle_variable: str  # makes the host load a bundle's start-up files,
    bundle_folder = "."  # when it names this one of their folders

    def __init__(self, platform: str, environ: Mapping[str, str]) -> None:
        self.platform = platform
        self.environ = environ
        self.folders = Folders(platform, environ)

    @abc.abstractmethod
    def targets(self) -> list[Target]:
        """Where to install, for every version found. No folder comes twice."""

    def farm_environment(self) -> dict[str, str]:
        """What a headless host on a render farm gets, beyond the machine's own variables."""
        return {}

    def startup_files(self) -> Files:
        """The host's part of a bundle."""
        own = read_tree(startup_folder() / self.dcc_type)
        own.pop("headless.py", None)
        starter = (startup_folder() / "sceneport_startup.py").read_bytes()
        return own | under(self.import_folder, {"sceneport_startup.py": starter})

    def files(self, agent: Files) -> Files:
        """What goes into each target."""
        return self.startup_files() | under(self.agent_folder, agent)

    def downloads(self, agent: Files) -> Files:
        """What else a bundle offers for this host."""
        return {}

    def hook(self) -> Hook | None:
        """What must go into a file of the user's, where the host offers no other way."""
        return None

    def find_program(self) -> Path | None:
        """The program that headless instances run in."""
        return None

    def headless_command(self) -> list[str]:
        """The command line of a headless host that serves until it is told to stop."""
        cause = f"sceneport cannot start a headless {self.title}."
        raise SceneportError("unsupported", cause, "Start it yourself, or choose from: blender, maya, houdini.")

    @property
    def title(self) -> str:
        return self.dcc_type.title()

    def folder_in(self, variable: str) -> Path | None:
        named = self.environ.get(variable, "").strip('"')  # cmd.exe keeps the quotes of `set X="..."`
        return Path(named).expanduser().absolute() if named else None

    def folders_in(self, variable: str) -> list[Path]:
        entries = self.environ.get(variable, "").split(";" if self.platform == "win32" else ":")
        return [Path(entry) for entry in entries if entry]

    def which(self, command: str) -> Path | None:
        # Links stay unresolved: a virtual environment's Python and a snap both depend on the name they are called by.
        found = shutil.which(command, path=self.environ.get("PATH", ""))
        return Path(found).absolute() if found else None

    def installed(self, windows: str, darwin: str, linux: str) -> list[Path]:
        """What fits the platform's pattern, which starts in Program Files or at the root."""
        root = self.folder_in("PROGRAMFILES") if self.platform == "win32" else places.ROOT
        pattern = {"win32": windows, "darwin": darwin}.get(self.platform, linux)
        return places.glob(root, pattern) if root else []

    def why_unsupported(self, version: str) -> str:
        return "" if places.version_key(version) >= places.version_key(self.oldest) else self.why_too_old

    def shared_target(self, folder: Path, versions: Iterable[str]) -> list[Target]:
        """For a host whose versions all read one folder."""
        found = sorted(set(versions), key=places.version_key)
        old = [Target(each, folder / each, why) for each in found if (why := self.why_unsupported(each))]
        served = [each for each in found if not self.why_unsupported(each)]
        if old and not served:
            return old
        return [*old, Target(", ".join(served) or "(any version)", folder, assumed=not served)]


class InterpreterInstaller(Installer):
    """A host that ships a Python of its own for work without a window."""

    interpreter: str
    program_variable: str
    location_variable: str  # the vendor's, naming an installation
    version_pattern: str  # of the installation's folder name

    @abc.abstractmethod
    def usual_programs(self) -> list[Path]: ...

    def programs(self) -> dict[Path, str]:
        """The interpreters whose paths tell their version, oldest first."""
        return places.versions_in([*self.usual_programs(), *self._named_programs()], self.version_pattern)

    def find_program(self) -> Path | None:
        if self.environ.get(self.program_variable):
            return self._chosen_program()
        versions = self.programs()
        candidates = [*self._named_programs(), *reversed(versions)]
        return next((each for each in candidates if not self.why_unsupported(versions.get(each, self.oldest))), None)

    def headless_command(self) -> list[str]:
        if program := self.find_program():
            return [str(program), str(startup_folder() / self.dcc_type / "headless.py"), str(staged_agent())]
        hint = f"Set {self.program_variable} to the {self.interpreter} of {self.title} {self.oldest} or later."
        if chosen := self.environ.get(self.program_variable):
            raise SceneportError("not_found", f"{self.program_variable} is '{chosen}', which is not a program.", hint)
        raise SceneportError("not_found", f"{self.title} was not found.", hint)

    def _chosen_program(self) -> Path | None:
        chosen = self.environ.get(self.program_variable, "").strip('"')
        return self.which(str(Path(chosen).expanduser())) if chosen else None

    def _named_programs(self) -> list[Path]:
        location = self.folder_in(self.location_variable)
        name = self.interpreter + (".exe" if self.platform == "win32" else "")
        in_location = self.which(str(location / "bin" / name)) if location else None
        return [each for each in (self._chosen_program(), in_location, self.which(name)) if each]
