import pytest
from pytest import approx

from tests.support.mcp_client import refused

NAMES = "objects = bpy.data.objects; rig, cube = objects.get('Rig'), objects['Cube']\nbpy.context.view_layer.update()\n"
SKIN = """
cube.modifiers.new("Skin", "ARMATURE").object = rig
cube.vertex_groups.new(name="Arm")
cube.vertex_groups.new(name="Fur")
"""


def bone(op, name, **fields):
    return {"op": op, "kind": "bone", "owner": "Rig", "name": name, **fields}


def constraint(op, owner, name=None, **fields):
    return {"op": op, "kind": "constraint", "owner": owner, "name": name, **fields}


def read(blender, code):
    return blender.read(NAMES + code)


def build_rig(blender):
    """Three bones up the z axis, each 1 long."""
    return blender.dcc.edit_scene(
        [
            {"op": "create", "type": "armature", "name": "Rig"},
            bone("create", "Arm"),
            bone("create", "Hand", parent="Arm", settings={"use_connect": True}),
            bone("create", "Finger", parent="Hand"),
        ]
    )


@pytest.mark.parametrize("type", ["track_to", "Damped Track", "LookAt"])
def test_a_tracking_constraint_points_a_camera_at_its_target(each_release, type):
    each_release.dcc.edit_scene([constraint("create", "Camera", type=type, target="Light")])
    ways = "[-(objects['Camera'].matrix_world.col[2].xyz), objects['Light'].location - objects['Camera'].location]"
    assert read(each_release, f"one, other = {ways}\none.angle(other)") < 1e-3


def test_a_constraint_stack_is_built_read_and_undone(each_release):
    dcc = each_release.dcc
    dcc.edit_scene(
        [
            constraint("create", "Cube", "Follow", type="CopyLocationConstraint", settings={"target": "Light"}),
            constraint("duplicate", "Cube", "Follow", new_name="Other"),
            constraint("set", "Cube", "Other", settings={"target": "Camera", "influence": 0.5}),
            constraint("keyframe", "Cube", "Other", attribute="influence", frame=3),
            constraint("reorder", "Cube", "Other", index=0),
            constraint("rename", "Cube", "Other", new_name='First "one"'),
        ]
    )
    stack = "[(each.name, each.target.name) for each in cube.constraints]"
    assert read(each_release, stack) == [['First "one"', "Camera"], ["Follow", "Light"]]
    found = dcc.query_scene("constraint", type="copy location", having=["index == 0"], fields=["target"])["items"]
    assert [(each["owner"], each["bone"], each["target"]) for each in found] == [("Cube", None, "Camera")]
    [keys] = dcc.describe_object('First "one"', "constraint")["keys"]
    assert (keys["attribute"], keys["values"]) == ("influence", [0.5])
    dcc.edit_scene([{"op": "delete", "kind": "constraint", "where": {"having": ["target == Camera"]}}])
    assert (len(read(each_release, stack)), dcc.describe_object("Cube")["keys"]) == (1, [])
    dcc.undo_dcc()
    assert len(read(each_release, stack)) == 2


def test_a_skeleton_is_built_changed_and_undone_leaving_mode_and_selection(each_release):
    dcc = each_release.dcc
    build_rig(each_release)
    state = "[bpy.context.mode, bpy.context.object.name, [each.name for each in bpy.context.selected_objects]]"
    assert read(each_release, state) == ["OBJECT", "Cube", ["Cube"]]
    skeleton = "{each.name: [each.parent and each.parent.name, each.tail_local[2]] for each in rig.data.bones}"
    built = read(each_release, skeleton)
    assert built == {"Arm": [None, 1], "Hand": ["Arm", 2], "Finger": ["Hand", 3]}
    assert [each["name"] for each in dcc.query_scene("bone", owner="Rig", under="Arm")["items"]] == ["Finger", "Hand"]
    assert [each["parent"] for each in dcc.describe_object("Rig")["bones"]] == [None, "Arm", "Hand"]

    edits = [bone("set", "Finger", attribute="tail", value=[0, 0, 5]), bone("delete", "Hand")]
    dcc.edit_scene(edits, dry_run=True)
    assert read(each_release, skeleton) == built
    dcc.edit_scene(edits)
    assert read(each_release, skeleton) == {"Arm": [None, 1], "Finger": ["Arm", 5]}
    dcc.undo_dcc()
    with refused("invalid_argument", "no length"):
        dcc.edit_scene([bone("parent", "Finger", parent=None), bone("set", "Arm", attribute="tail", value=[0, 0, 2])])
    assert (read(each_release, skeleton), read(each_release, state)[0]) == (built, "OBJECT")
    dcc.edit_scene([bone("delete", "Hand", children=True)])
    assert read(each_release, skeleton) == {"Arm": [None, 1]}


