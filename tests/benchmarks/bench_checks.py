"""check_scene.

The scene has 10,000 objects and a million faces: each object has a sphere of 100 faces to itself, and no two are
alike, so that nothing is remembered from one to the next. The plain pass loads each mesh into a `bmesh`, and counts its
n-gons, non-manifold edges and loose parts. Both are timed in CPU time of a headless Blender. In a window, each
turn that the agent has on the main thread is timed. `intersecting` is timed on turned cubes, scattered at the same
density. SCENEPORT_BENCH_OBJECTS sets another number of objects.
"""

import os
import tempfile
from pathlib import Path

from tests.support.blender import blender_window, headless_blender, virtual_screen

from . import Row, at_most, at_most_times
from .bench_meshes import CLEAR, cpu_time, script

OBJECTS = int(os.environ.get("SCENEPORT_BENCH_OBJECTS", "10000"))
SPHERES = """
bpy.ops.mesh.primitive_uv_sphere_add(segments=10, ring_count=10); model = bpy.context.object
for index in range({} - 1):
    made = bpy.data.objects.new(f'Thing{{index}}', model.data.copy())
    made.hide_viewport = True  # drawing them without a graphics card would take longer than any slice
    bpy.context.collection.objects.link(made)
bpy.context.view_layer.update()
"""
MAKE_DISTINCT = """
import random
for mesh in bpy.data.meshes:
    for vertex in mesh.vertices[:2]: vertex.co.z += random.uniform(1e-4, 1e-2)
bpy.context.view_layer.update()
"""
PLAIN_PASS = """
import bmesh
for mesh in bpy.data.meshes:
    bm = bmesh.new(); bm.from_mesh(mesh)
    sum(len(face.verts) > 4 for face in bm.faces), sum(not edge.is_manifold for edge in bm.edges)
    sum(not vertex.link_edges for vertex in bm.verts)
    bm.free()
"""
CUBES = """
import random
chance, side = random.Random(1), 4 * {0} ** 0.5
bpy.ops.mesh.primitive_cube_add(size=1); model = bpy.context.object
for index in range({0} - 1):
    made = bpy.data.objects.new(f'Thing{{index}}', model.data); bpy.context.collection.objects.link(made)
    made.location = chance.uniform(0, side), chance.uniform(0, side), 0
    made.rotation_euler = [chance.uniform(0, 3) for _ in 'xyz']
bpy.context.view_layer.update()
"""
WATCH = """
import time, sceneport_agent
queue, turns = sceneport_agent.current().queue, bpy.app.driver_namespace.setdefault('turns', [])
def timed(drain=queue.drain, **options):
    started = time.perf_counter()
    drain(**options)
    turns.append(time.perf_counter() - started)
queue.drain = timed
"""


def run():
    with headless_blender("wheel") as blender:
        yield default_checks(blender)
        yield intersecting(blender)
    with (
        virtual_screen() as display,
        tempfile.TemporaryDirectory() as folder,
        blender_window(display, Path(folder)) as window,
    ):
        yield holding(window)


def default_checks(blender):
    script(blender, CLEAR + SPHERES.format(OBJECTS))
    ours, plain = [], []
    for _ in range(2):
        script(blender, MAKE_DISTINCT)
        plain.append(cpu_time(blender, lambda: script(blender, PLAIN_PASS)))
        ours.append(cpu_time(blender, lambda: blender.dcc.check_scene(timeout=600)))
    return Row(f"the default checks, {OBJECTS:,} objects", ours, "a plain `bmesh` pass", plain, at_most_times(3))


def intersecting(blender):
    taken = []
    for count in (OBJECTS // 10, OBJECTS):
        script(blender, CLEAR + CUBES.format(count))
        taken.append([cpu_time(blender, lambda: blender.dcc.check_scene(["intersecting"], timeout=600)) for _ in "ab"])
    work = f"`intersecting`, {OBJECTS:,} objects"
    return Row(work, taken[1], f"{OBJECTS // 10:,} objects", taken[0], at_most_times(15))


def holding(window):
    script(window, CLEAR + SPHERES.format(OBJECTS) + MAKE_DISTINCT)
    window.artist(WATCH, push=False)
    window.read("bpy.app.driver_namespace['turns'].clear()")
    window.dcc.check_scene(timeout=600)
    longest = window.read("max(bpy.app.driver_namespace['turns']) * 1000")
    return Row(
        f"the longest that the default checks hold a window, {OBJECTS:,} objects", [longest], target=at_most(100)
    )
