import os
import random
import re

import pytest

from sceneport_agent.edits.patterns import BoundedPattern
from sceneport_agent.errors import SceneportError
from tests.support.mcp_client import refused

NAMES = "sorted(bpy.data.objects.keys())"
HOMES = "sorted(each.name for each in bpy.data.objects[{!r}].users_collection)"
POINTS = (
    "bpy.context.view_layer.update(); graph = bpy.context.evaluated_depsgraph_get()\n"
    "[part for name in {!r} for each in [bpy.data.objects[name].evaluated_get(graph)]"
    " for vertex in each.to_mesh().vertices for part in each.matrix_world @ vertex.co]"
)


def create(name, type=None, **fields):
    return {"op": "create", "name": name, "type": type, **fields}


def test_every_kind_is_made_copied_renamed_and_deleted(each_release, tmp_path):
    picture = str(tmp_path / "wood é.png")
    each_release.artist(
        f"made = bpy.data.images.new('x', 4, 2); made.save_render({picture!r}); bpy.data.images.remove(made)"
    )
    dcc = each_release.dcc
    more = {"image": {"path": picture, "settings": {"colorspace": "non-color"}}, "mesh": {"type": "torus"}}
    lists = {"material": "materials", "collection": "collections", "mesh": "meshes", "scene": "scenes"}
    lists.update(world="worlds", image="images")
    found = (
        f"[sorted(name for name in getattr(bpy.data, each).keys() if 'New' in name) for each in {[*lists.values()]}]"
    )

    def for_each_kind(op, **fields):
        return [{"op": op, "kind": kind, **fields, **(more.get(kind, {}) if op == "create" else {})} for kind in lists]

    made = dcc.edit_scene(for_each_kind("create", name="New"))
    assert '"world": "New"' in made["warnings"][0]
    dcc.edit_scene(
        [*for_each_kind("duplicate", name="New", new_name="New2"), *for_each_kind("rename", name="New2", prefix="A")]
    )
    assert each_release.read(found) == [["ANew2", "New"]] * len(lists)
    assert each_release.read("image = bpy.data.images['New']; image.size, image.colorspace_settings.name") == [
        [4, 2],
        "Non-Color",
    ]
    again = dcc.edit_scene([create("New", kind="image", path=picture), create(None, kind="image", path=picture)])
    assert not any(again["changes"]["counts"].values())
    dcc.edit_scene(for_each_kind("delete", where={"name": "*New*"}))
    assert each_release.read(found) == [[]] * len(lists)
    dcc.undo_dcc()
    assert each_release.read(found) == [["ANew2", "New"]] * len(lists)
    sky = [
        create("Sky", kind="world", color="#fff"),
        {"op": "set", "kind": "scene", "name": "Scene", "settings": {"world": "Sky"}},
    ]
    assert "warnings" not in dcc.edit_scene(sky)
    dcc.edit_scene([{"op": "delete", "kind": "world", "name": "Sky"}, create("Night", kind="world")])
    assert each_release.read("bpy.context.scene.world.name") == "Night"


def test_a_file_that_is_no_image_is_refused(blender, tmp_path):
    (tmp_path / "wood.png").write_text("not a picture")
    os.mkfifo(tmp_path / "pipe.png")
    for path, code, words in [
        (tmp_path / "wod.png", "not_found", "'wood.png'"),
        (tmp_path / "pipe.png", "not_found", "no file"),
        (tmp_path / "wood.png", "invalid_argument", "not an image"),
        ("wood.png", "invalid_argument", "full path"),
    ]:
        with refused(code, words):
            blender.dcc.edit_scene([create(None, kind="image", path=str(path))])
    assert blender.read("[each.name for each in bpy.data.images if each.filepath]") == []


