import math

import pytest
from pytest import approx

from tests.support.mcp_client import refused

CURVES = """
def curves(block):
    animation = block.animation_data
    if not animation or not animation.action:
        return {}
    if hasattr(animation, "action_slot"):
        bag = animation.action.layers[0].strips[0].channelbag(animation.action_slot)
        return {(each.data_path, each.array_index): each for each in bag.fcurves}
    return {(each.data_path, each.array_index): each for each in animation.action.fcurves}
def frames(block):
    return sorted({round(key.co[0], 3) for curve in curves(block).values() for key in curve.keyframe_points})
objects, scene = bpy.data.objects, bpy.context.scene
cube = objects.get("Cube")
"""
SHARE = """
cube.keyframe_insert("location", frame=1)
cube.keyframe_insert("location", frame=11)
other = objects["Light"].animation_data_create()
other.action = cube.animation_data.action
if hasattr(other, "action_slot"):
    other.action_slot = cube.animation_data.action_slot
"""


def key(attribute, value, frame, name="Cube", **fields):
    return {"op": "keyframe", "name": name, "attribute": attribute, "value": value, "frame": frame, **fields}


def edit_keys(name="Cube", **fields):
    return {"op": "edit_keys", "name": name, **fields}


def read(blender, code):
    return blender.read(CURVES + code)


def at_frames(blender, frames, expression):
    return read(blender, f"[(scene.frame_set(frame), {expression})[1] for frame in {list(frames)}]")


def test_each_interpolation_gives_its_motion_and_is_read_back(each_release):
    kinds = {"x": "constant", "y": "linear", "z": "bezier"}
    each_release.dcc.edit_scene(
        [key(f"location.{axis}", 0, 0, interpolation=kind) for axis, kind in kinds.items()]
        + [key("location", [8, 8, 8], 20)]
    )
    assert [each["interpolation"][0] for each in each_release.dcc.describe_object("Cube")["keys"]] == [*kinds.values()]
    assert at_frames(each_release, [5], "cube.location[:]") == [approx([0, 2, 1.25], abs=0.01)]


@pytest.mark.parametrize("mode", ["XYZ", "QUATERNION", "AXIS_ANGLE"])
def test_a_turntable_really_turns_in_any_rotation_mode(each_release, mode):
    each_release.artist(f"bpy.data.objects['Cube'].rotation_mode = {mode!r}")
    each_release.dcc.edit_scene([key("rotation", [0, 0, 0], 1, interpolation="linear")])
    each_release.dcc.edit_scene([key("rotation", [0, 0, 360], 41)])
    assert each_release.dcc.describe_object("Cube")["keys"][2]["degrees"] == [0, 360]
    headings = at_frames(each_release, [1, 11, 21, 31], "cube.matrix_world.col[0][:2]")
    assert headings == [approx(each, abs=1e-4) for each in ([1, 0], [0, 1], [-1, 0], [0, -1])]


def test_quaternion_keys_keep_their_mode_and_take_the_near_way(blender):
    blender.artist("bpy.data.objects['Cube'].rotation_mode = 'QUATERNION'")
    for frame, angle in enumerate([0, 90, 170, -170]):
        blender.dcc.edit_scene([key("rotation.z", angle, frame * 10, interpolation="linear")])
    assert read(blender, "cube.rotation_mode") == "QUATERNION"
    assert blender.dcc.describe_object("Cube")["keys"][0]["degrees"][1] == approx([0, 0, 90], abs=1e-3)
    assert at_frames(blender, [25], "cube.matrix_world.col[0][:2]") == [approx([-1, 0], abs=1e-4)]


