import pytest

from sceneport_agent.review.wording import in_words


@pytest.mark.parametrize(
    ("operation", "names", "words"),
    [
        ({"op": "rename", "name": "Light", "new_name": "Key"}, ["Key"], "Rename Light to Key"),
        ({"op": "parent", "name": "Cup", "parent": None}, ["Cup"], "Parent Cup to nothing"),
        ({"op": "delete", "where": {"type": "mesh"}}, list("ABCDEFG"), "Delete A, B, C, D, E and 2 more"),
        ({"op": "set", "name": "A", "attribute": "hide_render", "value": True}, ["A"], "Set A: hide render on"),
        (
            {"op": "transform", "name": "{0}", "scale": [1.0, 1 / 3, 2]},
            ["{0}"],
            "Transform {0}: scale (1, 0.333333, 2)",
        ),
        (
            {"op": "create", "kind": "modifier", "type": "bevel", "owner": "Cube", "settings": {"width": 0.1}},
            ["Soft"],
            "Create bevel modifier Soft of Cube: width 0.1",
        ),
    ],
)
def test_a_step_reads_as_a_sentence(operation, names, words):
    assert in_words(operation, names) == words
