"""Rotations as degrees about x, y and z, however Blender stores them."""

from __future__ import annotations

import math
from typing import Any, Iterable, Sequence

import bpy
import mathutils

STORED_WHOLE = {"QUATERNION": "rotation_quaternion", "AXIS_ANGLE": "rotation_axis_angle"}  # by rotation mode

_UNTURNED = {"rotation_quaternion": (1.0, 0, 0, 0), "rotation_axis_angle": (0.0, 0, 1, 0)}


def degrees_of(struct: Any) -> list[float]:
    """Of an object or a pose bone."""
    name = STORED_WHOLE.get(struct.rotation_mode, "rotation_euler")
    return _degrees(name, getattr(struct, name))


def degrees_at(name: str, curves: Iterable[bpy.types.FCurve], frame: float) -> list[float]:
    """From the curves of a rotation that is stored whole, under that name."""
    numbers = list(_UNTURNED[name])
    for curve in curves:
        numbers[curve.array_index] = curve.evaluate(frame)
    return _degrees(name, numbers)


def _degrees(name: str, numbers: Sequence[float]) -> list[float]:
    radians: Any = numbers
    if name == "rotation_quaternion":
        radians = mathutils.Quaternion(numbers).normalized().to_euler()
    elif name == "rotation_axis_angle":
        radians = mathutils.Quaternion(numbers[1:], numbers[0]).to_euler()
    return [round(math.degrees(angle), 4) for angle in radians]
