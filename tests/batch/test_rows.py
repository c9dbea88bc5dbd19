"""Whatever is wrong with a file costs that file's row."""

import codecs
import json
import os
import subprocess
import sys

import pytest

from sceneport import run_batch
from sceneport.batch import inputs
from tests.batch.show import COUNT_AN_EDIT
from tests.release.test_docs import ROOT, blocks
from tests.support.command_line import sceneport
from tests.support.mcp_client import refused

TROUBLE = """
print('at', shot)
if shot == 'b-raises':
    1 / 0
if shot == 'c-crashes':
    os.abort()
if shot == 'd-hangs':
    time.sleep(600)
shot
"""


def test_trouble_costs_one_row_and_nothing_is_saved(show):
    good = show.shots("a", "b-raises", "c-crashes", "d-hangs", "ショット 01 [v2]", "z")
    (show.folder / "e-broken.blend").write_bytes(show.scene[:300])
    (show.folder / "notes.txt").write_text("no scene")
    (show.root / "link.blend").symlink_to(good[0])
    before = show.listing()
    again = [good[0], f"{show.folder}/../shots/a.blend", show.root / "link.blend"]
    given = [show.folder, *again, show.folder / "missing.blend", show.folder / "notes.txt"]

    summary = show.run(COUNT_AN_EDIT + TROUBLE, given, workers=2, timeout=8)

    rows = show.rows()
    assert {shot: (row["status"], row["result"] or row["error"]["code"]) for shot, row in rows.items()} == {
        "a": ("done", "a"),
        "b-raises": ("failed", "host_error"),
        "c-crashes": ("crashed", "instance_gone"),
        "d-hangs": ("timeout", "timeout"),
        "e-broken": ("failed", "host_error"),
        "missing": ("failed", "not_found"),
        "notes": ("failed", "unsupported"),
        "z": ("done", "z"),
        "ショット 01 [v2]": ("done", "ショット 01 [v2]"),
    }
    assert "1 / 0" in rows["b-raises"]["error"]["traceback"]
    assert (rows["a"]["output"], rows["b-raises"]["output"]) == ("at a\n", "at b-raises\n")
    assert rows["d-hangs"]["output"] == "at d-hangs\n"
    assert (summary.total, summary.counts["done"], summary.ok) == (9, 3, False)
    assert show.listing() == before
    assert all(path.read_bytes() == show.scene for path in good)
    show.wait_until_no_host_runs()


def test_connect_means_the_worker_which_nobody_else_can_find(show, blender):
    show.shots("a")
    code = """
from sceneport_agent import connect
from sceneport_agent.transport.records import live_records
dcc = connect()
dcc.edit_scene([{'op': 'create', 'type': 'cube', 'name': 'Crate'}])
['Crate' in bpy.data.objects, dcc.get_dcc_context()['scene_path'], [each.id for each in live_records()]]
"""
    show.run(code)
    assert show.column("result") == {"a": [True, str(show.folder / "a.blend"), [blender.record.id]]}


def test_what_no_file_is_to_blame_for_stops_the_batch_with_no_rows(show, monkeypatch):
    show.shots("a", "b")
    with refused("invalid_argument", "not valid Python"):
        show.run("if")
    monkeypatch.setenv("SCENEPORT_BLENDER", str(show.root / "nowhere"))
    with refused("not_found", "SCENEPORT_BLENDER"):
        show.run("1")
    assert show.rows() == {}


