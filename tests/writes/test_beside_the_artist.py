"""Writes beside an artist who undoes, poses, changes mode and runs other add-ons."""

import pytest

from sceneport_agent import connect
from tests.support.mcp_client import refused
from tests.support.waiting import wait_until
from tests.writes.test_transactions import CUBE_X, FACTORY, NAMES, REDO, UNDO, move, reason_for_refusing

IN_VIEW = (
    "from sceneport_agent.hosts.blender.data.overrides import view_context\n"
    "with bpy.context.temp_override(**view_context()): "
)
ENERGY = "bpy.data.lights['Light'].energy"


def statuses(dcc, count):
    return [(each["status"], each["on_top"]) for each in dcc.get_dcc_history(limit=count)["transactions"]]


def test_the_history_follows_the_artists_undo_and_redo(any_blender):
    dcc = any_blender.dcc
    first, _ = dcc.edit_scene(move(x=1)), dcc.execute_dcc_script(f"{CUBE_X} = 2")
    any_blender.artist(UNDO, push=False)
    assert statuses(dcc, 2) == [("undone", False), ("done", True)]
    with refused("stale", "undone already"):
        dcc.undo_dcc()
    any_blender.artist(REDO, push=False)
    assert statuses(dcc, 2) == [("done", True), ("done", False)]
    assert dcc.undo_dcc()["not_restored"] == []
    any_blender.artist(REDO, push=False)
    assert (statuses(dcc, 1), any_blender.read(CUBE_X)) == ([("done", True)], 2)
    any_blender.artist(UNDO, push=False)
    dcc.undo_dcc(first["transaction_id"])
    any_blender.artist(f"{CUBE_X} = 2")  # the same value is not the same write
    assert statuses(dcc, 2) == [("undone", False)] * 2


def test_adjust_last_operation_cannot_drop_a_write(window):
    window.artist(IN_VIEW + "bpy.ops.transform.translate('EXEC_DEFAULT', True, value=(0, 0, 1))", push=False)
    window.dcc.edit_scene(move("Light"))
    window.artist(IN_VIEW + "bpy.ops.ed.undo_redo.poll() and bpy.ops.ed.undo_redo()", push=False)
    assert window.read("bpy.data.objects['Light'].location.x, bpy.data.objects['Cube'].location.z") == [1, 1]
    assert statuses(window.dcc, 1) == [("done", True)]


def test_operators_that_push_are_still_one_step(each_release):
    each_release.artist(f"{CUBE_X} = 7")
    each_release.dcc.execute_dcc_script("for _ in range(40): bpy.ops.object.empty_add('EXEC_DEFAULT', True)")
    each_release.artist(UNDO, push=False)
    assert each_release.read(f"{NAMES}, {CUBE_X}") == [FACTORY, 7]


def test_a_dry_run_that_pushes_many_steps_leaves_the_artists_history(each_release):
    each_release.dcc.edit_scene(move())
    for x in (6, 7):
        each_release.artist(f"{CUBE_X} = {x}")
    each_release.dcc.execute_dcc_script(f"for _ in range(40): {CUBE_X} += 1; bpy.ops.ed.undo_push()", dry_run=True)
    each_release.artist(f"{UNDO}; {UNDO}", push=False)  # the first is our empty step
    assert each_release.read(f"{CUBE_X}, bpy.context.preferences.edit.undo_steps") == [6, 32]


def test_a_write_that_no_diff_shows_has_its_own_step_and_is_always_taken_back(each_release):
    dcc, value = each_release.dcc, "bpy.data.lattices['.sceneport'].points_u"  # a diff leaves this block out
    dcc.edit_scene(move())
    dcc.execute_dcc_script(f"{value} = 5", dry_run=True)
    with refused("host_error", "was rolled back"):
        dcc.execute_dcc_script(f"{value} = 5; 1 / 0")
    assert each_release.read(value) == 2
    dcc.execute_dcc_script(f"{value} = 5")
    each_release.artist(UNDO, push=False)
    assert each_release.read(f"{value}, {CUBE_X}") == [2, 1]
    unseen = dcc.execute_dcc_script(f"{value} = 5")
    assert dcc.undo_dcc()["passed_over"][0] == unseen["transaction_id"]


