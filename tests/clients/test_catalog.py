import pytest

from sceneport.clients import find_client
from sceneport_agent.errors import SceneportError


def located(name, platform, user, **variables):
    environ = {"USERPROFILE" if platform == "win32" else "HOME": user, **variables}
    file = find_client(name).file(platform, {key: str(value) for key, value in environ.items()})
    return file.relative_to(user).as_posix()


def touch(file):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch()


@pytest.mark.parametrize(
    ("platform", "applications"),
    [("linux", ".config"), ("darwin", "Library/Application Support"), ("win32", "AppData/Roaming")],
)
def test_each_client_s_file(tmp_path, platform, applications):
    expected = {
        "Claude Desktop": f"{applications}/Claude/claude_desktop_config.json",
        "claude_code": ".claude.json",
        "cursor": ".cursor/mcp.json",
        "VS Code": f"{applications}/Code/User/mcp.json",
        "codex": ".codex/config.toml",
        "CodeBuddy": ".codebuddy/.mcp.json",
        "Gemini CLI": ".gemini/settings.json",
        "windsurf": ".codeium/windsurf/mcp_config.json",
        "zed": "AppData/Roaming/Zed/settings.json" if platform == "win32" else ".config/zed/settings.json",
    }
    assert {name: located(name, platform, tmp_path) for name in expected} == expected


@pytest.mark.parametrize(
    ("name", "platform", "variable", "file"),
    [
        ("codex", "darwin", "CODEX_HOME", "config.toml"),
        ("claude-code", "linux", "CLAUDE_CONFIG_DIR", ".claude.json"),
        ("vscode", "linux", "XDG_CONFIG_HOME", "Code/User/mcp.json"),
        ("vscode", "win32", "APPDATA", "Code/User/mcp.json"),
    ],
)
def test_a_moved_folder_is_followed(tmp_path, name, platform, variable, file):
    assert located(name, platform, tmp_path, **{variable: tmp_path / "moved"}) == f"moved/{file}"


def test_on_macos_the_xdg_variables_move_nothing(tmp_path):
    file = located("vscode", "darwin", tmp_path, XDG_CONFIG_HOME=tmp_path / "moved")
    assert file == "Library/Application Support/Code/User/mcp.json"


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("claude-desktop", "AppData/Local/Packages/Claude_x/LocalCache/Roaming/Claude/claude_desktop_config.json"),
        ("codebuddy", ".codebuddy/mcp.json"),
        ("codebuddy", ".codebuddy.json"),
    ],
)
def test_the_file_in_use_wins_over_the_default(tmp_path, name, file):
    touch(tmp_path / file)
    assert located(name, "win32", tmp_path) == file


def test_a_file_that_claude_desktop_left_behind_is_not_used(tmp_path):
    touch(tmp_path / "AppData/Roaming/Claude/claude_desktop_config.json")
    touch(tmp_path / "AppData/Local/Packages/Claude_x/LocalCache/Roaming/Claude/claude_desktop_config.json")
    touch(tmp_path / "AppData/Local/Claude-Data/claude_x/config.json")
    found = located("claude-desktop", "win32", tmp_path)
    assert found == "AppData/Local/Claude-Data/claude_x/claude_desktop_config.json"


def test_an_unknown_client_gets_the_near_misses():
    with pytest.raises(SceneportError, match="'claude-code' or 'claude-desktop'"):
        find_client("claude")