def test_keys_at_other_frames_leave_the_present_pose_and_unkeyed_values(each_release):
    dcc = each_release.dcc
    dcc.edit_scene([key("location", [1, 0, 0], 1), key("location", [9, 0, 0], 20), key("scale", [1, 1, 1], 1)])
    dcc.edit_scene([key("location", [0, 0, 5], 1, "Light")])
    assert read(each_release, "[scene.frame_current, *cube.location]") == [1, 1, 0, 0]

    each_release.artist(CURVES + "cube.scale.x = 3; cube.location.y = 2; objects['Light'].location.z = 7")
    posed = "[*cube.location, cube.scale.x, objects['Light'].location.z]"
    dcc.edit_scene([key("location", [4, 4, 4], 10), key("rotation", [0, 0, 0], 30)])
    assert read(each_release, posed) == [1, 2, 0, 3, 7]
    dcc.edit_scene([edit_keys(attribute="location", shift=-9)])
    assert read(each_release, posed) == [4, 2, 4, 3, 7]


def test_a_transform_that_is_then_keyed_elsewhere_gives_way_to_the_present_frame(blender):
    steps = [({"op": "transform", "name": "Cube", "location": [x, 0, 0]}, key("location", None, x)) for x in (1, 9)]
    assert "warnings" not in blender.dcc.edit_scene([step for pair in steps for step in pair])
    assert read(blender, "[cube.location.x, curves(cube)['location', 0].evaluate(9)]") == [1, 9]


def test_retiming_keeps_the_shape_of_hand_made_curves_and_is_undone(each_release):
    each_release.dcc.edit_scene([key("location.z", value, frame) for frame, value in ((10, 0), (20, 5), (40, 1))])
    each_release.artist(
        CURVES + "first, second, _ = curves(cube)['location', 2].keyframe_points\n"
        "first.handle_left_type = first.handle_right_type = 'FREE'\n"
        "first.handle_right = (17, -4)\n"
        "second.interpolation, second.period = 'ELASTIC', 6"
    )
    sample = "[curves(cube)['location', 2].evaluate({}) for frame in range(10, 41)]"
    before = read(each_release, sample.format("frame"))
    done = each_release.dcc.edit_scene([edit_keys(time_scale=2.5, shift=3)])
    assert [each["name"] for each in done["changes"]["modified"]] == ["Cube"]
    assert read(each_release, "frames(cube)") == [13, 38, 88]
    assert read(each_release, sample.format("13 + (frame - 10) * 2.5")) == approx(before, abs=1e-3)
    each_release.dcc.undo_dcc()
    assert read(each_release, sample.format("frame")) == before


def test_a_range_is_shifted_or_deleted_and_no_key_is_lost_silently(blender):
    dcc = blender.dcc
    dcc.edit_scene([key("location", [frame, 0, 0], frame) for frame in (10, 20, 30)] + [key("scale", None, 50)])
    with refused("conflict", "frame 30"):
        dcc.edit_scene([edit_keys(range=[10, 20], shift=10)])
    with refused("conflict"):
        dcc.edit_scene([edit_keys(time_scale=1e-4)])
    with refused("not_found", "10 to 50"):
        dcc.edit_scene([edit_keys(range=[60, 70], shift=1)])
    assert "no keys" in dcc.edit_scene([edit_keys(range=[60, 70], delete=True)])["warnings"][0]
    with refused("not_found", "location, scale"):
        dcc.edit_scene([edit_keys(attribute="rotation", shift=1)])
    with refused("invalid_argument", "frames from 0"):
        dcc.edit_scene([edit_keys(shift=1e9)])
    assert read(blender, "frames(cube)") == [10, 20, 30, 50]

    assert "another order" in dcc.edit_scene([edit_keys(range=[10, 10], shift=15)])["warnings"][0]
    assert "ends at 250" in dcc.edit_scene([edit_keys(attribute="scale", time_scale=6, pivot=0)])["warnings"][0]
    dcc.edit_scene([edit_keys(attribute="location", range=[0, 20], delete=True)])
    assert read(blender, "frames(cube)") == [25, 30, 300]
    dcc.edit_scene([edit_keys(attribute="location.y", delete=True), edit_keys(attribute="scale", delete=True)])
    assert read(blender, "sorted(curves(cube))") == [["location", 0], ["location", 2]]


