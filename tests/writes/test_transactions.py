import os
import subprocess

import pytest

from sceneport_agent import SceneportError, connect
from tests.support.blender import blender_window, virtual_screen
from tests.support.diffs import without_values
from tests.support.mcp_client import refused
from tests.support.programs import require_program
from tests.support.waiting import wait_until

NAMES = "sorted(bpy.data.objects.keys())"
FACTORY = ["Camera", "Cube", "Light"]
CUBE_X = "bpy.data.objects['Cube'].location.x"
UNDO = "bpy.ops.ed.undo()"
REDO = "bpy.ops.ed.redo.poll() and bpy.ops.ed.redo()"


def move(name="Cube", x=1):
    return [{"op": "transform", "name": name, "location": [x, 0, 0]}]


def test_a_failed_script_leaves_nothing_and_redo_does_not_bring_it_back(any_blender):
    dcc = any_blender.dcc
    revision = dcc.get_dcc_context()["revision"]
    code = "for _ in range(3):\n    bpy.ops.mesh.primitive_cone_add()\nbpy.context.scene.cursor.location.x = 4\nboom()"
    with refused("host_error", "line 4", "boom()", "was rolled back") as refusal:
        dcc.execute_dcc_script(code)
    assert refusal.error.rolled_back is True
    any_blender.artist(REDO, push=False)
    assert any_blender.read(NAMES) == FACTORY
    assert any_blender.read("bpy.context.scene.cursor.location.x, len(bpy.data.meshes)") == [0, 1]
    context = dcc.get_dcc_context()
    assert (context["revision"], context["selected_objects"]) == (revision, ["Cube"])


@pytest.mark.parametrize("pushed", [True, False])
def test_a_failure_that_changed_nothing_keeps_the_artists_move(any_blender, pushed):
    any_blender.dcc.edit_scene(move("Light"))
    any_blender.artist(f"{CUBE_X} = 7", push=pushed)
    with refused("host_error"):
        any_blender.dcc.execute_dcc_script("1 / 0")
    assert any_blender.read(CUBE_X) == 7


def test_a_write_is_one_undo_step_apart_from_the_artists(window):
    window.artist(f"{CUBE_X} = 7")
    window.dcc.execute_dcc_script("for _ in range(3): bpy.ops.object.empty_add()")
    window.artist(UNDO, push=False)
    assert window.read(f"{NAMES}, {CUBE_X}") == [FACTORY, 7]


def test_fifty_dry_runs_leave_the_artists_history(window):
    for x in range(1, 11):
        window.artist(f"{CUBE_X} = {x}")
    revision = window.dcc.get_dcc_context()["revision"]
    for turn in range(50):
        window.dcc.set_dcc_selection(["Light"] if turn % 2 else [])
        preview = window.dcc.edit_scene([{"op": "create", "type": "empty", "name": "Probe"}], dry_run=True)
        assert (preview["changes"]["created"], preview["revision"], preview["dry_run"]) == (["Probe"], revision, True)
    assert window.dcc.get_dcc_context()["selected_objects"] == ["Light"]
    window.artist(f"for _ in range(10): {UNDO}", push=False)  # one of these is our single empty step
    assert window.read(f"{NAMES}, {CUBE_X}") == [FACTORY, 1]


CUBE = "cube = bpy.data.objects['Cube']\n"
SEEN = {
    "cube.location.x = -1": ["location"],
    "cube.rotation_euler.z = 1; cube.scale.y = 2": ["rotation", "scale"],
    "cube.parent = bpy.data.objects['Light']": ["parent"],
    "cube.hide_set(True)": ["visible"],
    "cube.hide_render = True": ["visible"],
    "cube.data.materials.clear()": ["materials"],
    "cube.modifiers.new('Bevel', 'BEVEL')": ["modifiers"],
    "cube.modifiers['Bevel'].width = 0.3": ["modifiers"],
    "cube.data.vertices.foreach_set('co', [0.5] * 24)": ["mesh"],
    "cube['shot'] = 10": ["properties"],
    "cube.keyframe_insert('location', frame=1)": ["keys"],
    "cube.keyframe_insert('location', frame=9)": ["keys"],
    "cube.show_texture_space = True": ["settings"],
    "cube.lock_location[0] = True": ["settings"],
}


def test_the_diff_names_what_changed(any_blender):
    for code, fields in SEEN.items():
        changes = any_blender.dcc.execute_dcc_script(CUBE + code)["changes"]
        assert (without_values(changes["modified"]), changes["complete"]) == (
            [{"name": "Cube", "fields": fields}],
            True,
        ), code
    changes = any_blender.dcc.execute_dcc_script(
        CUBE + "cube.name = 'Box'; bpy.data.objects.remove(bpy.data.objects['Camera'])\n"
        "bpy.data.objects.new('Camera2', None); bpy.data.lights[0].energy = 3"
    )["changes"]
    assert changes["renamed"] == [{"from": "Cube", "to": "Box"}]
    assert (changes["created"], changes["deleted"]) == (["Camera2"], ["Camera"])
    assert {"kind": "light", "name": "Light", "change": "modified", "fields": ["settings"]} in without_values(
        changes["other"]
    )


