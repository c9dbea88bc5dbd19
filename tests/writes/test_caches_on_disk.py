"""No write at `edit`, and no dry run, costs a bake or a cache on disk."""

import os
from pathlib import Path

import pytest

from sceneport_agent import connect
from tests.support.mcp_client import refused

BUILD = Path(__file__).with_name("baked_scene.py").read_text()
VORTICITY = 'modifiers["Domain"].domain_settings.vorticity'
STEP_THROUGH = "for frame in (3, 1, 2): bpy.context.scene.frame_set(frame)"


class Bakes:
    def __init__(self, blender, folder, cache_type=None):
        self.blender, self.folder = blender, folder
        blender.read(f"{BUILD}\nbuild({str(folder)!r}, {cache_type!r})")
        blender.dcc.open_dcc_scene(str(folder / "shot.blend"))
        self.before = self.listing()

    def listing(self):
        paths = (Path(folder, name) for folder, _, names in os.walk(self.folder) for name in names)
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in paths if path.suffix != ".btx"}

    def changed(self):
        now = self.listing()
        return sorted(name for name in {*now, *self.before} if now.get(name) != self.before.get(name))


def setting(name, attribute, value):
    return [{"op": "set", "name": name, "attribute": attribute, "value": value}]


# The bpy wheels cannot simulate fluids, so those run on the program alone.


@pytest.mark.parametrize("cache_type", ["ALL", "MODULAR", "REPLAY"])
def test_a_fluids_cache_outlives_every_route_to_its_settings(blender, tmp_path, cache_type):
    bakes, dcc = Bakes(blender, tmp_path, cache_type), blender.dcc
    assert "smoke/data/fluid_data_0003.vdb" in bakes.before
    for dry_run in (True, False):
        with refused("denied", "delete", str(tmp_path / "smoke")):
            dcc.edit_scene(setting("Domain", VORTICITY, 1), dry_run=dry_run)
    script = f"bpy.data.objects['Domain'].{VORTICITY} = 1"
    with refused("denied", "no dry run"):
        dcc.execute_dcc_script(script, dry_run=True)
    with refused("host_error", "rolled back"):
        dcc.execute_dcc_script(script + "; 1 / 0")
    assert bakes.changed() == []
    dcc.execute_dcc_script(script)  # meant, and allowed
    assert "smoke/data/fluid_data_0003.vdb" in bakes.changed()
    if cache_type != "REPLAY":  # which would have simulated the present frame again
        assert dcc.edit_scene(setting("Domain", VORTICITY, 2))["changes"]["modified"]


def test_what_a_played_fluid_depends_on_is_left_alone(blender, tmp_path):
    bakes = Bakes(blender, tmp_path, "REPLAY")
    blender.dcc.set_dcc_selection(["Flow"])
    with connect(access="edit") as dcc:
        for operations in (
            [{"op": "transform", "name": "Effector", "location": [0, 1, 0]}],
            [{"op": "delete", "name": "Flow"}],
            [{"op": "parent", "name": "Flow", "parent": "Cube"}],
            [{"op": "set", "kind": "scene", "name": "Scene", "attribute": "use_gravity", "value": False}],
            setting("Flow", 'modifiers["Flow"].flow_settings.density', 2),
        ):
            with refused("denied", "simulation cache"):
                dcc.edit_scene(operations)
        with refused("denied", "simulation cache", "code access"):
            dcc.execute_dcc_command("bpy.ops.transform.translate", value=[1, 0, 0])
        dcc.edit_scene([{"op": "transform", "name": "Cube", "location": [0, 9, 0]}], dry_run=True)
        dcc.execute_dcc_command("bpy.ops.mesh.primitive_cube_add", dry_run=True)
    with refused("denied", "no dry run"):
        blender.dcc.execute_dcc_command("bpy.ops.transform.translate", value=[1, 0, 0], dry_run=True)
    blender.read(STEP_THROUGH)
    assert bakes.changed() == []


def test_a_baked_fluid_does_not_stop_other_work(blender, tmp_path):
    bakes = Bakes(blender, tmp_path, "ALL")
    blender.dcc.edit_scene([{"op": "transform", "name": "Flow", "location": [0, 1, 0]}])
    blender.dcc.edit_scene(setting("Domain", 'modifiers["Domain"].domain_settings.display_thickness', 2))
    blender.read(STEP_THROUGH)
    assert bakes.changed() == []


