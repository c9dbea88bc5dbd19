"""Other people's scenes come through the reads, a dry run, a failed write, an undo and a restore unchanged.

The judge is a dump of every property that Blender shows, which shares no code with the diff.
"""

import shutil
from pathlib import Path

import pytest

from tests.support.mcp_client import refused

SCENES = Path(__file__).resolve().parents[3] / "shared" / "scenes"

DUMP = """
import hashlib

# What Blender works out anew, or changes by itself in an undo or a load.
NOT_DATA = {'rna_type', 'original', 'session_uid', 'tag', 'preview', 'depsgraph', 'execution_time', 'use_extra_user',
            'loop_triangles', 'loop_triangle_polygons', 'dimensions', 'bound_box', 'tool_settings', 'deep_hash',
            'is_runtime_data', 'is_visible', 'version'}
INTERFACE = {'window_managers', 'screens', 'workspaces', 'brushes', 'all_ids'}

def plain(value):
    if isinstance(value, float):
        return round(value, 4) + 0.0
    if isinstance(value, set):
        return sorted(value)
    is_array = hasattr(value, '__len__') and not isinstance(value, (str, bytes))
    return [plain(each) for each in value] if is_array else value

def dump(struct, seen, depth=0):
    if struct is None or (depth and isinstance(struct, bpy.types.ID) and not struct.is_embedded_data):
        return struct and struct.name_full
    if depth > 8 or struct in seen:
        return getattr(struct, 'name', None)
    seen.add(struct)
    found = {}
    for rna in struct.bl_rna.properties:
        if rna.identifier not in NOT_DATA and not (isinstance(struct, bpy.types.Image) and rna.is_readonly):
            value = getattr(struct, rna.identifier) if rna.identifier != 'pixels' else None
            if rna.type == 'COLLECTION':
                found[rna.identifier] = [dump(each, seen, depth + 1) for each in value[:200]]
            else:
                found[rna.identifier] = dump(value, seen, depth + 1) if rna.type == 'POINTER' else plain(value)
    if getattr(struct, 'is_embedded_data', False):
        del found['users']  # an undo leaves that count at 0, and Blender does not use it
    return found

bpy.context.view_layer.update()
lists = [each.identifier for each in bpy.data.bl_rna.properties if each.type == 'COLLECTION']
{f'{name}/{block.name_full}/{key}': hashlib.sha1(ascii(value).encode()).hexdigest()
 for name in set(lists) - INTERFACE for block in getattr(bpy.data, name) if block.name != '.sceneport'
 for key, value in dump(block, set()).items()}
"""


def edits_of(names):
    first, *rest = names
    return [
        {"op": "transform", "name": first, "location": [1, 2, 3]},
        {"op": "keyframe", "name": first, "attribute": "scale", "value": [2, 2, 2], "frame": 7},
        {"op": "duplicate", "name": first, "new_name": "Twin"},
        {"op": "rename", "name": first, "new_name": "Renamed"},
        {"op": "create", "kind": "material", "name": "New paint"},
        {"op": "assign_material", "where": {"type": "mesh"}, "material": "New paint"},
        *({"op": "delete", "name": name} for name in rest),
    ]


@pytest.mark.parametrize("build", ["newest", "lts"])
@pytest.mark.parametrize("file", sorted(each.name for each in SCENES.glob("*.blend")) or ["none"])
def test_nothing_of_a_public_scene_is_lost(request, tmp_path, build, file):
    if file == "none":
        pytest.skip(f"the public scenes are not in {SCENES}")
    blender = request.getfixturevalue(build)
    dcc, path = blender.dcc, Path(shutil.copyfile(SCENES / file, tmp_path / file))
    dcc.open_dcc_scene(str(path))
    original = blender.read(DUMP)

    def differences():
        now = blender.read(DUMP)
        return sorted(key for key in {*now, *original} if now.get(key) != original.get(key))

    dcc.get_dcc_scene_info(), dcc.get_dcc_timeline()
    names = [each["name"] for each in dcc.query_scene(fields=["bounds", "materials", "face_count"])["items"]]
    for kind in ("object", "material", "collection", "image"):
        for item in dcc.query_scene(kind=kind)["items"]:
            dcc.describe_object(item["name"], kind=kind)
    checkpoint = dcc.save_checkpoint()["checkpoint_id"]
    assert (dcc.get_dcc_context()["modified"], differences()) == (False, [])

    dcc.edit_scene(edits_of(names), dry_run=True)
    assert differences() == []
    with refused("not_found", "rolled back"):
        dcc.edit_scene([*edits_of(names), {"op": "delete", "name": "No such object"}])
    assert differences() == []
    dcc.edit_scene(edits_of(names))
    assert differences() != []
    assert (dcc.undo_dcc()["not_restored"], differences()) == ([], [])
    dcc.edit_scene(edits_of(names))
    assert (dcc.restore_checkpoint(checkpoint)["not_restored"], differences()) == ([], [])
    assert path.read_bytes() == (SCENES / file).read_bytes()
