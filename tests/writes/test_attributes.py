import math

import pytest

from tests.support.mcp_client import refused

SHADER = "bpy.data.materials['Material'].node_tree.nodes['Principled BSDF']"


def setting(name, kind="object", **settings):
    return {"op": "set", "kind": kind, "name": name, "settings": settings}


def at(name, attribute, value, kind="object"):
    return setting(name, kind, **{attribute: value})


def test_the_same_names_and_values_work_on_every_release(each_release):
    each_release.artist(
        "bpy.data.textures.new('Clouds', 'CLOUDS'); bpy.data.node_groups.new('Scatter', 'GeometryNodeTree')\n"
        "bpy.data.objects['Light'].keyframe_insert('location'); bpy.data.actions[0].name = 'Sway'\n"
        "cube = bpy.data.objects['Cube']; cube.data.uv_layers.new(name='Second')\n"
        "cube.modifiers.new('D', 'DISPLACE'); cube.modifiers.new('N', 'NODES'); cube.modifiers.new('B', 'BOOLEAN')"
    )
    done = each_release.dcc.edit_scene(
        [
            setting("Material", "material", color="#ff8000", transmission=0.5, **{"inputs.Coat Weight": 0.25}),
            setting("World", "world", color=[0, 0, 1], strength=2),
            setting("Scene", "scene", engine="cycles", samples=7, resolution_x=640),
            setting("Scene", "scene", **{"render.engine": "eevee", "render.image_settings.file_format": "ffmpeg"}),
            setting("Light", power=40, type="spot", spot_size="45deg"),
            setting("Camera", focal_length=85, action="Sway", **{"data.dof.focus_object": "Cube"}),
            at("Cube", "modifiers['D'].texture", "Clouds"),
            at("Cube", "modifiers.N.node_group", "Scatter"),
            at("Cube", "modifiers[2].collection", "Collection"),
            at("Cube", 'modifiers["B"].solver', "fast"),
            at("Cube", "data.uv_layers.active", "Second"),
            setting("Cube", scale=2, **{"data.custom.lod": 1}),
        ]
    )
    assert "warnings" not in done
    assert each_release.read(f"{SHADER}.inputs[0].default_value") == pytest.approx([1, 0.2159, 0, 1], abs=1e-3)
    assert each_release.read(
        f"o, scene, inputs = bpy.data.objects, bpy.context.scene, {SHADER}.inputs; stack = o['Cube'].modifiers\n"
        "[sorted(each.default_value for each in inputs"
        " if each.name in ('Transmission', 'Transmission Weight', 'Clearcoat', 'Coat Weight')),"
        " [each.default_value for each in scene.world.node_tree.nodes['Background'].inputs[:2]],"
        " scene.render.engine[:13], scene.eevee.taa_render_samples, scene.render.resolution_x,"
        " scene.render.image_settings.file_format, o['Light'].data.energy, round(o['Light'].data.spot_size, 3),"
        " o['Camera'].data.lens, o['Camera'].data.dof.focus_object.name, o['Camera'].location == o['Light'].location,"
        " stack[0].texture.name, stack[1].node_group.name, stack[2].collection.name,"
        " stack[2].solver in ('FAST', 'FLOAT'),"
        " o['Cube'].data.uv_layers.active.name, o['Cube'].scale, o['Cube'].data['lod']]"
    ) == [
        *([0.25, 0.5], [[0, 0, 1, 1], 2], "BLENDER_EEVEE", 7, 640, "FFMPEG", 40, round(math.pi / 4, 3)),
        *(85, "Cube", True, "Clouds", "Scatter", "Collection", True, "Second", [2, 2, 2], 1),
    ]


