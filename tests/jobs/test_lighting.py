"""A lighter's job, over MCP at the default level. Plain bpy judges the result."""

import base64
import io
import itertools

from PIL import Image, ImageChops, ImageStat
from pytest import approx

MOST_CALLS = 12

# For each variant, its lights: the name, place, power and colour.
VARIANTS = {
    "Day": [("Day key", [4, -4, 7], 900, "#fff4e0"), ("Day fill", [-5, -4, 3], 250, "#d8e8ff")],
    "Sunset": [("Sunset key", [7, 2, 1.5], 1200, "#ff8030")],
    "Night": [("Moon", [-3, 5, 6], 500, "#6080ff"), ("Night rim", [3, -5, 0.5], 60, "#4060ff")],
}
STAGE = [
    {"op": "delete", "name": "Light"},
    {"op": "create", "type": "plane", "name": "Floor", "location": [0, 0, -1], "scale": [9, 9, 9]},
]

JUDGED = """
objects = bpy.data.objects
lights = [each for each in objects if each.type == "LIGHT"]
{
    "lights": {each.name: [each.users_collection[0].name, each.data.energy, each.visible_get()] for each in lights},
    "aim": [(each.matrix_world.to_3x3().col[2]).angle(each.location) for each in lights],
    "camera": [objects["Camera"].data.lens, objects["Camera"].location.z],
    "roughness": bpy.data.materials["Material"].node_tree.nodes["Principled BSDF"].inputs["Roughness"].default_value,
}
"""


def variant(name):
    """Its lights in a collection of their own, with the other variants switched off."""
    operations = [{"op": "create", "kind": "collection", "name": name}]
    for light, location, energy, color in VARIANTS[name]:
        settings = {"data.type": "AREA", "data.size": 3, "data.energy": energy, "color": color}
        place = {"collection": name, "location": location}
        operations.append({"op": "create", "type": "light", "name": light, "settings": settings, **place})
        operations.append({"op": "aim", "name": light, "target": "Cube"})
    earlier = itertools.takewhile(lambda each: each != name, VARIANTS)
    return operations + [show(each, False) for each in earlier]


def show(collection, visible):
    return {"op": "set", "kind": "collection", "name": collection, "attribute": "visible", "value": visible}


def test_three_variants_and_then_a_revert_from_five_writes_ago(each_release, assistant, tmp_path):
    client, calls = assistant(access="edit"), []

    def call(tool, **arguments):
        calls.append(tool)
        answer = client.raw(tool, **arguments)
        assert not answer.is_error, answer.content[0].text
        return answer

    def edit(label, *operations):
        call("edit_scene", operations=list(operations), label=label)

    edit("Stage", *STAGE)
    height = each_release.read("bpy.data.objects['Camera'].location.z")
    roughness = {"kind": "node", "owner": "Material", "name": "Principled BSDF", "attribute": "inputs.Roughness"}
    edit(
        "Wide and glossy",
        {"op": "set", "name": "Camera", "settings": {"data.lens": 35, "location.z": 3}},
        {"op": "set", **roughness, "value": 0.1},
    )
    pictures = []
    for name in VARIANTS:
        edit(name, *variant(name))
        answer = call("capture_viewport", view="camera", shading="lit", max_size=128)
        assert "warnings" not in answer.structured_content
        pictures.append(Image.open(io.BytesIO(base64.b64decode(answer.content[1].data))))
        pictures[-1].save(tmp_path / f"{name}.png")
    edit("Choose sunset", show("Night", False), show("Sunset", True))
    edit("Brighter", {"op": "set", "name": "Sunset key", "attribute": "data.energy", "value": 1500})
    history = call("get_dcc_history").structured_content["transactions"]
    assert history[5]["label"] == "Wide and glossy"
    call("revert_dcc", transaction_id=history[5]["transaction_id"])

    assert len(calls) <= MOST_CALLS
    (red, _, blue), (night_red, _, night_blue) = (ImageStat.Stat(each).mean for each in pictures[1:])
    assert red > 1.2 * blue and night_blue > 1.2 * night_red
    for one, other in itertools.combinations(pictures, 2):
        assert max(ImageStat.Stat(ImageChops.difference(one, other)).mean) > 10
    scene = each_release.read(JUDGED)
    assert scene["camera"] == [50, height] and scene["roughness"] == approx(0.5)
    assert scene["aim"] == approx([0] * 5, abs=0.01)
    assert scene["lights"] == {
        "Day key": ["Day", 900, False],
        "Day fill": ["Day", 250, False],
        "Sunset key": ["Sunset", 1500, True],
        "Moon": ["Night", 500, False],
        "Night rim": ["Night", 60, False],
    }
