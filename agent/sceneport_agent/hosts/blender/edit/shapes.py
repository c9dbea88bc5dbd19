"""The data of new objects. Made without operators, each of which would walk the whole scene."""

from __future__ import annotations

from typing import Any, Callable

import bmesh
import bpy

from ....errors import SceneportError, suggest
from ...interfaces.editor import OBJECT_TYPES, NewItem

_ROUND: dict[str, Any] = {"segments": 32, "depth": 2.0, "cap_ends": True, "radius1": 1.0}
_PRIMITIVES: dict[str, Callable[..., Any]] = {
    "cube": lambda mesh, **uv: bmesh.ops.create_cube(mesh, size=2.0, **uv),
    "sphere": lambda mesh, **uv: bmesh.ops.create_uvsphere(mesh, u_segments=32, v_segments=16, radius=1.0, **uv),
    "cylinder": lambda mesh, **uv: bmesh.ops.create_cone(mesh, radius2=1.0, **_ROUND, **uv),
    "cone": lambda mesh, **uv: bmesh.ops.create_cone(mesh, radius2=0.0, **_ROUND, **uv),
    "plane": lambda mesh, **uv: bmesh.ops.create_grid(mesh, x_segments=1, y_segments=1, size=1.0, **uv),
}
_LIGHTS = {"light": "POINT", "point_light": "POINT", "sun_light": "SUN", "spot_light": "SPOT", "area_light": "AREA"}
_WATTS = 1000.0  # as in Blender's default scene; the 10 W of a new light would leave a room black


def data_for(new: NewItem, name: str) -> bpy.types.ID | None:
    if new.type == "empty":
        return None
    if new.type == "camera":
        return bpy.data.cameras.new(name)
    if new.type in _LIGHTS:
        light = bpy.data.lights.new(name, _LIGHTS[new.type])
        light.energy = 1.0 if light.type == "SUN" else _WATTS  # type: ignore[attr-defined]
        return light
    if new.type == "mesh":
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(new.vertices, [], new.faces)
        mesh.update()
        return mesh
    if new.type not in _PRIMITIVES:
        hint = suggest(str(new.type), dict.fromkeys([*OBJECT_TYPES, *_LIGHTS]))
        raise SceneportError("invalid_argument", f"There is no type '{new.type}'.", hint)
    mesh, draft = bpy.data.meshes.new(name), bmesh.new()
    try:
        draft.loops.layers.uv.new("UVMap")
        _PRIMITIVES[new.type](draft, calc_uvs=True)
        draft.to_mesh(mesh)
    finally:
        draft.free()
    return mesh
