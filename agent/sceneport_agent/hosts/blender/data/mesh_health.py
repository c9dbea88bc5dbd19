"""What is wrong with a mesh, before its modifiers: n-gons, open edges, flipped faces and loose parts."""

from __future__ import annotations

import zlib
from typing import Any, NamedTuple

import bmesh
import bpy

from .... import limits
from ...common.topology import Corners, Faces, Topology
from . import mesh_columns, mesh_counts
from .rna import column


class Health(NamedTuple):
    non_manifold_count: int  # edges that do not join exactly two faces
    flipped_face_count: int  # see `Topology.flipped`
    loose_count: int  # edges without a face, and vertices without an edge


# Keyed by checksums of the geometry itself, so an entry cannot go stale, however the mesh was changed.
_known: dict[tuple[int, ...], Health] = {}


class Reading:
    """A copy of what it takes to measure a mesh. Making it is quick; `measure` is not, and may run on any thread."""

    def __init__(self, mesh: bpy.types.Mesh) -> None:
        edges, vertices = mesh_columns.edge_vertices(mesh), mesh_columns.corner_vertices(mesh)
        sizes = mesh_columns.face_sizes(mesh)
        columns: list[Any] = [edges, vertices, sizes, mesh_columns.positions(mesh)]
        self._key = (*map(len, columns), *map(zlib.crc32, columns))
        self._health = _known.get(self._key)
        if self._health is None:
            polygons = mesh.polygons
            self._edges, self._vertices, self._sizes, self._vertex_count = edges, vertices, sizes, len(mesh.vertices)
            self._corner_edges, self._starts = mesh_columns.corner_edges(mesh), mesh_columns.face_starts(mesh)
            self._faces = Faces(column(polygons, "normal", 3), column(polygons, "center", 3), column(polygons, "area"))

    def measure(self) -> Health:
        if self._health is None:
            corners = Corners(self._vertices, self._corner_edges, mesh_columns.corner_faces(self._sizes, self._starts))
            lone_vertices = self._vertex_count - len(set(self._edges))
            self._health = _health(Topology(corners, len(self._edges) // 2), self._faces, lone_vertices)
        return self._health

    def remembered(self) -> Health:
        """Main thread only."""
        _known.pop(self._key, None)  # so that the least recently used comes first
        health = _known[self._key] = self.measure()
        if len(_known) > limits.KEPT_MESH_HEALTHS:
            del _known[next(iter(_known))]
        return health


def of(mesh: bpy.types.Mesh) -> Health:
    return _of_edited(mesh) if mesh.is_editmode else Reading(mesh).remembered()


def is_slow_to_measure(mesh: bpy.types.Mesh) -> bool:
    return max(mesh_counts.faces(mesh), mesh_counts.vertices(mesh)) > limits.DESCRIBED_HEALTH_FACES


def ngon_count(mesh: bpy.types.Mesh) -> int:
    if mesh.is_editmode:
        return sum(len(face.verts) > 4 for face in bmesh.from_edit_mesh(mesh).faces)
    sizes = mesh_columns.face_sizes(mesh)
    return len(sizes) - sizes.count(4) - sizes.count(3)


def flipped_faces(bm: Any) -> list[int]:
    """Their indices in a BMesh."""
    topology, faces = _read(bm)
    return topology.flipped(faces)


def _of_edited(mesh: bpy.types.Mesh) -> Health:
    bm = bmesh.from_edit_mesh(mesh).copy()
    try:
        return _health(*_read(bm), sum(not vertex.link_edges for vertex in bm.verts))
    finally:
        bm.free()


def _health(topology: Topology, faces: Faces, lone_vertices: int) -> Health:
    return Health(topology.non_manifold_count, len(topology.flipped(faces)), topology.wire_count + lone_vertices)


def _read(bm: Any) -> tuple[Topology, Faces]:
    bm.normal_update()
    for elements in (bm.verts, bm.edges, bm.faces):
        elements.index_update()
    corners = Corners(
        [vertex.index for face in bm.faces for vertex in face.verts],
        [edge.index for face in bm.faces for edge in face.edges],
        [face.index for face in bm.faces for _ in range(len(face.verts))],
    )
    faces = Faces(
        [part for face in bm.faces for part in face.normal[:]],
        [part for face in bm.faces for part in face.calc_center_median()[:]],
        [face.calc_area() for face in bm.faces],
    )
    return Topology(corners, len(bm.edges)), faces
