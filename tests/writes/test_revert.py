import pytest

from sceneport_agent import Client
from tests.support.mcp_client import refused

# All that these tests can change, read with plain bpy.
SCENE = """
def graph(tree):
    inputs = [(n.name, [s.is_linked for s in n.inputs]) for n in tree.nodes]
    return sorted(inputs), sorted((l.from_node.name, l.from_socket.name, l.to_socket.identifier) for l in tree.links)

def curves(action):
    bags = [bag for layer in getattr(action, "layers", ()) for strip in layer.strips for bag in strip.channelbags]
    return [(c.data_path, len(c.keyframe_points)) for holder in bags or [action] for c in holder.fcurves]

bpy.context.view_layer.update()
{
    "objects": {
        o.name: [
            o.matrix_world, o.matrix_basis, o.parent, sorted(c.name for c in o.users_collection), dict(o.items()),
            [(s.link, s.material) for s in o.material_slots], o.hide_viewport, o.hide_render, bool(o.animation_data),
            [(m.name, getattr(m, "width", 0)) for m in o.modifiers], o.constraints.keys(),
        ]
        for o in bpy.data.objects
    },
    "lights": {l.name: [l.type, l.energy, l.color, l.shadow_soft_size] for l in bpy.data.lights},
    "materials": {m.name: [m.diffuse_color, m.node_tree and graph(m.node_tree)] for m in bpy.data.materials},
    "collections": {c.name: c.children.keys() for c in (bpy.context.scene.collection, *bpy.data.collections)},
    "actions": {a.name: curves(a) for a in bpy.data.actions},
    "other": [bpy.data.meshes.keys(), bpy.data.node_groups.keys(), bpy.context.scene.camera],
}
"""


def op(op, name, **fields):
    return {"op": op, "name": name, **fields}


def put(name, attribute, value, **fields):
    return op("set", name, attribute=attribute, value=value, **fields)


def modifier(action, name, **fields):
    return op(action, name, kind="modifier", owner="Cube", **fields)


def node(action, name, **fields):
    return op(action, name, kind="node", owner="Material", **fields)


RED = op("create", "Red", kind="material", color=[1, 0, 0])
PAINT = op("assign_material", "Cube", material="Red")
BALL = op("create", "Ball", type="sphere")
BEVEL, ARRAY = modifier("create", "Bevel", type="bevel"), modifier("create", "Array", type="array")
NOISE, CHECKER = (
    node("create", "Noise", type="ShaderNodeTexNoise"),
    node("create", "Checks", type="ShaderNodeTexChecker"),
)
PROPS = op("create", "Props", kind="collection")
KEY = op("keyframe", "Cube", attribute="location", frame=1)


def wire(source):
    return node("wire", "Principled BSDF", input="Base Color", source=source, output="Color")


# What is there before, and the write to revert.
WRITES = {
    "transform": ([], [op("transform", "Camera", location=[1, 2, 3], rotation=[10, 20, 30], scale=[2, 2, 2])]),
    "light": ([], [put("Light", "data.energy", 5), put("Light", "color", [1, 0, 0])]),
    "light type": ([], [put("Light", "data.type", "AREA")]),
    "hide": ([], [put("Cube", "visible", False)]),
    "custom": ([put("Cube", "custom.old", 1)], [put("Cube", "custom.old", None), put("Cube", "custom.new", "x")]),
    "colour": ([], [put("Material", "color", [0, 0, 1], kind="material")]),
    "swap": (
        [],
        [
            op("rename", "Cube", new_name="X"),
            op("rename", "Camera", new_name="Cube"),
            op("rename", "X", new_name="Camera"),
        ],
    ),
    "parent": ([], [op("parent", "Cube", parent="Camera")]),
    "unparent": ([op("parent", "Cube", parent="Camera")], [op("parent", "Cube", parent=None)]),
    "material": ([], [RED, PAINT]),
    "first material": ([BALL, RED], [op("assign_material", "Ball", material="Red")]),
    "shared mesh": ([op("duplicate", "Cube", linked=True), RED], [PAINT]),
    "collect": ([], [PROPS, op("collect", "Cube", collection="Props")]),
    "nest": ([PROPS], [op("parent", "Collection", kind="collection", parent="Props")]),
    "create": ([], [BALL, op("create", "Lamp", type="light", parent="Ball"), op("duplicate", "Cube")]),
    "modifier": ([ARRAY], [BEVEL]),
    "modifier setting": ([BEVEL], [modifier("set", "Bevel", attribute="width", value=0.3)]),
    "modifier name": ([BEVEL], [modifier("rename", "Bevel", new_name="Edge")]),
    "modifier order": ([BEVEL, ARRAY], [modifier("reorder", "Array", index=0)]),
    "node": ([], [NOISE, wire("Noise")]),
    "link": ([NOISE, CHECKER, wire("Noise")], [wire("Checks")]),
    "geometry nodes": ([], [modifier("create", "Scatter", type="nodes")]),
    "constraint": ([], [op("create", "Look", kind="constraint", owner="Cube", type="track_to")]),
    "inputs of one name": (
        [NOISE, node("create", "Sum", type="ShaderNodeMath")],
        [node("wire", "Sum", input=index, source="Noise", output=index) for index in (0, 1)],
    ),
    "first key": ([], [KEY]),
    "new curve": ([KEY], [op("keyframe", "Cube", attribute="scale", frame=1)]),
}


