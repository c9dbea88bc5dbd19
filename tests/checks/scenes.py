"""Faults to plant, and plain bpy's own verdict on a scene."""

from pathlib import Path

import pytest

SCENES = Path(__file__).resolve().parents[3] / "shared" / "scenes"

TOOLS = """
import bmesh
def cube(name, at=(0, 0, 0), size=2, edit=None, uvs=True):
    bm = bmesh.new()
    if uvs: bm.loops.layers.uv.new()
    bmesh.ops.create_cube(bm, size=size)
    if edit: edit(bm)
    mesh = bpy.data.meshes.new(name + ' mesh'); bm.to_mesh(mesh); bm.free()
    return place(name, mesh, at)
def place(name, data, at=(0, 0, 0)):
    made = bpy.data.objects.new(name, data); made.location = at
    bpy.context.scene.collection.objects.link(made)
    return made
def material(name, roughness=0.123):
    made = bpy.data.materials.new(name); made.use_nodes = True
    made.node_tree.nodes['Principled BSDF'].inputs['Roughness'].default_value = roughness
    return made
def texture(material, name):
    node = material.node_tree.nodes.new('ShaderNodeTexImage'); node.image = bpy.data.images.new(name, 1, 1)
    return node.image
def flip(bm): bm.faces[:][0].normal_flip()
"""

PLANT = (
    TOOLS
    + """
cube('x ngon', edit=lambda bm: bmesh.ops.bisect_edges(bm, edges=bm.edges[:1], cuts=1))
cube('x open', edit=lambda bm: bm.faces.remove(bm.faces[:][0]))
place('x flipped too', cube('x flipped', edit=flip).data)
cube('x loose', edit=lambda bm: bm.verts.new((3, 3, 3)))
cube('x bare', uvs=False)
cube('x scaled').scale = (1, 2, -3)
wood = material('x wood', 0.9); image = texture(wood, 'x gone'); image.source, image.filepath = 'FILE', '//gone.png'
cube('x textured').data.materials.append(wood)
cube('x one').data.materials.append(material('x paint'))
two = cube('x two'); two.data.materials.append(None); two.data.materials.append(material('x varnish'))
for face in two.data.polygons: face.material_index = 1
place('x two too', two.data)
spare = material('x spare', 0.7); texture(spare, 'x spare map'); bpy.data.meshes.new('x old').materials.append(spare)
rig = place('x rig', bpy.data.armatures.new('x rig'))
cube('x skin').modifiers.new('Armature', 'ARMATURE').object = rig
cube('x driven').driver_add('location', 0).driver.variables.new()
"""
)

PLANTED = {
    ("ngons", "x ngon"),
    ("non_manifold", "x open"),
    ("flipped_normals", "x flipped"),
    ("flipped_normals", "x flipped too"),
    ("loose_geometry", "x loose"),
    ("missing_uvs", "x bare"),
    ("unapplied_scale", "x scaled"),
    ("missing_files", "x gone"),
    ("duplicate_materials", "x varnish"),
    ("empty_material_slots", "x two"),
    ("empty_material_slots", "x two too"),
    ("unused_data", "x old"),
    ("unused_data", "x spare"),
    ("unused_data", "x spare map"),
    ("unweighted_vertices", "x skin"),
    ("broken_drivers", "x driven"),
}

# Whether a finding is true, with none of our code.
CONFIRM = """
import bmesh, os
def confirmed(check, kind, name):
    lists = dict(mesh='meshes', library='libraries')
    block = next(each for each in getattr(bpy.data, lists.get(kind, kind + 's')) if each.name_full == name)
    if check == 'missing_files': return not os.path.exists(bpy.path.abspath(block.filepath))
    if check == 'unused_data':
        gone = lambda each: not each.use_fake_user and all(map(gone, bpy.data.user_map()[each]))
        return gone(block)
    if check == 'duplicate_materials':
        look = lambda each: [each.diffuse_color[:]] + sorted(
            (node.name, [socket.default_value for socket in node.inputs if socket.type == 'VALUE'])
            for node in (each.node_tree.nodes if each.node_tree else ()))
        return any(other != block and look(other) == look(block) for other in bpy.data.materials)
    bm = bmesh.new(); bm.from_mesh(block.data)
    if check == 'flipped_normals':
        before = [face.normal.copy() for face in bm.faces]
        bmesh.ops.recalc_face_normals(bm, faces=bm.faces); bm.normal_update()
        return any(face.normal.dot(old) < 0 for face, old in zip(bm.faces, before))
    return dict(
        ngons=any(len(face.verts) > 4 for face in bm.faces),
        non_manifold=any(not edge.is_manifold for edge in bm.edges),
        loose_geometry=any(not each.link_faces for each in (*bm.verts, *bm.edges)),
        missing_uvs=not bm.loops.layers.uv,
        unapplied_scale=block.scale[:] != (1, 1, 1),
        empty_material_slots=any(not slot.material for slot in block.material_slots),
        unweighted_vertices=any(not any(each.weight for each in vertex.groups) for vertex in block.data.vertices),
    )[check]
"""


def public_scenes():
    if not SCENES.is_dir():
        pytest.skip("the public scenes are not beside the project")
    return sorted(SCENES.glob("*.blend"))


def found(blender, *checks, **options):
    return blender.dcc.check_scene(list(checks) or None, limit=1000, **options)["findings"]


def pairs(findings):
    return {(each["check"], each["name"]) for each in findings}


def fixes(findings):
    return [operation for each in findings for operation in each["fix"] or ()]