def test_undo_takes_back_a_physics_setting_alone(each_release):
    dcc = each_release.dcc
    dcc.execute_dcc_command("bpy.ops.rigidbody.object_add")
    mass = dcc.edit_scene([{"op": "set", "name": "Cube", "attribute": "rigid_body.mass", "value": 5}])
    assert dcc.undo_dcc()["transaction_id"] == mass["transaction_id"]
    assert each_release.read("bpy.data.objects['Cube'].rigid_body.mass") == 1


@pytest.mark.parametrize("clearing", ["[bpy.app.handlers.depsgraph_update_post]", "bpy.app.handlers"])
def test_handlers_that_another_add_on_removed_come_back(any_blender, clearing):
    dcc = any_blender.dcc
    revision = dcc.edit_scene(move())["revision"]
    clear = f"for each in {clearing}:\n    isinstance(each, list) and each.clear()\n"
    any_blender.artist(f"{clear}{ENERGY} = 5; bpy.context.view_layer.update()")
    with refused("stale"):
        dcc.edit_scene(move(x=2), expect_revision=revision)
    assert [each["name"] for each in dcc.get_scene_changes(revision)["changes"]["other"]] == ["Light"]
    with refused("host_error", "was rolled back"):
        dcc.execute_dcc_script(f"{clear}{ENERGY} = 6; 1 / 0")
    assert any_blender.read(ENERGY) == 5
    any_blender.artist(f"{clear}bpy.ops.wm.read_homefile(use_factory_startup=True, load_ui=False)", push=False)
    with refused("stale", "not a revision of the scene"):
        dcc.get_scene_changes(revision)


def test_a_timer_that_was_removed_comes_back(window):
    window.artist(
        "import sceneport_agent.lifecycle as l\nbpy.app.timers.unregister(l.current().host._hooks._timers[0])", False
    )
    assert window.dcc.get_dcc_context(timeout=10)["mode"] == "object"


KEYED = """
cube = bpy.data.objects['Cube']
for frame in (1, 20):
    cube.location.x = frame
    cube.keyframe_insert('location', frame=frame)
bpy.context.scene.frame_set(1)
"""


@pytest.mark.parametrize("push", [True, False])
def test_an_unkeyed_pose_outlives_dry_runs_failures_and_undo(any_blender, push):
    dcc = any_blender.dcc
    any_blender.artist(KEYED)
    assert "warnings" not in dcc.set_dcc_frame(5)
    any_blender.artist(f"{CUBE_X} = -3", push)

    def fail():
        with refused("host_error", "was rolled back"):
            dcc.execute_dcc_script("bpy.context.scene.frame_set(9); 1 / 0")

    for act in (
        lambda: dcc.execute_dcc_command("bpy.ops.screen.frame_offset", delta=3, dry_run=True),
        lambda: dcc.set_dcc_frame(5),
        fail,
        lambda: dcc.execute_dcc_script("bpy.ops.wm.read_homefile(use_empty=True, load_ui=False)", dry_run=True),
        lambda: dcc.edit_scene([{"op": "delete", "name": "Cube"}], dry_run=True),
        lambda: dcc.edit_scene([{"op": "keyframe", "name": "Cube", "attribute": "scale", "frame": 2}], dry_run=True),
        lambda: (dcc.edit_scene([{"op": "delete", "name": "Cube"}]), dcc.undo_dcc()),
    ):
        act()
        any_blender.artist("pass", push=False)  # a window handles its notifiers meanwhile
        assert any_blender.read(f"{CUBE_X}, bpy.context.scene.frame_current") == [-3, 5]
    assert "'Cube'" in dcc.set_dcc_frame(6)["warnings"][0]
    any_blender.artist(f"{CUBE_X} = -3", push)
    assert "'Cube'" in dcc.execute_dcc_command("bpy.ops.screen.frame_offset", delta=1)["warnings"][0]


ENDLESS = """
class Endless(bpy.types.Operator):
    bl_idname, bl_label, bl_options = 'test.endless', 'Endless', {{'REGISTER', 'UNDO'}}
    def invoke(self, context, event):
        context.window_manager.modal_handler_add(self)
        return {{'RUNNING_MODAL'}}
    def modal(self, context, event):
        return {{{returns!r}}}
bpy.utils.register_class(Endless)
"""


