"""What the tests need besides the project: other Pythons, and Debian's packages.

`python3 .dev/toolchains.py debian` prints the packages that are missing; without an argument it installs the Pythons.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from environments import install, make_venv, python_in, say, succeeds, version_of


def _root() -> Path:
    return Path(os.environ.get("SCENEPORT_TOOLCHAINS") or "~/.cache/sceneport-dev").expanduser().absolute()


class Toolchain(NamedTuple):
    name: str
    python: tuple[int, int]
    packages: tuple[str, ...] = ()

    @property
    def folder(self) -> Path:
        return _root() / self.name

    @property
    def version(self) -> str:
        return "{}.{}".format(*self.python)


SUITE = Toolchain("py310", (3, 10))  # the oldest Python that the proxy supports

TOOLCHAINS = (
    SUITE,
    Toolchain("py37", (3, 7)),  # the oldest Python inside a supported host
    Toolchain("bpy", (3, 11), ("bpy>=4.5,<5.1",)),
    Toolchain("bpy-newest", (3, 13), ("bpy>=5.3,<5.4",)),
    # As in Maya 2022 and Houdini 19, with a real Qt tool to test on, and the last USD for this Python.
    Toolchain("qt5", (3, 7), ("PySide2==5.15.2.1", "pyblish-lite==0.8.12", "usd-core==24.11")),
    Toolchain("qt6", (3, 11), ("PySide6>=6.8,<6.12",)),
)

# Only `.dev/test.py --wide` installs these.
WIDE_TOOLCHAINS = (
    Toolchain("bpy-lts", (3, 13), ("bpy>=5.2,<5.3",)),
    Toolchain("converters", (3, 11), ("google-genai==3.12.0", "openai-agents==0.28.0", "mcp>=2.3,<3")),
)

# The real MCP clients and schema converters, about 1 GB, for `--wide` too. The Inspector needs Node.js 22.
CLIENT_PACKAGES = {
    "node": "22",
    "@openai/codex": "0.177.3",
    "@anthropic-ai/claude-code": "2.1.358",
    "@modelcontextprotocol/inspector": "2.12.0",
    "@ai-sdk/google": "3.0.152",
    "ai": "6.0.347",
}

DEBIAN_PACKAGES = {
    "virtual environments, installing from a git URL": ("python3-venv", "git"),
    "Blender in a window, on a virtual screen": ("blender", "xvfb", "xauth", "xdotool", "libgl1-mesa-dri", "libegl1"),
    "glTF and FBX in Debian's Blender": ("python3-numpy",),
    "a peer's add-on, in the benchmarks": ("python3-requests",),
    "a window to cover it with": ("x11-utils",),
    "the libraries that the bpy wheel links to": ("libgl1", "libsm6", "libxi6", "libxkbcommon0", "libxxf86vm1"),
    "the bpy wheel on another allocator": ("libjemalloc2",),
    "panels in a browser": ("chromium",),
    "the libraries that Qt WebEngine links to": ("libnss3", "libasound2", "libxkbfile1", "libxtst6", "libxcursor1"),
    "Qt's windows on a virtual screen": (
        *("libxcb-cursor0", "libxcb-icccm4", "libxcb-image0", "libxcb-keysyms1", "libxcb-render-util0"),
        *("libxcb-shape0", "libxcb-xinerama0", "libxkbcommon-x11-0", "fonts-dejavu-core"),
    ),
}

# Asked for only when the program is not on PATH, so that apt never replaces a Node.js that came from elsewhere.
PACKAGES_OF_PROGRAMS = {"node": "nodejs", "npm": "npm"}

CONDA_PROGRAMS = ("micromamba", "mamba", "conda")


def provide_all(toolchains: tuple[Toolchain, ...] = TOOLCHAINS) -> list[Toolchain]:
    """Install these toolchains, and return those that could not be."""
    return [toolchain for toolchain in toolchains if not provide(toolchain)]


def provide(toolchain: Toolchain) -> bool:
    if version_of(python_in(toolchain.folder)) != toolchain.python:
        say(f"Making the {toolchain.name} toolchain in {toolchain.folder}")
        if not (_from_installed_python(toolchain) or _from_conda_forge(toolchain)):
            say(f"No Python {toolchain.version}: put python{toolchain.version}, micromamba or conda on PATH.")
            return False
    return not toolchain.packages or install(toolchain.folder, *toolchain.packages)


def provide_clients() -> bool:
    folder, npm = _root() / "clients", shutil.which("npm")
    folder.mkdir(parents=True, exist_ok=True)
    scripts = dict.fromkeys(("node", "@anthropic-ai/claude-code"), True)  # each puts its program in place
    manifest = {"private": True, "dependencies": CLIENT_PACKAGES, "allowScripts": scripts}
    (folder / "package.json").write_text(json.dumps(manifest), encoding="utf-8")
    return npm is not None and succeeds(npm, "install", "--prefer-offline", "--no-audit", "--prefix", folder)


def _from_installed_python(toolchain: Toolchain) -> bool:
    candidates = (sys.executable, f"python{toolchain.version}")
    return any(version_of(python) == toolchain.python and make_venv(toolchain.folder, python) for python in candidates)


def _from_conda_forge(toolchain: Toolchain) -> bool:
    conda = next(filter(None, map(shutil.which, CONDA_PROGRAMS)), None)
    if conda is None:
        return False
    shutil.rmtree(toolchain.folder, ignore_errors=True)  # what an interrupted attempt left
    options = ("--quiet", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix", toolchain.folder)
    return succeeds(conda, "create", *options, f"python={toolchain.version}", "pip")


def missing_debian_packages() -> list[str]:
    """Empty on other systems, where each test looks for its own programs."""
    if not shutil.which("dpkg-query"):
        return []
    listing = subprocess.check_output(["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n"])
    installed = set(listing.decode().splitlines())
    missing = [name for names in DEBIAN_PACKAGES.values() for name in names if f"installed {name}" not in installed]
    return missing + [package for program, package in PACKAGES_OF_PROGRAMS.items() if not shutil.which(program)]


if __name__ == "__main__":
    if sys.argv[1:] == ["debian"]:
        print(*missing_debian_packages())
    else:
        sys.exit(2 if sys.argv[1:] else len(provide_all()) > 0)
