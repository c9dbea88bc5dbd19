"""Why a value that was just set will not last or show: a key, a driver, a constraint or a node has the last word."""

from __future__ import annotations

from typing import Any, Iterable

import bpy

from ..data.actions import curves_played
from .common_names import shaders_of
from .places import Place

_TRANSFORM = ("location", "rotation", "scale")
# The channels that each type of constraint takes over. Those that only add to a channel, or limit it, are left out.
_TAKEN_OVER = {
    **dict.fromkeys(("COPY_TRANSFORMS", "CAMERA_SOLVER", "OBJECT_SOLVER", "TRANSFORM_CACHE"), _TRANSFORM),
    **dict.fromkeys(("COPY_LOCATION", "CLAMP_TO", "SHRINKWRAP", "FOLLOW_TRACK"), ("location",)),
    **dict.fromkeys(("COPY_ROTATION", "TRACK_TO", "DAMPED_TRACK", "LOCKED_TRACK", "IK", "SPLINE_IK"), ("rotation",)),
    "STRETCH_TO": ("rotation", "scale"),
    "COPY_SCALE": ("scale",),
}

KEYED = "is keyed, so the value lasts only until the frame changes. Use keyframe, or delete the keys with edit_keys."


def reason(place: Place) -> str | None:
    """It completes "'location' of 'Cube' ..."."""
    owner = place.owner
    if isinstance(owner, bpy.types.NodeSocket) and place.name == "default_value":
        if owner.is_linked and not owner.is_output:
            source = f"the node '{owner.links[0].from_node.name}'"
            return f"comes from {source}, so the value does not show. Change that node, or unwire '{owner.name}'."
    elif isinstance(owner, (bpy.types.Object, bpy.types.PoseBone)):
        found = _of_placed_thing(owner, place.name)
        if found:
            return found
    elif isinstance(owner, bpy.types.Light) and place.name in ("color", "energy") and _nodes_alter(owner, place.name):
        return "is multiplied by the light's own nodes in Cycles, so it may not show as it was given."
    return _of_animation(place)


def of_color(block: Any) -> str | None:
    """For the common attribute `color`, where there is no shader to take it."""
    if isinstance(block, bpy.types.Material) and block.node_tree and (bpy.app.version >= (5,) or block.use_nodes):
        if not any(name in node.inputs for node in shaders_of(block) for name in ("Base Color", "Color")):
            return "shows only in the solid viewport, since its shader has no colour input. Set it on the right node."
    elif isinstance(block, bpy.types.Object) and block.material_slots:
        trees = [slot.material.node_tree for slot in block.material_slots if slot.material and slot.material.node_tree]
        if not any(node.type == "OBJECT_INFO" for tree in trees for node in tree.nodes):
            return "is only a viewport tint, and does not render. Set the color of its material."
    elif isinstance(block, bpy.types.Object) and hasattr(block.data, "materials"):
        return "is only a viewport tint, and does not render. Create a material with that color, and assign it."
    return None


def _of_placed_thing(owner: Any, name: str) -> str | None:
    channel = name.partition("_")[0]
    if channel not in _TRANSFORM or name == "rotation_mode":
        return None
    if name == "rotation_euler" and owner.rotation_mode in ("QUATERNION", "AXIS_ANGLE"):
        return f"does not show in the rotation mode {owner.rotation_mode}. Set 'rotation' as a whole."
    for constraint in owner.constraints:
        adds = getattr(constraint, "use_offset", False) or getattr(constraint, "mix_mode", "REPLACE") != "REPLACE"
        is_at_work = constraint.is_valid and constraint.influence and not constraint.mute
        if is_at_work and not adds and channel in _TAKEN_OVER.get(constraint.type, ()):
            return f"is overridden by the constraint '{constraint.name}'. Move its target, or mute or delete it."
    return None


def _nodes_alter(light: Any, name: str) -> bool:
    nodes = light.node_tree.nodes if light.node_tree and (bpy.app.version >= (5, 1) or light.use_nodes) else ()
    sockets = [node.inputs["Color" if name == "color" else "Strength"] for node in nodes if node.type == "EMISSION"]
    neutral = (1, 1, 1) if name == "color" else 1
    return any(
        each.is_linked or (each.default_value[:3] if name == "color" else each.default_value) != neutral
        for each in sockets
    )


def _of_animation(place: Place) -> str | None:
    animation = getattr(place.owner.id_data, "animation_data", None)
    path = place.data_path if animation else None
    if animation is None or path is None:
        return None

    def is_among(curves: Iterable[Any]) -> bool:
        return any(
            each.data_path == path and place.component in (-1, each.array_index) and not each.mute for each in curves
        )

    if is_among(animation.drivers):
        return "has a driver, which overrides the value. Change what drives it."
    tracks = [track for track in animation.nla_tracks if not track.mute]
    players = [animation, *(strip for track in tracks for strip in track.strips)]
    return KEYED if any(is_among(curves_played(each)) for each in players if each.action) else None
