"""Blender's values in plain form."""

from __future__ import annotations

from typing import Any

import bpy
import mathutils

from .... import limits, plain
from .datablocks import full_name

_SEQUENCES = (
    mathutils.Vector,
    mathutils.Matrix,
    mathutils.Euler,
    mathutils.Quaternion,
    mathutils.Color,
    bpy.types.bpy_prop_array,
    bpy.types.bpy_prop_collection,
)
HOST_VALUES = (*_SEQUENCES, bpy.types.bpy_struct)


def require_few(count: int) -> None:
    """Call this before copying an array: an image's pixels as a Python list could fill the memory."""
    if count > limits.VALUE_ITEMS:
        raise plain.too_large(f"{count:,} values, past the limit of {limits.VALUE_ITEMS:,}")


def simplify(value: Any) -> Any:
    """One level of a Blender value as a list or a dict, or NotImplemented for any other value."""
    if isinstance(value, _SEQUENCES):
        require_few(len(value))
        return list(value)
    if isinstance(value, bpy.types.ID):
        return {"type": value.bl_rna.identifier, "name": full_name(value)}
    if isinstance(value, bpy.types.bpy_struct):
        return {"type": value.bl_rna.identifier, "name": getattr(value, "name", None), "path": repr(value)}
    if type(value).__name__ == "IDPropertyGroup":
        return value.to_dict()
    if type(value).__name__ == "IDPropertyArray":
        return value.to_list()
    return NotImplemented