def test_objects_come_in_the_size_and_collection_asked_for(each_release):
    sizes = {
        "Cylinder": ({"radius": 0.5, "depth": 3, "vertices": 8}, [1, 1, 3]),
        "torus": ({"major_radius": 2, "minor_radius": 0.5}, [5, 5, 1]),
        "cube": ({"dimensions": [1, 2, 3]}, [1, 2, 3]),
        "grid": ({"size": 4}, [4, 4, 0]),
        "UV Sphere": ({"radius": 2}, [4, 4, 4]),
    }
    each_release.dcc.edit_scene(
        [
            create("Set", kind="collection"),
            *(create(f"_{type}", type, settings=given, collection="Set") for type, (given, _) in sizes.items()),
            *(create(type, type) for type in ("sun", "area", "icosphere", "circle", "monkey", "armature", "cone")),
            create("Sign", "text", settings={"text": "Open", "extrude": 0.1}),
            create("Wire", "curve", vertices=[[0, 0, 0], [1, 1, 0], [2, 0, 0]], settings={"bevel_depth": 0.1}),
        ]
    )
    for type, (_, size) in sizes.items():
        assert each_release.read(f"bpy.data.collections['Set'].objects['_{type}'].dimensions") == pytest.approx(size)
    assert each_release.read(
        "import bmesh; o = bpy.data.objects; ring = bmesh.new(); ring.from_mesh(o['_torus'].data)\n"
        "[o['sun'].data.type, o['Sign'].data.body, o['Wire'].dimensions.y > 1, round(ring.calc_volume(signed=True))]"
    ) == ["SUN", "Open", True, 9]
    with refused("too_large"):
        each_release.dcc.edit_scene([create("Big", "grid", settings={"x_segments": 100_000, "y_segments": 100_000})])


def test_copies_share_a_mesh_only_when_linked_and_use_their_own_rig(each_release):
    each_release.dcc.edit_scene(
        [
            {"op": "parent", "name": "Light", "parent": "Cube"},
            create("M", "mirror", kind="modifier", owner="Cube", settings={"mirror_object": "Light"}),
            {"op": "duplicate", "kind": "collection", "name": "Collection", "new_name": "Second"},
            {"op": "duplicate", "name": "Cube", "new_name": "Twin", "linked": True, "children": True},
        ]
    )
    assert each_release.read(
        "o = bpy.data.objects\n"
        "[sorted(bpy.context.scene.collection.children['Second'].objects.keys()), o['Light.001'].parent.name,"
        " [(o[name].data == o['Cube'].data, o[name].modifiers[0].mirror_object.name) for name in ('Cube.001', 'Twin')]]"
    ) == [["Camera.001", "Cube.001", "Light.001"], "Cube.001", [[False, "Light.001"], [True, "Light.002"]]]


def test_collect_moves_adds_and_removes_without_losing_anything(each_release):
    dcc = each_release.dcc
    dcc.edit_scene(
        [create("A", kind="collection"), create("B", kind="collection", collection="A"), create("Shot", kind="scene")]
    )
    for mode, collection, homes in [
        (None, "A", ["A"]),
        ("add", "B", ["A", "B"]),
        ("remove", "A", ["B"]),
        ("remove", "B", ["Scene Collection"]),
        ("move", "B", ["B"]),
        ("move", "Shot", ["Scene Collection"]),
    ]:
        done = dcc.edit_scene([{"op": "collect", "name": "Cube", "collection": collection, "mode": mode}])
        assert any(done["changes"]["counts"].values())
        assert each_release.read(HOMES.format("Cube")) == homes
    assert each_release.read("bpy.data.scenes['Shot'].objects.keys()") == ["Cube"]
    for operation, code, words in [
        ({"op": "delete", "kind": "scene", "name": "Shot"}, "denied", "'Cube'"),
        ({"op": "delete", "kind": "scene", "name": "Scene"}, "denied", "open scene"),
        ({"op": "collect", "kind": "collection", "name": "A", "collection": "B"}, "conflict", "part of it"),
        ({"op": "collect", "name": "Light", "collection": "Lights"}, "not_found", "create"),
    ]:
        with refused(code, words):
            dcc.edit_scene([operation])


