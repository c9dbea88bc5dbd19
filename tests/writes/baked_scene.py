"""Run inside Blender: a small scene with every kind of bake and cache on disk, beside its file."""

import contextlib
from pathlib import Path

import bpy

FRAMES = 3


def add(name, modifier=None, x=0, size=1):
    bpy.ops.mesh.primitive_cube_add(size=size, location=(x, 0, 0))
    made = bpy.context.object
    made.name = name
    return made.modifiers.new(name, modifier) if modifier else made


def run(operator, name, point_cache=None, **properties):
    found = bpy.data.objects[name]
    bpy.context.view_layer.objects.active = found
    with bpy.context.temp_override(object=found, active_object=found, point_cache=point_cache):
        operator(**properties)


def evaluate():
    with contextlib.suppress(SystemError):  # Debian's build fails on the first evaluation of a flow, and then works
        bpy.context.view_layer.update()


def fluids(folder, cache_type):
    domain = add("Domain", "FLUID", size=4)
    domain.fluid_type = "DOMAIN"
    settings = domain.domain_settings
    settings.cache_directory = str(folder / "smoke")
    settings.resolution_max, settings.cache_frame_end, settings.cache_type = 8, FRAMES, cache_type
    flow = add("Flow", "FLUID")
    flow.fluid_type = "FLOW"
    flow.flow_settings.flow_behavior = "INFLOW"
    evaluate()
    add("Effector", "FLUID", x=1).fluid_type = "EFFECTOR"
    evaluate()


def point_caches():
    caches = {
        "Cloth": add("Cloth", "CLOTH", x=10).point_cache,
        "Soft": add("Soft", "SOFT_BODY", x=20).point_cache,
        "Sparks": add("Sparks", "PARTICLE_SYSTEM", x=30).particle_system.point_cache,
        "Played": add("Played", "CLOTH", x=40).point_cache,  # cached by playing, and never baked
    }
    add("Floor", "COLLISION", x=12)
    canvas = add("Canvas", "DYNAMIC_PAINT", x=50)
    run(bpy.ops.dpaint.type_toggle, "Canvas", type="CANVAS")
    caches["Canvas"] = canvas.canvas_settings.canvas_surfaces[0].point_cache
    add("Brush", "DYNAMIC_PAINT", x=50.5)
    run(bpy.ops.dpaint.type_toggle, "Brush", type="BRUSH")
    add("Rigid", x=60)
    run(bpy.ops.rigidbody.object_add, "Rigid")
    canvas.canvas_settings.canvas_surfaces[0].frame_end = FRAMES
    for cache in caches.values():
        cache.frame_end, cache.use_disk_cache = FRAMES, True
    return {name: cache for name, cache in caches.items() if name != "Played"}


def node_bake(folder):
    """Geometry nodes bake to disk from Blender 4.1."""
    modifier = add("Nodes", "NODES", x=70)
    tree = bpy.data.node_groups.new("Baked", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    first, bake, last = map(tree.nodes.new, ("NodeGroupInput", "GeometryNodeBake", "NodeGroupOutput"))
    if not bake.bake_items:
        bake.bake_items.new("GEOMETRY", "Geometry")
    tree.links.new(first.outputs[0], bake.inputs[0])
    tree.links.new(bake.outputs[0], last.inputs[0])
    modifier.node_group, modifier.bake_directory, modifier.bake_target = tree, str(folder / "nodes"), "DISK"
    bpy.context.view_layer.update()
    which = {
        "session_uid": modifier.id_data.session_uid,
        "modifier_name": "Nodes",
        "bake_id": modifier.bakes[0].bake_id,
    }
    run(bpy.ops.object.geometry_node_bake_single, "Nodes", **which)


def other_files(folder):
    ocean = add("Ocean", "OCEAN", x=80)
    ocean.resolution = ocean.viewport_resolution = 2
    ocean.frame_end, ocean.filepath = FRAMES, str(folder / "ocean")
    add("Sculpt", "MULTIRES", x=90)
    run(bpy.ops.object.multires_subdivide, "Sculpt", modifier="Sculpt")
    run(bpy.ops.object.multires_external_save, "Sculpt", filepath=str(folder / "sculpt.btx"), modifier="Sculpt")
    image = bpy.data.images.new("Wood", 4, 4)
    image.filepath_raw, image.use_fake_user = str(folder / "wood.png"), True
    image.save()


def build(folder, cache_type=None):
    """With no `cache_type`, it has no fluid."""
    folder, scene = Path(folder), bpy.context.scene
    scene.frame_end = FRAMES
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "shot.blend"))  # a point cache's folder is named after the file
    other_files(folder)
    if cache_type:
        fluids(folder, cache_type)
        if cache_type != "REPLAY":
            run(bpy.ops.fluid.bake_all if cache_type == "ALL" else bpy.ops.fluid.bake_data, "Domain")
    for name, cache in point_caches().items():
        run(bpy.ops.ptcache.bake, name, cache, bake=True)
    if bpy.app.version >= (4, 3):
        node_bake(folder)
    for frame in (*range(1, FRAMES + 1), 2):
        scene.frame_set(frame)
    bpy.ops.wm.save_mainfile()
    (folder / "shot.blend1").unlink(missing_ok=True)
