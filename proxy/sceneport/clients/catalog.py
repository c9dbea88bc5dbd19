"""Each client: where it keeps its MCP servers, and how it spells one."""

import os
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from sceneport_agent.errors import SceneportError, suggest

from ..core.folders import Folders
from .jsonc import Json, Jsonc
from .syntax import Syntax
from .toml import Toml


@dataclass(frozen=True)
class HttpSpelling:
    """How a client's entry names a server that is already running."""

    url_key: str = "url"
    names_transport: bool = False
    variable: str | None = "${env:%s}"  # how a header refers to an environment variable, if it can
    token_variable_key: str | None = None  # for a client that takes the variable's name, and makes the header itself


@dataclass(frozen=True)
class Client:
    name: str
    title: str
    locate: Callable[[Folders], Path]
    servers_key: str = "mcpServers"
    syntax: type[Syntax] = Jsonc
    names_transport: bool = True
    forwards_by_name: bool = False  # it passes on the variables that the entry lists under `env_vars`
    http: HttpSpelling | None = None

    def file(self, platform: str = sys.platform, environ: Mapping[str, str] = os.environ) -> Path:
        """The file that holds the user's servers for all projects."""
        return self.locate(Folders(platform, environ))

    def is_installed(self, platform: str = sys.platform, environ: Mapping[str, str] = os.environ) -> bool:
        """Whether it has been started here. A client makes its settings folder then, but not always its file."""
        file = self.file(platform, environ)
        return file.exists() or (file.parent.is_dir() and file.parent != Folders(platform, environ).user)


def _claude_desktop(folders: Folders) -> Path:
    places = [folders.settings / "Claude"]
    if folders.platform == "win32":
        # A packaged (MSIX) build that has moved its data here reads no file that it left behind.
        moved = [place for place in sorted(folders.data.glob("Claude-Data/claude_*")) if place.is_dir()]
        # Windows gives an earlier one a private AppData, whose files hide the ordinary ones.
        places = moved or [*sorted(folders.data.glob("Packages/Claude_*/LocalCache/Roaming/Claude")), *places]
    return _first_existing(*(place / "claude_desktop_config.json" for place in places))


def _claude_code(folders: Folders) -> Path:
    return folders.named_by("CLAUDE_CONFIG_DIR", folders.user) / ".claude.json"


def _cursor(folders: Folders) -> Path:
    return folders.user / ".cursor" / "mcp.json"


def _vscode(folders: Folders) -> Path:
    return folders.settings / "Code" / "User" / "mcp.json"


def _codex(folders: Folders) -> Path:
    return folders.named_by("CODEX_HOME", folders.user / ".codex") / "config.toml"


def _codebuddy(folders: Folders) -> Path:
    # It reads only the first of these that exists, so making the newest would hide the user's other servers.
    folder = folders.user / ".codebuddy"
    return _first_existing(folder / ".mcp.json", folder / "mcp.json", folders.user / ".codebuddy.json")


def _gemini(folders: Folders) -> Path:
    return folders.named_by("GEMINI_CLI_HOME", folders.user) / ".gemini" / "settings.json"


def _windsurf(folders: Folders) -> Path:
    return folders.user / ".codeium" / "windsurf" / "mcp_config.json"


def _zed(folders: Folders) -> Path:
    places = {"win32": folders.settings / "Zed", "darwin": folders.user / ".config" / "zed"}
    return places.get(folders.platform, folders.settings / "zed") / "settings.json"


def _first_existing(*files: Path) -> Path:
    return next((file for file in files if file.exists()), files[0])


_TYPED_HTTP = HttpSpelling(names_transport=True, variable="${%s}")

CLIENTS = (
    Client("claude-desktop", "Claude Desktop", _claude_desktop, syntax=Json, names_transport=False),
    Client("claude-code", "Claude Code", _claude_code, syntax=Json, http=_TYPED_HTTP),
    Client("cursor", "Cursor", _cursor, http=HttpSpelling()),
    Client("vscode", "VS Code", _vscode, servers_key="servers", http=HttpSpelling(names_transport=True)),
    Client(
        "codex",
        "Codex",
        _codex,
        servers_key="mcp_servers",
        syntax=Toml,
        names_transport=False,
        forwards_by_name=True,
        http=HttpSpelling(token_variable_key="bearer_token_env_var"),
    ),
    Client("codebuddy", "CodeBuddy", _codebuddy, http=_TYPED_HTTP),
    Client("gemini-cli", "Gemini CLI", _gemini, names_transport=False, http=HttpSpelling("httpUrl", variable="${%s}")),
    Client("windsurf", "Windsurf", _windsurf, syntax=Json, names_transport=False, http=HttpSpelling("serverUrl")),
    Client("zed", "Zed", _zed, servers_key="context_servers", names_transport=False, http=HttpSpelling(variable=None)),
)


def find_client(name: str) -> Client:
    """The client of that name, however it is spelled: `vscode`, `vs-code` or `VS Code`."""
    for client in CLIENTS:
        if _letters(client.name) == _letters(name):
            return client
    hint = suggest(name, (client.name for client in CLIENTS))
    raise SceneportError("invalid_argument", f"'{name}' is not a client that sceneport knows.", hint)


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()