@pytest.mark.parametrize(
    "fields",
    [{}, {"delete": True, "shift": 1}, {"shift": 1, "pivot": 2}, {"time_scale": 0}, {"range": [5, 1], "shift": 1}],
)
def test_fields_that_do_not_go_together_are_refused(blender, fields):
    with refused("invalid_argument", "get_help('edit_keys')"):
        blender.dcc.edit_scene([edit_keys(**fields)])


def test_keys_of_data_shape_keys_materials_and_parts(each_release):
    dcc = each_release.dcc
    each_release.artist(CURVES + "cube.shape_key_add(name='Basis'); cube.shape_key_add(name='Smile')")
    smile, bevel = 'data.shape_keys.key_blocks["Smile"].value', {"kind": "modifier", "owner": "Cube"}
    shader = {"kind": "node", "owner": "Material"}
    dcc.edit_scene(
        [
            {"op": "create", "type": "bevel", "name": "Bevel", **bevel},
            key("width", 0.2, 1, "Bevel", **bevel, interpolation="constant"),
            key(smile, 1, 2),
            key("visible", False, 3),
            key("energy", 5, 4, "Light"),
            key("color", "#ff0000", 5, "Material", kind="material"),
            key("inputs.Roughness", 0.1, 6, "Principled BSDF", **shader),
        ]
    )
    assert smile in [each["attribute"] for each in dcc.describe_object("Cube")["keys"]]
    dcc.edit_scene(
        [
            edit_keys("Bevel", **bevel, shift=10),
            edit_keys(shift=20),
            edit_keys("Light", attribute="energy", shift=30),
            edit_keys("Material", kind="material", attribute="color", shift=40),
            edit_keys("Principled BSDF", **shader, attribute="inputs.Roughness", shift=50),
        ]
    )
    blocks = "cube, cube.data.shape_keys, objects['Light'].data, cube.active_material, cube.active_material.node_tree"
    assert read(each_release, f"list(map(frames, ({blocks})))") == [[23, 31], [22], [34], [45], [45, 56]]
    with refused("invalid_argument", "cannot be keyed"):
        dcc.edit_scene([key("vertex_group", "Top", 1, "Bevel", **bevel)])


def test_a_shared_action_changes_once_for_all_its_users_or_is_copied(each_release):
    dcc, both = each_release.dcc, "[frames(cube), frames(objects['Light']), len(bpy.data.actions)]"
    each_release.artist(CURVES + SHARE)
    assert "warnings" not in dcc.edit_scene([{"op": "edit_keys", "where": {"name": "*"}, "shift": 5}])
    assert read(each_release, both) == [[6, 16], [6, 16], 1]
    assert "'Light'" in dcc.edit_scene([edit_keys(shift=1)])["warnings"][0]
    assert read(each_release, both) == [[7, 17], [6, 16], 2]
    dcc.undo_dcc()
    assert "'Light'" in dcc.edit_scene([key("location", [1, 1, 1], 30)])["warnings"][0]
    assert read(each_release, both) == [[6, 16, 30], [6, 16], 2]


def test_two_of_three_users_of_an_action_are_both_retimed(each_release):
    each_release.artist(
        CURVES + SHARE + "twin = cube.copy(); twin.name = 'Cube 2'; scene.collection.objects.link(twin)"
    )
    each_release.dcc.edit_scene([{"op": "edit_keys", "where": {"type": "mesh"}, "shift": 5}])
    firsts = "[frames(objects[name])[0] for name in ('Cube', 'Cube 2', 'Light')]"
    assert read(each_release, firsts) == [6, 6, 1]


def test_each_user_of_a_slotted_action_has_only_its_own_keys(wheel):
    wheel.artist(
        CURVES + SHARE + "other.action_slot = other.action.slots.new('OBJECT', 'Light')\n"
        "objects['Light'].keyframe_insert('scale', frame=7)"
    )
    assert {each["attribute"] for each in wheel.dcc.describe_object("Light")["keys"]} == {"scale"}
    done = wheel.dcc.edit_scene([edit_keys(shift=1), key("location", [1, 2, 3], 30)])
    assert "warnings" not in done
    assert read(wheel, "[frames(cube), frames(objects['Light']), len(bpy.data.actions)]") == [[2, 12, 30], [7], 1]
    assert [each["name"] for each in done["changes"]["modified"]] == ["Cube"]


