"""An assistant models a mug, gives it a material, lights it, and aims a camera at it with depth of field."""

import base64
import io

import pytest
from PIL import Image

JUDGE = """
from mathutils import Vector
graph = bpy.context.evaluated_depsgraph_get()
mug, handle, camera = (bpy.data.objects[name] for name in ('Mug', 'Handle', 'Camera'))
shown = mug.evaluated_get(graph)

def feeds(tree, node, socket):
    return tree.nodes[node].inputs[socket].links[0].from_node

def looks_at_mug(block):
    ahead = block.matrix_world.to_quaternion() @ Vector((0, 0, -1))
    return ahead.angle(mug.matrix_world.translation - block.matrix_world.translation) < 0.01

tree, sky = mug.active_material.node_tree, bpy.context.scene.world.node_tree
mix = feeds(tree, 'Principled BSDF', 'Base Color')
mixed = [link.from_node for socket in mix.inputs for link in socket.links]
lights = [each for each in bpy.context.scene.objects if each.type == 'LIGHT']
{
    'floor_inside': (mug.matrix_world @ shown.ray_cast((0, 0, 1), (0, 0, -1))[1]).z,
    'bevelled': len(shown.data.polygons) > len(mug.data.polygons),
    'smooth': all(face.use_smooth for block in (mug, handle) for face in block.data.polygons),
    'handle': [handle.parent.name, handle.active_material.name],
    'mixed': sorted(node.type for node in mixed),
    'image': [node.image.size[0] for node in mixed if node.type == 'TEX_IMAGE'],
    'ramp': feeds(tree, 'Speckles', 0).type,
    'has_uvs': bool(mug.data.uv_layers),
    'sky': feeds(sky, 'Background', 'Color').image.filepath.endswith('studio.hdr'),
    'aimed': [looks_at_mug(each) for each in (*lights, camera)],
    'focus': [camera.data.dof.use_dof, camera.data.dof.focus_object.name],
}
"""


def node(owner, name, type, **settings):
    return {"op": "create", "kind": "node", "owner": owner, "name": name, "type": type, "settings": settings}


def wire(owner, source, name, input=None):
    return {"op": "wire", "owner": owner, "source": source, "name": name, "input": input}


def test_a_mug_is_modelled_shaded_lit_and_framed(each_release, assistant, tmp_path):
    Image.new("RGB", (16, 16), (220, 40, 30)).save(tmp_path / "logo.png")
    header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"
    (tmp_path / "studio.hdr").write_bytes(header + bytes([90, 110, 150, 127]) * 8)
    model = assistant()
    body = {"radius": 0.04, "depth": 0.1}
    ring = {"major_radius": 0.025, "minor_radius": 0.006}
    model.edit_scene(
        operations=[
            {"op": "delete", "where": {"type": "mesh"}},
            {"op": "create", "type": "cylinder", "name": "Mug", "location": [0, 0, 0.05], "settings": body},
            {
                "op": "edit_mesh",
                "name": "Mug",
                "action": "inset",
                "faces": {"facing": "+z"},
                "settings": {"thickness": 0.005},
            },
            {"op": "edit_mesh", "name": "Mug", "action": "extrude", "settings": {"distance": -0.09}},
            {"op": "edit_mesh", "name": "Mug", "action": "unwrap"},
            {
                "op": "create",
                "kind": "modifier",
                "owner": "Mug",
                "type": "bevel",
                "settings": {"width": 0.002, "segments": 3},
            },
            {"op": "create", "type": "torus", "name": "Handle", "parent": "Mug", "settings": ring},
            {"op": "transform", "name": "Handle", "location": [0.066, 0, 0], "rotation": [90, 0, 0]},
            {"op": "edit_mesh", "where": {"type": "mesh"}, "action": "shade_smooth", "settings": {"angle": 40}},
        ]
    )
    model.edit_scene(
        operations=[
            {"op": "create", "kind": "image", "name": "Logo", "path": str(tmp_path / "logo.png")},
            {"op": "create", "kind": "material", "name": "Glaze"},
            node("Glaze", "Print", "image texture", image="Logo"),
            node("Glaze", "Noise", "noise texture"),
            node("Glaze", "Speckles", "color ramp", color_ramp=[[0.4, "#402010"], [0.6, "#ffffff"]]),
            node("Glaze", "Both", "mix color", blend_type="multiply"),
            wire("Glaze", "Noise", "Speckles"),
            wire("Glaze", "Print", "Both", "A"),
            wire("Glaze", "Speckles", "Both", "B"),
            wire("Glaze", "Both", "Principled BSDF", "Base Color"),
            {"op": "assign_material", "where": {"type": "mesh"}, "material": "Glaze"},
        ]
    )
    lights = {"Key": [0.4, -0.4, 0.5], "Fill": [-0.5, -0.3, 0.2], "Rim": [0, 0.5, 0.4]}
    model.edit_scene(
        operations=[
            {"op": "create", "kind": "image", "name": "Studio", "path": str(tmp_path / "studio.hdr")},
            node("World", "Sky", "environment texture", image="Studio"),
            wire("World", "Sky", "Background", "Color"),
            {"op": "delete", "where": {"type": "light"}},
            *(
                {"op": "create", "type": "area", "name": name, "location": at, "settings": {"energy": 3, "size": 0.3}}
                for name, at in lights.items()
            ),
            {"op": "aim", "where": {"type": "light"}, "target": [0, 0, 0.05]},
            {"op": "transform", "name": "Camera", "location": [0.05, -0.3, 0.2]},
            {"op": "aim", "name": "Camera", "target": [0, 0, 0.05]},
            {"op": "set", "name": "Camera", "settings": {"dof.use_dof": True, "dof.focus_object": "Mug"}},
        ]
    )
    seen = model.raw("capture_viewport", view="camera", shading="lit", max_size=160, timeout=120)

    assert each_release.read(JUDGE) == {
        "floor_inside": pytest.approx(0.01, abs=1e-4),
        "bevelled": True,
        "smooth": True,
        "handle": ["Mug", "Glaze"],
        "mixed": ["TEX_IMAGE", "VALTORGB"],
        "image": [16],
        "ramp": "TEX_NOISE",
        "has_uvs": True,
        "sky": True,
        "aimed": [True] * 4,
        "focus": [True, "Mug"],
    }
    picture = Image.open(io.BytesIO(base64.b64decode(seen.content[1].data))).convert("RGB")
    picture.save(tmp_path / "mug.png")
    (red, _, blue), (sky_red, _, sky_blue) = picture.getpixel((80, 55)), picture.getpixel((2, 2))
    assert red > blue and sky_blue > sky_red
