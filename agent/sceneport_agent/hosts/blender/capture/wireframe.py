"""The edges of all visible geometry, after modifiers and with instances. Blender's renderers cannot draw them."""

from __future__ import annotations

import math
from typing import Any, Iterator, NamedTuple, Sequence

import bpy
from mathutils import Matrix

from .... import limits
from ....pictures import lines
from ...interfaces.capture import Picture, Viewpoint
from ..data.rna import column
from . import cameras

_WITH_EDGES = ("MESH", "CURVE", "SURFACE", "FONT", "META")


class _Shape(NamedTuple):
    coordinates: Sequence[float]  # three for each vertex
    ends: Sequence[int]  # two for each edge


def draw(viewpoint: Viewpoint, width: int, height: int) -> Picture:
    view, projection = cameras.matrices(viewpoint, width, height)
    placed = list(_placed_shapes())
    count = sum(len(shape.ends) // 2 for shape, _ in placed)
    every = max(1, math.ceil(count / limits.WIREFRAME_EDGES))
    edges: list[lines.Edge] = []
    passed = 0
    for shape, world in placed:
        edges += _edges(shape, view @ world, projection, range(-passed % every, len(shape.ends) // 2, every))
        passed += len(shape.ends) // 2
    thinned = f"The scene has {count:,} edges, so only one in {every} is drawn. Hide what is not needed."
    return Picture(lines.draw(edges, width, height), "lines", [thinned] if every > 1 else [])


def _placed_shapes() -> Iterator[tuple[_Shape, Matrix]]:
    shapes: dict[int, _Shape] = {}
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        block = instance.object
        holder: Any = instance.parent if instance.is_instance else block
        if block.type in _WITH_EDGES and instance.show_self and holder.original.visible_get():
            key = block.data.as_pointer()
            if key not in shapes:
                shapes[key] = _shape_of(block)
            yield shapes[key], instance.matrix_world.copy()


def _shape_of(block: Any) -> _Shape:
    is_ready = block.type == "MESH" and not block.data.is_editmode
    mesh = block.data if is_ready else block.to_mesh()
    shape = _Shape(column(mesh.vertices, "co", 3), column(mesh.edges, "vertices", 2, "i")) if mesh else _Shape((), ())
    if not is_ready:
        block.to_mesh_clear()
    return shape


def _edges(shape: _Shape, to_view: Matrix, projection: Matrix, chosen: range) -> list[lines.Edge]:
    rows = [row[:] for row in (*(projection @ to_view).row, -to_view[2])]
    pairs = [(shape.ends[2 * edge], shape.ends[2 * edge + 1]) for edge in chosen]
    points = {}
    for vertex in {end for pair in pairs for end in pair}:
        x, y, z = shape.coordinates[3 * vertex : 3 * vertex + 3]
        points[vertex] = tuple([a * x + b * y + c * z + d for a, b, c, d in rows])
    return [(points[one], points[other]) for one, other in pairs]
