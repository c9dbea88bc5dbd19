import io
import random

import pytest
from PIL import Image

from sceneport_agent import Client, SceneportError
from sceneport_agent.hosts.interfaces.capture import Raster
from sceneport_agent.pictures import font, png
from sceneport_agent.pictures.sheet import Sheet
from tests.reading.scenes import build
from tests.reading.test_pictures import ARTISTS_STATE, THREE_BOXES, patch_of, picture
from tests.support.mcp_client import refused
from tests.support.waiting import wait_until

MOVING_BOX = """
clear()
red = new("Red", box("r", paint("r", (1, 0, 0))))
for frame, x in ((1, -6), (21, 6)):
    red.location.x = x
    red.keyframe_insert("location", frame=frame)
bpy.context.scene.frame_set(11)
"""

CLOTH_AND_RIGID_BODY = """
clear()
scene = bpy.context.scene
cloth = new("Flag", strip("Flag", 4), location=(3, 0, 0)).modifiers.new("Cloth", "CLOTH")
bpy.context.view_layer.objects.active = new("Crate", box("c", paint("r", (1, 0, 0))))
bpy.ops.rigidbody.object_add()
for frame in range(1, 9):
    scene.frame_set(frame)
"""
RISING_BY_SIMULATION = """
clear()
tree = bpy.data.node_groups.new("Rise", "GeometryNodeTree")
for side in ("INPUT", "OUTPUT"):
    tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
types = "NodeGroupInput GeometryNodeSimulationInput GeometryNodeTransform GeometryNodeSimulationOutput NodeGroupOutput"
chain = [tree.nodes.new(each) for each in types.split()]
chain[1].pair_with_output(chain[3])
chain[2].inputs["Translation"].default_value.z = 0.5
for one, other in zip(chain, chain[1:]):
    tree.links.new(one.outputs["Geometry"], other.inputs["Geometry"])
new("Red", box("r", paint("r", (1, 0, 0)))).modifiers.new("Rise", "NODES").node_group = tree
"""
SIMULATED = """
graph = bpy.context.evaluated_depsgraph_get()
flag, crate = (bpy.data.objects[name].evaluated_get(graph) for name in ("Flag", "Crate"))
caches = flag.original.modifiers[0].point_cache, bpy.context.scene.rigidbody_world.point_cache
[flag.data.vertices[0].co.z, crate.matrix_world.translation.z, [(each.info, each.is_outdated) for each in caches]]
"""


def tiles(answer):
    sheet = picture(answer)
    return [sheet.crop((t["x"], t["y"], t["x"] + t["width"], t["y"] + t["height"])) for t in answer["tiles"]]


def centre(patch):
    return (patch[0] + patch[2]) / 2


def test_a_sheet_of_views_has_each_view_under_its_label(any_blender):
    build(any_blender, THREE_BOXES)
    answer = any_blender.dcc.capture_viewport(views=["front", "side", "top", "camera"], max_size=300)
    assert [each["label"] for each in answer["tiles"]] == ["front", "side", "top", "camera"]
    assert max(answer["width"], answer["height"]) <= 300 and "warnings" not in answer
    for tile, rightmost in zip(tiles(answer), (0, 1, 0), strict=False):
        assert patch_of(tile, rightmost)[0] > 0.5
    assert tiles(answer)[3].width / tiles(answer)[3].height == pytest.approx(16 / 9, abs=0.03)
    label = picture(answer).convert("L").crop((0, 0, answer["tiles"][1]["x"], answer["tiles"][0]["y"]))
    assert label.point(lambda level: 255 * (level > 200)).getbbox() == (4, 4, 4 + 2 * 29, 4 + 2 * 7)


@pytest.mark.parametrize("blender", ["program", "wheel", "newest", "window"], indirect=True)
def test_frames_share_one_framing_and_leave_the_scene_as_it_was(blender):
    build(blender, MOVING_BOX)
    blender.artist("bpy.data.objects['Red'].location = (-3, 0, 2)")  # a pose without a key
    dcc = blender.dcc
    before = blender.read(ARTISTS_STATE), dcc.get_dcc_context(), dcc.get_dcc_timeline()
    answer = dcc.capture_viewport("front", frames=[1, 11, 11.5, 21], max_size=300)
    assert [each["label"] for each in answer["tiles"]] == ["frame 1", "frame 11", "frame 11.5", "frame 21"]
    first, posed, between, last = (patch_of(tile, 0) for tile in tiles(answer))
    assert 0 < first[0] < 0.1 and 0.9 < last[2] < 1
    assert centre(first) < centre(posed) < 0.4 < centre(between) < centre(last)
    assert posed[1] < first[1] - 0.1
    assert (blender.read(ARTISTS_STATE), dcc.get_dcc_context(), dcc.get_dcc_timeline()) == before