@pytest.mark.parametrize(
    "edit",
    [
        bone("rename", "Finger", new_name="Thumb"),
        bone("parent", "Finger", parent="Arm"),
        bone("set", "Finger", attribute="tail", value=[1, 0, 3]),
        bone("set", "Finger", attribute="use_deform", value=False),
        bone("set", "Finger", attribute="rotation_mode", value="XYZ"),
    ],
    ids=lambda edit: edit.get("attribute", edit["op"]),
)
def test_each_change_to_a_bone_shows_in_the_diff(blender, edit):
    build_rig(blender)
    assert any(blender.dcc.edit_scene([edit])["changes"]["counts"].values())


def test_pose_mode_and_unkeyed_poses_outlast_edits_of_the_rig(any_blender):
    build_rig(any_blender)
    keyed = [bone("keyframe", "Arm", attribute="scale"), {"op": "keyframe", "name": "Cube", "attribute": "scale"}]
    any_blender.dcc.edit_scene([*keyed, bone("keyframe", "Finger", attribute="scale")])
    any_blender.artist(
        NAMES + "bpy.context.view_layer.objects.active = rig\n"
        "with bpy.context.temp_override(active_object=rig, object=rig): bpy.ops.object.mode_set(mode='POSE')\n"
        "bpy.context.view_layer.update()\n"
        "rig.pose.bones['Arm'].scale.y = cube.scale.y = 2"
    )
    for edit in (
        constraint("create", "Rig", bone="Hand", type="track_to", target="Light"),
        bone("create", "Nail", parent="Finger"),
        bone("rename", "Arm", new_name="Limb"),
        bone("delete", "Finger"),
    ):
        any_blender.dcc.edit_scene([edit], leave_mode=True)
        assert read(any_blender, "[rig.mode, rig.pose.bones[0].scale.y, cube.scale.y]") == ["POSE", 2, 2], edit
    assert read(any_blender, "rig.pose.bones.keys()") == ["Limb", "Hand", "Nail"]


@pytest.mark.parametrize("mode", ["QUATERNION", "XYZ", "AXIS_ANGLE"])
def test_a_bone_is_posed_in_degrees_in_any_rotation_mode(each_release, mode):
    build_rig(each_release)
    each_release.dcc.edit_scene(
        [
            bone("set", "Hand", attribute="rotation_mode", value=mode),
            bone("transform", "Hand", rotation=[20, 0, 0]),
            {"op": "set", "name": "Rig", "bone": "Hand", "attribute": "rotation.x", "value": 90},
        ]
    )
    assert read(each_release, "rig.pose.bones['Finger'].tail[:]") == approx([0, -2, 1], abs=1e-5)
    hand = each_release.dcc.describe_object("Hand", "bone")
    assert (hand["rotation"], hand["world_tail"]) == (approx([90, 0, 0], abs=1e-3), approx([0, -1, 1], abs=1e-5))


