import pytest

from tests.support.diffs import without_values
from tests.support.mcp_client import refused

NAMES = "sorted(bpy.data.objects.keys())"


def world_of(blender, name):
    rows = blender.read(f"bpy.context.view_layer.update(); bpy.data.objects[{name!r}].matrix_world")
    return pytest.approx([cell for row in rows for cell in row], abs=1e-4)


def test_layout_work_at_the_default_level(any_blender, assistant):
    client = assistant()
    done = client.edit_scene(
        label="Block out",
        operations=[
            {"op": "create", "kind": "material", "name": "赤 'paint'", "color": [1, 0, 0]},
            {"op": "create", "type": "empty", "name": "Set", "location": [0, 0, 1]},
            *({"op": "create", "type": kind, "parent": "Set"} for kind in ("sphere", "cylinder", "cone", "plane")),
            {
                "op": "create",
                "type": "mesh",
                "name": "Tri",
                "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]],
                "faces": [[0, 1, 2]],
            },
            {"op": "create", "type": "light", "name": "Key", "color": [1, 0.5, 0]},
            {"op": "create", "type": "camera", "name": "Shot", "rotation": [90, 0, 0]},
            {"op": "assign_material", "where": {"parent": "Set"}, "material": "赤 'paint'"},
            {"op": "set", "name": "Key", "attribute": "data.energy", "value": 50},
            {"op": "set", "name": "Cone", "attribute": "visible", "value": False},
            {"op": "set", "name": "Tri", "attribute": "custom.asset id", "value": "A-1"},
            {"op": "set", "kind": "scene", "name": "Scene", "attribute": "camera", "value": "Shot"},
            {"op": "set", "kind": "scene", "name": "Scene", "attribute": "frame_end", "value": 48},
            {"op": "keyframe", "name": "Tri", "attribute": "location", "value": [0, 0, 0], "frame": 1},
            {"op": "keyframe", "name": "Tri", "attribute": "location.z", "value": 4, "frame": 11},
            {"op": "duplicate", "name": "Sphere", "new_name": "Ball", "location": [3, 0, 0]},
            {"op": "rename", "name": "Ball", "new_name": "Moon"},
            {"op": "delete", "name": "Cube"},
        ],
    )
    assert done["changes"]["created"] == ["Cone", "Cylinder", "Key", "Moon", "Plane", "Set", "Shot", "Sphere", "Tri"]
    assert (done["changes"]["deleted"], done["result"][-2]) == (["Cube"], ["Moon"])
    client.set_dcc_frame(frame=11)
    assert any_blender.read(
        "o = bpy.data.objects\n"
        "[o['Tri'].location.z, o['Tri']['asset id'], o['Key'].data.energy, o['Key'].data.color, o['Cone'].hide_render,"
        " round(o['Shot'].rotation_euler.x, 3), o['Moon'].parent.name, o['Moon'].data != o['Sphere'].data,"
        " o['Plane'].dimensions, o['Plane'].active_material.diffuse_color, bpy.context.scene.camera.name,"
        " o['Moon'].active_material.node_tree.nodes['Principled BSDF'].inputs['Base Color'].default_value]"
    ) == [4, "A-1", 50, [1, 0.5, 0], True, 1.571, "Set", True, [2, 2, 0], [1, 0, 0, 1], "Shot", [1, 0, 0, 1]]
    assert client.undo_dcc()["not_restored"] == []
    assert any_blender.read(NAMES) == ["Camera", "Cube", "Light"]


BAD = [
    ({"op": "transform", "name": "Cub", "location": [0, 0, 0]}, "not_found", "Did you mean 'Cube'"),
    ({"op": "create", "type": "cube", "name": "Cube"}, "conflict", "taken"),
    ({"op": "rename", "name": "Light", "new_name": "Cube"}, "conflict", "taken"),
    ({"op": "rename", "where": {"name": "C*"}, "new_name": "Same"}, "conflict", "taken"),
    ({"op": "parent", "name": "Cube", "parent": "New"}, "conflict", "part of it"),
    ({"op": "create", "type": "cuboid"}, "invalid_argument", "'cube'"),
    ({"op": "set", "name": "Light", "attribute": "enrgy", "value": 1}, "not_found", "'energy'"),
    ({"op": "set", "name": "Light", "attribute": "energy", "value": "high"}, "invalid_argument", "energy"),
    (
        {"op": "set", "name": "Cube", "attribute": "animation_data.drivers[0].driver.expression", "value": "1"},
        "denied",
        "code",
    ),
    ({"op": "assign_material", "name": "Light", "material": "Material"}, "invalid_argument", "cannot have"),
    ({"op": "transform", "name": "Cube", "location": [1, 2]}, "invalid_argument", "three numbers"),
    ({"op": "delete", "where": {}}, "invalid_argument", "no filter left"),
    ({"op": "delete"}, "invalid_argument", "either 'name' or 'where'"),
    ({"op": "delete", "name": "Cube", "where": {"name": "Cube"}}, "invalid_argument", "not both"),
    ({"op": "delete", "name": "Cube", "scale": [1, 1, 1]}, "invalid_argument", "takes no 'scale'"),
    ({"op": "create", "type": "mesh", "vertices": [[0, 0, 0]], "faces": [[0, 1, 2]]}, "invalid_argument", "vertex 2"),
    ({"op": "rename", "name": "Cube", "pattern": "(", "replacement": ""}, "invalid_argument", "not valid"),
    ({"op": "rename", "name": "Cube", "pattern": "(a+)+$", "replacement": ""}, "invalid_argument", "freeze"),
    ({"op": "wire", "name": "Cube", "source": "Light"}, "unsupported", "parent"),
]


