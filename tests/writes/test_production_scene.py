"""Writes in a scene with rigs, keys, nodes, several cameras and a second scene."""

from pathlib import Path

import pytest

from tests.support.diffs import without_values
from tests.support.mcp_client import refused

BUILD = Path(__file__).with_name("production_scene.py").read_text()
NUDGE = [{"op": "transform", "name": "Light", "location": [1, 0, 0]}]
NO_SUCH = [{"op": "delete", "name": "Nothing"}]
WINDOW = "bpy.context.window_manager.windows[0]"
PAINT = "bpy.data.images['Paint'].pixels[0]"


@pytest.fixture(params=["blender", "newest"])
def shot(request):
    blender = request.getfixturevalue(request.param)
    blender.artist(BUILD)
    return blender


def test_a_failure_is_rolled_back_and_the_frame_moves_no_revision(shot):
    revision = shot.dcc.get_dcc_context()["revision"]
    clear = "for each in list(bpy.data.objects): bpy.data.objects.remove(each)"
    for code in (clear, "bpy.context.scene.frame_set(15)") * 2:  # Blender itself is apt to crash in this
        with refused("host_error", "was rolled back"):
            shot.dcc.execute_dcc_script(f"{code}\n1 / 0")
    shot.dcc.set_dcc_frame(12)  # past the marker that switches cameras
    assert shot.dcc.edit_scene(NUDGE, dry_run=True, expect_revision=revision)["revision"] == revision


def test_a_frame_can_be_set_after_the_artist_undoes_a_deletion(shot):
    shot.artist("bpy.data.objects.remove(bpy.data.objects['Stroke']); bpy.context.view_layer.update()")
    shot.artist("bpy.ops.ed.undo()", push=False)
    assert shot.dcc.set_dcc_frame(15) == {"current_frame": 15}
    assert shot.read("'Stroke' in bpy.data.objects") is True


def test_a_frame_brings_its_pose_and_its_camera(shot):
    for frame, x, camera in ((20, 5, "Close"), (1, 0, "Camera")):
        shot.dcc.set_dcc_frame(frame)
        assert shot.read("bpy.data.objects['Cube'].location.x, bpy.context.scene.camera.name") == [x, camera]


def test_a_dry_run_keeps_a_pose_that_is_not_keyed_and_the_preferences(shot):
    state = "bpy.data.objects['Cube'].location.y, bpy.context.preferences.is_dirty, bpy.context.preferences.view"
    for scene in ("Backstage", "Scene"):
        shot.artist(f"{WINDOW}.scene = bpy.data.scenes[{scene!r}]", push=False)
    shot.artist("bpy.data.objects['Cube'].location.y = 7; bpy.context.preferences.is_dirty = False")
    shot.dcc.edit_scene(NUDGE, dry_run=True)
    assert shot.read(f"{state}.show_developer_ui") == [7, False, False]


def test_an_operator_that_can_crash_blender_is_not_for_the_default_level(shot, assistant):
    for name in ("paint.project_image", "object.modifier_copy_to_selected"):
        with refused("denied"):
            assistant().execute_dcc_command(command=f"bpy.ops.{name}")


def test_blenders_own_asset_library_is_no_change_to_the_scene(wheel):
    changes = wheel.dcc.execute_dcc_command("bpy.ops.object.shade_auto_smooth", dry_run=True)["changes"]
    assert "modifiers" in changes["modified"][0]["fields"]
    assert wheel.read("len(bpy.data.objects['Cube'].modifiers)") == 0


def test_shape_keys_go_with_their_object_and_come_back(shot):
    gone = shot.dcc.edit_scene([{"op": "delete", "name": "Body"}])["changes"]["other"]
    assert {"kind": "key", "name": "Key", "change": "deleted"} in gone
    assert shot.dcc.undo_dcc()["not_restored"] == []
    shot.dcc.execute_dcc_script("bpy.data.batch_remove([bpy.data.objects['Body'].data])", dry_run=True)
    assert shot.read("bpy.data.objects['Body'].data.shape_keys.key_blocks.keys()") == ["Basis", "Smile"]


def test_a_key_in_an_action_that_a_light_shares_leaves_the_light_alone(wheel):
    wheel.artist("bpy.data.lights[0].keyframe_insert('energy')")
    changes = wheel.dcc.edit_scene([{"op": "keyframe", "name": "Light", "attribute": "scale", "frame": 3}])["changes"]
    assert sorted(each["kind"] for each in changes["other"]) == ["action"]
    assert wheel.dcc.undo_dcc()["not_restored"] == []


