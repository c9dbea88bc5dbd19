"""With --save, each file is edited exactly once, however the batch ends."""

import codecs
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from sceneport.batch.inputs import scene_of
from sceneport.batch.report import Report
from sceneport.batch.saving import Saver
from tests.batch.show import COUNT_AN_EDIT
from tests.support.blender import running
from tests.support.mcp_client import refused
from tests.support.waiting import wait_until

HANG_ONCE_IN_C = COUNT_AN_EDIT + "if shot == 'c' and once('reached'): time.sleep(600)"


def test_a_save_keeps_a_backup_and_the_files_own_settings(show):
    (scene,) = show.shots("ショット 01")
    scene.chmod(0o664)
    (show.root / "link.blend").symlink_to(scene)
    assert show.run(COUNT_AN_EDIT, [show.root / "link.blend", scene], save=True).ok
    assert Path(show.column("backup")["link"]).read_bytes() == show.scene
    assert (show.root / "link.blend").is_symlink()
    assert (scene.stat().st_mode & 0o777, scene.read_bytes()[:4]) == (0o664, show.scene[:4])  # still compressed

    look = "[bpy.context.scene['edits'], bpy.data.images['wood'].filepath, 'My layout' in bpy.data.workspaces]"
    show.run(look, save=True)
    assert show.column("result") == {"ショット 01": [1, "//textures/wood.png", True]}
    assert show.listing() == [scene.name, f"{scene.name}.bak", f"{scene.name}.bak2"]
    assert show.rows(show.root / "report.jsonl.previous")["link"]["saved"]


def test_what_must_not_be_saved_is_not(show, blender):
    raises, swaps, read_only, _, later = show.shots("raises", "swaps", "read-only", "overtaken", "later")
    later.unlink()
    blender.read(f"bpy.ops.wm.save_as_mainfile(filepath={str(later)!r}, copy=True, compress=False)")
    from_blender_9 = re.sub(rb"^(BLENDER-v|BLENDER17-01v0)\d", rb"\g<1>9", later.read_bytes())
    later.write_bytes(from_blender_9)
    read_only.chmod(0o444)
    code = """
assert shot != 'raises'
if shot == 'swaps': bpy.ops.wm.read_homefile()
if shot == 'overtaken': pathlib.Path(bpy.data.filepath).write_bytes(b'what an artist saved meanwhile')
"""
    show.run(COUNT_AN_EDIT + code, save=True)
    codes = {shot: error["code"] for shot, error in show.column("error").items()}
    assert (codes.pop("later"), later.read_bytes()) == ("version_mismatch", from_blender_9)
    assert codes == {"raises": "host_error", "swaps": "conflict", "read-only": "locked", "overtaken": "conflict"}
    assert all(path.read_bytes() == show.scene for path in (raises, swaps, read_only))
    assert (show.folder / "overtaken.blend").read_bytes() == b"what an artist saved meanwhile"
    assert len(show.listing()) == 5


def commit_a_draft(show, scene):
    draft = show.folder / ".draft.blend"
    draft.write_bytes(b"edited")
    return Saver(Report(show.report)).commit(scene_of(str(scene), None, True), str(draft), {"file": str(scene)})


def test_an_artists_save_during_a_slow_backup_is_kept(show, monkeypatch):
    def no_links(*_):
        raise OSError

    def copy_while_an_artist_saves(source, target, copy=shutil.copy2):
        copy(source, target)
        source.write_bytes(b"the artist's")

    (scene,) = show.shots("a")
    monkeypatch.setattr("os.link", no_links)
    monkeypatch.setattr("shutil.copy2", copy_while_an_artist_saves)
    with refused("conflict", "meanwhile"):
        commit_a_draft(show, scene)
    assert scene.read_bytes() == b"the artist's"
    assert not list(show.root.glob("report.jsonl*"))


def test_a_link_to_the_file_is_no_backup(show):
    (scene,) = show.shots("a")
    (show.folder / "a.blend.bak").symlink_to(scene)
    assert Path(commit_a_draft(show, scene)["backup"]).read_bytes() == show.scene


