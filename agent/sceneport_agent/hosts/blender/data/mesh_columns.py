"""A mesh's geometry as flat arrays. Newer releases keep it in attributes, which read many times faster."""

from __future__ import annotations

import array
from typing import Any, Sequence

import bpy

from .rna import column


def positions(mesh: bpy.types.Mesh) -> array.array[float]:
    return _attribute(mesh, "position", "vector", 3, "f") or column(mesh.vertices, "co", 3)


def edge_vertices(mesh: bpy.types.Mesh) -> array.array[int]:
    return _attribute(mesh, ".edge_verts", "value", 2, "i") or column(mesh.edges, "vertices", 2, "i")


def corner_vertices(mesh: bpy.types.Mesh) -> array.array[int]:
    return _attribute(mesh, ".corner_vert", "value", 1, "i") or column(mesh.loops, "vertex_index", 1, "i")


def corner_edges(mesh: bpy.types.Mesh) -> array.array[int]:
    return _attribute(mesh, ".corner_edge", "value", 1, "i") or column(mesh.loops, "edge_index", 1, "i")


def face_starts(mesh: bpy.types.Mesh) -> Sequence[int] | None:
    """None from 3.6, since corners are then always in the order of their faces."""
    return column(mesh.polygons, "loop_start", 1, "i") if bpy.app.version < (3, 6) else None


def corner_faces(sizes: Sequence[int], starts: Sequence[int] | None) -> list[int]:
    order: Sequence[int] = range(len(sizes))
    if starts:
        order = sorted(order, key=starts.__getitem__)
    found: list[int] = []
    for face in order:
        found += (face,) * sizes[face]
    return found


def face_sizes(mesh: bpy.types.Mesh) -> array.array[int]:
    return column(mesh.polygons, "loop_total", 1, "i")


def _attribute(mesh: bpy.types.Mesh, name: str, value: str, width: int, code: str) -> array.array[Any] | None:
    found: Any = mesh.attributes.get(name) if bpy.app.version >= (4, 0) else None
    return column(found.data, value, width, code) if found else None
