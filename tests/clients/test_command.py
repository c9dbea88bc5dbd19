"""`sceneport config`, and the server that its entries start."""

import json
import os

import anyio
import pytest
import tomlkit
from mcp import Client, StdioServerParameters

from sceneport.clients import find_client, server_entry, write_entry
from sceneport_agent import SceneportError
from tests.support.command_line import sceneport

# As each client's documentation spells it: the parser, the key above the servers, and the `type` of a stdio server.
FORMATS = {
    "claude-desktop": (json.loads, "mcpServers", None),
    "claude-code": (json.loads, "mcpServers", "stdio"),
    "cursor": (json.loads, "mcpServers", "stdio"),
    "vscode": (json.loads, "servers", "stdio"),
    "codex": (tomlkit.parse, "mcp_servers", None),
    "codebuddy": (json.loads, "mcpServers", "stdio"),
    "gemini-cli": (json.loads, "mcpServers", None),
    "windsurf": (json.loads, "mcpServers", None),
    "zed": (json.loads, "context_servers", None),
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


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n  "mcpServers": {},\n}', "line 2, column 19: The client reads plain JSON, which cannot have a trailing"),
        ('{\n  // mine\n  "a": "//"\n}', "line 2, column 3: The client reads plain JSON, which cannot have a comment"),
    ],
)
def test_a_client_of_plain_json_is_not_left_with_a_file_that_it_cannot_read(tmp_path, text, cause):
    file = tmp_path / "claude_desktop_config.json"
    file.write_text(text)
    assert cause in sceneport("config", "claude-desktop", "--write", "--file", file, status=1).stderr
    assert file.read_text() == text


URL = "http://127.0.0.1:8765/mcp"


def bearer(token):
    return {"headers": {"Authorization": f"Bearer {token}"}}


@pytest.mark.parametrize(
    ("name", "entry"),
    [
        ("claude-code", {"type": "http", "url": URL, **bearer("${SCENEPORT_HTTP_TOKEN}")}),
        ("codex", {"url": URL, "bearer_token_env_var": "SCENEPORT_HTTP_TOKEN"}),
        ("gemini-cli", {"httpUrl": URL, **bearer("${SCENEPORT_HTTP_TOKEN}")}),
        ("windsurf", {"serverUrl": URL, **bearer("${env:SCENEPORT_HTTP_TOKEN}")}),
        ("zed", {"url": URL, **bearer("the-token")}),
    ],
)
def test_an_entry_for_a_running_server(name, entry, tmp_path, monkeypatch):
    monkeypatch.setenv("SCENEPORT_HTTP_TOKEN", "the-token")
    parse, servers, _ = FORMATS[name]
    file = tmp_path / "settings"
    sceneport("config", name, "--url", URL, "--write", "--file", file)
    assert parse(file.read_text())[servers]["sceneport"] == entry
    with pytest.raises(SceneportError, match="points at a URL"):
        write_entry(find_client(name), file, server_entry(find_client(name)))


def test_an_entry_never_names_a_python_in_a_cache(tmp_path, monkeypatch):
    (tmp_path / "CACHEDIR.TAG").touch()
    monkeypatch.setattr("sys.prefix", str(tmp_path / "archive-v0" / "a1b2"))
    monkeypatch.delenv("UV", raising=False)
    with pytest.raises(SceneportError, match="in a cache"):
        server_entry(find_client("cursor"))
    monkeypatch.setenv("UV", "/bin/uv")
    entry = server_entry(find_client("cursor"))
    assert [entry["command"], *entry["args"][:3]] == ["/bin/uv", "tool", "run", "--from"]
    assert entry["args"][4:] == ["sceneport", "serve"]
