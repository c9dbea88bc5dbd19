"""Recovery checkpoints: the way back after a crash, and where undo cannot lead back."""

import pytest

from sceneport.doctor.running import check_recovery
from tests.support.blender import headless_blender
from tests.support.mcp_client import refused
from tests.support.waiting import wait_until
from tests.writes.test_transactions import CUBE_X, FACTORY, NAMES, UNDO, move

CRASH = "import os; os.kill(os.getpid(), 9)"
ADD = "bpy.ops.object.empty_add"


def recovery_ids(dcc):
    return [each["checkpoint_id"] for each in dcc.get_dcc_history()["checkpoints"] if each["recovery"]]


def test_after_a_crash_the_error_and_doctor_name_the_artists_work(fresh_blender):
    fresh_blender.artist(f"{CUBE_X} = 7")
    with refused("instance_gone", "restore_checkpoint") as refusal:
        fresh_blender.dcc.execute_dcc_script(CRASH)
    checkpoint_id = refusal.error.details["checkpoint_id"]
    fresh_blender.process.wait()
    assert [checkpoint_id in each.fix for each in check_recovery()] == [True]
    with headless_blender() as again:
        again.dcc.restore_checkpoint(checkpoint_id)
        assert again.read(CUBE_X) == 7
        assert list(check_recovery()) == []


def test_an_assistant_gets_the_work_back_by_following_the_hints(fresh_blender, assistant):
    client = assistant(access="code")
    client.connect(instance=fresh_blender.record.id)
    fresh_blender.artist(f"{CUBE_X} = 7")
    with refused("instance_gone", "connect to it, and call restore_checkpoint") as refusal:
        client.execute_dcc_script(code=CRASH)
    checkpoint_id = refusal.error.details["checkpoint_id"]
    fresh_blender.process.wait()
    with headless_blender() as again:
        with refused("instance_gone", "Running now", again.record.id):
            client.restore_checkpoint(checkpoint_id=checkpoint_id)
        client.connect(instance=again.record.id)
        client.restore_checkpoint(checkpoint_id=checkpoint_id)
        assert again.read(CUBE_X) == 7


def test_a_run_of_writes_saves_once_and_only_for_the_artists_work(blender, tmp_path):
    dcc, of_earlier_tests = blender.dcc, frozenset(recovery_ids(blender.dcc))
    seen = set(of_earlier_tests)

    def saves_of(*writes):
        count = 0
        for write in writes:
            write()
            count += len(set(recovery_ids(dcc)) - seen)
            seen.update(recovery_ids(dcc))
        return count

    run = [
        lambda: dcc.execute_dcc_command(ADD),
        lambda: dcc.execute_dcc_script(f"{CUBE_X} += 1", dry_run=True),
        lambda: dcc.edit_scene([{"op": "set", "name": "Light", "attribute": "data.energy", "value": 3}]),
        lambda: dcc.execute_dcc_script(f"{CUBE_X} += 1"),
    ]
    assert saves_of(lambda: dcc.edit_scene(move()), *run) == 0
    blender.artist(f"{CUBE_X} = 7")
    assert saves_of(lambda: dcc.edit_scene(move("Light"))) == 0
    assert saves_of(*run) == 1
    for keep in (dcc.save_checkpoint, lambda: dcc.save_dcc_scene(str(tmp_path / "a.blend"))):
        blender.artist(f"{CUBE_X} += 1")
        assert saves_of(keep, *run) == 0
    for _ in range(4):
        blender.artist(f"{CUBE_X} += 1")
        assert saves_of(run[0]) == 1
    assert len(set(recovery_ids(dcc)) - of_earlier_tests) == 3


def test_in_a_window_a_checkpoint_costs_no_undo_step_and_leaves_the_scene_modified(window):
    before = set(recovery_ids(window.dcc))
    window.artist(f"{CUBE_X} = 7")
    for _ in range(2):
        window.dcc.execute_dcc_command(ADD)
    assert len(set(recovery_ids(window.dcc)) - before) == 1
    wait_until(lambda: window.read("bpy.data.is_dirty"))
    window.artist(f"{UNDO}; {UNDO}", push=False)
    assert window.read(f"{NAMES}, {CUBE_X}") == [FACTORY, 7]


def test_the_setting_turns_it_off_and_the_answer_stays_true(home, monkeypatch):
    monkeypatch.setenv("SCENEPORT_RECOVERY", "off")
    with headless_blender() as blender:
        blender.artist(f"{CUBE_X} = 7")
        blender.dcc.execute_dcc_command(ADD)
        with refused("host_error", "NOT rolled back", "opened another file"):
            blender.dcc.execute_dcc_script("bpy.ops.wm.read_homefile(use_empty=True); 1 / 0")
        assert recovery_ids(blender.dcc) == []


def test_recovery_checkpoints_leave_the_artists_own_on_disk(home, monkeypatch):
    monkeypatch.setenv("SCENEPORT_CHECKPOINT_MB", "1")
    with headless_blender() as blender:
        own = blender.dcc.save_checkpoint()["checkpoint_id"]
        for x in range(3):
            blender.artist(f"{CUBE_X} = {x + 1}")
            blender.dcc.execute_dcc_command(ADD)
        assert own in [each["checkpoint_id"] for each in blender.dcc.get_dcc_history()["checkpoints"]]


LEAVING_UNDO = {
    "operators that push": f"for _ in range(40): {ADD}('EXEC_DEFAULT', True)",
    "pushes": f"bpy.context.preferences.edit.undo_steps = 32\nfor _ in range(40): {ADD}(); bpy.ops.ed.undo_push()",
    "a new file": f"bpy.ops.wm.read_homefile(use_empty=True); {ADD}()",
    "a new file, unforeseen": f"getattr(bpy.ops.wm, 'read_' + 'homefile')(use_empty=True); {ADD}()",
}


@pytest.mark.parametrize("case", LEAVING_UNDO)
def test_a_dry_run_that_outruns_undo_leaves_the_scene_as_it_was(each_release, case):
    each_release.artist(f"{CUBE_X} = 7")
    each_release.dcc.execute_dcc_script(
        "bpy.data.objects['Light'].location.x = 9"
    )  # later than the artist's checkpoint
    assert each_release.dcc.execute_dcc_script(LEAVING_UNDO[case], dry_run=True)["dry_run"] is True
    assert each_release.read(f"{NAMES}, {CUBE_X}, bpy.data.objects['Light'].location.x") == [FACTORY, 7, 9]
    assert each_release.dcc.get_dcc_context()["modified"] is True


def test_a_dry_run_of_factory_settings_keeps_the_scene_and_its_name(each_release, tmp_path):
    dcc = each_release.dcc
    path = dcc.save_dcc_scene(str(tmp_path / "shot.blend"))["scene_path"]
    each_release.artist(f"{CUBE_X} = 7")
    answer = dcc.execute_dcc_script(f"bpy.ops.wm.read_factory_settings(use_empty=True); {ADD}()", dry_run=True)
    assert ["factory preferences" in answer["warnings"][0], "checkpoint" in answer["warnings"][1]] == [True, True]
    assert each_release.read(f"{NAMES}, {CUBE_X}, bpy.data.filepath") == [FACTORY, 7, path]
    assert dcc.edit_scene(move(), expect_revision=answer["revision"])["undoable"] is True