def test_one_bad_operation_takes_the_whole_list_back(blender):
    revision = blender.dcc.get_dcc_context()["revision"]
    first = [{"op": "create", "type": "cube", "name": "New", "parent": "Cube"}, {"op": "duplicate", "name": "Camera"}]
    for operation, code, words in BAD:
        with refused(code, "operations[2]", words):
            blender.dcc.edit_scene([*first, operation])
        assert blender.read(NAMES) == ["Camera", "Cube", "Light"]
    assert blender.dcc.get_dcc_context()["revision"] == revision


def test_parenting_and_deleting_leave_objects_in_place(any_blender):
    dcc = any_blender.dcc
    dcc.edit_scene([{"op": "transform", "name": "Light", "rotation": [20, 30, 40], "scale": [2, 2, 2]}])
    place = world_of(any_blender, "Camera")
    for operations in (
        [
            {"op": "transform", "name": "Cube", "location": [1, 2, 3], "rotation": [0, 45, 0], "scale": [1, 2, 3]},
            {"op": "parent", "name": "Camera", "parent": "Cube"},  # skews, unless done with care
        ],
        [{"op": "parent", "name": "Camera", "parent": "Light"}],
        [{"op": "parent", "name": "Camera", "parent": None}, {"op": "parent", "name": "Camera", "parent": "Light"}],
        [{"op": "delete", "name": "Light"}],
    ):
        dcc.edit_scene(operations)
        assert world_of(any_blender, "Camera").expected == place
    family = [
        {"op": "parent", "name": "Camera", "parent": "Cube"},
        {"op": "duplicate", "name": "Cube", "children": True},
    ]
    assert dcc.edit_scene(family)["result"][1] == ["Cube.001", "Camera.001"]
    assert dcc.edit_scene([{"op": "delete", "name": "Cube", "children": True}])["changes"]["deleted"] == [
        "Camera",
        "Cube",
    ]
    assert any_blender.read("bpy.data.objects['Camera.001'].parent.name") == "Cube.001"


def test_names_can_shift_swap_and_be_reused_within_one_list(blender):
    dcc = blender.dcc
    dcc.edit_scene([{"op": "create", "type": "empty", "name": "n" + "x" * n} for n in range(30)])
    shifted = dcc.edit_scene([{"op": "rename", "where": {"name": "n*"}, "pattern": "^n", "replacement": "nx"}])
    assert {"from": "n", "to": "nx"} in shifted["changes"]["renamed"]
    assert shifted["changes"]["counts"]["renamed"] == 30
    long_name = "L" * 300
    done = dcc.edit_scene(
        [
            *({"op": "delete", "name": "n" + "x" * n} for n in range(1, 31)),
            {"op": "delete", "name": "Cube"},
            {"op": "create", "type": "cone", "name": "Cube"},
            {"op": "create", "type": "empty", "name": long_name},
            {"op": "parent", "name": "Cube", "parent": long_name},
        ]
    )
    assert done["result"][-2] == ["L" * 63]
    assert blender.read(NAMES) == ["Camera", "Cube", "L" * 63, "Light"]
    assert "Cube" in done["changes"]["created"]
    assert "Cube" in done["changes"]["deleted"]


def test_a_material_goes_only_to_the_named_user_of_a_shared_mesh(blender):
    blender.artist("bpy.context.collection.objects.link(bpy.data.objects.new('Twin', bpy.data.meshes['Cube']))")
    changes = blender.dcc.edit_scene(
        [
            {"op": "create", "kind": "material", "name": "Gold"},
            {"op": "assign_material", "name": "Twin", "material": "Gold", "replace": "Material"},
        ]
    )["changes"]
    assert without_values(changes["modified"]) == [{"name": "Twin", "fields": ["materials"]}]
    assert blender.read("[bpy.data.objects[n].active_material.name for n in ('Cube', 'Twin')]") == ["Material", "Gold"]


def test_deleting_a_collection_keeps_what_was_in_it(blender):
    blender.dcc.edit_scene([{"op": "delete", "kind": "collection", "name": "Collection"}])
    assert blender.read("sorted(bpy.context.scene.objects.keys())") == ["Camera", "Cube", "Light"]


def test_linked_objects_are_not_edited(blender, tmp_path):
    library = str(tmp_path / "props.blend")
    blender.artist(
        f"bpy.data.libraries.write({library!r}, {{bpy.data.objects['Cube']}})\n"
        f"with bpy.data.libraries.load({library!r}, link=True) as (source, into): into.objects = ['Cube']\n"
        "bpy.context.collection.objects.link(into.objects[0])"
    )
    with refused("conflict", "linked from a library"):
        blender.dcc.edit_scene([{"op": "transform", "name": "Cube [props.blend]", "location": [1, 0, 0]}])
    moved = blender.dcc.edit_scene([{"op": "transform", "name": "Cube", "location": [1, 0, 0]}])
    assert without_values(moved["changes"]["modified"]) == [{"name": "Cube", "fields": ["location"]}]