def test_an_edit_owns_what_it_changes_out_of_sight_and_so_can_be_undone(shot):
    for operation, fields in (
        ({"op": "delete", "name": "Crate"}, ["constraints"]),
        ({"op": "delete", "kind": "material", "name": "Spare"}, ["materials"]),
        ({"op": "keyframe", "name": "Extra", "attribute": "location", "frame": 5}, ["keys"]),
        ({"op": "delete", "kind": "collection", "name": "Wings"}, ["collections"]),
    ):
        assert without_values(shot.dcc.edit_scene([operation])["changes"]["modified"]) == [
            {"name": "Extra", "fields": fields}
        ]
        assert shot.read("[scene.name for scene in bpy.data.objects['Extra'].users_scene]") == ["Backstage"]
        assert shot.dcc.undo_dcc()["not_restored"] == []


def test_the_diff_sees_rigging_strips_layers_and_long_curves(shot):
    shot.artist("bpy.data.curves.new('Rope', 'CURVE').splines.new('POLY').points.add(5000)")
    for code, name, field in (
        ("objects['Rig'].pose.bones[0].constraints[0].influence = 0.5", "Rig", "pose"),
        ("objects['Walker'].animation_data.nla_tracks[0].mute = True", "Walker", "keys"),
        ("scenes['Scene'].view_layers[0].layer_collection.children['Props'].exclude = True", "Scene", "view_layers"),
        ("curves['Rope'].splines[0].points[4000].tilt = 1", "Rope", "settings"),
    ):
        changes = shot.dcc.execute_dcc_script(f"bpy.data.{code}")["changes"]
        assert [(each["name"], each["fields"]) for each in changes["modified"] + changes["other"]] == [(name, [field])]


def test_the_diff_sees_weights_edge_marks_strokes_and_the_sequencer(shot):
    version = shot.read("bpy.app.version")
    strokes = "drawing.attributes['position'].data[0].vector" if version >= [4, 3] else "strokes[0].points[0].co"
    strips = "strips" if version >= [5, 0] else "sequences"
    for code, field in (
        ("objects['Body'].vertex_groups[0].add([3], 0.5, 'REPLACE')", "weights"),
        ("objects['Extra'].data.edges[2].use_seam = True", "mesh"),
        ("objects['Extra'].data.edges[2].use_edge_sharp = True", "mesh"),
        (f"objects['Stroke'].data.layers['Lines'].frames[0].{strokes}.x = 9", "strokes"),
        (f"scenes['Scene'].sequence_editor.{strips}[0].mute = True", "settings"),
    ):
        changes = shot.dcc.execute_dcc_script(f"bpy.data.{code}")["changes"]
        assert ([*changes["modified"], *changes["other"]][0]["fields"], changes["complete"]) == ([field], True), code


def test_weights_that_are_only_sampled_make_a_script_incomplete_but_not_a_move(shot):
    shot.artist("bpy.data.objects['Extra'].data.vertices.add(6000); bpy.data.objects['Extra'].vertex_groups.new()")
    assert shot.dcc.execute_dcc_script("bpy.data.objects['Crate'].location.x = 1")["changes"]["complete"] is False
    assert shot.dcc.edit_scene([{"op": "transform", "name": "Extra", "scale": [2, 2, 2]}])["changes"]["complete"]


def test_a_write_that_no_diff_shows_outlives_the_next_rollback(shot):
    setting = "bpy.data.objects['Extra'].data.vertices[0].hide"
    shot.dcc.edit_scene(NUDGE)
    shot.dcc.execute_dcc_script(f"{setting} = True")
    shot.dcc.edit_scene([{"op": "create", "type": "empty"}], dry_run=True)
    assert shot.read(setting) is True


def test_a_rollback_leaves_the_artist_in_their_scene_at_their_frame(shot):
    shot.dcc.edit_scene(NUDGE)
    shot.artist(f"{WINDOW}.scene = bpy.data.scenes['Backstage']", push=False)
    shot.dcc.edit_scene([{"op": "create", "type": "empty"}], dry_run=True)
    assert shot.read(f"{WINDOW}.scene.name, [each.frame_current for each in bpy.data.scenes]") == ["Backstage", [77, 1]]
    with refused("stale"):
        shot.dcc.undo_dcc()


def test_what_undo_cannot_hold_is_refused_or_reported(shot):
    snap = {"op": "set", "kind": "scene", "name": "Scene", "attribute": "tool_settings.use_snap", "value": True}
    with refused("denied", "would not take back"):
        shot.dcc.edit_scene([snap], dry_run=True)
    with refused("host_error", "NOT rolled back", "image 'Paint' differs"):
        shot.dcc.execute_dcc_script(f"{PAINT} = 1; 1 / 0")
    for operation in ({"op": "delete"}, {"op": "set", "attribute": "generated_width", "value": 8}):
        with refused("conflict", "unsaved paint"):
            shot.dcc.edit_scene([{"kind": "image", "name": "Paint", **operation}], dry_run=True)
    assert shot.read(PAINT) == 1


