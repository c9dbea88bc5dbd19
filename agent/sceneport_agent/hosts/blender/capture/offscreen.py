"""Drawing a 3D view into memory, which works whatever covers the window."""

from __future__ import annotations

from typing import Any, cast

import bpy
import gpu

from ....errors import SceneportError
from ....pictures import rasters
from ...interfaces.capture import LIT, MATERIAL, SOLID, VIEWPORT, Picture, Viewpoint
from ..data.overrides import TemporaryOverrides, view_context
from . import cameras

_gpu: Any = gpu  # the stubs of this module lack constructors and results
_SHADING: dict[str | None, dict[str, Any]] = {
    SOLID: {"type": "SOLID", "light": "STUDIO", "color_type": "MATERIAL", "show_xray": False},
    MATERIAL: {"type": "MATERIAL", "use_scene_lights": False, "use_scene_world": False, "render_pass": "COMBINED"},
    LIT: {"type": "MATERIAL", "use_scene_lights": True, "use_scene_world": True, "render_pass": "COMBINED"},
}


def draw(viewpoint: Viewpoint, width: int, height: int, shading: str | None) -> Picture:
    space, region = _any_view()
    view, projection = cameras.matrices(viewpoint, width, height)
    with TemporaryOverrides() as overrides:
        if viewpoint.source != VIEWPORT:  # Blender would draw the grid and outlines for the artist's viewpoint
            overrides.settings(space.overlay, show_overlays=False)
        if shading:
            _shade(overrides, space.shading, **_SHADING[shading])
        canvas = _gpu.types.GPUOffScreen(width, height)
        overrides.callback(canvas.free)
        context = bpy.context
        canvas.draw_view3d(context.scene, context.view_layer, space, region, view, projection, do_color_management=True)
        with canvas.bind():
            pixels = _gpu.state.active_framebuffer_get().read_color(0, 0, width, height, 4, 0, "UBYTE")
    pixels.dimensions = width * height * 4
    return Picture(rasters.from_bottom_up(bytes(pixels), width, height, "RGBA"), "offscreen")


def _shade(overrides: TemporaryOverrides, shading: bpy.types.View3DShading, type: str, **settings: Any) -> None:
    """The type decides which values the other settings accept, so it is set first and restored last."""
    overrides.settings(shading, type=type)
    overrides.settings(shading, **settings)
    overrides.settings(shading, use_compositor="DISABLED" if bpy.app.version >= (3, 5) else False)


def _any_view() -> tuple[bpy.types.SpaceView3D, bpy.types.Region]:
    """The 3D view that the artist sees, or else one from a workspace that is not showing."""
    shown = view_context()
    if shown:
        return shown["area"].spaces.active, shown["region"]
    for screen in bpy.data.screens:
        for area in screen.areas:
            for region in area.regions if area.type == "VIEW_3D" else ():
                if region.type == "WINDOW":
                    return cast("bpy.types.SpaceView3D", area.spaces.active), region
    raise SceneportError("unsupported", "No workspace of this Blender has a 3D view.", "Ask the artist to open one.")
