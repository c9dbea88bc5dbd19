"""How much a mesh holds. In edit mode its own lists are those from before the artist began."""

from __future__ import annotations

from typing import Any

import bmesh


def vertices(mesh: Any) -> int:
    return len(bmesh.from_edit_mesh(mesh).verts if mesh.is_editmode else mesh.vertices)


def edges(mesh: Any) -> int:
    return len(bmesh.from_edit_mesh(mesh).edges if mesh.is_editmode else mesh.edges)


def faces(mesh: Any) -> int:
    return len(bmesh.from_edit_mesh(mesh).faces if mesh.is_editmode else mesh.polygons)


def triangles(mesh: Any) -> int:
    corners = sum(len(face.verts) for face in bmesh.from_edit_mesh(mesh).faces) if mesh.is_editmode else len(mesh.loops)
    return corners - 2 * faces(mesh)
