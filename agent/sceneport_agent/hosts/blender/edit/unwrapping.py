"""Laying out UVs. Blender does that only in edit mode, so it is done on a temporary copy of the chosen faces."""

from __future__ import annotations

import contextlib
import math
from typing import Any, Iterator

import bmesh
import bpy
from mathutils import Matrix

from ....errors import SceneportError
from ..data.overrides import TemporaryOverrides, call_operator
from ..data.rna import column
from .mesh_draft import Draft, freed

_MOST_UV_MAPS = 8
_STEEPEST_PROJECTION = 89  # degrees


def unwrap(draft: Draft, method: str, angle: float, margin: float, uv_map: str | None) -> None:
    draft.bm.faces.index_update()
    faces = sorted(draft.faces, key=lambda face: face.index)
    is_closed = all(len(edge.link_faces) > 1 and not edge.seam for edge in draft.bm.edges)
    if method == "seams" and draft.is_whole and is_closed:
        draft.warn(f"'{draft.name}' is closed and has no seams, so it was unwrapped with the method smart.")
        method = "smart"
    layer = _layer(draft, uv_map)
    with TemporaryOverrides() as temporary:
        mesh = temporary.block(bpy.data.meshes)
        _copy_faces(draft, mesh)
        with _in_edit_mode(temporary.block(bpy.data.objects, mesh)) as context:
            temporary.settings(bpy.context.scene.tool_settings, use_uv_select_sync=False)
            if method == "smart":
                limit = math.radians(min(angle, _STEEPEST_PROJECTION))
                call_operator(bpy.ops.uv.smart_project, context, {"angle_limit": limit, "island_margin": margin})
            elif method == "seams":
                call_operator(bpy.ops.uv.unwrap, context, {"method": "ANGLE_BASED", "margin": margin})
            else:
                call_operator(bpy.ops.uv.cube_project, context, {"cube_size": 1.0})
        flat = column(mesh.uv_layers[0].data, "uv", 2)
    for corner, uv in zip((corner for face in faces for corner in face.loops), zip(flat[0::2], flat[1::2])):
        corner[layer].uv = uv


def _layer(draft: Draft, name: str | None) -> Any:
    layers = draft.bm.loops.layers.uv
    found = layers.get(name) if name else layers.active
    if found is None and len(layers) >= _MOST_UV_MAPS:
        cause = f"'{draft.name}' has {_MOST_UV_MAPS} UV maps, and Blender allows no more."
        raise SceneportError("conflict", cause, f"Give one of them as 'uv_map': {', '.join(layers.keys())}.")
    return found or layers.new(name or "UVMap")


def _copy_faces(draft: Draft, mesh: bpy.types.Mesh) -> None:
    """At their real size, so that a texture is not stretched. All are selected, and they have one empty UV map."""
    chosen = {face.index for face in draft.faces}
    with freed(draft.bm.copy()) as copy:
        others = [face for index, face in enumerate(copy.faces) if index not in chosen]
        bmesh.ops.delete(copy, geom=others, context="FACES")
        for layers in (copy.loops.layers.uv, copy.verts.layers.shape):
            while len(layers):
                layers.remove(layers[0])
        copy.loops.layers.uv.new("UVMap")
        copy.transform(Matrix.Diagonal(draft.scale).to_4x4())
        for face in copy.faces:
            face.hide_set(False)
            face.select_set(True)
        copy.to_mesh(mesh)


@contextlib.contextmanager
def _in_edit_mode(block: bpy.types.Object) -> Iterator[dict[str, Any]]:
    """Edit mode takes along every selected object, so the artist's selection is set aside meanwhile."""
    objects = bpy.context.view_layer.objects
    selected, active = list(objects.selected), objects.active
    bpy.context.scene.collection.objects.link(block)
    context = {"object": block, "active_object": block}
    try:
        for each in selected:
            each.select_set(False)
        objects.active = block
        call_operator(bpy.ops.object.mode_set, context, {"mode": "EDIT"})
        yield {**context, "edit_object": block}
    finally:
        call_operator(bpy.ops.object.mode_set, context, {"mode": "OBJECT"})
        objects.active = active
        for each in selected:
            each.select_set(True)
