from pathlib import Path

import pytest

SCENES = Path(__file__).resolve().parents[3] / "shared" / "scenes"
# Every vertex that Blender would draw for an object, the slow and plain way.
JUDGE = """
points, faces = [], 0
for each in bpy.context.evaluated_depsgraph_get().object_instances:
    if (each.parent or each.object).name == {name!r} and each.object.type == 'MESH':
        points += [each.matrix_world @ vertex.co for vertex in each.object.data.vertices]
        faces += len(each.object.data.polygons)
[[min(axis) for axis in zip(*points)] + [max(axis) for axis in zip(*points)], faces]
"""
SCATTER = """
bpy.ops.mesh.primitive_grid_add(size=10, rotation=(0.3, 0.2, 0.1))
maker = bpy.context.object
"""
MAKERS = {
    "turned sphere": "bpy.ops.mesh.primitive_uv_sphere_add(location=(0, 0, 1), rotation=(0.785, 0.611, 0))",
    "subdivided": "bpy.ops.mesh.primitive_cube_add(rotation=(1, 2, 3)); bpy.ops.object.modifier_add(type='SUBSURF')",
    "text": "bpy.ops.object.text_add(rotation=(1, 2, 3))",
    "tube": "bpy.ops.curve.primitive_bezier_circle_add(rotation=(1, 0, 1)); bpy.context.object.data.bevel_depth = 0.1",
    "vertices": SCATTER + "maker.instance_type = 'VERTS'; bpy.data.objects['Cube'].parent = maker",
    "particles": SCATTER
    + """
settings = maker.modifiers.new('Hair', 'PARTICLE_SYSTEM').particle_system.settings
settings.type, settings.count, settings.render_type = 'HAIR', 40, 'OBJECT'
settings.instance_object = bpy.data.objects['Cube']""",
    "scatter in a collection": SCATTER
    + """
maker.instance_type = 'FACES'; bpy.ops.object.text_add(); bpy.context.object.parent = maker
kit = bpy.data.collections.new('Kit')
for each in maker, bpy.context.object: kit.objects.link(each)
bpy.ops.object.collection_instance_add(collection='Kit', rotation=(1, 2, 3))""",
    "metaball": "bpy.ops.object.metaball_add(rotation=(1, 2, 3))",
    "collection": """
bpy.ops.mesh.primitive_uv_sphere_add(location=(4, 0, 0)); bpy.ops.object.text_add()
bpy.ops.object.empty_add(rotation=(1, 2, 3), location=(0, 9, 0))
kit = bpy.data.collections.new('Kit')
for name in 'Sphere', 'Text': kit.objects.link(bpy.data.objects[name])
bpy.context.object.instance_type, bpy.context.object.instance_collection = 'COLLECTION', kit""",
}


def flat(box):
    return [*box["min"], *box["max"]]


def assert_as_drawn(blender, name):
    box, faces = blender.read(JUDGE.format(name=name))
    [row] = blender.dcc.query_scene(name=name, fields=["bounds", "evaluated_face_count"])["items"]
    assert (flat(row["bounds"]), row["evaluated_face_count"]) == (pytest.approx(box, abs=1e-4), faces), name


@pytest.mark.parametrize("maker", MAKERS)
def test_bounds_and_faces_are_those_that_blender_draws(each_release, maker):
    each_release.artist(MAKERS[maker] + "\nbpy.context.object.name = 'It'")
    assert_as_drawn(each_release, "It")


@pytest.mark.parametrize("file", ["22_simple_GN.blend", "gn_nested_instances.blend"])
def test_the_instances_of_geometry_nodes_count(wheel, file):
    if not (SCENES / file).exists():
        pytest.skip("the public scenes are not beside the project")
    wheel.read(f"bpy.ops.wm.open_mainfile(filepath={str(SCENES / file)!r}, use_scripts=False)")
    makers = wheel.dcc.query_scene(having=["instance_count > 0", "visible == true"])["items"]
    assert makers
    for maker in makers:
        assert_as_drawn(wheel, maker["name"])


def test_many_turned_copies_of_one_mesh_are_each_tight(blender):
    blender.artist("""
bpy.ops.mesh.primitive_monkey_add(); bpy.context.object.modifiers.new('S', 'SUBSURF')
bpy.ops.object.modifier_apply(modifier='S')
for index in range(30):
    copy = bpy.context.object.copy()
    copy.name, copy.rotation_euler, copy.scale = f'Copy{index:02}', (index, index * 2, 1), (1, -2, 0.5)
    bpy.context.collection.objects.link(copy)""")
    rows = blender.dcc.query_scene(name="Copy*", fields=["bounds"])["items"]
    for row in rows[::4]:
        assert flat(row["bounds"]) == pytest.approx(blender.read(JUDGE.format(name=row["name"]))[0], abs=1e-4)


def test_tree_bounds_hold_the_descendants_that_show_something(blender):
    blender.dcc.edit_scene(
        [
            {"op": "create", "type": "empty", "name": "Root", "location": [0, 0, -9]},
            {"op": "parent", "name": "Cube", "parent": "Root"},
            {"op": "parent", "name": "Light", "parent": "Cube"},
            {"op": "create", "type": "cube", "name": "Top", "parent": "Cube", "location": [0, 0, 5]},
        ]
    )
    root = blender.dcc.describe_object("Root")
    assert (flat(root["tree_bounds"]), flat(root["bounds"])) == ([-1, -1, -1, 1, 1, 6], [0, 0, -9, 0, 0, -9])


def test_a_hidden_instance_of_a_collection_keeps_its_bounds(each_release):
    each_release.artist(MAKERS["collection"] + "\nbpy.context.object.name = 'It'")
    shown = each_release.dcc.describe_object("It")["bounds"]
    each_release.artist("bpy.data.objects['It'].hide_set(True)")
    assert each_release.dcc.describe_object("It")["bounds"] == shown
