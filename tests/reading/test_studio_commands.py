import json
import os
import shlex

import pytest

from sceneport_agent import command
from sceneport_agent.studio.commands import StudioCommands
from tests.release.test_docs import ROOT, blocks
from tests.support.blender import headless_blender
from tests.support.command_line import sceneport
from tests.support.mcp_client import refused
from tests.support.waiting import wait_until

SHOTS = '''
import bpy
from sceneport_agent import command
from ._naming import padded

@command("studio.rename_shot", effect="undoable")
def rename_shot(shot: str, version: int = 1) -> dict:
    """Name the hero object after its shot."""
    bpy.data.objects["Cube"].name = f"{shot}_v{padded(version)}"
    if version < 0:
        raise ValueError("versions start at 1")
    return {"shot": shot}

@command("studio.count", effect="read")
def count():
    return len(bpy.data.objects)

@command("studio.publish")
def publish():
    """Send the asset to the farm."""
'''

GREETING = 'from sceneport_agent import command\n@command("studio.greet", "read")\ndef greet():\n    return "{}"\n'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "commands").mkdir()
    monkeypatch.setenv("SCENEPORT_COMMANDS_PATH", str(tmp_path / "commands"))
    return tmp_path / "commands"


@pytest.fixture
def commands():
    loaded = StudioCommands()
    yield loaded
    loaded.unload()


def test_commands_are_typed_searchable_and_transactions(folder, home, assistant):
    (folder / "shots.py").write_text(SHOTS)
    (folder / "_naming.py").write_text("def padded(number): return f'{number:03}'")
    (folder / "broken.py").write_text(GREETING + "import missing_module\n")
    with headless_blender() as blender:
        model = assistant()
        [found] = model.search_dcc_api(query="name the hero after the shot", limit=1)["matches"]
        assert (found["signature"], found["effect"]) == ("studio.rename_shot(shot: str, version: int = 1)", "undoable")
        assert model.query_dcc(command="studio.count")["result"] == 3

        def rename(**kwargs):
            return model.execute_dcc_command(command="studio.rename_shot", kwargs=kwargs)

        with refused("invalid_argument", "'version' must be int"):
            rename(shot="a", version="2")
        with refused("host_error", "versions start at 1", "shots.py") as failure:
            rename(shot="a", version=-1)
        assert failure.error.rolled_back
        assert rename(shot="sh010")["changes"]["renamed"] == [{"from": "Cube", "to": "sh010_v001"}]
        model.undo_dcc()
        assert "Cube" in blender.read("bpy.data.objects.keys()")

        with refused("denied", "--access code"):
            model.execute_dcc_command(command="studio.publish")
        with refused("denied", "only to read"):
            model.query_dcc(command="studio.rename_shot", args=["a"])
        with refused("not_found", "studio.rename_shot"):
            model.execute_dcc_command(command="studio.rename_shots")
        with refused("not_found", "broken.py"):
            model.execute_dcc_command(command="studio.greet")
        assert "missing_module" in blender.dcc.get_dcc_status()["warnings"][0]
        # On a loaded machine the doctor's short probe can find the host busy.
        wait_until(lambda: "broken.py" in sceneport("doctor", "--json", status=1).stdout, "the doctor to report it")


def test_the_manuals_example(folder, home):
    page = ROOT / "docs/studio-commands.md"
    (folder / "shots.py").write_text(blocks(page, "python")[0])
    with headless_blender():
        lines = blocks(page, "sh")[0].splitlines()
        found, done = (json.loads(sceneport(*shlex.split(line)[1:]).stdout) for line in lines)
    assert found["matches"][0]["name"] == "studio.rename_shot"
    assert done["result"] == {"camera": "sh010_v001"}


@pytest.mark.parametrize(
    ("name", "encoding", "newline", "header"),
    [
        ("a.py", "utf-8-sig", "\r\n", ""),
        ("a b.PY", "utf-8", "\r", ""),
        ("a.py", "utf-16", "\r\n", ""),
        ("a.py", "cp1252", "\n", "# coding: cp1252\n"),
    ],
)
def test_files_as_editors_save_them(folder, commands, name, encoding, newline, header):
    (folder / name).write_text(header + GREETING.format("grüß"), encoding=encoding, newline=newline)
    assert commands.load() == []
    assert commands.by_name["studio.greet"].function() == "grüß"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (b"def broken(:", "SyntaxError"),
        (b"\nimport sys; sys.exit(3)", "(line 2)"),
        ("text = 'grüß'".encode("cp1252"), "utf-8"),
        (b"from sceneport_agent import command\n@command\ndef bare(): ...", "dotted name"),
        (b"from sceneport_agent import command\ncommand('a.b', 'safe')", "undoable"),
    ],
)
def test_a_bad_file_is_reported_and_the_others_load(folder, commands, source, words):
    (folder / "a_bad.py").write_bytes(source)
    (folder / "good.py").write_text(GREETING)
    [warning] = commands.load()
    assert "a_bad.py" in warning and words in warning
    assert list(commands.by_name) == ["studio.greet"]


def test_the_first_place_on_the_path_wins(tmp_path, monkeypatch, commands):
    places = [tmp_path / name for name in ("show.py", "gone", "site.py")]
    for place in places[::2]:
        place.write_text(GREETING.format(place.stem))
    monkeypatch.setenv("SCENEPORT_COMMANDS_PATH", os.pathsep.join(["", *map(str, places)]))
    unreadable, shadowed = commands.load()
    assert "gone" in unreadable and "site.py is ignored" in shadowed
    assert commands.by_name["studio.greet"].function() == "show"


def test_the_home_of_an_unknown_user_is_reported(monkeypatch, commands):
    monkeypatch.setenv("SCENEPORT_COMMANDS_PATH", "~no-such-artist/commands")
    [warning] = commands.load()
    assert "no-such-artist" in warning


def test_the_function_stays_an_ordinary_function():
    assert command("studio.double")(lambda number: number * 2)(4) == 8
