import pytest

from tests.support.mcp_client import refused

NAMES = "sorted(bpy.data.objects.keys())"


@pytest.mark.parametrize(
    "where",
    [
        {},
        {"material": None},
        {"having": []},
        {"name": ""},
        {"type": None, "collection": ""},
        {"parent": None, "scene": "*"},
    ],
    ids=str,
)
def test_a_filter_that_tests_nothing_is_refused(blender, assistant, where):
    with refused("invalid_argument", "no filter left"):
        assistant().edit_scene(operations=[{"op": "delete", "where": where}])
    assert blender.read(NAMES) == ["Camera", "Cube", "Light"]


def test_a_null_beside_a_real_filter_is_left_out_with_a_warning(blender):
    done = blender.dcc.edit_scene([{"op": "delete", "where": {"type": "light", "material": None}}])
    assert blender.read(NAMES) == ["Camera", "Cube"]
    assert "'material'" in done["warnings"][0]


def test_false_and_the_top_level_are_real_filters(blender):
    blender.dcc.edit_scene([{"op": "parent", "where": {"selected": False}, "parent": "Cube"}])
    blender.dcc.edit_scene([{"op": "delete", "where": {"parent": ""}}])
    assert blender.read(NAMES) == ["Camera", "Light"]
