"""From a downloaded glTF to a render and two exports, over MCP at the default level, in a window that stays usable."""

import json
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from PIL import Image, ImageStat

from tests.support.blender import blender_window
from tests.support.programs import toolchain_python

# As models come from the web: a hundred times too large, with an exporter's names and a stray helper.
MAKE_DOWNLOAD = """
import sys, bpy
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.mesh.primitive_monkey_add(size=0.02)
head = bpy.context.object
head.name, head.scale = "Object_0 head.001", (100, 100, 100)
head.data.materials.append(bpy.data.materials.new("Clay"))
bpy.ops.object.empty_add()
bpy.context.object.name = "tmp_pivot"
bpy.ops.export_scene.gltf(filepath=sys.argv[1], export_format="GLTF_SEPARATE")
"""
CLEAN = [
    {"op": "delete", "name": "tmp_pivot"},
    {"op": "delete", "name": "Cube"},
    {"op": "rename", "name": "Object_0 head.001", "new_name": "geo_head"},
    {"op": "apply", "name": "geo_head", "parts": ["scale"]},
]
LIGHT = [
    {"op": "delete", "name": "Light"},
    {"op": "create", "type": "light", "name": "Key", "location": [4, -4, 4]},
    {"op": "set", "name": "Key", "attribute": "data.energy", "value": 2000},
    {"op": "set", "name": "Key", "attribute": "data.color", "value": [1, 0.2, 0.1]},
    {"op": "transform", "name": "Camera", "location": [1, -5, 1]},
    {"op": "aim", "name": "Camera", "target": "geo_head"},
]


@pytest.fixture
def window(home, display, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "/usr/bin:/bin")  # Debian's Blender takes its NumPy from the first Python on the PATH
        with blender_window(display, tmp_path) as started:
            patch.undo()
            yield started


def reads_during(client, tool, **arguments):
    """Runs the tool, and counts how often the window answered meanwhile."""
    with ThreadPoolExecutor() as threads:
        job, reads = threads.submit(client.call, tool, **arguments, timeout=150), 0
        while not wait([job], 0.05).done:
            assert client.get_dcc_context()["dcc_type"] == "blender"
            reads += not job.done()
    assert job.result()["status"] == "done"
    return reads


def test_a_download_is_cleaned_lit_rendered_and_exported(window, assistant, tmp_path):
    download, still, glb, fbx = (tmp_path / name for name in ("model.gltf", "still.png", "head.glb", "head.fbx"))
    subprocess.run([toolchain_python("bpy"), "-c", MAKE_DOWNLOAD, download], check=True, timeout=300)
    client = assistant()

    imported = client.import_file(path=str(download), timeout=120)
    assert sorted(imported["changes"]["created"]) == ["Object_0 head.001", "tmp_pivot"]
    client.edit_scene(operations=CLEAN, label="Clean up")
    client.edit_scene(operations=LIGHT, label="Light")
    assert window.read("sorted(bpy.data.objects.keys())") == ["Camera", "Key", "geo_head"]

    reads = reads_during(client, "render", path=str(still), resolution=[64, 48], samples=4, engine="cycles")
    red, _, blue = ImageStat.Stat(Image.open(still).convert("RGB").crop((26, 18, 38, 30))).mean
    assert red > blue + 40

    for path in (glb, fbx):
        reads += reads_during(client, "export_file", path=str(path), objects=["geo_head"])
    assert reads >= 2  # few, where the window is drawn without a graphics card
    (length,) = struct.unpack_from("<I", glb.read_bytes(), 12)
    exported = json.loads(glb.read_bytes()[20 : 20 + length])
    assert [(node["name"], node.get("scale")) for node in exported["nodes"]] == [("geo_head", None)]
    assert exported["accessors"][0]["max"][0] == pytest.approx(1.367, abs=0.01)
    assert fbx.read_bytes().startswith(b"Kaydara FBX Binary")
    assert all(name in fbx.read_bytes() for name in (b"geo_head", b"Clay"))
