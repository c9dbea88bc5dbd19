"""What is written once for all hosts, run against the doubles of Maya and Houdini."""

import pytest

from tests.reading.test_pictures import picture
from tests.support.mcp_client import refused

pytestmark = pytest.mark.parametrize("host", ["maya", "houdini"])


def test_a_sheet_of_views_and_what_cannot_be_pictured(open_host, host):
    _, dcc = open_host(host)
    dcc.edit_scene([{"op": "create", "type": "cube", "name": "crate"}])
    answer = dcc.capture_viewport(views=["front", "top"], max_size=300)
    assert [each["label"] for each in answer["tiles"]] == ["front", "top"] and max(picture(answer).size) <= 300
    for arguments in ({"frames": [1, 2]}, {"shading": "wireframe"}, {"shading": "material"}):
        with refused("unsupported"):
            dcc.capture_viewport(**arguments)


def test_a_move_a_rename_and_a_creation_are_reverted(open_host, host):
    _, dcc = open_host(host)
    dcc.edit_scene([{"op": "create", "type": "cube", "name": "crate"}])
    writes = [
        dcc.edit_scene([operation])["transaction_id"]
        for operation in (
            {"op": "transform", "name": "crate", "location": [1, 2, 3]},
            {"op": "rename", "name": "crate", "new_name": "box"},
            {"op": "create", "type": "sphere", "name": "ball"},
        )
    ]
    dcc.edit_scene([{"op": "transform", "name": "box", "scale": [2, 2, 2]}])
    for each in writes:
        dcc.revert_dcc(each)
    crate = dcc.describe_object("crate")
    assert (crate["location"], crate["scale"]) == ([0, 0, 0], [2, 2, 2])
    assert dcc.query_scene(name="*ball")["total"] == 0