def test_an_add_ons_endless_operator_holds_writes_only_if_it_keeps_the_input(fresh_window):
    start = IN_VIEW + "bpy.ops.test.endless('INVOKE_DEFAULT')"
    fresh_window.artist(ENDLESS.format(returns="PASS_THROUGH") + start, push=False)
    fresh_window.dcc.edit_scene(move(x=2), dry_run=True)
    assert fresh_window.dcc.edit_scene(move())["undoable"] is True
    fresh_window.artist((ENDLESS.format(returns="RUNNING_MODAL") + start).replace("ndless", "ngrossed"), push=False)
    wait_until(lambda: "in the middle of Engrossed" in reason_for_refusing(fresh_window))


def mode(dcc):
    return dcc.get_dcc_context()["mode"]


def test_a_write_ends_in_the_mode_in_which_it_began(each_release):
    dcc = each_release.dcc
    dcc.execute_dcc_script("bpy.ops.object.mode_set(mode='EDIT'); bpy.ops.mesh.subdivide()")
    assert mode(dcc) == "object"
    dcc.execute_dcc_command("bpy.ops.mesh.primitive_plane_add", enter_editmode=True)
    assert mode(dcc) == "object"
    dcc.execute_dcc_script("bpy.ops.object.armature_add(); bpy.ops.object.mode_set(mode='POSE')")
    assert mode(dcc) == "object"
    dcc.execute_dcc_command("bpy.ops.object.posemode_toggle", dry_run=True)
    assert mode(dcc) == "object"


def test_whoever_entered_a_mode_can_work_in_it_and_leave_it(any_blender):
    dcc = any_blender.dcc
    dcc.execute_dcc_command("bpy.ops.object.editmode_toggle")
    with connect(name="other") as other, refused("conflict", "has put the scene in edit mode"):
        other.edit_scene(move())
    for _ in range(2):
        dcc.execute_dcc_command("bpy.ops.mesh.subdivide")
    dcc.undo_dcc()
    dcc.edit_scene(move("Light"))
    assert mode(dcc) == "edit"
    dcc.execute_dcc_command("bpy.ops.object.editmode_toggle")
    assert (mode(dcc), any_blender.read("len(bpy.data.meshes[0].vertices)")) == ("object", 26)

    dcc.execute_dcc_script("bpy.ops.object.mode_set(mode='EDIT')")
    any_blender.artist("bpy.ops.mesh.subdivide()")
    with refused("conflict", "The artist is in edit mode"):
        dcc.edit_scene(move())
    dcc.execute_dcc_command("bpy.ops.object.editmode_toggle", leave_mode=True)
    assert mode(dcc) == "object"


@pytest.mark.parametrize("load_ui", [False, True])
def test_a_script_in_a_window_has_a_3d_view_even_after_it_opens_a_file(window, load_ui):
    answer = window.dcc.execute_dcc_script(
        "bpy.ops.view3d.snap_cursor_to_selected()\n"
        f"bpy.ops.wm.read_homefile(use_factory_startup=True, load_ui={load_ui}); name = bpy.context.object.name\n"
        "bpy.ops.view3d.snap_cursor_to_center()\n"
        "area = next(each for each in bpy.context.screen.areas if each.type == 'OUTLINER')\n"
        "with bpy.context.temp_override(area=area): kind = bpy.context.area.type\n"
        "name, kind"
    )
    assert answer["result"] == ["Cube", "OUTLINER"]
    assert window.dcc.edit_scene(move(), dry_run=True)["changes"]["counts"]["modified"] == 1


def test_nothing_of_ours_shows_in_a_purge_or_a_saved_file(each_release, tmp_path):
    dcc, path = each_release.dcc, str(tmp_path / "a.blend")
    each_release.artist("bpy.data.orphans_purge(do_recursive=True)")
    dcc.edit_scene(move())
    dcc.save_dcc_scene(path)
    assert dcc.execute_dcc_script("bpy.data.orphans_purge(do_recursive=True)")["result"] == 0
    dcc.open_dcc_scene(path)
    assert each_release.read("len(bpy.data.lattices)") == 0
