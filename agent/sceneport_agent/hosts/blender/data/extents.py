"""Where objects are in the world, and how far they reach."""

from __future__ import annotations

import itertools
from typing import Any, Iterable, Iterator

import bpy
from mathutils import Matrix, Vector

from ...interfaces.capture import Box, Viewpoint
from .rna import column

WITHOUT_SHAPE = ("EMPTY", "CAMERA", "LIGHT", "LIGHT_PROBE", "SPEAKER")
_DEEPEST_INSTANCE = 8


def instanced_collection(block: bpy.types.Object) -> bpy.types.Collection | None:
    return block.instance_collection if block.instance_type == "COLLECTION" else None


class Measure:
    """World matrices and bounding boxes. It caches, so make a new one for each call.

    Blender's own are out of date for an object that the view layer does not evaluate, so those are computed here.
    """

    def __init__(self) -> None:
        self._of_collection: dict[Any, Box | None] = {}
        self._depsgraph: Any = None

    def box(self, block: bpy.types.Object, depth: int = 0) -> Box | None:
        """In world space. An object without a shape is a point."""
        matrix = self.world_matrix(block)
        return around(matrix @ Vector(corner) for corner in self._local_corners(block, depth))

    def world_matrix(self, block: bpy.types.Object) -> Matrix:
        if self._is_evaluated(block):
            return block.matrix_world
        if not block.parent:
            return block.matrix_basis
        return self.world_matrix(block.parent) @ block.matrix_parent_inverse @ block.matrix_basis

    def _is_evaluated(self, block: bpy.types.Object) -> bool:
        self._depsgraph = self._depsgraph or bpy.context.evaluated_depsgraph_get()
        return bool(block.evaluated_get(self._depsgraph).is_evaluated and not block.hide_viewport)

    def _local_corners(self, block: bpy.types.Object, depth: int) -> Iterable[Any]:
        collection = instanced_collection(block)
        box = self._collection_box(collection, depth + 1) if collection and depth < _DEEPEST_INSTANCE else None
        if collection and box:
            shift = Matrix.Translation(-collection.instance_offset)
            return [shift @ Vector(corner) for corner in corners(box)]
        if block.type in WITHOUT_SHAPE:
            return [(0, 0, 0)]
        if self._is_evaluated(block):
            return list(block.evaluated_get(self._depsgraph).bound_box)
        if block.type != "MESH" or not block.data.vertices:
            return list(block.bound_box)
        flat = column(block.data.vertices, "co", 3)
        return itertools.product(*((min(flat[axis::3]), max(flat[axis::3])) for axis in range(3)))

    def _collection_box(self, collection: bpy.types.Collection, depth: int) -> Box | None:
        if collection not in self._of_collection:
            shaped = (each for each in collection.all_objects if has_shape(each))
            self._of_collection[collection] = union(self.box(each, depth) for each in shaped)
        return self._of_collection[collection]


def has_shape(block: bpy.types.Object) -> bool:
    return block.type not in WITHOUT_SHAPE or bool(instanced_collection(block))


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
