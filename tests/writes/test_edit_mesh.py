import math

import pytest

from tests.support.mcp_client import refused

TOP = {"facing": "+z"}
MEASURE = """
import bmesh
block = bpy.data.objects[{!r}]
bm = bmesh.new(); bm.from_mesh(block.data); bm.transform(block.matrix_world)
found = dict(volume=bm.calc_volume(signed=True), faces=len(bm.faces), closed=all(e.is_contiguous for e in bm.edges),
    top=max(v.co.z for v in bm.verts))
bm.free()
found
"""
STATE = """[bpy.context.mode, bpy.context.object.name, [each.name for each in bpy.context.selected_objects],
    bpy.data.objects.keys(), bpy.data.meshes.keys(), [face.select for face in bpy.data.meshes['Cube'].polygons]]"""
UVS = "[[list(each.uv) for each in layer.data] for layer in bpy.data.meshes['Cube'].uv_layers]"


def edit(action, faces=None, name="Cube", **settings):
    return {"op": "edit_mesh", "name": name, "action": action, "faces": faces, "settings": settings}


def measured(blender, name="Cube"):
    return blender.read(MEASURE.format(name))


SHAPES = {
    "hollow": ([edit("inset", TOP, thickness=0.5), edit("extrude", distance=-1.5)], 6.5, 14),
    "hollow, same filter": ([edit("inset", TOP, amount=0.5), edit("extrude", TOP, depth=-1.5)], 6.5, 14),
    "tower": (
        [edit("inset", TOP, thickness=0.5), edit("extrude", TOP, distance=1), edit("extrude", distance=1)],
        10,
        18,
    ),
    "sunk inset": ([edit("inset", {"facing": "top"}, thickness=0.5, depth=-1)], 8 - 7 / 3, 10),
    "by offset": ([edit("extrude", {"near": [5, 0, 0]}, offset=[1, 0, 1])], 12, 10),
    "each face": ([edit("extrude", distance=1, individual=True)], 32, 30),
    "chamfer": ([edit("bevel", width=0.5)], 8 - 12 * 0.125 - 8 * (0.125 - 0.125 / 6), 26),
    "cuts": ([edit("subdivide", number_cuts=2)], 8, 54),
    "triangles": ([edit("triangulate", [0, 1])], 8, 8),
    "inward": ([edit("recalculate_normals", inside=True)], -8, 6),
    "stretched and turned": (
        [
            {"op": "transform", "name": "Cube", "scale": [2, 0.5, 1], "rotation": [90, 0, 0]},
            edit("inset", TOP, thickness=0.5),
            edit("extrude", distance=-0.5),
        ],
        8 - 3 * 1 * 0.5,
        14,
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_chain_gives_the_solid_that_was_meant(each_release, assistant, shape):
    operations, volume, faces = SHAPES[shape]
    client = assistant()
    answer = client.edit_scene(operations=operations)
    found = measured(each_release)
    assert (found["volume"], found["faces"], found["closed"]) == (pytest.approx(volume, abs=1e-4), faces, True)
    assert not answer.get("warnings")
    client.undo_dcc()
    assert measured(each_release)["faces"] == 6


def test_a_later_call_pushes_in_only_what_is_inside_the_rim(blender):
    assert "no thickness" in blender.dcc.edit_scene([edit("extrude", TOP, distance=-1)], dry_run=True)["warnings"][0]
    blender.dcc.edit_scene([edit("inset", TOP, thickness=0.5)])
    assert "rim" in blender.dcc.edit_scene([edit("extrude", TOP, distance=-1)])["warnings"][0]
    assert measured(blender)["volume"] == pytest.approx(7)


@pytest.mark.parametrize("distance", [1, -1])
def test_a_sheet_is_extruded_into_a_solid(each_release, distance):
    each_release.dcc.edit_scene(
        [{"op": "create", "type": "plane", "name": "Slab"}, edit("extrude", name="Slab", distance=distance)]
    )
    assert measured(each_release, "Slab") == {
        "volume": pytest.approx(4),
        "faces": 6,
        "closed": True,
        "top": max(distance, 0),
    }


def test_shape_keys_weights_materials_and_uvs_survive(each_release):
    each_release.artist("""
cube = bpy.data.objects['Cube']
cube.scale = 2, 2, 2
cube.shape_key_add(name='Basis')
for point in cube.shape_key_add(name='Right').data: point.co.x += 1
cube.vertex_groups.new(name='All').add(range(8), 0.5, 'REPLACE')
cube.data.materials.append(bpy.data.materials.new('Glass'))
for face in cube.data.polygons: face.material_index = face.normal.z > 0.5""")
    glass = {"material": "Glass"}
    each_release.dcc.edit_scene(
        [
            edit("inset", glass, thickness=1),
            edit("extrude", distance=2),
            edit("bevel"),
            edit("subdivide"),
            edit("unwrap"),
        ]
    )
    shifts, basis_error, top, weights, top_materials = each_release.read("""
mesh = bpy.data.meshes['Cube']; basis, right = mesh.shape_keys.key_blocks
[{tuple(round(part, 4) for part in b.co - a.co) for a, b in zip(basis.data, right.data)},
 max((a.co - v.co).length for a, v in zip(basis.data, mesh.vertices)), max(v.co.z for v in mesh.vertices),
 {round(v.groups[0].weight, 4) for v in mesh.vertices},
 {f.material_index for f in mesh.polygons if f.center.z > 1.1}]""")
    assert (shifts, weights, top_materials) == ([[1, 0, 0]], [0.5], [1])
    assert (basis_error, top) == pytest.approx((0, 2), abs=1e-5)


@pytest.mark.parametrize("host", ["blender", "wheel", "newest", "window"])
def test_unwrap_leaves_the_mode_the_selection_and_other_uvs_alone(request, host):
    blender = request.getfixturevalue(host)
    blender.artist("bpy.data.objects['Light'].select_set(True)")
    state, [old] = blender.read(STATE), blender.read(UVS)
    blender.dcc.edit_scene([edit("unwrap", method="cube")], dry_run=True)
    answer = blender.dcc.edit_scene(
        [edit("unwrap", uv_map="Bake", island_margin=0.05), edit("unwrap", [5], method="seams")]
    )
    first, bake = blender.read(UVS)
    assert first[:20] == old[:20]
    assert first[20:] != old[20:]
    assert len({tuple(uv) for uv in bake}) == 24
    assert all(0 <= part <= 1 for uv in bake for part in uv)
    assert blender.read(STATE) == state
    assert not answer["changes"]["created"]
    blender.dcc.undo_dcc()
    assert (blender.read(UVS), blender.read(STATE)) == ([old], state)


def test_smooth_shading_keeps_the_edges_past_the_angle_sharp(each_release):
    normals = """
mesh = bpy.data.objects['Can'].data
if hasattr(mesh, 'calc_normals_split'): mesh.calc_normals_split()
len({tuple(round(part, 3) + 0.0 for part in each.normal) for each in mesh.loops})"""
    each_release.dcc.edit_scene([{"op": "create", "type": "cylinder", "name": "Can"}, edit("shade_smooth", name="Can")])
    assert each_release.read(normals) == 64
    each_release.dcc.edit_scene([edit("shade_smooth", name="Can", angle=30)])
    assert each_release.read(normals) == 34
    assert each_release.read("all(face.use_smooth for face in bpy.data.meshes['Can'].polygons)")
    assert (
        "degrees" in each_release.dcc.edit_scene([edit("shade_smooth", name="Can", angle=math.pi / 6)])["warnings"][0]
    )
    each_release.dcc.edit_scene([edit("shade_flat", name="Can")])
    assert not each_release.read("any(face.use_smooth for face in bpy.data.meshes['Can'].polygons)")


def test_a_shared_mesh_is_edited_once_and_its_other_users_are_named(blender):
    blender.artist(
        "twin = bpy.data.objects.new('Twin', bpy.data.meshes['Cube']); bpy.context.collection.objects.link(twin)"
    )
    every = blender.dcc.edit_scene([{"op": "edit_mesh", "where": {"name": "*"}, "action": "subdivide"}])
    assert (every["result"], every.get("warnings"), measured(blender)["faces"]) == ([["Cube", "Twin"]], None, 24)
    assert "'Twin'" in blender.dcc.edit_scene([edit("delete_faces", TOP)])["warnings"][0]
    blender.dcc.edit_scene([{**edit("triangulate"), "kind": "mesh"}])
    assert measured(blender, "Twin")["faces"] == 40


def test_custom_normals_are_kept_with_a_warning_and_a_linked_mesh_is_refused(each_release, tmp_path):
    each_release.artist("bpy.data.meshes['Cube'].normals_split_custom_set_from_vertices([(0, 0, 1)] * 8)")
    assert "custom normals" in each_release.dcc.edit_scene([edit("triangulate")])["warnings"][0]
    assert each_release.read("bpy.data.meshes['Cube'].has_custom_normals")
    each_release.artist(f"""
bpy.data.libraries.write({str(tmp_path / "lib.blend")!r}, {{bpy.data.meshes['Cube']}})
with bpy.data.libraries.load({str(tmp_path / "lib.blend")!r}, link=True) as (_, wanted): wanted.meshes = ['Cube']
bpy.data.objects['Cube'].data = wanted.meshes[0]""")
    with refused("conflict", "linked"):
        each_release.dcc.edit_scene([edit("subdivide")])


@pytest.mark.parametrize(
    ("operations", "code", "words"),
    [
        ([edit("bevel", wdith=1)], "invalid_argument", ["`width`", "`segments`"]),
        ([edit("extrude", TOP)], "invalid_argument", ["distance"]),
        ([edit("inset")], "invalid_argument", ["facing", "individual"]),
        ([edit("delete_faces")], "invalid_argument", ["needs 'faces'"]),
        ([edit("delete_faces", [])], "invalid_argument", ["not empty"]),
        ([edit("delete_faces", {"material": None})], "invalid_argument", ["no test"]),
        ([edit("delete_faces", {"inner": False})], "invalid_argument", ["no test"]),
        ([edit("delete_faces", [6])], "invalid_argument", ["0 to 5"]),
        ([edit("delete_faces", {"facing": "north"})], "invalid_argument", ["+x"]),
        ([edit("delete_faces", {"facing": [1, 1, 1]})], "invalid_argument", ["55 degrees"]),
        ([edit("delete_faces", {"material": "material"})], "invalid_argument", ["'Material'"]),
        ([edit("triangulate", name="Light")], "invalid_argument", ["not a mesh"]),
        ([edit("subdivide", cuts=20), edit("subdivide", cuts=1000)], "too_large", ["Subdividing 'Cube'"]),
    ],
)
def test_a_wrong_edit_says_what_would_work_and_changes_nothing(blender, assistant, operations, code, words):
    with refused(code, *words):
        assistant().edit_scene(operations=operations)
    assert measured(blender)["faces"] == 6


def test_the_summary_of_a_mesh_edit_begins_with_its_vertices(blender):
    assert blender.dcc.edit_scene([edit("subdivide")])["changes"]["summary"].startswith("Cube: vertices 8 → 26")
