"""The server as an MCP Bundle, which Claude Desktop installs on a double click. It brings its own uv and Python."""

from __future__ import annotations

import json
from importlib import metadata
from pathlib import Path

import tomlkit

import sceneport_agent
from sceneport_agent.version import VERSION

from ..archives import semantic, zipped
from ..staging import read_tree, startup_folder, under

FILE_NAME = "sceneport.mcpb"

_ENTRY_POINT = b"from sceneport.cli import main\n\nmain()\n"


def mcp_bundle() -> bytes:
    about = metadata.metadata("sceneport")
    manifest = {
        "manifest_version": "0.4",
        "name": "sceneport",
        "version": semantic(VERSION),
        "description": about["Summary"],
        "author": {"name": "The sceneport project"},
        "license": "MIT",
        "server": {
            "type": "uv",
            "entry_point": "server.py",
            "mcp_config": {"command": "uv", "args": ["run", "--directory", "${__dirname}", "server.py", "serve"]},
        },
        "tools_generated": True,
        "compatibility": {"runtimes": {"python": about["Requires-Python"]}},
    }
    project = {
        "name": "sceneport",
        "version": VERSION,
        "requires-python": about["Requires-Python"],
        "dependencies": [each for each in metadata.requires("sceneport") or () if "extra ==" not in each],
    }
    return zipped(
        {
            "manifest.json": json.dumps(manifest, indent=2).encode(),
            "pyproject.toml": tomlkit.dumps({"project": project}).encode(),
            "server.py": _ENTRY_POINT,
            **under("sceneport", read_tree(Path(__file__).parents[2])),
            **under("sceneport/dcc_startup", read_tree(startup_folder())),
            **under("sceneport_agent", read_tree(Path(sceneport_agent.__file__).parent)),
        }
    )
