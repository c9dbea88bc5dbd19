import base64
import contextlib
import io
import math
import os
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageGrab

from sceneport_agent.pictures import framing
from tests.reading.scenes import build
from tests.support.blender import running
from tests.support.mcp_client import refused
from tests.support.programs import require_program
from tests.support.waiting import wait_until

THREE_BOXES = """
bpy.data.objects.remove(bpy.data.objects["Cube"])
new("Red", box("r", paint("r", (1, 0, 0))), location=(4, 0, 0))
new("Green", box("g", paint("g", (0, 1, 0))), location=(0, 4, 0))
new("Blue", box("b", paint("b", (0, 0, 1))), location=(0, 0, 4))
"""

ARTISTS_STATE = """
scene = bpy.context.scene
views = [area.spaces.active for screen in bpy.data.screens for area in screen.areas if area.type == "VIEW_3D"]
[
    [(each.region_3d.view_location, each.region_3d.view_rotation, each.region_3d.view_perspective) for each in views],
    [(each.shading.type, each.shading.use_scene_lights, each.overlay.show_overlays) for each in views],
    (scene.render.engine, scene.render.filepath, scene.render.resolution_x, scene.camera, scene.world),
    [(each.name, each.hide_render, each.users, each.location, each.select_get()) for each in bpy.data.objects],
    [getattr(bpy.data, name).keys() for name in ("scenes", "images", "cameras", "lights", "worlds")],
    bpy.data.is_dirty,
]
"""

KEYED = """
cube = bpy.data.objects["Cube"]
cube["wear"] = 1.0
cube.modifiers.new("Rim.001", "SOLIDIFY")
for path in ('["wear"]', 'modifiers["Rim.001"].thickness'):
    cube.keyframe_insert(path)
bpy.data.lights[0].keyframe_insert("energy")
cube.active_material.node_tree.nodes["Principled BSDF"].inputs[0].keyframe_insert("default_value")
"""
OFF_KEY = (
    "lamp.energy, cube['wear'], cube.modifiers[0].thickness, "
    "cube.active_material.node_tree.nodes['Principled BSDF'].inputs[0].default_value[1]"
)


def picture(answer):
    image = Image.open(io.BytesIO(base64.b64decode(answer["image"]["base64"])))
    assert (image.format, image.size) == ("PNG", (answer["width"], answer["height"]))
    return image.convert("RGB")


def patch_of(image, channel):
    """The left, top, right and bottom of what is mostly that colour, as shares of the picture."""
    mask = Image.new("1", image.size)
    pixels = zip(*(band.tobytes() for band in image.split()), strict=True)
    mask.putdata([each[channel] > 60 and each[channel] > 1.8 * sorted(each)[1] for each in pixels])
    box = mask.getbbox()
    return box and [edge / size for edge, size in zip(box, image.size * 2, strict=True)]


@contextlib.contextmanager
def covered_screen(display):
    """Under one white window, from edge to edge."""
    command = [require_program("xmessage"), "-geometry", "1400x900+-60+-50", "-bg", "white", "-buttons", "", " "]
    with running(command, env={**os.environ, "DISPLAY": display}, stderr=subprocess.DEVNULL):
        wait_until(lambda: ImageGrab.grab(xdisplay=display).convert("L").getextrema() == (255, 255), "the cover")
        yield


def test_the_standard_views_look_from_the_right_side(any_blender):
    build(any_blender, THREE_BOXES)
    for view, right, high in (("front", 0, 2), ("side", 1, 2), ("top", 0, 1)):
        image = picture(any_blender.dcc.capture_viewport(view, max_size=96))
        rightmost, highest = patch_of(image, right), patch_of(image, high)
        assert rightmost[0] > 0.5 and rightmost[1] > 0.5, view
        assert highest[2] < 0.5 and highest[3] < 0.5, view
        assert (highest[2] - highest[0]) * 96 == pytest.approx((highest[3] - highest[1]) * 72, abs=2), "a square"


def test_named_objects_fill_the_picture_and_nothing_else_moves(any_blender):
    build(any_blender, THREE_BOXES + "bpy.data.objects['Blue'].keyframe_insert('location')")
    any_blender.artist("bpy.data.objects['Blue'].location.z = 5")  # off its key
    dcc = any_blender.dcc
    before = any_blender.read(ARTISTS_STATE), dcc.get_dcc_context()
    for view in ("viewport", "camera", "top"):
        left, top, right, bottom = patch_of(picture(dcc.capture_viewport(view, ["Red"], 96)), 0)
        assert 0 < left < 0.5 < right < 1 and 0 < top < 0.5 < bottom < 1, view
        assert bottom - top > 0.7, view
    assert any_blender.read(ARTISTS_STATE) == before[0]
    assert dcc.get_dcc_context() == before[1], str(dcc.get_scene_changes(before[1]["revision"]))


def test_a_picture_spoils_neither_the_output_settings_nor_an_undo(headless):
    headless.artist(
        "scene = bpy.context.scene\noutput = scene.render.image_settings\n"
        "output.file_format, output.color_depth, scene.view_settings.gamma = 'OPEN_EXR', '32', 2\n"
        "scene.timeline_markers.new('cut', frame=1).camera = scene.camera"
    )
    dcc = headless.dcc
    revision = dcc.edit_scene([{"op": "create", "type": "cube", "name": "Crate"}])["revision"]
    dcc.capture_viewport(max_size=16)
    dcc.capture_viewport("top", max_size=16, lit=True)
    assert headless.read("bpy.context.scene.render.image_settings.color_depth") == "32"
    assert dcc.get_dcc_context()["revision"] == revision, str(dcc.get_scene_changes(revision))
    dcc.undo_dcc()
    assert dcc.query_scene(name="Crate")["total"] == 0


