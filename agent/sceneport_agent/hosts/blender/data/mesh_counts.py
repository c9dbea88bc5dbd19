"""Counts of a mesh's elements. In edit mode the mesh's own lists are out of date, so its BMesh is counted."""

from __future__ import annotations

import bmesh
import bpy


def vertices(mesh: bpy.types.Mesh) -> int:
    return len(bmesh.from_edit_mesh(mesh).verts if mesh.is_editmode else mesh.vertices)


def edges(mesh: bpy.types.Mesh) -> int:
    return len(bmesh.from_edit_mesh(mesh).edges if mesh.is_editmode else mesh.edges)


def faces(mesh: bpy.types.Mesh) -> int:
    return len(bmesh.from_edit_mesh(mesh).faces if mesh.is_editmode else mesh.polygons)


def triangles(mesh: bpy.types.Mesh) -> int:
    corners = sum(len(face.verts) for face in bmesh.from_edit_mesh(mesh).faces) if mesh.is_editmode else len(mesh.loops)
    return corners - 2 * faces(mesh)
