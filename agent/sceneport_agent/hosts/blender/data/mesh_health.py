"""What is wrong with a mesh, before its modifiers: n-gons, open edges, flipped faces and loose parts."""

from __future__ import annotations

import contextlib
import itertools
import zlib
from operator import attrgetter
from typing import Any, Iterator, NamedTuple, Sequence

import bmesh
import bpy
from mathutils import Vector

from .... import limits
from . import mesh_columns, mesh_counts
from .rna import column

# A piece has an inside if its faces' normals mostly cancel. What is left of them is 0 for a closed piece or a tube,
# 0.2 for a box without its lid, 0.5 for half a sphere, and 1 for a flat sheet.
_MOST_OPEN_SHELL = 0.4


class Health(NamedTuple):
    non_manifold_count: int  # edges that do not join exactly two faces
    flipped_face_count: int  # see `flipped_faces`
    loose_count: int  # edges without a face, and vertices without an edge


# Keyed by checksums of the geometry itself, so an entry cannot go stale, however the mesh was changed.
_known: dict[tuple[int, ...], Health] = {}


def of(mesh: bpy.types.Mesh) -> Health:
    if mesh.is_editmode:
        return _of_edited(mesh)
    edges = mesh_columns.edge_vertices(mesh)
    key = _checksums(mesh, edges)
    health = _known.pop(key, None) or _measured(mesh, edges)
    _known[key] = health
    if len(_known) > limits.KEPT_MESH_HEALTHS:
        del _known[next(iter(_known))]
    return health


def is_slow_to_measure(mesh: bpy.types.Mesh) -> bool:
    return max(mesh_counts.faces(mesh), mesh_counts.vertices(mesh)) > limits.DESCRIBED_HEALTH_FACES


def ngon_count(mesh: bpy.types.Mesh) -> int:
    if mesh.is_editmode:
        return sum(len(face.verts) > 4 for face in bmesh.from_edit_mesh(mesh).faces)
    sizes = mesh_columns.face_sizes(mesh)
    return len(sizes) - sizes.count(4) - sizes.count(3)


def flipped_faces(draft: Any) -> list[int]:
    """The indices of the faces that point into a shell, or against most others of an open sheet such as a terrain."""
    with freed(draft.copy()) as copy:
        return _flipped(copy, _normals(copy), _irregular_edges(copy))


@contextlib.contextmanager
def freed(draft: Any) -> Iterator[Any]:
    try:
        yield draft
    finally:
        draft.free()


def _checksums(mesh: bpy.types.Mesh, edges: Any) -> tuple[int, ...]:
    columns = edges, mesh_columns.positions(mesh), mesh_columns.corner_vertices(mesh), mesh_columns.face_sizes(mesh)
    return (*map(len, columns), *map(zlib.crc32, columns))


def _measured(mesh: bpy.types.Mesh, edges: Sequence[int]) -> Health:
    with freed(bmesh.new()) as draft:
        draft.from_mesh(mesh)
        return _health(draft, column(mesh.polygons, "normal", 3), len(mesh.vertices) - len(set(edges)))


def _of_edited(mesh: bpy.types.Mesh) -> Health:
    with freed(bmesh.from_edit_mesh(mesh).copy()) as draft:
        return _health(draft, _normals(draft), sum(not vertex.link_edges for vertex in draft.verts))


def _health(draft: Any, normals: Sequence[float], lone_vertices: int) -> Health:
    irregular = _irregular_edges(draft)
    return Health(
        non_manifold_count=sum(not edge.is_manifold for edge in irregular),
        loose_count=lone_vertices + sum(edge.is_wire for edge in irregular),
        flipped_face_count=len(_flipped(draft, normals, irregular)),
    )


def _normals(draft: Any) -> list[float]:
    draft.normal_update()
    return [part for face in draft.faces for part in face.normal]


def _irregular_edges(draft: Any) -> list[Any]:
    """All but those between two faces that agree on which side is the front."""
    return list(itertools.filterfalse(attrgetter("is_contiguous"), draft.edges))


def _flipped(draft: Any, normals: Sequence[float], irregular: Sequence[Any]) -> list[int]:
    """It turns faces of the draft. Blender's own recalculation is right for shells, but only guesses for a sheet."""
    axes = normals[0::3], normals[1::3], normals[2::3]
    all_agree = not any(edge.is_manifold for edge in irregular)
    if not normals or (all_agree and any(min(axis) > 0 or max(axis) < 0 for axis in axes)):
        return []  # all faces look to one side, so they enclose nothing
    bmesh.ops.recalc_face_normals(draft, faces=draft.faces)
    agreement = map(Vector.dot, map(attrgetter("normal"), draft.faces), zip(*axes))
    turned = {index for index, product in enumerate(agreement) if product < 0}
    if turned:
        draft.faces.index_update()
        for sheet in _sheets([face for edge in irregular if not edge.is_manifold for face in edge.link_faces]):
            if 2 * len(sheet & turned) > len(sheet):
                turned ^= sheet
    return sorted(turned)


def _sheets(border_faces: Sequence[Any]) -> Iterator[set[int]]:
    """The face indices of each connected piece that is too open to have an inside."""
    seen: set[Any] = set()
    for start in border_faces:
        if start in seen:
            continue
        seen.add(start)
        piece, facing, area = [start], Vector(), 0.0
        for face in piece:
            facing += face.normal * face.calc_area()
            area += face.calc_area()
            for corner in face.loops:
                neighbour = corner.link_loop_radial_next.face
                if neighbour not in seen and corner.edge.is_manifold:
                    seen.add(neighbour)
                    piece.append(neighbour)
        if facing.length > _MOST_OPEN_SHELL * area:
            yield {face.index for face in piece}
