"""The data of new objects. Made without operators, each of which would walk the whole scene."""

from __future__ import annotations

import math
from typing import Any, Callable, Mapping, NamedTuple

import bmesh
import bpy
from mathutils import Matrix

from ....declarations.values import NUMBER, integer_in, one_of
from ....errors import SceneportError
from ...interfaces.editor import NewItem
from . import sizes
from .conversion import choices_hint, letters

_WATTS = 1000.0  # as in Blender's default scene; the 10 W of a new light would leave a room black
_LENGTH = NUMBER.narrowed("a number from 0", lambda value: value >= 0)
_COUNTS = {"subdivisions": integer_in(1, 10), **dict.fromkeys(("x_segments", "y_segments"), integer_in(1, 100_000))}
_SEGMENTS = integer_in(3, 100_000)


class _Primitive(NamedTuple):
    build: Callable[..., Any]  # takes the mesh and the settings
    defaults: Mapping[str, float]  # a whole number is a count


def _cone(mesh: Any, radius: float, top_radius: float, depth: float, segments: int) -> None:
    bmesh.ops.create_cone(
        mesh, radius1=radius, radius2=top_radius, depth=depth, segments=segments, cap_ends=True, calc_uvs=True
    )


def _torus(mesh: Any, major_radius: float, minor_radius: float, major_segments: int, minor_segments: int) -> None:
    def point(around: int, across: int) -> tuple[float, float, float]:
        turn, tilt = math.tau * around / major_segments, math.tau * across / minor_segments
        reach = major_radius + minor_radius * math.cos(tilt)
        return reach * math.cos(turn), reach * math.sin(turn), minor_radius * math.sin(tilt)

    cells = [(around, across) for around in range(major_segments) for across in range(minor_segments)]
    vertices = {cell: mesh.verts.new(point(*cell)) for cell in cells}
    uvs = mesh.loops.layers.uv.active
    for around, across in cells:
        corners = [(around, across), (around + 1, across), (around + 1, across + 1), (around, across + 1)]
        face = mesh.faces.new([vertices[u % major_segments, v % minor_segments] for u, v in corners])
        for loop, (u, v) in zip(face.loops, corners):
            loop[uvs].uv = u / major_segments, v / minor_segments
    mesh.normal_update()


def _grid(mesh: Any, size: float, x_segments: int = 1, y_segments: int = 1) -> None:
    bmesh.ops.create_grid(mesh, x_segments=x_segments, y_segments=y_segments, size=size / 2, calc_uvs=True)


_PRIMITIVES = {
    "cube": _Primitive(lambda mesh, size: bmesh.ops.create_cube(mesh, size=size, calc_uvs=True), {"size": 2.0}),
    "sphere": _Primitive(
        lambda mesh, radius, segments, rings: bmesh.ops.create_uvsphere(
            mesh, u_segments=segments, v_segments=rings, radius=radius, calc_uvs=True
        ),
        {"radius": 1.0, "segments": 32, "rings": 16},
    ),
    "cylinder": _Primitive(
        lambda mesh, radius, depth, segments: _cone(mesh, radius, radius, depth, segments),
        {"radius": 1.0, "depth": 2.0, "segments": 32},
    ),
    "cone": _Primitive(_cone, {"radius": 1.0, "top_radius": 0.0, "depth": 2.0, "segments": 32}),
    "plane": _Primitive(_grid, {"size": 2.0}),
    "grid": _Primitive(_grid, {"size": 2.0, "x_segments": 10, "y_segments": 10}),
    "circle": _Primitive(
        lambda mesh, **given: bmesh.ops.create_circle(mesh, cap_ends=True, calc_uvs=True, **given),
        {"radius": 1.0, "segments": 32},
    ),
    "ico_sphere": _Primitive(
        lambda mesh, **given: bmesh.ops.create_icosphere(mesh, calc_uvs=True, **given),
        {"radius": 1.0, "subdivisions": 2},
    ),
    "torus": _Primitive(
        _torus, {"major_radius": 1.0, "minor_radius": 0.25, "major_segments": 48, "minor_segments": 12}
    ),
    "monkey": _Primitive(
        lambda mesh, size: bmesh.ops.create_monkey(mesh, matrix=Matrix.Scale(size / 2, 4), calc_uvs=True), {"size": 2.0}
    ),
}
_LIGHTS = {"light": "POINT", "point_light": "POINT", "sun_light": "SUN", "spot_light": "SPOT", "area_light": "AREA"}
_TYPES = (*_PRIMITIVES, *_LIGHTS, "empty", "camera", "mesh", "curve", "text", "armature")
_OTHER_TYPE_NAMES = {
    **{name: f"{name}_light" for name in ("point", "sun", "spot", "area")},
    "box": "cube",
    "uvsphere": "sphere",
    "suzanne": "monkey",
    "font": "text",
    "bezier": "curve",
}
# As Blender's own Add menu, or people, call them.
_OTHER_SETTING_NAMES = {
    "vertices": "segments",
    "ring_count": "rings",
    "height": "depth",
    "radius1": "radius",
    "radius2": "top_radius",
    "x_subdivisions": "x_segments",
    "y_subdivisions": "y_segments",
}
_BY_LETTERS = {**{letters(name): name for name in _TYPES}, **_OTHER_TYPE_NAMES}


