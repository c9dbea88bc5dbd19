import re

import pytest

from sceneport_agent.errors import SceneportError


@pytest.mark.parametrize(
    ("kind", "test", "advised"),
    [
        ("material", "users == 0", "user_count == 0"),
        ("image", "users > 1", "user_count > 1"),
        ("collection", "children == 0", "child_count == 0"),
        ("object", "materials == 0", "materials == []"),
        ("object", "face_count == many", "face_count > 0"),
        ("object", "visible == yes", "visible == false"),
        ("object", "visible > 0", "visible == false"),
        ("object", "scale == [1, 1]", "scale > 1"),
        ("object", "location != up", "location > 1"),
        ("object", "bounds > 2", "bounds != null"),
        ("object", "name == 5", 'name == "'),
    ],
)
def test_a_test_that_the_fields_type_decides_is_refused_with_one_that_works(blender, kind, test, advised):
    with pytest.raises(SceneportError) as caught:
        blender.dcc.query_scene(kind, having=[test])
    example = re.search("'(.*?)'", caught.value.hint)[1]
    assert (caught.value.code, example[: len(advised)]) == ("invalid_argument", advised)
    blender.dcc.query_scene(kind, having=[example])


def test_tests_that_can_pass_still_do(blender):
    blender.dcc.edit_scene([{"op": "create", "kind": "material", "name": "Spare"}])
    for test in ("user_count == 0", "users == []", "users != Cube"):
        found = [each["name"] for each in blender.dcc.query_scene("material", having=[test])["items"]]
        assert "Spare" in found
        assert "Material" not in found
    assert blender.dcc.query_scene(having=["visible == 1", "scale == 1", "face_count == null"])["total"] == 2