def test_the_camera_is_followed_through_its_cuts(blender):
    cuts = """
scene = bpy.context.scene
for frame, x in ((5, 4), (9, 6)):
    scene.timeline_markers.new("cut", frame=frame).camera = new("Cut", bpy.data.cameras.new("c"), location=(x, 0, 20))
"""
    build(blender, THREE_BOXES + cuts)
    early, late = tiles(blender.dcc.capture_viewport("camera", frames=[5, 9], max_size=200))
    assert centre(patch_of(early, 0)) == pytest.approx(0.5, abs=0.02) and centre(patch_of(late, 0)) < 0.4
    assert blender.read("bpy.context.scene.camera.name") == "Camera"


@pytest.mark.parametrize("blender", ["program", "newest", "window"], indirect=True)
def test_simulation_caches_stay_as_they_were(blender):
    build(blender, CLOTH_AND_RIGID_BODY)
    blender.artist("for frame in range(1, 9): bpy.context.scene.frame_set(frame)", push=False)
    before = blender.read(SIMULATED)
    assert before[0] < 0 and before[1] < 0
    answer = blender.dcc.capture_viewport("front", ["Crate"], frames=[1, 8, 30], max_size=240)
    start, played, unplayed = (patch_of(tile, 0) for tile in tiles(answer))
    assert start[1] < played[1] < 0.3 and unplayed[1] > 0.7
    assert blender.read(SIMULATED) == before
    blender.dcc.capture_viewport("front", max_size=16)
    after = blender.read(SIMULATED)
    assert after[:2] == before[:2] and after[2][0] == before[2][0]


def test_a_simulation_zone_is_played_up_to_each_frame(wheel):
    build(wheel, RISING_BY_SIMULATION)
    answer = wheel.dcc.capture_viewport("front", frames=[2, 11, 20], max_size=300)
    low, middle, high = (patch_of(tile, 0)[1] for tile in tiles(answer))
    assert low > 0.7 and high < 0.1 and middle == pytest.approx((low + high) / 2, abs=0.03)


def test_a_long_sheet_reports_progress_and_can_be_cancelled(blender):
    build(blender, MOVING_BOX)
    with Client(blender.record) as other, pytest.raises(SceneportError) as late:
        other.capture_viewport(frames=list(range(1, 26)), shading="material", max_size=2000, timeout=0.5)
    job = late.value.details["job_id"]
    wait_until(lambda: blender.dcc.get_job(job, timeout=0.01).get("progress", {}).get("total") == 25, "progress")
    blender.dcc.cancel_job(job)
    assert blender.dcc.get_job(job)["status"] == "cancelled"
    assert blender.read("[bpy.context.scene.frame_current, bpy.data.objects.keys()]") == [11, ["Red"]]


def test_bad_sheets(blender):
    for arguments, words in [
        ({"frames": list(range(26))}, "at most 25"),
        ({"frames": [1e9]}, "out of range"),
        ({"frames": [1, 2], "views": ["top"]}, "do not go together"),
        ({"view": "top", "views": ["top"]}, "do not go together"),
        ({"views": ["top", "front"], "camera": "Camera"}, "no camera"),
        ({"views": ["top"] * 9, "max_size": 100}, "Raise max_size"),
        ({"shading": "solid", "lit": True}, "not lit"),
    ]:
        with refused("invalid_argument", words):
            blender.dcc.capture_viewport(**arguments)


@pytest.mark.parametrize("aspect", [0.3, 1, 16 / 9, 4])
def test_every_tile_lies_within_its_sheet(aspect):
    for count in range(1, 26):
        sheet = Sheet(["frame -1000"] * count, aspect, 1200)
        width, height = sheet.grid.width, sheet.grid.height
        for _ in range(count):
            sheet.add("frame -1000", Raster(width, height, b"\xff\0\0" * width * height))
        image = Image.open(io.BytesIO(png.encode(sheet.raster())))
        assert 1150 < max(image.size) <= 1200
        assert (count * width * height, (255, 0, 0)) in image.getcolors()


def test_no_two_characters_look_alike():
    characters = "abcdefghijklmnopqrstuvwxyz0123456789-. ?"
    assert len({tuple(font.dots(each)) for each in characters}) == len(characters)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "LA"])
def test_a_png_that_a_host_wrote_is_read_as_pillow_reads_it(mode):
    noise = Image.frombytes(mode, (12, 9), random.Random(1).randbytes(12 * 9 * len(mode)))
    image, file = noise.resize((60, 45)), io.BytesIO()
    image.save(file, "PNG", optimize=True)
    assert png.decode(file.getvalue()) == (60, 45, image.convert("RGB").tobytes())
