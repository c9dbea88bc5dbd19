"""The agent as an extension of Blender 4.2 and later: a zip to drop on the window, or to serve from a repository."""

from __future__ import annotations

from sceneport_agent.version import VERSION

from ..archives import semantic, zipped
from ..staging import Files, read_tree, startup_folder

FILE_NAME = "sceneport-extension.zip"

_MANIFEST = """\
schema_version = "1.0.0"
id = "sceneport"
version = "{version}"
name = "Sceneport"
tagline = "Let an assistant or a script work in this Blender"
maintainer = "The sceneport project"
type = "add-on"
blender_version_min = "4.2.0"
license = ["SPDX:MIT"]

[permissions]
network = "Listens on this machine only, for its own user's clients"
files = "Writes checkpoints, the audit log and the scenes it saves"
"""


def extension_zip(agent: Files) -> bytes:
    manifest = _MANIFEST.format(version=semantic(VERSION)).encode()
    files = read_tree(startup_folder() / "blender" / "extension") | agent | {"blender_manifest.toml": manifest}
    return zipped(files)
