"""Where objects are in the world, and how far they reach."""

from __future__ import annotations

import itertools
from typing import Any, Iterable, Iterator

import bpy
from mathutils import Matrix

from ...interfaces.capture import Box, Viewpoint
from .shown import WITHOUT_SHAPE, Piece, Shown, has_shape, instanced_collection

__all__ = ["WITHOUT_SHAPE", "Measure", "around", "corners", "has_shape", "instanced_collection", "matrix_of", "union"]


class Measure(Shown):
    """Tight boxes in world space, around what objects show. It caches, so make a new one for each call."""

    def __init__(self) -> None:
        super().__init__()
        self._boxes: dict[Any, Box | None] = {}
        self._children: dict[Any, list[bpy.types.Object]] | None = None

    def box(self, block: bpy.types.Object) -> Box:
        """An object that shows nothing is a point."""
        return self.geometry_box(block) or self._origin(block)

    def tree_box(self, block: bpy.types.Object) -> Box:
        """With its descendants. Those that show nothing, such as lights, count only if none shows anything."""
        if self._children is None:
            self._children = {}
            for each in bpy.data.objects:
                self._children.setdefault(each.parent, []).append(each)
        family = [block]
        for member in family:
            family += self._children.get(member, ())
        return union(map(self.geometry_box, family)) or union(map(self._origin, family)) or self._origin(block)

    def geometry_box(self, block: bpy.types.Object) -> Box | None:
        if block not in self._boxes:
            self._boxes[block] = _around_pieces(self.pieces(block))
        return self._boxes[block]

    def _origin(self, block: bpy.types.Object) -> Box:
        x, y, z = self.world_matrix(block).translation
        return (x, y, z), (x, y, z)


def _around_pieces(pieces: Iterable[Piece]) -> Box | None:
    box = None
    for shape, matrix, _ in pieces:
        points = shape.points()
        if points and box is None:
            box = points.box(matrix)
        elif points and box and not _holds(box, points.loose_box(matrix)):  # most instances lie well inside
            box = union([box, points.box(matrix)])
    return box


def _holds(outer: Box, inner: Box) -> bool:
    return all(low <= start and end <= high for low, high, start, end in zip(*outer, *inner))


def corners(box: Box) -> Iterator[tuple[float, ...]]:
    return itertools.product(*zip(*box))


def union(boxes: Iterable[Box | None]) -> Box | None:
    return around(corner for box in boxes if box for corner in box)


def around(points: Iterable[Any]) -> Box | None:
    axes = list(zip(*points))
    if not axes:
        return None
    x, y, z = axes
    return (min(x), min(y), min(z)), (max(x), max(y), max(z))


def matrix_of(viewpoint: Viewpoint) -> Matrix:
    """A camera's world matrix."""
    rotation = Matrix((viewpoint.right, viewpoint.up, viewpoint.back)).transposed()
    return Matrix.Translation(viewpoint.eye) @ rotation.to_4x4()
