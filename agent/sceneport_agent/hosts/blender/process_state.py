"""The state of the Blender process that a script can change, and that opening another file does not reset."""

from __future__ import annotations

import functools
from typing import Any

import bpy

_OURS = __name__.partition(".")[0]
_PREFERENCE_GROUPS = ("edit", "experimental", "filepaths", "system", "view")
_PLAIN = ("BOOLEAN", "ENUM", "FLOAT", "INT", "STRING")
_REGISTRABLE = ("Operator", "PropertyGroup", "RenderEngine", "Node", "NodeTree", "KeyingSetInfo")
_EXTENSIBLE = ("Bone", "EditBone", "PoseBone", "ViewLayer")  # besides the data-blocks


def process_state() -> dict[str, Any]:
    preferences = bpy.context.preferences
    return {
        "handlers": _persistent_handlers(),
        "add-ons": preferences.addons.keys(),
        "preferences": [getattr(getattr(preferences, group), name) for group, name in _preference_names()],
        "registered classes": [_registered(getattr(bpy.types, name)) for name in _REGISTRABLE],
        "registered properties": [len(kind.bl_rna.properties) for kind in _extensible_types()],
    }


def _persistent_handlers() -> list[Any]:
    events: Any = bpy.app.handlers  # a tuple of lists, which the stubs show as a module
    every = (handler for handlers in events if isinstance(handlers, list) for handler in handlers)
    persistent = (handler for handler in every if hasattr(handler, "_bpy_persistent"))
    return [handler for handler in persistent if not (handler.__module__ or "").startswith(_OURS)]


def _registered(base: Any) -> int:
    return sum("bl_rna" in each.__dict__ and each.__module__ != "bpy.types" for each in base.__subclasses__())


@functools.lru_cache(maxsize=None)
def _preference_names() -> list[tuple[str, str]]:
    return [
        (group, each.identifier)
        for group in _PREFERENCE_GROUPS
        for each in getattr(bpy.context.preferences, group).bl_rna.properties
        if each.type in _PLAIN
        and not each.is_readonly
        and not getattr(each, "is_array", False)
        and _is_safe_to_read(each)
    ]


def _is_safe_to_read(setting: Any) -> bool:
    """Reading a choice among the machine's devices or languages makes Blender look for them, and print warnings."""
    return bool(setting.type != "ENUM" or len(setting.enum_items_static) > 1)


@functools.lru_cache(maxsize=None)
def _extensible_types() -> list[Any]:
    blocks = [each.fixed_type.identifier for each in bpy.data.bl_rna.properties if each.type == "COLLECTION"]
    return [getattr(bpy.types, name) for name in ("ID", *blocks, *_EXTENSIBLE)]
