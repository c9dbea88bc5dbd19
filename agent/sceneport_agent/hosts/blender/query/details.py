"""What describe_object tells of a data-block beyond its table's fields."""

from __future__ import annotations

from typing import Any, Callable, Iterator

import bpy

from ..data import extents, mesh_counts, rna
from . import animation, graphs

_INTERFACE_STATE = ("name", "is_active", "active", "show_expanded", "show_in_editmode", "show_on_cage")


def of(kind: str, block: Any) -> dict[str, Any]:
    found = _DETAILS[kind](block) if kind in _DETAILS else {}
    found["attributes"] = {key: block[key] for key in block.keys() if key not in block.bl_rna.properties}  # noqa: SIM118
    return {**found, **graphs.of(kind, block), **animation.of(block)}


def _object(block: bpy.types.Object) -> dict[str, Any]:
    found: dict[str, Any] = {
        "world_matrix": extents.Measure().world_matrix(block),
        "rotation_mode": block.rotation_mode,
        "hidden_by": list(_reasons_hidden(block)),
        "modifiers": [_stack_entry(each) for each in block.modifiers],
        "constraints": [_stack_entry(each) for each in block.constraints],
    }
    data = block.data
    if block.type == "MESH":
        found["edge_count"] = mesh_counts.edges(data)
        found["vertex_groups"] = block.vertex_groups.keys()
        found["shape_keys"] = data.shape_keys.key_blocks.keys() if data.shape_keys else []
    elif block.type == "CAMERA":
        found["camera"] = _pick(data, "type", "lens", "sensor_width", "ortho_scale", "clip_start", "clip_end")
    elif block.type == "LIGHT":
        found["light"] = _pick(data, "type", "color", "energy", "size", "spot_size", "shadow_soft_size")
    elif block.type == "ARMATURE":
        found["bone_count"] = len(data.bones)
    if data:
        found["data_user_count"] = data.users - data.use_fake_user
    return found


def _reasons_hidden(block: bpy.types.Object) -> Iterator[str]:
    layer = bpy.context.view_layer
    if block.visible_get():
        return
    if block not in layer.objects.values():
        yield "excluded collection" if block in bpy.context.scene.objects.values() else "not in this scene"
        return
    own = {"hide_viewport": block.hide_viewport, "hidden in the view layer": block.hide_get()}
    yield from [reason for reason, holds in own.items() if holds] or ["hidden collection"]


def _image(block: bpy.types.Image) -> dict[str, Any]:
    """The size is given only for a loaded image, since reading it would load the image from disk."""
    return {"stored_path": block.filepath, **({"size": block.size} if block.has_data else {})}


def _collection(block: bpy.types.Collection) -> dict[str, Any]:
    return {"own_object_count": len(block.objects)}


_DETAILS: dict[str, Callable[[Any], dict[str, Any]]] = {
    "object": _object,
    "image": _image,
    "collection": _collection,
}


def _stack_entry(entry: bpy.types.Modifier | bpy.types.Constraint) -> dict[str, Any]:
    """A modifier or constraint, with the settings that are not at their default."""
    changed = rna.settings(entry, only_changed=True)
    return {
        "name": entry.name,
        "type": entry.type.lower(),
        "settings": {key: value for key, value in changed.items() if key not in _INTERFACE_STATE},
        **graphs.of_modifier(entry),
    }


def _pick(struct: bpy.types.bpy_struct, *names: str) -> dict[str, Any]:
    return {name: getattr(struct, name) for name in names if hasattr(struct, name)}