def write(dcc, *operations):
    return dcc.edit_scene(list(operations))["transaction_id"]


@pytest.mark.parametrize("case", WRITES)
def test_a_write_is_taken_back_and_a_later_one_stays(each_release, case):
    dcc, (earlier, reverted) = each_release.dcc, WRITES[case]
    write(dcc, *earlier, op("create", "Marker", type="empty"))
    before = each_release.read(SCENE)
    target = write(dcc, *reverted)
    assert each_release.read(SCENE) != before
    write(dcc, put("Marker", "custom.later", 1))
    assert dcc.revert_dcc(target)["result"] == {"reverted": target}
    before["objects"]["Marker"][4] = {"later": 1}
    assert each_release.read(SCENE) == before


def test_later_work_on_the_same_items_stays(any_blender):
    dcc = any_blender.dcc
    write(dcc, RED)
    target = write(dcc, put("Cube", "location", [0, 0, 5]), BEVEL, PAINT, PROPS)
    write(
        dcc, ARRAY, op("rename", "Cube", new_name="Crate"), op("rename", "Material", kind="material", new_name="Grey")
    )
    write(dcc, op("create", "Set", kind="collection"))
    any_blender.artist("bpy.data.objects['Crate'].scale.x = 3")
    dcc.revert_dcc(target)
    assert any_blender.read(
        "crate, collections = bpy.data.objects['Crate'], bpy.data.collections\n"
        "[crate.location.z, crate.scale.x, crate.modifiers.keys(), crate.active_material.name, collections.keys()]"
    ) == [0, 3, ["Array"], "Grey", ["Collection", "Set"]]


def test_a_revert_is_a_write_like_any_other(blender):
    dcc, energy = blender.dcc, "bpy.data.lights[0].energy"
    target = dcc.edit_scene([put("Light", "data.energy", 5)], label="Dim")["transaction_id"]
    assert dcc.revert_dcc(target, dry_run=True)["changes"]["other"][0]["values"] == {"energy": {"from": 5, "to": 1000}}
    assert blender.read(energy) == 5
    dcc.revert_dcc(target)
    assert (dcc.undo_dcc()["label"], blender.read(energy)) == ("Revert Dim", 5)
    dcc.revert_dcc(dcc.revert_dcc(target)["transaction_id"])
    assert blender.read(energy) == 5
    with Client(blender.record) as other:
        assert "another client" in other.revert_dcc(target)["warnings"][0]
    with refused("conflict", "energy of light 'Light' was left at 5.0 and is now 1000.0"):
        dcc.revert_dcc(target)


MOVE = put("Light", "location", [0, 0, 9])
CONFLICTS = {
    "value": ([put("Cube", "scale", [2, 2, 2])], [put("Cube", "scale", [3, 3, 3])], "is now [3.0, 3.0, 3.0]"),
    "deleted": ([put("Cube", "scale", [2, 2, 2])], [op("delete", "Cube")], "'Cube' was deleted"),
    "renamed again": ([op("rename", "Cube", new_name="A")], [op("rename", "A", new_name="B")], "is now named 'B'"),
    "name taken": ([op("rename", "Cube", new_name="A")], [op("create", "Cube", type="empty")], "another object 'Cube'"),
    "created, then moved": ([BALL], [put("Ball", "location", [1, 0, 0])], "location of object 'Ball'"),
    "created, then a parent": ([BALL], [op("parent", "Cube", parent="Ball")], "parent of object 'Cube'"),
    "created, then shared": ([BALL], [op("duplicate", "Ball", linked=True)], "Ball.001"),
    "material in use": ([RED], [PAINT], "later work depends on it"),
    "collection in use": ([PROPS], [op("create", "New", type="empty", collection="Props")], "collections of object"),
    "modifier changed": ([BEVEL], [modifier("set", "Bevel", attribute="width", value=1)], "width"),
    "node in use": ([NOISE], [wire("Noise")], "Noise"),
}


