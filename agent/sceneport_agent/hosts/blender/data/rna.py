"""What Blender says of its own properties: their types, choices and values."""

from __future__ import annotations

import array
import contextlib
from typing import Any, Iterator

import bpy

_TYPE_NAMES = {"BOOLEAN": "bool", "INT": "int", "FLOAT": "float", "STRING": "str"}
_UNITS = {"ROTATION": " (radians)"}
_UNBOUNDED = 1e6
# `settings` leaves out Blender's bookkeeping, and properties whose reading would load an image from disk.
_NOT_SETTINGS = frozenset({"rna_type", "name_full", "original", "preview", "pixels", "tag", "is_evaluated"})
_LOADS_AN_IMAGE = frozenset({"size", "resolution", "depth", "channels", "is_float", "frame_duration", "file_format"})
_LONGEST_ARRAY = 32


def own_properties(struct_type: bpy.types.Struct) -> Iterator[Any]:
    inherited = set(struct_type.base.properties.keys()) if struct_type.base else {"rna_type"}
    return (each for each in struct_type.properties if each.identifier not in inherited)


def declaration(prop: Any, with_default: bool = True) -> str:
    """Such as `segments: int in [1, 1000] = 1`."""
    text = f"{prop.identifier}: {type_of(prop)}"
    if not with_default or prop.type in ("POINTER", "COLLECTION") or prop.is_readonly:
        return text
    return f"{text} = {_short(default_of(prop))!r}"


def type_of(prop: Any) -> str:
    if prop.type == "ENUM":
        return "list[enum]" if prop.is_enum_flag else "enum"
    if prop.type in ("POINTER", "COLLECTION"):
        target = prop.fixed_type.identifier if prop.fixed_type else "Any"
        return target if prop.type == "POINTER" else f"list[{target}]"
    text = _TYPE_NAMES[prop.type]
    if getattr(prop, "is_array", False):
        text += "".join(f"[{size}]" for size in prop.array_dimensions if size) or "[]"
    if prop.type in ("INT", "FLOAT") and max(abs(prop.hard_min), abs(prop.hard_max)) < _UNBOUNDED:
        text += f" in [{prop.hard_min:g}, {prop.hard_max:g}]"
    return text + _UNITS.get(prop.unit, "")


def default_of(prop: Any) -> Any:
    if prop.type == "ENUM":
        return sorted(prop.default_flag) if prop.is_enum_flag else prop.default if choices(prop) else ""
    return list(prop.default_array) if getattr(prop, "is_array", False) else prop.default


def choices(prop: Any) -> list[str]:
    return [each.identifier for each in prop.enum_items_static] if prop.type == "ENUM" else []


def settings(struct: bpy.types.bpy_struct, only_changed: bool = False) -> dict[str, Any]:
    """One level of a struct's values. Its lists show only their length."""
    skipped = _NOT_SETTINGS | _LOADS_AN_IMAGE if isinstance(struct, bpy.types.Image) else _NOT_SETTINGS
    values: dict[str, Any] = {}
    for prop in struct.bl_rna.properties:
        name = prop.identifier
        if name in skipped or is_private(struct, name) or (only_changed and prop.is_readonly):
            continue
        with contextlib.suppress(AttributeError, RuntimeError):  # some exist only in some states
            value = getattr(struct, name)
            if prop.type == "COLLECTION" or (getattr(prop, "is_array", False) and len(value) > _LONGEST_ARRAY):
                values[name] = {"count": len(value)}
            elif not only_changed or not _is_default(prop, value):
                values[name] = value
    return values


def column(items: Any, attribute: str, width: int = 1, code: str = "f") -> array.array[Any]:
    """One attribute of every item as a flat array, with `width` numbers for each item. `code` is "f" or "i"."""
    values = array.array(code, bytes(4 * width * len(items)))
    items.foreach_get(attribute, values)
    return values


def is_private(owner: Any, name: str) -> bool:
    """Whether this is outside the scene and may hold a password, as the clipboard and add-on preferences may."""
    prop = owner.bl_rna.properties.get(name) if isinstance(owner, bpy.types.bpy_struct) else None
    is_password = prop is not None and prop.subtype == "PASSWORD"
    return is_password or name in ("clipboard", "driver_namespace") or isinstance(owner, bpy.types.AddonPreferences)


def _is_default(prop: Any, value: Any) -> bool:
    if prop.type == "POINTER":
        return value is None
    value = sorted(value) if isinstance(value, set) else list(value) if getattr(prop, "is_array", False) else value
    return bool(value == default_of(prop))


def _short(value: Any) -> Any:
    if isinstance(value, list):
        return [_short(each) for each in value]
    return float(f"{value:.6g}") if isinstance(value, float) else value
