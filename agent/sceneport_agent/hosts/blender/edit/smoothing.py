"""Smooth shading that leaves sharp corners sharp. It was a setting of the mesh until 4.1, and marks edges since."""

from __future__ import annotations

import math
from typing import Any

import bpy

from ....declarations.values import FLAG, NUMBER, either

_USUAL_DEGREES = 30
_DEGREES = NUMBER.narrowed("degrees from 0 to 180", lambda value: 0 <= value <= 180)
_RADIANS = NUMBER.narrowed("radians from 0 to pi (smooth_by_angle takes degrees)", lambda value: 0 <= value <= 3.1416)
_IS_A_SETTING = "use_auto_smooth" in bpy.types.Mesh.bl_rna.properties
_NAMES = ("smooth_by_angle",) if _IS_A_SETTING else ("smooth_by_angle", "use_auto_smooth", "auto_smooth_angle")


def mesh_meant(struct: Any, attribute: str) -> Any:
    """The mesh whose smoothing this attribute stands for, or None."""
    if attribute not in _NAMES and not (attribute.startswith("data.") and attribute[5:] in _NAMES):
        return None
    mesh = struct.data if isinstance(struct, bpy.types.Object) else struct
    return mesh if isinstance(mesh, bpy.types.Mesh) else None


def smooth(mesh: Any, attribute: str, value: Any) -> str | None:
    """Gives what to warn of."""
    if attribute.endswith("auto_smooth_angle"):
        angle = _RADIANS.parse(attribute, value)
    else:
        given = either(FLAG, _DEGREES).parse(attribute, value)
        angle = math.radians(_USUAL_DEGREES if given is True else 180 if given is False else given)
    mesh.polygons.foreach_set("use_smooth", [True] * len(mesh.polygons))
    mesh.update()
    if _IS_A_SETTING:
        mesh.use_auto_smooth, mesh.auto_smooth_angle = value is not False, angle
        return None
    before = _sharp_edges(mesh)
    mesh.set_sharp_from_angle(angle=angle)
    mesh.update()
    lost = sum(old and not new for old, new in zip(before, _sharp_edges(mesh)))
    return f"made {lost:,} edges smooth that were marked sharp." if lost else None


def _sharp_edges(mesh: bpy.types.Mesh) -> list[bool]:
    flags = [False] * len(mesh.edges)
    mesh.edges.foreach_get("use_edge_sharp", flags)
    return flags
