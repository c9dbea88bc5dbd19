"""An assistant repairs a mesh that has n-gons, flipped faces, split vertices, loose parts and no UVs."""

import pytest

BROKEN = """
import bmesh
bpy.data.objects.remove(bpy.data.objects['Cube'])
bm = bmesh.new()
bmesh.ops.create_cone(bm, cap_ends=True, segments=12, radius1=1, radius2=0.6, depth=2)
faces = list(bm.faces)
bmesh.ops.split_edges(bm, edges=list(faces[0].edges))
bmesh.ops.reverse_faces(bm, faces=faces[::3])
bm.edges.new([bm.verts.new((3, 0, 0)), bm.verts.new((3, 0, 1))]); bm.verts.new((0, 4, 0))
mesh = bpy.data.meshes.new('Scan'); bm.to_mesh(mesh); bm.free()
bpy.context.collection.objects.link(bpy.data.objects.new('Scan', mesh))
"""
JUDGE = """
import bmesh
from mathutils.geometry import area_tri
mesh = bpy.data.objects['Scan'].data
bm = bmesh.new(); bm.from_mesh(mesh); mesh.calc_loop_triangles()
uvs = mesh.uv_layers.active.data
areas = [area_tri(*(uvs[index].uv for index in each.loops)) for each in mesh.loop_triangles]
dict(vertices=len(bm.verts), sizes=sorted({len(face.verts) for face in bm.faces}), volume=bm.calc_volume(signed=True),
    sound=all(edge.is_contiguous for edge in bm.edges), unwrapped=min(areas) > 0 and 0.2 < sum(areas) <= 1)
"""
FAULTS = ["ngon_count", "non_manifold_count", "flipped_face_count", "loose_count"]


def test_a_broken_mesh_is_found_repaired_and_checked(each_release, assistant):
    each_release.artist(BROKEN)
    model = assistant()
    [found] = model.query_scene(having=["ngon_count > 0"], fields=[*FAULTS, "uv_maps"])["items"]
    assert all(found[fault] for fault in FAULTS)
    assert found["uv_maps"] == []
    step = {"op": "edit_mesh", "name": found["name"]}
    repair = model.edit_scene(
        operations=[
            {**step, "action": "merge_by_distance"},
            {**step, "action": "delete_loose"},
            {**step, "action": "triangulate", "faces": {"ngons": True}},
            {**step, "action": "recalculate_normals"},
            {**step, "action": "unwrap"},
            {**step, "action": "shade_smooth", "settings": {"angle": 40}},
        ]
    )
    assert not repair.get("warnings")
    after = model.describe_object(name="Scan")
    assert ([after[fault] for fault in FAULTS], after["uv_maps"]) == ([0, 0, 0, 0], ["UVMap"])
    frustum = 2 / 3 * 3 * (1 + 0.6 + 0.6**2)  # a regular 12-gon of radius 1 has the area 3
    expected = {"vertices": 24, "sizes": [3, 4], "volume": pytest.approx(frustum), "sound": True, "unwrapped": True}
    assert each_release.read(JUDGE) == expected
