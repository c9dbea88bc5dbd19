"""A viewpoint as Blender needs it: as matrices to draw with, or as a camera to render through."""

from __future__ import annotations

import math

import bpy
from mathutils import Matrix

from ...interfaces.capture import VIEWPORT, Viewpoint
from ..data import datablocks, extents
from ..data.overrides import TemporaryOverrides, view_context


def named_by(viewpoint: Viewpoint) -> bpy.types.Object | None:
    name = viewpoint.camera
    return datablocks.find(bpy.data.objects, [name])[name][0] if name else None


def matrices(viewpoint: Viewpoint, width: int, height: int) -> tuple[Matrix, Matrix]:
    """The view matrix and the projection."""
    if viewpoint.source == VIEWPORT:
        shown = view_context()["region"].data
        return shown.view_matrix, shown.window_matrix
    view, camera = extents.matrix_of(viewpoint).inverted_safe(), named_by(viewpoint)
    if camera:
        return view, camera.calc_matrix_camera(bpy.context.evaluated_depsgraph_get(), x=width, y=height)
    return view, _projection(viewpoint)


def temporary(overrides: TemporaryOverrides, viewpoint: Viewpoint) -> bpy.types.Object:
    lens: bpy.types.Camera = overrides.block(bpy.data.cameras)
    lens.sensor_fit, lens.angle_x = "HORIZONTAL", viewpoint.field_of_view
    lens.clip_start, lens.clip_end = viewpoint.near, viewpoint.far
    if viewpoint.ortho_width:
        lens.type, lens.ortho_scale = "ORTHO", viewpoint.ortho_width
    return object_at_the_eye(overrides, lens, viewpoint)


def object_at_the_eye(overrides: TemporaryOverrides, data: bpy.types.ID, viewpoint: Viewpoint) -> bpy.types.Object:
    block: bpy.types.Object = overrides.block(bpy.data.objects, data)
    block.matrix_world = extents.matrix_of(viewpoint)
    bpy.context.scene.collection.objects.link(block)
    return block


def _projection(viewpoint: Viewpoint) -> Matrix:
    near, far = viewpoint.near, viewpoint.far
    if viewpoint.ortho_width:
        zoom = 2 / viewpoint.ortho_width
        depth = (0, 0, 2 / (near - far), (far + near) / (near - far)), (0, 0, 0, 1)
    else:
        zoom = 1 / math.tan(viewpoint.field_of_view / 2)
        depth = (0, 0, (far + near) / (near - far), 2 * far * near / (near - far)), (0, 0, -1, 0)
    return Matrix(((zoom, 0, 0, 0), (0, zoom * viewpoint.aspect, 0, 0), *depth))