def test_a_diff_admits_what_it_may_have_missed(blender):
    unseen = blender.dcc.execute_dcc_script(CUBE + "cube.data.vertices[0].hide = True; cube.data.update_tag()")
    assert (unseen["changes"]["complete"], blender.dcc.get_dcc_context()["modified"]) == (False, True)
    blender.artist("for n in range(5100): bpy.data.objects.new(f'e{n:04}', None)")
    large = blender.dcc.execute_dcc_script("bpy.data.objects['e0007'].location.x = 1")["changes"]
    assert (without_values(large["modified"]), large["complete"]) == (
        [{"name": "e0007", "fields": ["location"]}],
        False,
    )
    assert blender.dcc.edit_scene(move("e0009"))["changes"]["complete"] is True


def test_expect_revision_sees_the_artists_edit(window):
    revision = window.dcc.edit_scene(move())["revision"]
    window.artist("bpy.data.objects['Light'].location.z = 0")
    with refused("stale"):
        window.dcc.edit_scene(move(x=2), expect_revision=revision)
    window.dcc.edit_scene(move(x=3), expect_revision=window.dcc.get_dcc_context()["revision"])
    assert window.read(CUBE_X) == 3


def test_edit_mode_needs_leave_mode_and_the_artists_edits_are_kept(any_blender):
    dcc = any_blender.dcc
    any_blender.artist("bpy.ops.object.mode_set(mode='EDIT'); bpy.ops.mesh.subdivide()")
    with refused("conflict", "edit mode", "leave_mode"):
        dcc.edit_scene(move("Light"))
    with refused("host_error", "was rolled back"):
        dcc.execute_dcc_script("bpy.data.objects['Light'].name = 'L'; 1 / 0", leave_mode=True)
    assert dcc.get_dcc_context()["mode"] == "edit"
    assert dcc.edit_scene(move("Light"), leave_mode=True)["changes"]["counts"]["modified"] == 1
    assert any_blender.read("len(bpy.data.meshes[0].vertices), bpy.context.mode") == [26, "OBJECT"]


def test_a_script_that_fails_in_edit_mode_is_rolled_back(any_blender):
    with refused("host_error", "was rolled back"):
        any_blender.dcc.execute_dcc_script(
            "bpy.ops.object.empty_add(); bpy.context.view_layer.objects.active = bpy.data.objects['Cube']\n"
            "bpy.ops.object.mode_set(mode='EDIT'); bpy.ops.mesh.subdivide(); 1 / 0"
        )
    assert any_blender.read(f"{NAMES}, len(bpy.data.meshes[0].vertices), bpy.context.mode") == [FACTORY, 8, "OBJECT"]


def test_with_undo_off_a_checkpoint_stands_in(fresh_blender):
    dcc = fresh_blender.dcc
    fresh_blender.read("bpy.context.preferences.edit.use_global_undo = False")
    with refused("unsupported", "undo is off"):
        dcc.edit_scene(move(), dry_run=True)
    assert dcc.edit_scene(move())["undoable"] is False
    with refused("host_error", "NOT rolled back") as refusal:
        dcc.execute_dcc_script("bpy.ops.object.empty_add(); 1 / 0")
    assert (refusal.error.rolled_back, refusal.error.details["changes"]["created"]) == (False, ["Empty"])
    dcc.restore_checkpoint(refusal.error.details["checkpoint_id"])
    assert fresh_blender.read(f"{NAMES}, {CUBE_X}") == [FACTORY, 1]


def test_the_answer_is_true_when_a_script_opens_saves_or_undoes(any_blender, tmp_path):
    dcc, path = any_blender.dcc, str(tmp_path / "a.blend")
    with refused("host_error", f"It saved {path}") as refusal:
        dcc.execute_dcc_script(f"{CUBE_X} = 2; bpy.ops.wm.save_as_mainfile(filepath={path!r}); 1 / 0")
    assert (refusal.error.rolled_back, any_blender.read(CUBE_X)) == (True, 0)
    assert dcc.get_dcc_context()["modified"] is True

    dcc.edit_scene(move(x=5))
    for leaving in (UNDO, f"bpy.ops.wm.open_mainfile(filepath={path!r})"):
        with refused("host_error", "was rolled back", "recovery checkpoint"):
            dcc.execute_dcc_script(f"{leaving}; 1 / 0")
        assert (any_blender.read(CUBE_X), dcc.get_dcc_context()["scene_path"]) == (5, path)

    opened = dcc.execute_dcc_script(f"bpy.ops.wm.open_mainfile(filepath={path!r})")
    assert (opened["undoable"], opened["changes"]["complete"]) == (False, False)
    assert any_blender.read(f"{CUBE_X}, len(bpy.data.lattices)") == [2, 0]  # our marker is never saved
    assert dcc.edit_scene(move(x=3), dry_run=True)["changes"]["counts"]["modified"] == 1


