"""What the user has set reaches a server that a client starts with a bare environment."""

import json
import os

import anyio
import pytest

from sceneport.clients import find_client, read_entry, server_entry, write_entry
from sceneport.doctor import diagnose
from tests.clients.test_command import tool_names
from tests.support.command_line import sceneport

CODEX, CURSOR = find_client("codex"), find_client("cursor")


@pytest.mark.slow
def test_read_access_stays_read_access(monkeypatch, tmp_path):
    monkeypatch.setenv("SCENEPORT_ACCESS", "read")
    entry = json.loads(sceneport("config", "codex", "--json").stdout)["entry"]
    names = anyio.run(tool_names, entry, tmp_path)
    assert "query_scene" in names
    assert "edit_scene" not in names


@pytest.mark.parametrize(
    ("name", "value", "carried"),
    [
        ("SCENEPORT_MAX_ACCESS", "edit", "edit"),
        ("SCENEPORT_MODEL_MAX_TOKENS", "900", "900"),
        ("SCENEPORT_COMMANDS_PATH", f"a{os.pathsep}b", f"HERE{os.sep}a{os.pathsep}HERE{os.sep}b"),
        ("OCIO", "show.ocio", f"HERE{os.sep}show.ocio"),
        ("OCIO", "ocio://default", "ocio://default"),
        ("HOUDINI_PATH", "/studio;&", "/studio;&"),
        ("SCENEPORT_HTTP_TOKEN", "made-up", ""),
        ("MIDSCENE_MODEL_API_KEY", "made-up", ""),
        ("MIDSCENE_MODEL_BASE_URL", "https://ana:made-up@models.invalid/v1", ""),
        ("EDITOR", "vi", ""),
    ],
)
def test_what_is_carried(monkeypatch, tmp_path, name, value, carried):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(name, value)
    assert server_entry(CURSOR)["env"].get(name, "") == carried.replace("HERE", str(tmp_path))


def test_codex_is_given_a_secret_by_name_beside_the_users_own(monkeypatch):
    write_entry(CODEX, CODEX.file(), server_entry(CODEX) | {"env_vars": ["SHOW"]})
    monkeypatch.setenv("MIDSCENE_MODEL_API_KEY", "made-up")
    write_entry(CODEX, CODEX.file(), server_entry(CODEX))
    assert read_entry(CODEX, CODEX.file())["env_vars"] == ["SHOW", "MIDSCENE_MODEL_API_KEY"]
    assert "made-up" not in CODEX.file().read_text(encoding="utf-8")


def test_doctor_names_a_setting_that_the_entry_lacks(monkeypatch):
    def finding_after(*options):
        write_entry(CODEX, CODEX.file(), server_entry(CODEX, options))
        monkeypatch.setenv("SCENEPORT_ACCESS", "read")
        return diagnose("clients")["clients"][0]

    assert "value of SCENEPORT_ACCESS" in finding_after().message
    assert finding_after().status == "ok"
    assert finding_after("--access", "code").status == "warning"
