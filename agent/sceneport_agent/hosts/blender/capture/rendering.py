"""A picture without a window: a quick render, after which every setting is put back."""

from __future__ import annotations

import contextlib
import functools
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

import bpy

from ....errors import SceneportError
from ....pictures import rasters
from ...interfaces.capture import LIT, MATERIAL, Picture, Raster, Viewpoint
from ..data import unkeyed
from ..data.overrides import TemporaryOverrides
from . import cameras, frames, lighting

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
_RAW_TARGA = {"media_type": "IMAGE", "file_format": "TARGA_RAW", "color_mode": "RGB", "color_depth": "8"}
_TARGA_HEADER = struct.Struct("<12x2H2x")
_QUICK_CYCLES = {"device": "CPU", "samples": 12, "use_denoising": False, "max_bounces": 3, "time_limit": 10}
_WORKBENCH_SHADING = {"light": "STUDIO", "color_type": "MATERIAL", "show_object_outline": True}


def render(viewpoint: Viewpoint, width: int, height: int, shading: str | None) -> Picture:
    """This renders the scene itself and not a copy, since removing a copy leaves user counts too high in Blender 3."""
    method = "workbench" if shading not in (MATERIAL, LIT) and _workbench_works() else "cycles"
    scene, layer = bpy.context.scene, bpy.context.view_layer
    with TemporaryOverrides() as overrides:
        file = Path(overrides.enter_context(tempfile.TemporaryDirectory()), "picture.tga")
        overrides.enter_context(_without_side_effects())
        camera = cameras.named_by(viewpoint) or cameras.temporary(overrides, viewpoint)
        frames.hold_unkeyed_values(overrides)
        if shading != LIT:
            overrides.enter_context(_viewport_visibility(camera))
            for collection in bpy.data.collections:
                overrides.settings(collection, hide_render=collection.hide_viewport)
            lighting.replace(overrides, viewpoint, with_lamps=method == "cycles")
        for marker in scene.timeline_markers:  # they can switch cameras
            overrides.settings(marker, camera=None)
        overrides.settings(scene, camera=camera)
        overrides.settings(scene.render, resolution_x=width, resolution_y=height, filepath=str(file), **_PLAIN_RENDER)
        overrides.settings(scene.render.image_settings, **_RAW_TARGA)
        overrides.settings(layer, use=True)
        _choose_engine(overrides, scene, method)
        try:
            bpy.ops.render.render(write_still=True, layer=layer.name)
            return Picture(_read_targa(file.read_bytes()), method)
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


def _read_targa(data: bytes) -> Raster:
    width, height = _TARGA_HEADER.unpack_from(data)
    return rasters.from_bottom_up(data[_TARGA_HEADER.size :][: width * height * 3], width, height, "BGR")


@contextlib.contextmanager
def _viewport_visibility(camera: bpy.types.Object) -> Iterator[None]:
    """Render only what the viewport shows, without lights. `foreach_set` is fast and sends no depsgraph updates."""
    bpy.context.view_layer.update()
    objects = bpy.data.objects
    before = [each.hide_render for each in objects]
    in_layer = set(bpy.context.view_layer.objects.values())
    hidden = [
        each.type == "LIGHT" or (not each.visible_get() if each in in_layer else each.hide_viewport) for each in objects
    ]
    objects.foreach_set("hide_render", hidden)
    _resync(camera)
    try:
        yield
    finally:
        objects.foreach_set("hide_render", before)
        _resync(camera)


def _resync(camera: bpy.types.Object) -> None:
    """Setting one object's flag the usual way makes Blender read all of them again.

    It also resets that object's simulation, which a camera cannot have.
    """
    camera.hide_render = camera.hide_render


@contextlib.contextmanager
def _without_side_effects() -> Iterator[None]:
    """Reverse the side effects of a render: it adds an image, and resets animated values that have no key yet."""
    images = set(bpy.data.images)
    try:
        with unkeyed.kept():
            try:
                yield
            finally:
                bpy.context.view_layer.update()  # unmuted curves are evaluated here, and not after the values are back
    finally:
        for image in set(bpy.data.images) - images:
            bpy.data.images.remove(image)