def test_a_matrix_is_given_in_rows_and_an_input_by_any_releases_name(each_release):
    rows = [[1, 0, 0, 5], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
    inputs = 'node_tree.nodes["Principled BSDF"].inputs'
    sockets = {f'{inputs}["Sheen"].default_value': 0.5, f'{inputs}["Emission Color"]': "#0f0"}
    each_release.dcc.edit_scene([at("Cube", "matrix_world", rows), setting("Material", "material", **sockets)])
    assert each_release.read("bpy.data.objects['Cube'].location") == [5, 0, 0]
    names = ("Sheen", "Sheen Weight", "Emission", "Emission Color")
    found = each_release.read(f"[each.default_value for each in {SHADER}.inputs if each.name in {names}]")
    assert found == [0.5, [0, 1, 0, 1]]


def test_smoothing_by_angle_leaves_the_rims_of_a_cylinder_sharp(each_release):
    normals = (
        "mesh = bpy.data.objects[{!r}].data; getattr(mesh, 'calc_normals_split', int)()\n"
        "len({{tuple(round(part, 3) + 0 for part in loop.normal) for loop in mesh.loops}}),"
        " all(f.use_smooth for f in mesh.polygons),"
        " sorted({{round(loop.normal.z, 3) + 0 for loop in mesh.loops}})"
    )
    older = {"data.use_auto_smooth": True, "data.auto_smooth_angle": 0.6}
    each_release.dcc.edit_scene(
        [
            {"op": "create", "type": "cylinder", "name": "Can", "settings": {"smooth_by_angle": 30}},
            {"op": "create", "type": "cylinder", "name": "Tin", "settings": older},
        ]
    )
    assert each_release.read(normals.format("Can")) == [34, True, [-1, 0, 1]]
    assert each_release.read(normals.format("Tin"))[2] == [-1, 0, 1]


WRONG = [
    (at("Material", "color", [255, 0, 0], "material"), "invalid_argument", "#ff0000"),
    (at("Material", "emission_color", [2, 0, 0], "material"), "invalid_argument", "0 to 1"),
    (at("Light", "data.color", "red"), "invalid_argument", "#rrggbb"),
    (at("Light", "data.color.r", -1), "invalid_argument", "0 to 1"),
    (at("Cube", "location", [1e39, 0, 0]), "invalid_argument", "ordinary size"),
    (at("Cube", "rotation.x", 1e39), "invalid_argument", "a number"),
    (at("Cube", "pass_index", 1.5), "invalid_argument", "whole number"),
    (at("Material", "roughness", 5, "material"), "invalid_argument", "up to 1"),
    (at("Camera", "data.angle", 45), "invalid_argument", "45deg"),
    (at("Cube", "display_type", "wires"), "invalid_argument", "BOUNDS"),
    (at("Scene", "view_transform", "nice", "scene"), "invalid_argument", "Standard"),
    (at("Camera", "data.dof.focus_distanse", 1), "not_found", "'data.dof' has no", "'focus_distance'"),
    (at("Camera", "data.doff.focus_distance", 1), "not_found", "'data' has no", "'dof'"),
    (at("Camera", "focus_distance", 1), "not_found", "'dof.focus_distance'"),
    (at("Cube", 'data.uv_layers["UVMop"].name', "x"), "not_found", "'UVMap'"),
    (at("Cube", "rigid_body.mass", 1), "not_found", "rigidbody.object_add"),
    (at("Cube", "location[3]", 1), "not_found", "location[2]"),
    (at("Cube", "material", "Material"), "not_found", "assign_material"),
    (at("Cube", "users", 1), "invalid_argument", "read-only"),
    (at("Scene", "world", "Wurld", "scene"), "not_found", "'World'"),
    (at("Cube", "data.materials[0].original.name", "x"), "denied", "code"),
]


def test_a_wrong_path_or_value_is_refused_with_what_would_work(each_release):
    for operation, code, *words in WRONG:
        with refused(code, *words):
            each_release.dcc.edit_scene([operation])
    with refused("not_found", "'bpy.data.objects['Cube'].rigid_body' is empty"):
        each_release.dcc.query_dcc("bpy.data.objects['Cube'].rigid_body.mass")
    with refused("not_found", "in 'bpy.context.scene'", "'render'"):
        each_release.dcc.query_dcc("bpy.context.scene.rendr.engine")


def test_an_edit_that_will_not_last_or_show_says_so(each_release):
    each_release.artist(
        "o = bpy.data.objects; o['Cube'].keyframe_insert('location', index=2); o['Cube'].driver_add('scale', 0)\n"
        "o['Camera'].constraints.new('TRACK_TO').target = o['Cube']\n"
        "o['Cube'].shape_key_add(); o['Cube'].shape_key_add().slider_max = 0.5\n"
        f"shader = {SHADER}; tree = shader.id_data\n"
        "tree.links.new(tree.nodes.new('ShaderNodeTexNoise').outputs[1], shader.inputs[0])\n"
        "o['Light'].data.use_nodes = True\n"
        "o['Light'].data.node_tree.nodes['Emission'].inputs[0].default_value = 1, 0, 0, 1"
    )
    for operation, words in [
        ({"op": "transform", "name": "Cube", "location": [0, 0, 5]}, "is keyed"),
        (at("Cube", "scale.x", 3), "has a driver"),
        (at("Camera", "rotation", [0, 0, 0]), "'Track To'"),
        (at("Material", "color", "#00f", "material"), "'Noise Texture'"),
        (at("Light", "color", [0, 1, 0]), "own nodes"),
        (at("Cube", "color", [0, 1, 0]), "its material"),
        (at("Cube", "data.shape_keys.key_blocks[1].value", 0.8), "became 0.5"),
        (at("Cube", "rotation_euler", [0, 0, 90]), "radians"),
    ]:
        assert words in " ".join(each_release.dcc.edit_scene([operation]).get("warnings", ())), operation
    keyed = [at("Cube", "location.z", 2), {"op": "keyframe", "name": "Cube", "attribute": "location.z", "frame": 9}]
    assert "warnings" not in each_release.dcc.edit_scene([*keyed, at("Cube", "location.x", 1)])
    key = "data.shape_keys.key_blocks[1]"
    assert "warnings" not in each_release.dcc.edit_scene(
        [setting("Cube", **{f"{key}.slider_max": 5, f"{key}.value": 3})]
    )