def test_an_irreversible_command_has_no_dry_run(blender, tmp_path):
    with refused("unsupported", "not known to be undoable"):
        blender.dcc.execute_dcc_command("bpy.ops.wm.save_as_mainfile", filepath=str(tmp_path / "a.blend"), dry_run=True)
    assert list(tmp_path.iterdir()) == []


def test_undo_takes_back_our_own_edits_in_order(any_blender):
    dcc = any_blender.dcc
    first = dcc.edit_scene(move(x=1), label="First")
    second = dcc.execute_dcc_script("bpy.ops.ed.undo_push(); bpy.data.objects.remove(bpy.data.objects['Light'])")
    for idle in (dcc.edit_scene(move(x=1)), dcc.execute_dcc_script(f"{CUBE_X} = 1")):
        assert (idle["revision"], idle["undoable"]) == (second["revision"], False)
    dcc.edit_scene(move(x=9), dry_run=True)
    with refused("stale", "came after it"):
        dcc.undo_dcc(first["transaction_id"])
    undone = dcc.undo_dcc()
    assert (undone["transaction_id"], undone["not_restored"]) == (second["transaction_id"], [])
    assert undone["changes"]["created"] == ["Light"]
    assert dcc.undo_dcc()["label"] == "First"
    assert any_blender.read(f"{NAMES}, {CUBE_X}") == [FACTORY, 0]
    with refused("not_found"):
        dcc.undo_dcc()
    statuses = [each["status"] for each in dcc.get_dcc_history(limit=5)["transactions"]]
    assert statuses == ["previewed", "unchanged", "unchanged", "undone", "undone"]


@pytest.mark.parametrize(
    ("edit", "push"),
    [
        ("bpy.data.meshes[0].use_mirror_topology = True", True),  # no diff of ours shows this one
        ("bpy.data.objects['Light'].location.x = 9", False),
    ],
)
def test_undo_never_takes_the_artists_work(window, edit, push):
    window.dcc.edit_scene(move())
    window.artist(edit, push=push)
    with refused("stale", "artist"):
        window.dcc.undo_dcc()
    assert window.read(f"{CUBE_X}, {edit.replace(' = ', ' == ')}") == [1, True]


def test_undo_never_takes_another_clients_work(blender):
    blender.dcc.edit_scene(move())
    with connect(name="other") as other:
        theirs = other.edit_scene(move("Light"))
    with refused("stale", "other"):
        blender.dcc.undo_dcc()
    with refused("denied", "other"):
        blender.dcc.undo_dcc(theirs["transaction_id"])


def test_writes_made_from_inside_a_write_join_it(blender):
    inner = f"from sceneport_agent import connect\ndcc = connect()\ndcc.edit_scene({move()})\n"
    with refused("host_error", "was rolled back"):
        blender.dcc.execute_dcc_script(inner + "1 / 0")
    with refused("host_error", "failed halfway", "was rolled back"):
        blender.dcc.execute_dcc_script(inner + f"try: dcc.edit_scene({move(x=2) + move('No')})\nexcept Exception: pass")
    assert blender.read(CUBE_X) == 0
    assert blender.dcc.execute_dcc_script(inner)["changes"]["counts"]["modified"] == 1


def reason_for_refusing(window):
    """Empty if the host was too slow to give its reason in time, as it may be on a loaded machine."""
    with pytest.raises(SceneportError) as refusal:
        window.dcc.edit_scene(move("Light"), timeout=0.5)
    assert refusal.value.code in ("busy", "timeout")
    return refusal.value.message if refusal.value.code == "busy" else ""


def test_a_write_waits_while_the_artist_drags(tmp_path):
    with virtual_screen() as display, blender_window(display, tmp_path) as window:
        window.artist(
            "from sceneport_agent.hosts.blender.data.overrides import view_context\n"
            "with bpy.context.temp_override(**view_context()): bpy.ops.transform.translate('INVOKE_DEFAULT')",
            push=False,
        )
        wait_until(lambda: "in the middle of Move" in reason_for_refusing(window))
        assert window.dcc.get_dcc_context()["selected_objects"] == ["Cube"]
        let_go = [require_program("xdotool"), "mousemove", "500", "400", "click", "3"]
        subprocess.run(let_go, env={**os.environ, "DISPLAY": display}, check=True)
        window.dcc.edit_scene(move("Camera"))
        assert window.read("bpy.data.objects['Light'].location.x") > 4
