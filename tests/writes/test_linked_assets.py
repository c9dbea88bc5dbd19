"""Writes in a shot that links a character and overrides it. Blender's undo passes over linked data."""

from pathlib import Path

import pytest

from tests.support.mcp_client import refused

ASSET = Path(__file__).with_name("production_scene.py").read_text() + (
    "for name in ('Rig', 'Body', 'Hat'): props.objects.link(data.objects[name])"
)
SHOT = """
with bpy.data.libraries.load({library!r}, link=True) as (_, wanted):
    wanted.collections, wanted.objects = ["Props", "Wings"], ["Cage"]
props, wings = wanted.collections
scene = bpy.context.scene
scene.collection.children.link(wings)
scene.collection.objects.link(wanted.objects[0])
props.override_hierarchy_create(scene, bpy.context.view_layer)
"""
SET = """
lamp, shade = (bpy.data.objects.new(name, bpy.data.meshes.new(name)) for name in ("Lamp", "Shade"))
shade.parent = lamp
shade.data.materials.append(bpy.data.materials.new("Silk"))
for each in (lamp, shade):
    bpy.context.scene.collection.objects.link(each)
"""
LINK_SET = """
with bpy.data.libraries.load({library!r}, link=True) as (_, wanted):
    wanted.objects = ["Lamp", "Shade"]
for each in wanted.objects:
    bpy.context.scene.collection.objects.link(each)
"""


def link_in_new_file(blender, tmp_path, asset, linking):
    library, file = tmp_path / "lib.blend", tmp_path / "shot.blend"
    for code, path in ((asset, library), (linking.format(library=str(library)), file)):
        blender.dcc.open_dcc_scene()
        blender.artist(code)
        blender.dcc.save_dcc_scene(str(path))
    blender.dcc.open_dcc_scene(str(file))


@pytest.fixture(params=["blender", "wheel"])
def shot(request, tmp_path):
    blender = request.getfixturevalue(request.param)
    link_in_new_file(blender, tmp_path, ASSET, SHOT)
    return blender


def test_a_linked_object_that_only_the_shot_uses_is_deleted_and_comes_back(shot):
    delete = [{"op": "delete", "name": "Cage [lib.blend]"}]
    assert shot.dcc.edit_scene(delete, dry_run=True)["changes"]["deleted"] == ["Cage [lib.blend]"]
    shot.dcc.edit_scene(delete)
    assert shot.dcc.undo_dcc()["not_restored"] == []
    assert shot.read("bpy.data.objects['Rig', None].pose.bones[0].constraints[0].target.type") == "LIGHT"


def test_what_would_change_the_library_is_refused_and_nothing_is_left(shot):
    revision = shot.dcc.get_dcc_context()["revision"]
    for operation in (
        {"op": "delete", "kind": "material", "name": "Spare [lib.blend]"},
        {"op": "delete", "name": "Extra [lib.blend]"},
        {"op": "delete", "name": "Hat"},
        {"op": "keyframe", "name": "Rig", "attribute": "scale", "frame": 3},
        {"op": "assign_material", "name": "Body [lib.blend]", "material": "Material"},
    ):
        with refused("conflict", "library", "was rolled back"):
            shot.dcc.edit_scene([operation])
    assert shot.dcc.get_dcc_context()["revision"] == revision


def test_the_copy_of_an_overridden_object_goes_into_the_shots_own_collection(shot):
    shot.dcc.edit_scene([{"op": "duplicate", "name": "Crate", "new_name": "Second"}])
    assert shot.read("[each.name for each in bpy.data.objects['Second'].users_collection]") == ["Collection"]


@pytest.mark.parametrize("host", ["blender", "wheel", "newest"])
@pytest.mark.parametrize("kind, name", [("object", "Lamp"), ("material", "Silk")])
def test_linked_data_is_deleted_together_with_its_only_user_and_comes_back(request, tmp_path, host, kind, name):
    blender = request.getfixturevalue(host)
    link_in_new_file(blender, tmp_path, SET, LINK_SET)
    needed = {"op": "delete", "kind": kind, "name": f"{name} [lib.blend]"}
    with refused("conflict", "Shade [lib.blend]"):
        blender.dcc.edit_scene([needed])

    blender.dcc.edit_scene([{"op": "delete", "name": "Shade [lib.blend]"}, needed])
    assert blender.read(f"[{name!r} in bpy.data.{kind}s, 'Shade' in bpy.data.objects]") == [False, False]

    assert blender.dcc.undo_dcc()["not_restored"] == []
    shade = "bpy.data.objects['Shade']"
    assert blender.read(f"[{shade}.parent.name, {shade}.data.materials[0].name]") == ["Lamp", "Silk"]
