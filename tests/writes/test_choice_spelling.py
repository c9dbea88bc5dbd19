import pytest

from tests.support.mcp_client import refused

KEY = {"op": "keyframe", "name": "Cube", "attribute": "location.x", "frame": 1}


@pytest.mark.parametrize("over_mcp", [True, False])
def test_a_choice_may_have_any_letter_case_and_a_name_may_not(blender, assistant, over_mcp):
    client = assistant() if over_mcp else blender.dcc
    client.edit_scene(
        operations=[
            {**KEY, "interpolation": "CONSTANT"},
            {"op": "Edit Mesh", "kind": "OBJECT", "name": "Cube", "action": "Shade Smooth"},
            {"op": "create", "type": "cube", "name": "LINEAR", "scale": [2, 2, 2]},
            {"op": "apply", "name": "LINEAR", "parts": ["SCALE"]},
        ]
    )
    cube = client.describe_object(name="Cube", kind="Object")
    assert cube["keys"][0]["interpolation"] == ["constant"]
    assert blender.read("bpy.data.objects['Cube'].data.polygons[0].use_smooth") is True
    assert client.describe_object(name="LINEAR")["scale"] == [1, 1, 1]
    with refused("invalid_argument", "bezier"):
        client.edit_scene(operations=[{**KEY, "interpolation": "WOBBLY"}])
