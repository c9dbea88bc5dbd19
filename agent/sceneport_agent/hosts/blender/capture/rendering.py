"""A picture without a window: a quick render, after which every setting is put back."""

from __future__ import annotations

import contextlib
import functools
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

import bpy

from ....errors import SceneportError
from ...interfaces.capture import Picture, Viewpoint
from ..data import extents, unkeyed
from ..data.overrides import TemporaryOverrides

_PROBE_S = 20
_PROBE = (
    "import bpy; render = bpy.context.scene.render; render.engine = 'BLENDER_WORKBENCH'; "
    "render.resolution_x = render.resolution_y = 8; bpy.context.scene.display.render_aa = 'OFF'; "
    "bpy.ops.render.render(); print('workbench works', flush=True); import os; os._exit(0)"
)
_PLAIN_RENDER = {
    **dict.fromkeys(("use_compositing", "use_sequencer", "use_border", "use_multiview", "use_stamp"), False),
    **dict.fromkeys(("use_freestyle", "use_motion_blur", "film_transparent", "use_persistent_data"), False),
    "resolution_percentage": 100,
    "pixel_aspect_x": 1,
    "pixel_aspect_y": 1,
    "dither_intensity": 0,
    "use_file_extension": False,
}
_PNG = {"media_type": "IMAGE", "file_format": "PNG", "color_mode": "RGB", "color_depth": "8", "compression": 15}
_QUICK_CYCLES = {"device": "CPU", "samples": 12, "use_denoising": False, "max_bounces": 3, "time_limit": 10}
_WORKBENCH_SHADING = {"light": "STUDIO", "color_type": "MATERIAL", "show_object_outline": True}


def render(viewpoint: Viewpoint, camera: bpy.types.Object | None, width: int, height: int, lit: bool) -> Picture:
    """This renders the scene itself and not a copy, since removing a copy leaves user counts too high in Blender 3."""
    method = "workbench" if not lit and _workbench_works() else "cycles"
    scene, layer = bpy.context.scene, bpy.context.view_layer
    with TemporaryOverrides() as overrides:
        file = Path(overrides.enter_context(tempfile.TemporaryDirectory()), "picture.png")
        overrides.enter_context(_without_side_effects())
        if not lit:
            overrides.enter_context(_viewport_visibility())
            for collection in bpy.data.collections:
                overrides.settings(collection, hide_render=collection.hide_viewport)
            _light_plainly(overrides, scene, viewpoint, method)
        for marker in scene.timeline_markers:  # they can switch cameras
            overrides.settings(marker, camera=None)
        overrides.settings(scene, camera=camera or _new_camera(overrides, scene, viewpoint))
        overrides.settings(scene.render, resolution_x=width, resolution_y=height, filepath=str(file), **_PLAIN_RENDER)
        overrides.settings(scene.render.image_settings, **_PNG)
        overrides.settings(layer, use=True)
        _choose_engine(overrides, scene, method)
        try:
            bpy.ops.render.render(write_still=True, layer=layer.name)
            return Picture(file.read_bytes(), method)
        except (RuntimeError, OSError) as error:
            raise SceneportError("host_error", f"Blender could not render: {error}", "Try another view.") from None


@functools.lru_cache(maxsize=None)
def _workbench_works() -> bool:
    """Without a graphics driver, a Workbench render aborts Blender. So it is first tried in a separate process."""
    program = bpy.app.binary_path
    command = [program, "-b", "--factory-startup", "--python-expr"] if program else [sys.executable, "-c"]
    try:
        run = subprocess.run([*command, _PROBE], stdin=subprocess.DEVNULL, capture_output=True, timeout=_PROBE_S)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return run.returncode == 0 and b"workbench works" in run.stdout


def _choose_engine(overrides: TemporaryOverrides, scene: bpy.types.Scene, method: str) -> None:
    if method == "workbench":
        overrides.settings(scene.render, engine="BLENDER_WORKBENCH")
        overrides.settings(scene.display, render_aa="FXAA")
        overrides.settings(scene.display.shading, **_WORKBENCH_SHADING)
    elif hasattr(scene, "cycles"):
        overrides.settings(scene.render, engine="CYCLES")
        overrides.settings(scene.cycles, **_QUICK_CYCLES)
    else:
        raise SceneportError("unsupported", "This picture needs Cycles, which is off.", "Enable the Cycles add-on.")


def _new_camera(overrides: TemporaryOverrides, scene: bpy.types.Scene, viewpoint: Viewpoint) -> bpy.types.Object:
    lens: bpy.types.Camera = overrides.block(bpy.data.cameras)
    lens.sensor_fit, lens.angle_x = "HORIZONTAL", viewpoint.field_of_view
    lens.clip_start, lens.clip_end = viewpoint.near, viewpoint.far
    if viewpoint.ortho_width:
        lens.type, lens.ortho_scale = "ORTHO", viewpoint.ortho_width
    return _new_object(overrides, scene, lens, viewpoint)


def _light_plainly(overrides: TemporaryOverrides, scene: bpy.types.Scene, viewpoint: Viewpoint, method: str) -> None:
    overrides.settings(scene, world=overrides.block(bpy.data.worlds))
    overrides.settings(scene.view_settings, view_transform="Standard", look="None", exposure=0, gamma=1)
    if method == "cycles":  # a lamp at the eye that no wall blocks
        lamp = overrides.block(bpy.data.lights, "SUN")
        lamp.energy, lamp.use_shadow = 2.5, False
        if bpy.app.version < (4, 2):
            lamp.cycles.cast_shadow = False
        _new_object(overrides, scene, lamp, viewpoint).rotation_euler.rotate_axis("X", -0.4)


def _new_object(
    overrides: TemporaryOverrides, scene: bpy.types.Scene, data: bpy.types.ID, viewpoint: Viewpoint
) -> bpy.types.Object:
    block: bpy.types.Object = overrides.block(bpy.data.objects, data)
    block.matrix_world = extents.matrix_of(viewpoint)
    scene.collection.objects.link(block)
    return block


@contextlib.contextmanager
def _viewport_visibility() -> Iterator[None]:
    """Render only what the viewport shows, without lights. `foreach_set` is fast and sends no depsgraph updates."""
    objects = bpy.data.objects
    before = [each.hide_render for each in objects]
    in_layer = set(bpy.context.view_layer.objects.values())
    hidden = [
        each.type == "LIGHT" or (not each.visible_get() if each in in_layer else each.hide_viewport) for each in objects
    ]
    objects.foreach_set("hide_render", hidden)
    _resync()
    try:
        yield
    finally:
        objects.foreach_set("hide_render", before)
        _resync()


def _resync() -> None:
    """Setting one object's flag the usual way makes Blender read all of them again."""
    for each in bpy.context.scene.objects:
        if not each.library:
            each.hide_render = each.hide_render
            return


@contextlib.contextmanager
def _without_side_effects() -> Iterator[None]:
    """Reverse the side effects of a render: it adds an image, and resets animated values that have no key yet."""
    images = set(bpy.data.images)
    try:
        with unkeyed.kept():
            yield
    finally:
        for image in set(bpy.data.images) - images:
            bpy.data.images.remove(image)