def test_vertex_groups_keys_and_subtargets_follow_a_renamed_bone(each_release):
    dcc = each_release.dcc
    build_rig(each_release)
    each_release.artist(NAMES + SKIN)
    dcc.edit_scene(
        [
            bone("keyframe", "Arm", attribute="rotation", value=[30, 0, 0], frame=5),
            constraint("create", "Light", type="child_of", settings={"subtarget": "Arm", "target": "Rig"}),
            bone("rename", "Arm", new_name="Limb"),
            bone("edit_keys", "Limb", attribute="rotation", shift=2),
        ]
    )
    assert read(each_release, "[cube.vertex_groups[0].name, objects['Light'].constraints[0].subtarget]") == ["Limb"] * 2
    keys = dcc.describe_object("Limb", "bone", owner="Rig")["keys"][0]
    assert (keys["frames"], keys["degrees"]) == ([7], [approx([30, 0, 0], abs=1e-3)])
    with refused("conflict", "vertex group 'Fur'"):
        dcc.edit_scene([bone("rename", "Limb", new_name="Fur")])
    assert len(dcc.edit_scene([bone("delete", "Limb")])["warnings"]) == 2
    assert dcc.describe_object("Rig")["keys"] == []


def test_a_bones_constraints_are_named_by_their_bone(each_release):
    dcc = each_release.dcc
    build_rig(each_release)
    dcc.edit_scene(
        [
            bone("create", "Goal", settings={"head": [1, 0, 1], "tail": [1, 1, 1]}),
            constraint("create", "Rig", "Reach", bone="Hand", type="ik", target="Goal"),
            constraint("create", "Rig", "Look", bone="Finger", type="track_to", target="Light"),
            constraint("set", "Rig", "Reach", attribute="chain_count", value=2),
            bone("transform", "Hand", rotation=[0, 0, -10]),
        ]
    )
    assert read(each_release, "rig.pose.bones['Hand'].tail[:]") == approx([1, 0, 1], abs=0.01)
    finger = "finger = rig.pose.bones['Finger']\n"
    assert read(each_release, finger + "finger.vector.angle(objects['Light'].location - finger.head)") < 1e-3
    rows = dcc.query_scene("constraint", owner="Rig")["items"]
    assert [(each["name"], each["bone"]) for each in rows] == [("Look", "Finger"), ("Reach", "Hand")]
    assert dcc.describe_object("Reach", "constraint", owner="Rig", bone="Hand")["subtarget"] == "Goal"
    dcc.edit_scene([{"op": "delete", "kind": "constraint", "where": {"owner": "Rig", "bone": "Hand"}}])
    assert read(each_release, "[len(each.constraints) for each in rig.pose.bones if each.parent]") == [0, 1]


@pytest.mark.parametrize(
    ("edit", "code", "words"),
    [
        (constraint("create", "Cube", type="ik"), "invalid_argument", "'bone'"),
        (constraint("create", "Light", type="follow_path", target="Cube"), "invalid_argument", "must be a curve"),
        (constraint("create", "Cube", type="track_too"), "invalid_argument", "track_to"),
        (constraint("create", "Rig", bone="Hnad", type="ik"), "not_found", "'Hand'"),
        (constraint("create", "Rig", bone="Hand", type="ik", settings={"subtarget": "Arn"}), "not_found", "'Arm'"),
        (constraint("create", "Rig", bone="Hand", type="ik", target="Hand"), "invalid_argument", "its own target"),
        ({**bone("transform", "Arm", scale=[2, 2, 2]), "owner": "Cube"}, "invalid_argument", "armature is 'Rig'"),
        (bone("keyframe", "Arm", attribute="head"), "invalid_argument", "rest pose"),
        (bone("parent", "Arm", parent="Finger"), "conflict", "part of it"),
        (
            {"op": "delete", "kind": "modifier", "owner": "Rig", "bone": "Arm", "name": "Skin"},
            "invalid_argument",
            '"kind": "bone"',
        ),
    ],
)
def test_a_wrong_edit_says_what_would_work(blender, edit, code, words):
    build_rig(blender)
    blender.artist(NAMES + SKIN)
    with refused(code, words):
        blender.dcc.edit_scene([edit])