def test_a_render_keeps_values_that_are_off_their_keys(headless):
    headless.artist(KEYED)
    headless.artist("cube, lamp = bpy.data.objects['Cube'], bpy.data.lights[0]\n" + f"{OFF_KEY} = 5, 5, 5, 5")
    headless.dcc.capture_viewport(max_size=16)
    assert headless.read("cube, lamp = bpy.data.objects['Cube'], bpy.data.lights[0]\n" + OFF_KEY) == [5, 5, 5, 5]


def test_a_plain_picture_shows_a_collection_that_is_hidden_only_from_renders(headless):
    build(headless, "clear()\nguides = collection('Guides')\nguides.hide_render = True")
    build(headless, "new('Red', box('r', paint('r', (1, 0, 0))), into=bpy.data.collections['Guides'])")
    assert patch_of(picture(headless.dcc.capture_viewport("front", max_size=32)), 0)
    assert headless.read("bpy.data.collections['Guides'].hide_render")


def test_the_camera_view_is_what_the_camera_sees(any_blender, assistant):
    build(any_blender, THREE_BOXES + "new('Close', bpy.data.cameras.new('c'), location=(3, 0, 9))")
    answer = assistant(access="read").raw("capture_viewport", camera="Close", max_size=160)
    assert (answer.structured_content["height"], answer.content[1].mime_type) == (90, "image/png")
    left, _, right, _ = patch_of(Image.open(io.BytesIO(base64.b64decode(answer.content[1].data))).convert("RGB"), 0)
    assert (left, right) == pytest.approx((0.5, 0.5 + 2 / 8 * 50 / 36), abs=0.02)


def test_a_hidden_object_is_not_in_the_picture(any_blender):
    build(any_blender, THREE_BOXES + "bpy.data.objects['Red'].hide_set(True)")
    image = picture(any_blender.dcc.capture_viewport("front", ["Red", "Blue"], 64))
    assert patch_of(image, 2) and not patch_of(image, 0)


def test_the_artists_view_follows_the_artist(window):
    build(window, THREE_BOXES)
    window.artist(
        "view = next(a for a in bpy.data.screens['Layout'].areas if a.type == 'VIEW_3D').spaces.active\n"
        "view.overlay.show_overlays = False\nview.region_3d.view_location = (0, 0, 4)"
    )
    answer = window.dcc.capture_viewport(max_size=128)
    left, top, right, bottom = patch_of(picture(answer), 2)
    assert (answer["view"], answer["method"]) == ("viewport", "offscreen")
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((0.5, 0.5), abs=0.03)


def test_a_window_that_another_covers(window):
    build(window, THREE_BOXES)
    with covered_screen(window.display):
        window.artist("bpy.data.objects['Green'].hide_set(True)")
        image = picture(window.dcc.capture_viewport(frame_objects=["Red", "Green", "Blue"], max_size=64))
    assert [bool(patch_of(image, channel)) for channel in range(3)] == [True, False, True]


def test_a_window_that_shows_no_3d_view(window):
    build(window, THREE_BOXES)
    area = "bpy.data.screens['Layout'].areas[-1].type"
    assert window.read(area) == "VIEW_3D"
    window.artist(f"{area} = 'CONSOLE'")
    try:
        answer = window.dcc.capture_viewport(max_size=64)
    finally:
        window.artist(f"{area} = 'VIEW_3D'")
    assert answer["view"] == "perspective"
    assert all(patch_of(picture(answer), channel) for channel in range(3))


def test_without_a_graphics_driver_cycles_draws(blender):
    build(blender, THREE_BOXES)
    module = "from sceneport_agent.hosts.blender.capture import rendering\nrendering._workbench_works.cache_clear()\n"
    blender.read(module + "rendering.kept, rendering._PROBE = rendering._PROBE, 'import os; os._exit(134)'")
    try:
        answer = blender.dcc.capture_viewport("front", max_size=64)
    finally:
        blender.read(module + "rendering._PROBE = rendering.kept")
    assert answer["method"] == "cycles"
    assert patch_of(picture(answer), 0)[0] > 0.5


def test_bad_requests(blender):
    for arguments, code, words in [
        ({"max_size": 100_000}, "invalid_argument", "4,096"),
        ({"view": "left"}, "invalid_argument", "side"),
        ({"frame_objects": ["Cub"]}, "not_found", "'Cube'"),
        ({"camera": "Cube"}, "not_found", "not a camera"),
        ({"camera": "Camera", "view": "top"}, "invalid_argument", "no camera"),
    ]:
        with refused(code, words):
            blender.dcc.capture_viewport(**arguments)


POINTS = st.tuples(*[st.floats(-1e4, 1e4).map(lambda each: round(each, 3))] * 3)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(POINTS, POINTS, st.sampled_from(["front", "side", "top", "perspective"]), st.sampled_from("yz"))
def test_any_box_is_framed_whole(one, other, view, up_axis):
    box = tuple(map(min, one, other)), tuple(map(max, one, other))
    eye = framing.framed(framing.standard_viewpoint(view, up_axis), box)
    for corner in (one, other, *box):
        offset = [at - origin for at, origin in zip(corner, eye.eye, strict=True)]
        x, y, z = (sum(a * b for a, b in zip(offset, axis, strict=True)) for axis in (eye.right, eye.up, eye.back))
        half_width = eye.ortho_width / 2 if eye.ortho_width else -z * math.tan(eye.field_of_view / 2)
        assert eye.near < -z < eye.far
        assert abs(x) < half_width and abs(y) < half_width / eye.aspect