def type_named(text: str) -> str:
    if letters(text) not in _BY_LETTERS:
        raise SceneportError("invalid_argument", f"There is no type '{text}'.", choices_hint(text, _TYPES))
    return _BY_LETTERS[letters(text)]


def settings_of(type: str) -> list[str]:
    primitive = _PRIMITIVES.get(type_named(type))
    own = list(primitive.defaults) if primitive else ["type"] if type_named(type) in _LIGHTS else []
    return [*own, *(other for other, name in _OTHER_SETTING_NAMES.items() if name in own)]


def data_for(new: NewItem, name: str) -> bpy.types.ID | None:
    type = type_named(new.type or "mesh")
    if type == "empty":
        return None
    if type == "camera":
        return bpy.data.cameras.new(name)
    if type == "armature":
        return bpy.data.armatures.new(name)
    if type in _LIGHTS:
        kind = str(new.shape.get("type", _LIGHTS[type])).upper()
        light = bpy.data.lights.new(name, one_of(*dict.fromkeys(_LIGHTS.values())).parse("type", kind))
        light.energy = 1.0 if light.type == "SUN" else _WATTS  # type: ignore[attr-defined]
        return light
    if type == "text":
        text: Any = bpy.data.curves.new(name, "FONT")
        text.body = name
        return text  # type: ignore[no-any-return]
    return _curve(new, name) if type == "curve" else mesh_for(new, name)


def mesh_for(new: NewItem, name: str) -> bpy.types.Mesh:
    type = type_named(new.type or "mesh")
    if type == "mesh":
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(new.vertices, [], new.faces)
        mesh.update()
        return mesh
    if type not in _PRIMITIVES:
        raise SceneportError("invalid_argument", f"A {type} is not a mesh.", "Leave 'kind' out, to make an object.")
    settings = _checked(_PRIMITIVES[type], new.shape, name)
    mesh, draft = bpy.data.meshes.new(name), bmesh.new()
    try:
        draft.loops.layers.uv.new("UVMap")
        _PRIMITIVES[type].build(draft, **settings)
        draft.to_mesh(mesh)
    finally:
        draft.free()
    return mesh


def _checked(primitive: _Primitive, given: Mapping[str, Any], name: str) -> dict[str, Any]:
    settings, faces = dict(primitive.defaults), 1.0
    for spelt, value in given.items():
        key = _OTHER_SETTING_NAMES.get(spelt, spelt)
        is_count = isinstance(primitive.defaults[key], int)
        settings[key] = (_COUNTS.get(key, _SEGMENTS) if is_count else _LENGTH).parse(spelt, value)
    for key, default in primitive.defaults.items():
        if isinstance(default, int):
            faces *= 5 * 4 ** settings[key] if key == "subdivisions" else settings[key]
    sizes.require_room_for_faces(faces, f"Creating '{name}'")
    return settings


def _curve(new: NewItem, name: str) -> bpy.types.Curve:
    """A smooth curve through the points."""
    points = new.vertices or [(-1, 0, 0), (1, 0, 0)]
    curve = bpy.data.curves.new(name, "CURVE")
    curve.dimensions = "3D"
    spline = curve.splines.new("BEZIER")
    spline.bezier_points.add(len(points) - 1)
    spline.bezier_points.foreach_set("co", [part for point in points for part in point])
    for point in spline.bezier_points:
        point.handle_left_type = point.handle_right_type = "AUTO"
    return curve