def test_a_name_that_is_not_utf_8_is_listed_and_can_be_mended(shot):
    shot.artist(
        "import ctypes\nfor each in (bpy.data.objects['Cube'], bpy.data.materials['Material']):\n"
        "    at = each.as_pointer()\n"
        "    ctypes.memmove(at + ctypes.string_at(at, 100).index(each.name.encode()) + 2, b'\\xef', 1)\n"
        "bpy.context.view_layer.objects.active.select_set(True)"
    )
    assert "Cu\ufffde" in shot.dcc.get_dcc_context()["selected_objects"]
    assert shot.dcc.describe_object("Cu\ufffde")["materials"] == ["Ma\ufffderial"]
    assert shot.dcc.get_dcc_scene_info()["counts_in_file"]["material"] == shot.dcc.query_scene("material")["total"]
    shot.dcc.edit_scene(NUDGE, dry_run=True)
    shot.dcc.save_checkpoint()
    material = {"kind": "material", "name": "Ma\ufffderial"}
    with refused("not_found", "'Ma\ufffderial' has no attribute"):
        shot.dcc.edit_scene([{"op": "set", **material, "attribute": "colour", "value": 1}])
    with refused("invalid_argument", "'Ma\ufffderial' has no parent"):
        shot.dcc.edit_scene([{"op": "parent", **material, "parent": "Spare"}])
    mended = shot.dcc.edit_scene([{"op": "rename", "name": "Cu\ufffde", "new_name": "Cube"}])
    assert mended["changes"]["renamed"] == [{"from": "Cu\ufffde", "to": "Cube"}]


def test_a_block_that_cannot_be_read_only_makes_the_diff_incomplete(shot):
    shot.artist(  # a Latin-1 name, as in old files
        "import ctypes; at = bpy.data.objects['Body'].modifiers['Skin'].as_pointer()\n"
        "ctypes.memmove(at + ctypes.string_at(at, 100).index(b'Skin') + 2, b'\\xef', 1)"
    )
    changes = shot.dcc.execute_dcc_script("bpy.data.objects['Crate'].location.x = 1")["changes"]
    assert (without_values(changes["modified"]), changes["complete"]) == (
        [{"name": "Crate", "fields": ["location"]}],
        False,
    )


def test_a_restore_keeps_workspaces_and_linked_files(any_blender, tmp_path):
    library = str(tmp_path / "props.blend")
    any_blender.dcc.save_dcc_scene(str(tmp_path / "shot.blend"))
    any_blender.artist(
        f"bpy.data.libraries.write({library!r}, {{bpy.data.objects['Cube']}})\n"
        f"with bpy.data.libraries.load({library!r}, link=True, relative=True) as (_, into): into.objects = ['Cube']\n"
        "bpy.context.collection.objects.link(into.objects[0]); bpy.data.workspaces['Shading'].name = 'Mine'"
    )
    checkpoint = any_blender.dcc.save_checkpoint()["checkpoint_id"]
    any_blender.dcc.restore_checkpoint(checkpoint)
    assert any_blender.read(
        "(linked,) = [each for each in bpy.data.objects if each.library]\n"
        "bpy.data.workspaces['Mine'].name = 'Shading'\n"
        "linked.library.filepath, len(linked.data.vertices)"
    ) == ["//props.blend", 8]


def test_the_artists_unannounced_edit_is_not_blamed_on_a_failed_write(window):
    window.artist("bpy.data.texts.new('Notes')")
    revision = window.dcc.edit_scene(NUDGE)["revision"]
    window.artist("bpy.data.texts['Notes'].write('to do')")
    with refused("not_found", "was rolled back"):
        window.dcc.edit_scene([{"op": "create", "type": "empty"}, *NO_SUCH])
    assert window.dcc.get_dcc_context()["revision"] != revision
    assert window.read("bpy.data.texts['Notes'].as_string()") == "to do"


def test_expect_revision_sees_what_the_artist_did_in_edit_mode(blender):
    dcc = blender.dcc
    revision = dcc.get_dcc_context()["revision"]
    blender.artist("bpy.ops.object.mode_set(mode='EDIT'); bpy.ops.mesh.subdivide()")
    with refused("stale"):
        dcc.edit_scene(NUDGE, leave_mode=True, expect_revision=revision)
    context = dcc.get_dcc_context()
    assert context["mode"] == "edit"
    assert dcc.edit_scene(NUDGE, leave_mode=True, expect_revision=context["revision"])["undoable"] is True