def test_other_runs_in_between_do_not_make_it_forget_a_save(show):
    a, b, _ = show.shots("a", "b", "c")
    show.run(COUNT_AN_EDIT, [a], save=True)
    show.run(COUNT_AN_EDIT, [b], save=True)
    show.run(COUNT_AN_EDIT)
    with refused("conflict", "a.blend already"):
        show.run(COUNT_AN_EDIT, save=True)

    summary = show.run(COUNT_AN_EDIT, save=True, resume=True)

    assert (summary.resumed, show.column("saved")) == (2, dict.fromkeys("abc", True))
    assert show.edits() == dict.fromkeys("abc", 1)


def heed_ctrl_c():
    """A test run that a shell put in the background ignores it, and hands that down."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.mark.posix("signals")
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_stopped_and_resumed(show, stop, status):
    show.shots(*"abcde")
    command = show.command(HANG_ONCE_IN_C, "--save", "--workers", 1)
    with running(command, stderr=subprocess.DEVNULL, preexec_fn=heed_ctrl_c) as batch:
        show.wait_for("reached")
        wait_until(lambda: show.report.read_bytes().count(b"\n") == 2, "the rows so far")
        with refused("locked", "Another batch"):
            show.run(HANG_ONCE_IN_C, save=True, resume=True)
        batch.send_signal(signal.Signals[stop])
        assert batch.wait(60) == status
    show.wait_until_no_host_runs()
    with show.report.open("ab") as report:
        report.write(b'{"file": "/cut sh')
    with refused("conflict", "--resume"):
        show.run(HANG_ONCE_IN_C, save=True)

    summary = show.run(HANG_ONCE_IN_C, save=True, resume=True)

    assert (summary.ok, summary.resumed) == (True, 2)
    assert show.column("status") == dict.fromkeys("abcde", "done")
    assert show.edits() == dict.fromkeys("abcde", 1)
    assert len(show.listing()) == 10


class Killed(BaseException):
    pass


@pytest.mark.parametrize("moment", ["before the rename", "before the row", "after the row"])
def test_a_kill_in_the_middle_of_a_save(show, moment):
    def die(*_):
        raise Killed

    def add_and_die(report, row, add=Report.add):
        add(report, row)
        die()

    show.shots("a")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):
        patch.setattr("sceneport.batch.saving.Saver.sweep", lambda *_: None)  # a killed process tidies nothing
        if moment == "before the rename":
            replace = Path.replace
            patch.setattr(Path, "replace", lambda path, to: die() if to.suffix == ".blend" else replace(path, to))
        else:
            patch.setattr(Report, "add", die if moment == "before the row" else add_and_die)
        show.run(COUNT_AN_EDIT, save=True)

    summary = show.run(COUNT_AN_EDIT, save=True, resume=True)

    assert (summary.resumed, show.column("saved")) == (moment != "before the rename", {"a": True})
    assert show.edits() == {"a": 1}
    assert show.listing() == ["a.blend", "a.blend.bak"]


def test_retry_runs_only_what_is_not_done_and_a_trial_is_not_resumed_as_a_save(show):
    show.shots("a", "b")
    show.run("assert shot == 'a'\n'first'")
    for ending in (b"\r\n", b"\r"):  # as after a look in an editor
        show.report.write_bytes(codecs.BOM_UTF8 + show.report.read_bytes().replace(b"\n", ending).rstrip())
        summary = show.run("'second'", resume=True)
        assert (summary.counts, summary.by_another_script) == ({"done": 1, "failed": 1}, 2)
    assert show.run("'third'", retry=True).ok
    assert show.column("result") == {"a": "first", "b": "third"}
    with refused("conflict", "without --save"):
        show.run("1", save=True, resume=True)


def test_a_library_keeps_its_assets_although_nothing_uses_them(show, blender):
    (library,) = show.shots("props")
    blender.read(
        "props = bpy.data.collections.new('Props'); props.objects.link(bpy.data.objects['Cube'])\n"
        f"bpy.data.libraries.write({str(library)!r}, {{props, bpy.data.actions.new('Walk')}}, compress=True)"
    )
    assert show.run(COUNT_AN_EDIT, save=True).ok
    show.run(
        "props = bpy.data.collections['Props']\n[props.objects.keys(), props.use_fake_user, bpy.data.actions.keys()]"
    )
    assert show.column("result") == {"props": [["Cube"], False, ["Walk"]]}
    assert not library.read_bytes().startswith(b"BLENDER")
