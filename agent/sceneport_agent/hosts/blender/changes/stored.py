"""Values that Blender stores by key: custom properties, add-ons' settings, and the inputs of a node group's user."""

from __future__ import annotations

import json
from typing import Any, Iterator, NamedTuple

import bpy

from . import references

_PLAIN = (str, int, float, bytes, type(None))


class Entry(NamedTuple):
    """A value that a record holds only when it is there. Records keep these as plain tuples."""

    path: str  # as an F-curve would name it
    attribute: str  # as a diff names it
    value: Any
    absent: Any = None  # what stands for it in a record that lacks it


def quoted(name: str) -> str:
    return f"[{json.dumps(name, ensure_ascii=False)}]"


def has_storage(struct: bpy.types.bpy_struct) -> bool:
    try:
        struct.keys()
    except TypeError:
        return hasattr(struct, "bl_system_properties_get")
    return True


def entries(struct: Any) -> list[Entry]:
    """An add-on's settings are read from their storage. Asking RNA would run its code, and create its groups."""
    try:
        items = struct.items()
    except TypeError:  # it stores only add-ons' settings
        items = ()
    system = struct.bl_system_properties_get() if hasattr(struct, "bl_system_properties_get") else None  # from 5.0
    if not items and not system:
        return []
    properties = struct.bl_rna.properties
    inputs = _input_names(struct)
    found = list(_registered(system.items(), properties)) if system else []
    for key, value in items:
        if system is None and getattr(properties.get(key), "is_runtime", False):
            found += _registered([(key, value)], properties)
        else:
            own = f"custom.{key}" if isinstance(struct, bpy.types.ID) else inputs.get(key, quoted(key))
            found.append(Entry(quoted(key), own, plain(value)))
    return sorted(found, key=lambda entry: entry.path)


def interface_entries(properties: Any) -> Iterator[Entry]:
    """From 5.2, a node group's user has `properties`, of types that Blender makes anew as the group changes."""
    for side in ("inputs", "outputs"):
        sockets = getattr(properties, side, None)
        for socket in sockets.bl_rna.properties if sockets else ():
            if not socket.is_runtime or socket.type != "POINTER":
                continue
            settings = getattr(sockets, socket.identifier)
            for each in settings.bl_rna.properties:
                if each.is_runtime:
                    path = f"properties.{side}.{socket.identifier}.{each.identifier}"
                    is_input = (side, each.identifier) == ("inputs", "value")
                    value = plain(getattr(settings, each.identifier))
                    yield Entry(path, f"inputs.{socket.name}" if is_input else path, value)


def plain(value: Any) -> Any:
    """Lists and dicts only, since a record's tuples say what they are."""
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, bpy.types.ID):
        return references.to_block(value)
    if hasattr(value, "items"):
        return {key: plain(item) for key, item in sorted(value.items(), key=lambda pair: pair[0])}
    if hasattr(value, "to_list"):
        return value.to_list()
    return sorted(value) if isinstance(value, set) else [plain(item) for item in value]


def _registered(items: Any, properties: Any, prefix: str = "") -> Iterator[Entry]:
    for key, stored in items:
        prop, path = properties.get(key), prefix + key
        if prop is None or not prop.is_runtime:  # its add-on is off, so nothing can change it
            continue
        if prop.type == "POINTER" and hasattr(stored, "to_dict"):
            yield from _registered(stored.items(), prop.fixed_type.properties, f"{path}.")
        elif prop.type == "COLLECTION":
            if len(stored):
                yield Entry(path, path, len(stored), 0)
            for index, item in enumerate(stored):
                if item.get("name"):
                    yield Entry(f"{path}[{index}].name", f"{path}[{index}].name", item["name"], "")
                yield from _registered(item.items(), prop.fixed_type.properties, f"{path}[{index}].")
        else:
            value, default = _as_rna_gives(prop, plain(stored)), _default(prop)
            if value != default:
                yield Entry(path, path, value, default)


def _as_rna_gives(prop: Any, value: Any) -> Any:
    if prop.type == "ENUM" and isinstance(value, int):
        choices = prop.enum_items_static
        if prop.is_enum_flag and choices:
            return sorted(each.identifier for each in choices if each.value & value)
        return next((each.identifier for each in choices if each.value == value), value)
    if prop.type == "BOOLEAN":
        return list(map(bool, value)) if isinstance(value, list) else bool(value)
    return value


def _default(prop: Any) -> Any:
    if prop.type == "POINTER" or (prop.type == "ENUM" and not prop.enum_items_static):
        return None
    if prop.is_enum_flag:
        return sorted(prop.default_flag)
    return list(prop.default_array) if getattr(prop, "is_array", False) else prop.default


def _input_names(struct: Any) -> dict[str, str]:
    """Before 5.2, a geometry-nodes modifier stores each input under its socket's identifier."""
    group: Any = struct.node_group if isinstance(struct, bpy.types.NodesModifier) else None
    if group is None:
        return {}
    if not hasattr(group, "interface"):  # before 4.0
        return {each.identifier: f"inputs.{each.name}" for each in group.inputs}
    sockets = (each for each in group.interface.items_tree if getattr(each, "in_out", None) == "INPUT")
    return {each.identifier: f"inputs.{each.name}" for each in sockets}
