"""`aim`, `fit` and `drop` in Blender."""

from __future__ import annotations

import functools
import math
from typing import Any, Sequence

import bpy
from mathutils import Matrix, Vector

from ....edits.layout import Layout
from ....edits.resting import Body
from ...interfaces.capture import Box
from ...interfaces.editor import Triple
from ..data import extents
from ..data.bodies import MeshBody
from ..data.shown import Piece, is_solid


class BlenderLayout(Layout):
    def refresh(self) -> None:
        self.editor.flush()
        bpy.context.view_layer.update()
        self._measure = extents.Measure()

    def origin(self, item: bpy.types.Object) -> Triple:
        return self._measure.world_matrix(item).translation[:]

    def box(self, items: Sequence[bpy.types.Object]) -> Box | None:
        return extents.union(map(self._measure.geometry_box, _that_count(items)))

    def body(self, family: Sequence[bpy.types.Object]) -> Body:
        pieces = [piece for each in _that_count(family) for piece in self._measure.pieces(each)]
        body = MeshBody(self.box(family) or self._measure.box(family[0]), lambda: pieces)
        body.read()  # now, since it is about to move
        return body

    def bodies(self, item: bpy.types.Object) -> Sequence[Body]:
        def piece_at(index: int) -> Sequence[Piece]:
            """A later drop may be the first to need it, and by then Blender has freed what it evaluated."""
            return self._measure.pieces(item)[index : index + 1]

        clouds = ((shape.points(), matrix) for shape, matrix, _ in self._measure.pieces(item))
        return [
            MeshBody(points.loose_box(matrix), functools.partial(piece_at, index))
            for index, (points, matrix) in enumerate(clouds)
            if points
        ]

    def obstacles(self) -> Sequence[bpy.types.Object]:
        return [each for each in bpy.context.view_layer.objects if is_solid(each) and each.visible_get()]

    def move(self, item: bpy.types.Object, offset: Triple) -> None:
        local = self._to_parent_space(item) @ Vector(offset)
        self.editor.set(item, "location", list(item.location + local))

    def scale(self, item: bpy.types.Object, factor: float) -> None:
        self.editor.set(item, "scale", list(item.scale * factor))

    def turn(self, item: bpy.types.Object, toward: Triple, axis: Triple | None) -> None:
        front = Vector(axis or ((0, -1, 0) if self._is_a_prop(item) else (0, 0, -1)))
        own_up = Vector((0, 1, 0) if front.z else (0, 0, 1))
        mirror = Vector([math.copysign(1, part) for part in item.scale])
        to_local = self._to_parent_space(item)
        is_vertical = Vector(toward).normalized().xy.length < 1e-6
        wanted = _frame(to_local @ Vector(toward), to_local @ Vector((0, 1, 0) if is_vertical else (0, 0, 1)))
        rotation = _delta_rotation(item).inverted() @ wanted @ _frame(front * mirror, own_up * mirror).transposed()
        order = item.rotation_mode if len(item.rotation_mode) == 3 else "XYZ"
        # The angles nearest to the present ones, so that keys made from them do not spin the long way round.
        angles = rotation.to_euler(order, item.rotation_euler)
        self.editor.set(item, "rotation", [math.degrees(each) for each in angles])

    def _is_a_prop(self, item: bpy.types.Object) -> bool:
        """An empty is one if it holds the parts of one. Any other is taken to carry a camera or a light."""
        holds_parts = item.type == "EMPTY" and any(map(self._is_a_prop, self.editor.children_of(item)))
        return holds_parts or extents.has_shape(item)

    def _to_parent_space(self, item: bpy.types.Object) -> Matrix:
        """For directions."""
        if item.parent is None:
            return Matrix.Identity(3)
        if item.parent_type == "OBJECT":
            space = self._measure.world_matrix(item.parent) @ item.matrix_parent_inverse
        else:  # a bone or a vertex
            space = self._measure.world_matrix(item) @ item.matrix_basis.inverted_safe()
        return space.to_3x3().inverted_safe()


def _that_count(family: Sequence[bpy.types.Object]) -> Sequence[bpy.types.Object]:
    """Without a rig's bones, cutters and hidden parts, unless there is nothing else."""
    solid = list(filter(is_solid, family))
    return [each for each in solid if each.visible_get()] or solid or family


def _frame(front: Any, up: Any) -> Matrix:
    """The rotation whose x axis is `front`, and whose z axis leans toward `up`."""
    side = up.cross(front).normalized()
    return Matrix((front.normalized(), side, front.normalized().cross(side))).transposed()


def _delta_rotation(block: bpy.types.Object) -> Matrix:
    if block.rotation_mode == "QUATERNION":
        return block.delta_rotation_quaternion.normalized().to_matrix()
    return Matrix.Identity(3) if block.rotation_mode == "AXIS_ANGLE" else block.delta_rotation_euler.to_matrix()