def test_nla_strips_are_not_changed_without_a_word(each_release):
    dcc = each_release.dcc
    dcc.edit_scene([key("location", [0, 0, 0], 1), key("location", [0, 0, 5], 11)])
    each_release.artist(
        CURVES + "animation = cube.animation_data\n"
        "track = animation.nla_tracks.new(); track.name = 'Base'\n"
        "track.strips.new('Hop', 1, animation.action).name = 'Hop'\n"
        "animation.action.name, animation.action = 'Hopping', None"
    )
    assert dcc.describe_object("Cube")["keys"][0]["nla_strip"] == "Hop"
    start = "animation_data.nla_tracks['Base'].strips['Hop'].frame_start_ui"
    with refused("not_found", start, "animation_data.action to 'Hopping'"):
        dcc.edit_scene([edit_keys(shift=5)])
    dcc.edit_scene([{"op": "set", "name": "Cube", "settings": {start: 21, "animation_data.action": "Hopping"}}])
    assert dcc.describe_object("Cube")["nla_strips"][0]["frames"] == [21, 31]
    assert "NLA strip 'Hop'" in dcc.edit_scene([edit_keys(interpolation="linear")])["warnings"][0]


def test_a_linked_action_is_refused(blender, tmp_path):
    library = str(tmp_path / "moves.blend")
    blender.dcc.edit_scene([key("rotation", [0, 0, 90], 1)])
    blender.artist(
        CURVES + f"bpy.data.libraries.write({library!r}, {{cube.animation_data.action}}, fake_user=True)\n"
        f"with bpy.data.libraries.load({library!r}, link=True) as (source, wanted):\n"
        "    wanted.actions = source.actions\n"
        "cube.animation_data.action = wanted.actions[0]"
    )
    for edit in (edit_keys(shift=1), key("location", [0, 0, 1], 5)):
        with refused("conflict", "linked"):
            blender.dcc.edit_scene([edit])
    assert read(blender, "[frames(cube), cube.rotation_euler.z]") == [[1], approx(math.pi / 2)]


def test_what_was_keyed_can_be_deleted_in_the_same_list(each_release):
    each_release.dcc.edit_scene(
        [
            key("color", "#ff0000", 5, "Material", kind="material"),
            key("energy", 5, 4, "Light"),
            {"op": "delete", "kind": "material", "name": "Material"},
            {"op": "delete", "name": "Light"},
            {"op": "keyframe", "where": {"type": "mesh"}, "attribute": "scale", "frame": 2},
        ]
    )
    assert read(each_release, "[frames(cube), len(bpy.data.lights), 'Material' in bpy.data.materials]") == [
        [2],
        0,
        False,
    ]


def test_a_negative_time_scale_mirrors_the_motion(each_release):
    each_release.dcc.edit_scene(
        [key("location.x", x, frame) for frame, x in ((1, 0), (9, 5), (14, 2), (21, 8), (31, 1))]
    )
    each_release.artist(
        CURVES + "points = curves(cube)['location', 0].keyframe_points\n"
        "points[0].handle_right_type = 'FREE'; points[0].handle_right = (3, 6)\n"
        "points[1].interpolation, points[2].interpolation, points[3].interpolation = 'LINEAR', 'BOUNCE', 'CUBIC'"
    )
    motion = "[curves(cube)['location', 0].evaluate(frame) for frame in range(1, 32)]"
    before = read(each_release, motion)
    assert not each_release.dcc.edit_scene([edit_keys(time_scale=-1, pivot=16)]).get("warnings")
    assert read(each_release, motion) == approx(before[::-1], abs=1e-3)
    assert "begin at frame -29" in each_release.dcc.edit_scene([edit_keys(time_scale=-1)])["warnings"][0]