def test_point_caches_outlive_direct_and_indirect_edits(each_release, tmp_path):
    bakes = Bakes(each_release, tmp_path)
    each_release.artist("bpy.data.objects['Played'].parent = bpy.data.objects['Cube']")
    each_release.artist("bpy.data.objects['Cube'].keyframe_insert('scale')")
    each_release.read("for frame in (1, 2, 3): bpy.context.scene.frame_set(frame)")
    bakes.before = bakes.listing()
    with connect(access="edit") as dcc:
        for operations in (
            setting("Cloth", 'modifiers["Cloth"].point_cache.name', "take 2"),
            setting("Soft", 'modifiers["Soft"].point_cache.use_disk_cache', False),
            setting("Played", 'modifiers["Played"].settings.mass', 2),
            setting("Floor", "collision.damping", 0.5),
            [{"op": "rename", "name": "Cloth", "new_name": "Cape"}],
            [{"op": "transform", "name": "Cube", "location": [0, 1, 0]}],
            [{"op": "parent", "name": "Floor", "parent": "Light"}],
            [{"op": "keyframe", "name": "Floor", "attribute": "location"}],
            [{"op": "edit_keys", "name": "Cube", "shift": 1}],
            [{"op": "edit_mesh", "name": "Played", "action": "subdivide"}],
            [{"op": "create", "kind": "constraint", "owner": "Floor", "type": "copy_location"}],
        ):
            with refused("denied", "cache"):
                dcc.edit_scene(operations)
            assert bakes.changed() == []
        dcc.edit_scene([{"op": "transform", "name": "Light", "location": [0, 1, 0]}], dry_run=True)
        assert bakes.changed() == []
        with refused("denied", "crashes Blender"):
            attribute = "rigidbody_world.point_cache.use_disk_cache"
            dcc.edit_scene([{"op": "set", "kind": "scene", "name": "Scene", "attribute": attribute, "value": True}])


def test_a_dry_run_gives_back_a_freed_bake(newest, tmp_path):
    bakes = Bakes(newest, tmp_path)
    free = "made = bpy.data.objects['Nodes']; bpy.ops.ptcache.free_bake_all()\n"
    free += "bpy.ops.object.geometry_node_bake_delete_single(session_uid=made.session_uid, modifier_name='Nodes',"
    free += " bake_id=made.modifiers[0].bakes[0].bake_id)"
    with refused("denied", "no dry run"):
        newest.dcc.execute_dcc_script(free, dry_run=True)
    assert bakes.changed() == []
    newest.dcc.execute_dcc_script(free)
    assert any(name.startswith("nodes") for name in bakes.changed())


# Sets each property in turn, unless the guard refuses it, and names those after which the folder differs.
SWEEP = """
import os
from sceneport_agent import SceneportError
from sceneport_agent.hosts.blender.data import caches
from sceneport_agent.hosts.blender.edit import guards

def stamps():
    paths = (os.path.join(at, name) for at, _, names in os.walk(FOLDER) for name in names)
    return {path: os.stat(path).st_mtime_ns for path in paths}

def places(struct, depth=0):
    for rna in struct.bl_rna.properties:
        if rna.identifier in ('modifiers', 'canvas_surfaces', 'bakes'):
            for each in getattr(struct, rna.identifier):
                yield from places(each, depth + 1)
        elif rna.type == 'POINTER':
            inner = getattr(struct, rna.identifier)
            is_physics = depth or rna.identifier in ('collision', 'field', 'rigid_body', 'rigidbody_world')
            is_part = inner and rna.identifier not in ('rna_type', 'node') and not isinstance(inner, bpy.types.ID)
            if is_part and is_physics and depth < 4:
                yield from places(inner, depth + 1)
        elif not rna.is_readonly and (depth or rna.identifier in ('location', 'gravity', 'frame_end', 'count')):
            yield struct, rna

def another(rna, value):
    if getattr(rna, 'is_array', False):
        if not value or hasattr(value[0], '__len__'):
            return None
        return [not value[0] if rna.type == 'BOOLEAN' else value[0] + 1, *value[1:]]
    if rna.type == 'ENUM':  # a type replaces the structs that are still to be swept
        others = [each.identifier for each in rna.enum_items if each.identifier != value]
        is_plain = not rna.is_enum_flag and not rna.identifier.endswith(('type', 'format'))
        return others[0] if others and is_plain else None
    if rna.type in ('INT', 'FLOAT'):
        return value + 1 if value + 1 <= rna.hard_max else type(value)(value / 2)
    return {'BOOLEAN': lambda: not value, 'STRING': lambda: value + 'x'}.get(rna.type, lambda: None)()

caches.look_again()
before, allowed, culprits = stamps(), 0, []
for block in [*bpy.data.objects, *bpy.data.particles, *bpy.data.scenes]:
    for struct, rna in list(places(block)):
        name, old = rna.identifier, getattr(struct, rna.identifier)
        old = old[:] if getattr(rna, 'is_array', False) else old
        new = another(rna, old)
        if new is None:
            continue
        try:
            guards.require_safe_value(struct, name, new)
            for value in (new, old):
                setattr(struct, name, value)
                bpy.context.view_layer.update()
        except (SceneportError, TypeError):
            continue
        allowed += 1
        if stamps() != before:
            culprits.append(f'{block.name}: {struct.bl_rna.identifier}.{name}')
            before = stamps()
allowed, culprits
"""


@pytest.mark.parametrize(("build", "cache_type"), [("blender", "ALL"), ("blender", "REPLAY"), ("newest", None)])
def test_no_property_that_the_guard_allows_touches_the_disk(request, tmp_path, build, cache_type):
    blender = request.getfixturevalue(build)
    bakes = Bakes(blender, tmp_path, cache_type)
    allowed, culprits = blender.read(f"FOLDER = {str(tmp_path)!r}\n{SWEEP}")
    assert (allowed > 300, culprits) == (True, [])
    blender.read(STEP_THROUGH)
    assert [name for name in bakes.before if not (tmp_path / name).exists()] == []
