"""Mesh health, bounds and drop.

All is timed in CPU time of a headless Blender. Health is the four fault counts of a mesh with a million faces: a closed
torus with some faces flipped, and an open terrain. A vertex is moved before each sample that must not be cached. The
plain pass loads the mesh into a `bmesh` and counts its n-gons, non-manifold edges and loose parts; it does not look for
flipped faces. The drops are of turned cubes onto a bumpy terrain, as one op and as one op for each. Bounds are read
for all pages of 10,000 turned spheres that share a mesh of 482 vertices.
"""

import psutil

from tests.support.blender import headless_blender

from . import Row, at_most_times, side_by_side

FAULTS = ["ngon_count", "non_manifold_count", "flipped_face_count", "loose_count"]
CLEAR = "bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes])\n"
TERRAIN = """
import math
bpy.ops.mesh.primitive_grid_add(x_subdivisions={0}, y_subdivisions={0}, size=100, calc_uvs=False)
for vertex in bpy.context.object.data.vertices: vertex.co.z = math.sin(vertex.co.x) * math.cos(vertex.co.y)
bpy.context.object.data.update()
"""
TORUS = """
bpy.ops.mesh.primitive_torus_add(major_segments=125, minor_segments=125, generate_uvs=False)
bpy.context.object.modifiers.new('Dense', 'SUBSURF').levels = 3
bpy.ops.object.modifier_apply(modifier='Dense')
for index in range(0, 1_000_000, 100_000): bpy.context.object.data.polygons[index].flip()
bpy.context.object.data.update()
"""
PLAIN_PASS = """
import bmesh
bm = bmesh.new(); bm.from_mesh(bpy.data.meshes[0])
sum(len(face.verts) > 4 for face in bm.faces), sum(not edge.is_manifold for edge in bm.edges)
sum(not vertex.link_edges for vertex in bm.verts)
bm.free()
"""
COPIES = """
import random
chance = random.Random(1)
bpy.ops.mesh.primitive_{0}_add(); model = bpy.context.object; model.name = 'Thing'
for index in range({1} - 1): bpy.context.collection.objects.link(bpy.data.objects.new(f'Thing{{index}}', model.data))
for each in bpy.data.objects:
    if each.data == model.data:
        each.location, each.scale = (chance.uniform(-45, 45), chance.uniform(-45, 45), 5), (0.3, 0.3, 0.3)
        each.rotation_euler = [chance.uniform(0, 3) for _ in 'xyz']
"""
RAISE = "for each in bpy.data.objects: each.location.z = 5 * each.name.startswith('Thing')"


def run():
    for build in ("program", "wheel"):
        with headless_blender(build) as blender:
            release = "Blender " + blender.read("'%d.%d' % bpy.app.version[:2]")
            for shape, making in (("torus", TORUS), ("terrain", TERRAIN.format(1000))):
                script(blender, CLEAR + making)
                yield from health(blender, f"{shape}, {release}")
            if build == "wheel":
                yield from drops(blender)
                yield bounds(blender)


def script(blender, code):
    blender.dcc.execute_dcc_script(code, read_only=True, timeout=600)


def cpu_time(blender, work):
    process = psutil.Process(blender.record.pid)
    before = sum(process.cpu_times()[:2])
    work()
    return (sum(process.cpu_times()[:2]) - before) * 1000


def health(blender, what):
    def ask():
        return cpu_time(blender, lambda: blender.dcc.query_scene("mesh", fields=FAULTS, timeout=600))

    def ask_anew():
        script(blender, "bpy.data.meshes[0].vertices[0].co.z += 1e-5")
        return ask()

    first, again, plain = side_by_side(
        ask_anew, ask, lambda: cpu_time(blender, lambda: script(blender, PLAIN_PASS)), rounds=1, warm_up=0
    )
    yield Row(f"health of a {what}", first, "plain `bmesh` pass", plain, at_most_times(2))
    yield Row("the same, asked again", again, "plain `bmesh` pass", plain)


def drops(blender):
    taken = {}
    for count in (100, 1000):
        script(blender, CLEAR + TERRAIN.format(50) + COPIES.format("cube", count))
        names = [row["name"] for row in blender.dcc.query_scene(name="Thing*", limit=1000)["items"]]
        lists = {
            "one op": [{"op": "drop", "where": {"name": "Thing*"}}],
            "an op each": [{"op": "drop", "name": name} for name in names],
        }
        for how, operations in lists.items():
            for _ in range(3):
                blender.artist(RAISE)
                blender.dcc.get_dcc_context()
                time = cpu_time(blender, lambda operations=operations: blender.dcc.edit_scene(operations, timeout=600))
                taken.setdefault(how, {}).setdefault(count, []).append(time)
    for how, times in taken.items():
        yield Row(f"`drop` of 1,000 objects, {how}", times[1000], "of 100", times[100], at_most_times(15))


def bounds(blender):
    def every_page(field):
        page = {"next_cursor": None}
        for _ in range(10):
            page = blender.dcc.query_scene(fields=[field], limit=1000, cursor=page["next_cursor"], timeout=600)

    script(blender, CLEAR + COPIES.format("uv_sphere", 10_000) + "bpy.context.view_layer.update()")
    tight, places = (cpu_time(blender, lambda field=field: every_page(field)) for field in ("bounds", "world_location"))
    return Row("`bounds` of 10,000 objects", [tight], "their `world_location`", [places])