@pytest.mark.posix("a pseudo-terminal")
def test_the_command_has_a_progress_bar_a_summary_and_an_exit_status(show):
    show.shots("a", "b-raises")
    terminal, its_end = os.openpty()
    ran = subprocess.run(
        show.command(TROUBLE, "--workers", 1, "--json"),
        stdout=subprocess.PIPE,
        stderr=its_end,
        env={**os.environ, "TERM": "xterm"},
    )
    drawn = b""
    while b"2/2" not in drawn:
        drawn += os.read(terminal, 65536)
    os.close(terminal), os.close(its_end)
    assert b"ZeroDivisionError" in drawn
    assert ran.returncode == 1
    counts = {"total": 2, "resumed": 0, "done": 1, "failed": 1, "crashed": 0, "timeout": 0}
    (done,) = [row for row in show.rows().values() if row["status"] == "done"]
    group = {"outcome": json.dumps(done["result"], ensure_ascii=False), "count": 1, "files": [done["file"]]}
    assert json.loads(ran.stdout) == {"report": str(show.report), **counts, "groups": [group]}
    sceneport("batch", "fix.py", status=2)


@pytest.mark.parametrize(
    "data",
    [
        "'é'\n".encode(),
        codecs.BOM_UTF8 + "'é'\r\n".encode(),
        "'é'\r\n".encode("utf-16"),
        "# coding: cp1252\n'é'\n".encode("cp1252"),
    ],
)
def test_scripts_as_editors_save_them(tmp_path, data):
    (tmp_path / "fix.py").write_bytes(data)
    assert inputs.read_script(tmp_path / "fix.py").splitlines()[-1] == "'é'"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lists_as_shells_and_explorer_write_them(tmp_path, encoding):
    (tmp_path / "list").write_bytes('# shots\r\n"/a b/ショット.blend"\r\n\r\n c.blend '.encode(encoding))
    assert inputs.read_list(tmp_path / "list") == ["/a b/ショット.blend", "c.blend"]


def test_patterns_are_expanded_for_shells_that_do_not(show):
    first, _, third = show.shots("[a]1", "b", "[a]2")
    assert list(inputs.distinct_files([show.folder / "[a]*.blend"]).values()) == [str(first), str(third)]


@pytest.mark.parametrize("given", ["", "*", "**", "**/*", "**/*.*"])
def test_folders_and_loose_patterns_mean_scenes_and_never_their_backups(tmp_path, given):
    scenes = ["a.blend", "sq1/b.ma", "sq1/backup/mine.hip"]
    others = ["a.blend.bak", "a.blend1", "wood.png", ".trash/a.blend", "sq1/backup/c_bak1.hipnc"]
    for name in (*scenes, *others, "sq1/incrementalSave/b.ma/b.0001.ma"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert sorted(inputs.distinct_files([tmp_path / given]).values()) == [str(tmp_path / name) for name in scenes]


def test_the_guides_examples_run(show):
    (scene,) = show.shots("a")
    script, from_python = blocks(ROOT / "docs" / "batch.md", "python")
    (show.root / "fix.py").write_text(script)
    subprocess.run([sys.executable, "-c", from_python], cwd=show.root, check=True)
    assert show.rows(show.root / "fps.jsonl")["a"]["result"] == {"fps_before": 24}
    assert show.read(scene, "bpy.context.scene.render.fps") == 25


def test_mistaken_arguments_harm_nothing(show):
    (scene,) = show.shots("a")
    with refused("invalid_argument", "script first"):
        run_batch(scene, [scene], report=show.report)
    with refused("invalid_argument", "no row of a report"):
        show.run("1", report=scene)
    with refused("invalid_argument", "no ordinary file"):
        show.run("1", report=show.folder)
    for address in ("", "farm://127.0.0.1:1", "127.0.0.1"):
        with refused("invalid_argument", "no scheduler's address"):
            show.run("1", scheduler=address)
    with refused("io_error", "no such folder"):
        show.run("1", report=show.root / "no such folder" / "report.jsonl")
    (show.root / "empty.py").touch()
    with refused("invalid_argument", "is empty"):
        run_batch(show.root / "empty.py", [scene], save=True, report=show.report)
    (show.root / "legacy.py").write_bytes("\n\n'é'".encode("cp1252"))
    with refused("invalid_argument", "UTF-8"):
        run_batch(show.root / "legacy.py", [scene])
    assert scene.read_bytes() == show.scene