def test_edits_that_will_not_show_say_so(blender):
    build_rig(blender)
    done = blender.dcc.edit_scene(
        [constraint("create", "Cube", type="track_to"), bone("transform", "Hand", location=[1, 0, 0])]
    )
    assert ["no target" in done["warnings"][0], "connected" in done["warnings"][1]] == [True, True]


@pytest.mark.parametrize("field", ["parent_bone", "bone"])
def test_an_object_goes_under_a_posed_bone_without_moving_and_then_follows_it(each_release, field):
    dcc, where = each_release.dcc, "[each for row in cube.matrix_world for each in row]"
    build_rig(each_release)
    dcc.edit_scene(
        [
            {"op": "transform", "name": "Rig", "location": [1, 2, 0], "scale": [2, 2, 2]},
            {"op": "transform", "name": "Cube", "location": [3, 0, 1], "rotation": [0, 20, 0]},
        ]
    )
    before = read(each_release, where)
    for name in ("Arm", "Hand"):
        attach = {"op": "parent", "name": "Cube", "parent": "Rig", field: name}
        dcc.edit_scene([bone("transform", "Hand", rotation=[40, 0, 0]), attach])
        assert read(each_release, "cube.parent_type, cube.parent_bone") == ["BONE", name]
        assert read(each_release, where) == approx(before, abs=1e-4)
    dcc.revert_dcc(dcc.edit_scene([{"op": "parent", "name": "Cube", "parent": None}])["transaction_id"])
    assert read(each_release, where) == approx(before, abs=1e-4)
    dcc.edit_scene([bone("transform", "Hand", rotation=[0, 0, 0])])
    assert read(each_release, where) != approx(before, abs=0.1)
    with refused("invalid_argument", "parent_bone"):
        dcc.edit_scene([{"op": "create", "type": "cube", "parent": "Rig", "bone": "Hand"}])
    with refused("not_found", "'Hand'"):
        dcc.edit_scene([{**attach, field: "Hnad"}])


def test_parenting_to_the_same_armature_without_a_bone_takes_an_object_off_its_bone(each_release):
    dcc, where = each_release.dcc, "[each for row in cube.matrix_world for each in row]"
    to_rig = {"op": "parent", "name": "Cube", "parent": "Rig"}
    build_rig(each_release)
    dcc.edit_scene([{**to_rig, "parent_bone": "Hand"}, bone("transform", "Hand", rotation=[40, 0, 0])])
    before = read(each_release, where)
    dcc.edit_scene([to_rig, bone("transform", "Hand", rotation=[0, 0, 0])])
    assert read(each_release, "cube.parent.name, cube.parent_type, cube.parent_bone") == ["Rig", "OBJECT", ""]
    assert read(each_release, where) == approx(before, abs=1e-4)


def test_a_chain_of_bones_is_duplicated_with_its_settings_pose_and_constraints(each_release):
    dcc = each_release.dcc
    build_rig(each_release)
    dcc.edit_scene(
        [
            bone(
                "set", "Hand", settings={"rotation_mode": "XYZ", "rotation": [30, 0, 0], "roll": 0.5, "custom.grip": 1}
            ),
            bone("set", "Finger", settings={"use_connect": True, "use_deform": False}),
            constraint("create", "Rig", bone="Finger", type="copy_rotation", target="Hand"),
        ]
    )
    assert dcc.edit_scene([bone("duplicate", "Hand", new_name="Claw", children=True)])["result"] == [
        ["Claw", "Finger.001"]
    ]
    facts = """{each.name: [each.parent.name, [one.subtarget for one in each.constraints], each.bone.use_connect,
        each.bone.use_deform, each.get("grip"), [round(x, 4) for row in each.matrix for x in row]]
        for each in rig.pose.bones if each.parent}"""
    found = read(each_release, facts)
    assert found["Claw"] == found["Hand"]
    assert found["Finger.001"] == ["Claw", ["Claw"], *found["Finger"][2:]]
    dcc.undo_dcc()
    assert sorted(read(each_release, facts)) == ["Finger", "Hand"]
