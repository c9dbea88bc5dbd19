"""What `--write` does to a file that the user already has."""

import json
import stat

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from sceneport.clients import find_client, read_entry, write_entry
from sceneport.clients.config_file import MAX_BYTES
from sceneport.clients.jsonc import Jsonc
from sceneport_agent.errors import SceneportError

CURSOR, CODEX = find_client("cursor"), find_client("codex")
ENTRY = {"command": 'C:\\Users\\山田 "T"\\python.exe', "args": ["serve"]}
COMMENTED = {
    CURSOR: """\
// my servers
{
\t"mcpServers": {
\t\t/* "sceneport": {}, */
\t\t"docs": {"url": "https://example.com//mcp", "limit": 1.50, "note": "a,] /* é"}, // the wiki
\t},
}
""",
    CODEX: """\
# my settings
model = 'o'  # é

[mcp_servers.docs]
url = "https://example.com"

[tools]
limit = 1.50
""",
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings"


def is_only_added_to(before, after):
    rest = iter(after.splitlines(keepends=True))
    return all(line in rest for line in before.splitlines(keepends=True))


@pytest.mark.parametrize("client", COMMENTED, ids=lambda client: client.name)
@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_line_stays_and_is_backed_up(file, client, bom, line_end):
    before = (bom + COMMENTED[client].replace("\n", line_end)).encode()
    file.write_bytes(before)
    written = write_entry(client, file, ENTRY)
    after = file.read_bytes()
    assert read_entry(client, file) == ENTRY
    assert is_only_added_to(before, after)
    assert after.count(b"\r\n") == (after.count(b"\n") if line_end == "\r\n" else 0)
    assert written.backup.read_bytes() == before


def test_the_entry_takes_the_file_s_indentation_and_leaves_a_comment_with_its_line(file):
    file.write_bytes(b'{\n    "mcpServers": {\n        "a": {} // about a\n    }\n}\n')
    write_entry(CURSOR, file, {"command": "x"})
    assert file.read_text().splitlines()[2:] == [
        '        "a": {}, // about a',
        '        "sceneport": {',
        '            "command": "x"',
        "        }",
        "    }",
        "}",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "// later",
        "{}",
        "{// c\n}",
        '{"a":1 // c\r}',
        '{"mcpServers":{"a":{}},"mcpServers":{}}',
        '{"a":[1,],}',
    ],
)
def test_odd_json_layouts(file, text):
    file.write_bytes(text.encode())
    write_entry(CURSOR, file, ENTRY)
    assert read_entry(CURSOR, file) == ENTRY


@pytest.mark.parametrize(
    "text",
    [
        "a = 1",
        "[mcp_servers]",
        'mcp_servers = { docs = { url = "u" } }\n',
        '[mcp_servers]\ndocs = { url = "u" }\n',
        '[mcp_servers]\nsceneport = { command = "old" }\n',
        '[mcp_servers.a]\nurl = "u"\n[other]\nb = 1\n[mcp_servers.c]\nurl = "u"\n',
        '[mcp_servers.sceneport.env]\nA = "1"\n',
        'mcp_servers.docs.url = "u"\nmodel = "o"\n',
    ],
)
def test_odd_toml_layouts(file, text):
    file.write_text(text)
    expected = tomlkit.parse(text).unwrap()
    expected.setdefault("mcp_servers", {}).setdefault("sceneport", {}).update(ENTRY)
    write_entry(CODEX, file, ENTRY)
    assert tomlkit.parse(file.read_bytes()).unwrap() == expected


@pytest.mark.parametrize("client", COMMENTED, ids=lambda client: client.name)
def test_an_update_keeps_what_the_user_added_and_a_repeat_writes_nothing(file, client):
    write_entry(client, file, {"command": "old", "args": ["old"], "cwd": "here", "env": {"MINE": "1"}})
    wanted = {**ENTRY, "env": {"SCENEPORT_HOME": "h"}}
    assert write_entry(client, file, wanted).changed
    assert read_entry(client, file) == {**ENTRY, "cwd": "here", "env": {"MINE": "1", "SCENEPORT_HOME": "h"}}
    assert write_entry(client, file, wanted) == (False, None)
    assert len(list(file.parent.glob("settings*.bak"))) == 1


def test_no_backup_replaces_another(file):
    backups = [write_entry(CURSOR, file, {"command": name}).backup for name in "abc"]
    assert [read_entry(CURSOR, backup)["command"] for backup in backups[1:]] == ["a", "b"]


@pytest.mark.parametrize(
    ("client", "content", "cause"),
    [
        (CURSOR, b'{\r\n /* two\r\n lines */ "a": 1\r\n "b": 2}', "line 4, column 2"),
        (CURSOR, b'{"path": "C:\\Users"}', r"line 1, column 13: Invalid \\escape"),
        (CURSOR, b"{,}", "line 1, column 2"),
        (CURSOR, b"{} /* open", "line 1, column 4"),
        (CURSOR, b"\n []", "line 2, column 2: Expecting an object"),
        (CURSOR, b'{"mcpServers": []}', "'mcpServers' should hold"),
        (CURSOR, b'{"mcpServers": {"sceneport": {"url": "u"}}}', "points at a URL"),
        (CURSOR, "{}".encode("utf-16"), "UTF-16"),
        (CURSOR, '{\n"a": "山"}'.encode("shift_jis"), "line 2, column 7: This is not UTF-8"),
        pytest.param(CURSOR, b'{"a":' * 100_000, "nested too deeply", id="deep"),
        (CODEX, b"a = 1\r\nb = 2\r\nc = = 3\r\n", "line 3, column 5"),
        (CODEX, b"[t]\na = 1\na = 2\n", r"line \d, column \d+: Key \"a\" already exists"),
    ],
)
def test_a_broken_file_is_refused_and_left_alone(file, client, content, cause):
    file.write_bytes(content)
    with pytest.raises(SceneportError, match=cause):
        write_entry(client, file, ENTRY)
    assert file.read_bytes() == content
    assert not list(file.parent.glob("*settings.*"))


def test_a_huge_file_is_refused(file):
    with file.open("wb") as stream:
        stream.truncate(MAX_BYTES + 1)
    with pytest.raises(SceneportError, match="too_large"):
        write_entry(CURSOR, file, ENTRY)


def test_a_read_only_file_is_refused(file):
    file.write_text("{}")
    file.chmod(0o444)
    with pytest.raises(SceneportError, match="read-only"):
        write_entry(CURSOR, file, ENTRY)


@pytest.mark.posix("links and file modes")
def test_a_link_stays_a_link_and_the_mode_stays(file, tmp_path):
    target = tmp_path / "dotfiles.json"
    target.write_text("{}")
    target.chmod(0o664)
    file.symlink_to(target)
    backup = write_entry(CURSOR, file, ENTRY).backup
    assert file.is_symlink()
    assert read_entry(CURSOR, target) == ENTRY
    assert [stat.S_IMODE(path.stat().st_mode) for path in (target, backup)] == [0o664, 0o600]


TEXT = st.text('ab"\\/*,:{}[] \n山', max_size=6)
VALUES = st.recursive(st.none() | st.integers() | TEXT, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner))


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.dictionaries(TEXT, VALUES, max_size=3), st.sampled_from([None, 0, 2, "\t"]))
def test_plain_json_stays_plain_json_with_the_same_data(data, indent):
    edited = Jsonc.put(json.dumps({**data, "servers": data}, indent=indent), ("servers", "sceneport"), ENTRY)
    assert json.loads(edited) == {**data, "servers": {**data, "sceneport": ENTRY}}