@pytest.mark.parametrize("parts", [None, ["scale"], ["rotation"]], ids=str)
def test_applying_a_transform_moves_nothing(each_release, parts):
    dcc, place = each_release.dcc, {"location": [1, 2, 3], "rotation": [10, 20, 30]}
    dcc.edit_scene(
        [
            {"op": "duplicate", "name": "Cube", "new_name": "Twin", "linked": True},
            {"op": "transform", "name": "Cube", **place, "scale": [-1, 2, 3]},
            create("Wire", "curve", **place, scale=[2, 2, 2], settings={"bevel_depth": 0.1}),
            *(create(f"On{parent}", "cone", parent=parent, **place) for parent in ("Cube", "Wire")),
        ]
    )
    points = POINTS.format(["Cube", "Twin", "OnCube", "OnWire"])
    before = each_release.read(points)
    done = dcc.edit_scene([{"op": "apply", "name": name, "parts": parts} for name in ("Cube", "Wire")])
    assert "copy of its own" in done["warnings"][0]
    assert each_release.read(points) == pytest.approx(before, abs=1e-4)
    assert each_release.read(
        "o = bpy.data.objects; face = o['Cube'].data.polygons[0]\n"
        "middle = sum((v.co for v in o['Cube'].data.vertices), face.center * 0) / 8\n"
        "[o['Cube'].scale, o['Wire'].scale.x, o['OnWire'].location, face.normal.dot(face.center - middle) > 0]"
    ) == ([[-1, 2, 3], 2] if parts == ["rotation"] else [[1, 1, 1], 1]) + [[1, 2, 3], True]


def test_names_change_by_plain_text_or_by_a_harmless_pattern(blender):
    done = blender.dcc.edit_scene(
        [
            {"op": "rename", "name": "Cube", "prefix": r"(a)\1.", "suffix": "_L_R"},
            {"op": "rename", "where": {"name": "*"}, "find": r")\1.", "replacement": r"\2"},
            {"op": "rename", "where": {"name": "*"}, "pattern": "(_L|_R)+$", "replacement": ""},
        ]
    )
    assert done["result"] == [[r"(a)\1.Cube_L_R"], [r"(a\2Cube_L_R"], [r"(a\2Cube"]]
    blender.dcc.edit_scene([create("ab" * 31, "empty")])
    for pattern in (".*.*.*.*.*.*x", "(ab|a[b]|.b)+x"):
        with refused("invalid_argument", "freeze"):
            blender.dcc.edit_scene([{"op": "rename", "where": {"name": "*"}, "pattern": pattern, "replacement": ""}])


@pytest.mark.parametrize(
    "pattern", [r"(\.\d+)+$", r"^(.*)_(.*)_(.*)$", r"(?i)(left|right)+", r"(?<=_)(\w)\1", r"^(?!geo_)", r"(_[a-z]+)*$"]
)
def test_a_harmless_pattern_gives_what_python_gives(pattern):
    bounded, chance = BoundedPattern(pattern), random.Random(1)
    bounded.require_quick_in_general()
    for _ in range(20):
        name = "".join(chance.choices(["_", "geo_", "Left", ".001", "aa"], k=14))
        assert bounded.sub("-", name) == re.sub(pattern, "-", name)


@pytest.mark.parametrize(
    "pattern", [r"(\w+\s?)+$", r"(a|a)*b", r"(?=(a*)*b)", "a?" * 30 + "a" * 30, r"(){999999999}", r"(?i:(A+)+)b"]
)
def test_a_pattern_that_could_take_years_is_refused(pattern):
    with pytest.raises(SceneportError, match="freeze"):
        BoundedPattern(pattern).sub("", "a" * 60 + "!")


def test_a_meshs_material_reaches_all_the_objects_that_show_it(each_release):
    done = each_release.dcc.edit_scene(
        [
            {"op": "create", "kind": "material", "name": "Clay"},
            {"op": "create", "kind": "mesh", "name": "Bare", "type": "cube"},
            {"op": "duplicate", "name": "Cube", "new_name": "Twin", "linked": True},
            {
                "op": "assign_material",
                "kind": "mesh",
                "where": {"name": "*"},
                "material": "Clay",
                "replace": "Material",
            },
            {"op": "assign_material", "kind": "mesh", "name": "Bare", "material": "Material"},
        ]
    )
    assert done["result"][-2:] == [["Cube"], ["Bare"]]
    worn = "[bpy.data.objects[name].active_material.name for name in ('Cube', 'Twin')]"
    assert each_release.read(f"{worn}, bpy.data.meshes['Bare'].materials.keys()") == [["Clay", "Clay"], ["Material"]]
