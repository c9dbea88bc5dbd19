"""`sceneport config`, and the server that its entries start."""

import json
import os

import anyio
import pytest
import tomlkit
from mcp import Client, StdioServerParameters

from sceneport.clients import find_client
from tests.support.command_line import sceneport

# As each client's documentation spells it: the parser, the key above the servers, and the `type` of a stdio server.
FORMATS = {
    "claude-desktop": (json.loads, "mcpServers", None),
    "claude-code": (json.loads, "mcpServers", "stdio"),
    "cursor": (json.loads, "mcpServers", "stdio"),
    "vscode": (json.loads, "servers", "stdio"),
    "codex": (tomlkit.parse, "mcp_servers", None),
    "codebuddy": (json.loads, "mcpServers", "stdio"),
}


async def tool_names(entry, folder):
    environment = {**entry["env"], "PATH": ""}
    server = StdioServerParameters(command=entry["command"], args=entry["args"], env=environment, cwd=folder)
    async with Client(server) as client:
        return {tool.name for tool in (await client.list_tools()).tools}


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.slow
def test_the_written_entry_starts_a_server_without_a_path(name, tmp_path):
    parse, servers, kind = FORMATS[name]
    file = find_client(name).file()
    options = ("--access", "code", "--toolsets", "scene")
    printed = sceneport("config", name, *options).stdout
    assert not file.exists()
    sceneport("config", name, *options, "--write")
    assert file.read_text(encoding="utf-8") == printed
    entry = json.loads(json.dumps(parse(printed)))[servers]["sceneport"]
    assert entry.get("type") == kind
    assert entry["env"]["SCENEPORT_HOME"] == os.environ["SCENEPORT_HOME"]
    assert "execute_dcc_script" in anyio.run(tool_names, entry, tmp_path)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["emacs"], "emacs"),
        (["cursor", "--access", "root"], "'edit'"),
        (["cursor", "--toolsets", "scenery"], "scenery"),
        (["cursor", "--env", "MBP_ROOT"], "KEY=VALUE"),
    ],
)
def test_wrong_usage_writes_nothing(arguments, named):
    ended = sceneport("config", *arguments, "--write", status=2)
    assert named in ended.stderr
    assert not find_client("cursor").file().exists()


@pytest.mark.slow
def test_a_variable_reaches_the_server_and_outlasts_the_next_write(tmp_path):
    sceneport("config", "codex", "--write", "--env", f"MBP_ROOT={tmp_path}", "--env", "MBP_WRITE_ENABLED=true")
    sceneport("config", "codex", "--write", "--access", "code")
    entry = tomlkit.parse(find_client("codex").file().read_text()).unwrap()["mcp_servers"]["sceneport"]
    assert entry["env"]["MBP_WRITE_ENABLED"] == "true"
    assert "get_levels" in anyio.run(tool_names, entry, tmp_path)


def test_a_broken_file_fails_with_its_position(tmp_path):
    file = tmp_path / "mcp.json"
    file.write_text('{\n  "servers": {]\n}')
    ended = sceneport("config", "vscode", "--write", "--file", str(file), status=1)
    assert "line 2, column 15" in ended.stderr
