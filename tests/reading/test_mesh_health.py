import pytest

FIELDS = ["triangle_count", "ngon_count", "non_manifold_count", "flipped_face_count", "loose_count"]
EDIT = """
import bmesh
mesh = bpy.data.objects['Cube'].data
bm = bmesh.new(); bm.from_mesh(mesh); faces = list(bm.faces)
{}
bm.to_mesh(mesh); bm.free()
"""
GRID = "bm.clear(); bmesh.ops.create_grid(bm, x_segments=4, y_segments=4, size=1); faces = list(bm.faces)\n"
BOWL = GRID + "for vertex in bm.verts: vertex.co.z = vertex.co.length_squared * {}\n"
CASES = {
    "sound": ("pass", [12, 0, 0, 0, 0]),
    "two flipped": ("bmesh.ops.reverse_faces(bm, faces=faces[:2])", [12, 0, 0, 2, 0]),
    "inside out": ("bmesh.ops.reverse_faces(bm, faces=faces)", [12, 0, 0, 6, 0]),
    "no lid, inside out": ("bm.faces.remove(faces[0]); bmesh.ops.reverse_faces(bm, faces=faces[1:])", [10, 0, 4, 5, 0]),
    "n-gons": ("bmesh.utils.edge_split(faces[0].edges[0], faces[0].edges[0].verts[0], 0.5)", [14, 2, 0, 0, 0]),
    "loose": ("v = [bm.verts.new((i, 5, 0)) for i in range(3)]; bm.edges.new(v[:2])", [12, 0, 1, 0, 2]),
    "sheet": (GRID, [32, 0, 16, 0, 0]),
    "valley, one flipped": (BOWL.format(0.3) + "faces[5].normal_flip()", [32, 0, 16, 1, 0]),
    "hill, one flipped": (BOWL.format(-0.3) + "faces[5].normal_flip()", [32, 0, 16, 1, 0]),
    "empty": ("bm.clear()", [0, 0, 0, 0, 0]),
}


def health(blender, kind="object"):
    [row] = blender.dcc.query_scene(kind, name="Cube", fields=FIELDS)["items"]
    return [row[field] for field in FIELDS]


@pytest.mark.parametrize("case", CASES)
def test_each_count_follows_an_unannounced_change(each_release, case):
    change, counts = CASES[case]
    assert health(each_release) == CASES["sound"][1]
    each_release.read(EDIT.format(change))
    assert health(each_release) == health(each_release, "mesh") == counts
    each_release.read("bpy.ops.object.mode_set(mode='EDIT')")
    assert health(each_release) == counts


def test_the_counts_follow_an_undo(blender):
    blender.artist("pass")
    blender.artist(EDIT.format(CASES["two flipped"][0]))
    assert blender.dcc.describe_object("Cube")["flipped_face_count"] == 2
    blender.artist("bpy.ops.ed.undo()", push=False)
    assert blender.dcc.describe_object("Cube")["flipped_face_count"] == 0


def test_describing_a_heavy_mesh_leaves_the_slow_counts_to_a_query(blender):
    blender.artist(EDIT.format("bm.clear(); bmesh.ops.create_grid(bm, x_segments=230, y_segments=230, size=1)"))
    described = blender.dcc.describe_object("Cube")
    assert "flipped_face_count" in described["left_out"]
    assert "flipped_face_count" not in described
    assert health(blender) == [2 * 230 * 230, 0, 4 * 230, 0, 0]


def test_user_count_finds_what_nothing_uses(each_release):
    each_release.artist("""
bpy.data.materials.new('Spare'); bpy.data.meshes.new('Spare')
node = bpy.data.node_groups.new('Paint', 'GeometryNodeTree').nodes.new('GeometryNodeSetMaterial')
node.inputs['Material'].default_value = bpy.data.materials.new('Only in nodes')""")
    for kind in ("material", "mesh"):
        unused = {row["name"] for row in each_release.dcc.query_scene(kind, having=["user_count == 0"])["items"]}
        assert unused - {"Dots Stroke"} == {"Spare"}


def test_flipped_faces_are_those_that_blender_would_turn_in_any_order_of_faces(each_release):
    flipped = each_release.read(
        EDIT.format("""
import random
from mathutils import Matrix
chance = random.Random(3)
for index in range(8):
    place = Matrix.Translation((100 + 3 * index, 0, 0))
    ball = bmesh.ops.create_icosphere(bm, subdivisions=3, radius=1, matrix=place)['verts']
    own = dict.fromkeys(face for vertex in ball for face in vertex.link_faces)
    faces += [face for face in own if chance.random() < index / 7]
bmesh.ops.reverse_faces(bm, faces=faces)
for face in bm.faces: face.index = chance.randrange(10**6)
bm.faces.sort()""")
        + "len(faces)"
    )
    assert health(each_release)[2:] == [0, flipped, 0]
    each_release.dcc.edit_scene([{"op": "edit_mesh", "name": "Cube", "action": "recalculate_normals"}])
    turned_by_blender = EDIT.format("""
before = [face.normal.copy() for face in faces]
bmesh.ops.recalc_face_normals(bm, faces=faces)
count = sum(face.normal.dot(normal) < 0 for face, normal in zip(faces, before))""")
    assert each_release.read(turned_by_blender + "count") == 0
