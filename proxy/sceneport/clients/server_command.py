"""The command line that starts this sceneport, today and after caches have been emptied."""

import json
import os
import sys
from importlib import metadata
from pathlib import Path

from sceneport_agent import SceneportError, __version__

# Editors start a server in the user's project. From 3.11, Python can be told to import nothing from there.
_SAFE_PATH = ("-P",) if sys.version_info >= (3, 11) else ()


def server_command() -> list[str]:
    """It ends in `serve`, and does not depend on the client's PATH."""
    if not _is_in_a_cache():
        # Not resolved: behind a virtual environment's link is a Python without sceneport.
        return [sys.executable, *_SAFE_PATH, "-m", "sceneport", "serve"]
    if uv := os.environ.get("UV"):  # uv gives its own path to the programs that it starts
        return [uv, "tool", "run", "--from", _requirement(), "sceneport", "serve"]
    raise SceneportError(
        "unsupported",
        f"This sceneport runs from {sys.prefix}, in a cache that can be emptied at any time.",
        "Install it with `uv tool install` or `pipx install`, then run this command again.",
    )


def _is_in_a_cache() -> bool:
    """`uvx` and `pipx run` put their environments in folders that carry the standard cache tag."""
    return any((folder / "CACHEDIR.TAG").is_file() for folder in Path(sys.prefix).parents)


def _requirement() -> str:
    """Where this copy came from, as the installer recorded it (PEP 610), pinned so that it matches the agents."""
    origin = json.loads(metadata.distribution("sceneport").read_text("direct_url.json") or "{}")
    if source := origin.get("vcs_info"):
        return f"{source['vcs']}+{origin['url']}@{source['commit_id']}"
    return str(origin.get("url") or f"sceneport=={__version__}")
