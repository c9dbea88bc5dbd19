"""Blender's implementation of ViewportCapture: viewpoints, bounds and pictures."""

from __future__ import annotations

import math
from typing import Any, ContextManager, Iterator, Sequence

import bpy
from mathutils import Matrix

from ...interfaces.capture import CAMERA, SHADINGS, VIEWPORT, WIREFRAME, Box, Picture, Viewpoint, ViewportCapture
from ..data import datablocks, extents
from ..data.datablocks import full_name
from ..data.overrides import view_context
from . import diagnosis, frames, rendering, simulations, wireframe


class BlenderCapture(ViewportCapture):
    up_axis = "z"
    shadings = SHADINGS

    def artist_viewpoint(self) -> Viewpoint | None:
        view = view_context()
        if not view:
            return None
        region, space = view["region"], view["area"].spaces.active
        region.data.update()  # a covered window is not drawn, so its matrices may lag behind
        aspect = region.width / region.height
        viewpoint = _viewpoint(region.data.view_matrix.inverted_safe(), region.data.window_matrix, aspect)
        return viewpoint._replace(near=space.clip_start, far=space.clip_end, source=VIEWPORT)

    def camera_viewpoint(self, name: str | None) -> Viewpoint | None:
        camera = _objects([name])[0] if name else bpy.context.scene.camera
        if camera is None or camera.type != "CAMERA":
            return None
        render = bpy.context.scene.render
        width, height = render.resolution_x, render.resolution_y
        aspect = width * render.pixel_aspect_x / (height * render.pixel_aspect_y)
        projection = camera.calc_matrix_camera(
            bpy.context.evaluated_depsgraph_get(), x=round(10_000 * aspect), y=10_000
        )
        viewpoint = _viewpoint(extents.Measure().world_matrix(camera), projection, aspect)
        lens = camera.data
        return viewpoint._replace(near=lens.clip_start, far=lens.clip_end, source=CAMERA, camera=full_name(camera))

    def bounds(self, names: Sequence[str] | None) -> Box | None:
        bpy.context.view_layer.update()
        if names is None:
            subjects = [
                each for each in bpy.context.view_layer.objects if extents.has_shape(each) and each.visible_get()
            ]
        else:
            subjects = _with_visible_descendants(_objects(names))
        shaped = [each for each in subjects if extents.has_shape(each)]
        return extents.union(map(extents.Measure().box, shaped or subjects))

    def take(self, viewpoint: Viewpoint, width: int, height: int, shading: str | None) -> Picture:
        if shading == WIREFRAME:
            return wireframe.draw(viewpoint, width, height)
        if not bpy.app.background:
            from . import offscreen  # the gpu module refuses to load without a window

            return offscreen.draw(viewpoint, width, height, shading)
        return rendering.render(viewpoint, width, height, shading)

    def at_frame(self, frame: float) -> ContextManager[object]:
        return frames.visiting(frame)

    def has_unbaked_simulations(self) -> bool:
        return simulations.any_unbaked()

    def play_simulations(self, until: float) -> Iterator[tuple[int, int]]:
        frames.require_in_range(until)
        return simulations.play(math.ceil(until))

    def why_blank(self, viewpoint: Viewpoint, shading: str | None) -> list[str]:
        return diagnosis.why_blank(viewpoint, shading)


def _objects(names: Sequence[str]) -> list[bpy.types.Object]:
    found = datablocks.find(bpy.data.objects, names)
    return [found[name][0] for name in names]


def _with_visible_descendants(named: list[bpy.types.Object]) -> list[bpy.types.Object]:
    children: dict[Any, list[Any]] = {}
    for each in bpy.context.view_layer.objects:
        if each.parent:
            children.setdefault(each.parent, []).append(each)
    family = list(named)
    for each in family:
        family += children.pop(each, ())
    return named + [each for each in family[len(named) :] if each.visible_get()]


def _viewpoint(world: Matrix, projection: Matrix, aspect: float) -> Viewpoint:
    right, up, back = (axis.normalized()[:] for axis in world.to_3x3().col)
    half_width = 1 / abs(projection[0][0] or 1)
    eye = world.translation.x, world.translation.y, world.translation.z
    viewpoint = Viewpoint(eye, right, up, back, aspect, field_of_view=2 * math.atan(half_width))
    return viewpoint._replace(ortho_width=2 * half_width) if projection[3][3] else viewpoint