@pytest.mark.parametrize("case", CONFLICTS)
def test_later_work_is_never_lost(blender, case):
    reverted, later, words = CONFLICTS[case]
    target = write(blender.dcc, MOVE, *reverted)
    write(blender.dcc, *later)
    before = blender.read(SCENE)
    with refused("conflict", words):
        blender.dcc.revert_dcc(target)
    assert blender.read(SCENE) == before


GONE = {
    "object": ([], [op("delete", "Cube")], "deleted object 'Cube'"),
    "geometry": ([], [op("edit_mesh", "Cube", action="triangulate")], "of mesh 'Cube'"),
    "modifier": ([BEVEL], [modifier("delete", "Bevel")], "modifiers of object 'Cube'"),
    "replaced modifier": ([BEVEL], [modifier("delete", "Bevel"), ARRAY], "modifiers"),
    "keys": ([KEY], [{**KEY, "frame": 9}], "keyframe_points"),
}


@pytest.mark.parametrize("case", GONE)
def test_what_is_gone_is_not_claimed(blender, case):
    earlier, reverted, words = GONE[case]
    write(blender.dcc, BALL, *earlier)
    target = write(blender.dcc, MOVE, *reverted)
    before = blender.read(SCENE)
    with refused("unsupported", words, "restore_checkpoint"):
        blender.dcc.revert_dcc(target)
    assert blender.read(SCENE) == before


def test_one_curve_goes_and_a_later_one_stays(each_release):
    dcc = each_release.dcc
    write(dcc, KEY)
    target = write(dcc, {**KEY, "attribute": "scale"})
    write(dcc, {**KEY, "frame": 9, "value": [0, 0, 4]})
    dcc.set_dcc_frame(5)
    dcc.revert_dcc(target)
    assert each_release.read(SCENE)["actions"] == {"CubeAction": [["location", 2]] * 3}


def test_a_curve_of_the_same_name_in_another_slot_stays(wheel):
    wheel.artist(
        "cube, lamp = bpy.data.objects['Cube'], bpy.data.objects['Light']\ncube.keyframe_insert('location')\n"
        "shared = lamp.animation_data_create().action = cube.animation_data.action\n"
        "lamp.animation_data.action_slot = shared.slots.new('OBJECT', 'Lamp')\nlamp.keyframe_insert('scale')"
    )
    before = wheel.read(SCENE)
    wheel.dcc.revert_dcc(write(wheel.dcc, {**KEY, "attribute": "scale"}))
    assert wheel.read(SCENE) == before


def test_an_input_of_geometry_nodes_and_the_link_that_made_it(each_release):
    dcc, group = each_release.dcc, {"kind": "node", "owner": "Lift"}
    write(
        dcc,
        op("create", "Lift", kind="node_group", type="geometry"),
        op("create", "Grid", type="GeometryNodeMeshGrid", **group),
        modifier("create", "Lift", type="nodes", settings={"node_group": "Lift"}),
    )
    wired = write(dcc, op("wire", "Grid", input="Size X", source="Group Input", output="Width", **group))
    before = dcc.describe_object("Cube")["modifiers"]
    dcc.revert_dcc(write(dcc, modifier("set", "Lift", attribute="inputs.Width", value=7)))
    assert dcc.describe_object("Cube")["modifiers"] == before
    dcc.revert_dcc(wired)
    assert each_release.read("bpy.data.node_groups['Lift'].nodes['Group Input'].outputs.keys()") == ["Geometry", ""]


def test_a_script_is_reverted_by_its_diff(blender):
    script = "bpy.context.scene.render.fps = 60\nbpy.data.objects['Cube'].constraints.new('TRACK_TO')"
    blender.dcc.revert_dcc(blender.dcc.execute_dcc_script(script)["transaction_id"])
    assert blender.read("[bpy.context.scene.render.fps, len(bpy.data.objects['Cube'].constraints)]") == [24, 0]


def test_a_revert_brings_no_code_back(blender):
    blender.artist("driver = bpy.data.objects['Cube'].driver_add('location', 0).driver\ndriver.expression = 'frame'")
    script = "bpy.data.objects['Cube'].animation_data.drivers[0].driver.expression = '0'"
    target = blender.dcc.execute_dcc_script(script)["transaction_id"]
    with refused("denied"):
        blender.dcc.revert_dcc(target)


def test_only_a_write_that_is_in_the_open_scene(blender):
    dcc = blender.dcc
    with refused("not_found", "get_dcc_history"):
        dcc.revert_dcc("tx-0")
    undone = write(dcc, MOVE)
    dcc.undo_dcc()
    with refused("conflict", "'undone'"):
        dcc.revert_dcc(undone)
    earlier = write(dcc, MOVE)
    blender.artist("bpy.ops.wm.read_homefile()")
    with refused("stale", "another file"):
        dcc.revert_dcc(earlier)
