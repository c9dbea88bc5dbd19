"""Drawing a 3D view into memory, which works whatever covers the window."""

from __future__ import annotations

import math
from typing import Any, cast

import bpy
import gpu
from mathutils import Matrix

from ....errors import SceneportError
from ....pictures import png
from ...interfaces.capture import VIEWPORT, Picture, Viewpoint
from ..data import extents
from ..data.overrides import TemporaryOverrides, view_context

_gpu: Any = gpu  # the stubs of this module lack constructors and results


def draw(viewpoint: Viewpoint, camera: bpy.types.Object | None, width: int, height: int, lit: bool) -> Picture:
    space, region = _any_view()
    if viewpoint.source == VIEWPORT:
        view, projection = region.data.view_matrix, region.data.window_matrix
    else:
        view = extents.matrix_of(viewpoint).inverted_safe()
        depsgraph = bpy.context.evaluated_depsgraph_get()
        projection = camera.calc_matrix_camera(depsgraph, x=width, y=height) if camera else _projection(viewpoint)
    with TemporaryOverrides() as overrides:
        if viewpoint.source != VIEWPORT:  # Blender would draw the grid and outlines for the artist's viewpoint
            overrides.settings(space.overlay, show_overlays=False)
        if lit:
            overrides.settings(space.shading, type="MATERIAL", use_scene_lights=True, use_scene_world=True)
        canvas = _gpu.types.GPUOffScreen(width, height)
        overrides.callback(canvas.free)
        context = bpy.context
        canvas.draw_view3d(context.scene, context.view_layer, space, region, view, projection, do_color_management=True)
        with canvas.bind():
            pixels = _gpu.state.active_framebuffer_get().read_color(0, 0, width, height, 4, 0, "UBYTE")
    pixels.dimensions = width * height * 4
    return Picture(png.from_rgba(bytes(pixels), width, height), "offscreen")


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


def _projection(viewpoint: Viewpoint) -> Matrix:
    near, far = viewpoint.near, viewpoint.far
    if viewpoint.ortho_width:
        zoom = 2 / viewpoint.ortho_width
        depth = (0, 0, 2 / (near - far), (far + near) / (near - far)), (0, 0, 0, 1)
    else:
        zoom = 1 / math.tan(viewpoint.field_of_view / 2)
        depth = (0, 0, (far + near) / (near - far), 2 * far * near / (near - far)), (0, 0, -1, 0)
    return Matrix(((zoom, 0, 0, 0), (0, zoom * viewpoint.aspect, 0, 0), *depth))
