"""What describe_object tells of keys, drivers and bones."""

from __future__ import annotations

import math
from typing import Any

import bpy

from ..data import actions, rotations
from ..data.datablocks import full_name

_KEYS_SHOWN = 24  # of one curve
_CURVES_SHOWN = 60
_BONES_SHOWN = 60
_STRIPS_SHOWN = 24


def of(block: Any) -> dict[str, Any]:
    if not hasattr(block, "animation_data"):
        return {}
    animated = {prefix: each.animation_data for prefix, each in actions.animated_blocks(block)}
    found = _keys_of(block, "")
    found["drivers"] = [
        {"attribute": prefix + each.data_path, "index": each.array_index, "expression": each.driver.expression}
        for prefix, animation in animated.items()
        for each in animation.drivers
    ]
    animation = block.animation_data
    if animation and animation.action:
        found["action"] = full_name(animation.action)
    if animation and animation.nla_tracks:
        strips = [(track, strip) for track in animation.nla_tracks for strip in track.strips]
        found["nla_strips"] = [_strip(*each) for each in strips[:_STRIPS_SHOWN]]
    if getattr(block, "pose", None):
        found["bones"] = list(map(_bone, block.pose.bones[:_BONES_SHOWN]))
    return found


def of_part(part: Any) -> dict[str, Any]:
    """The keys of a bone, a constraint or the like, with their paths from it. Empty if it has none."""
    found = _keys_of(part.id_data, part.path_from_id())
    return found if found["keys"] else {}


def _keys_of(block: Any, start: str) -> dict[str, Any]:
    curves = [
        (prefix + curve.data_path, player, curve)
        for prefix, each in actions.animated_blocks(block)
        for player in actions.players_of(each.animation_data)
        for curve in actions.curves_played(player)
        if not start or actions.is_within(prefix + curve.data_path, start)
    ]
    shown = [_keys(path[len(start) :].lstrip("."), player, curve) for path, player, curve in curves[:_CURVES_SHOWN]]
    return {"curve_count": len(curves), "keys": shown}


def _keys(attribute: str, player: Any, curve: bpy.types.FCurve) -> dict[str, Any]:
    """`values` are as `attribute` takes them. A rotation also has `degrees`, as the attribute `rotation` takes them."""
    shown = curve.keyframe_points[:_KEYS_SHOWN]
    found: dict[str, Any] = {
        "attribute": attribute,
        "index": curve.array_index,
        "key_count": len(curve.keyframe_points),
        "frames": [key.co[0] for key in shown],
        "values": [key.co[1] for key in shown],
        "interpolation": [key.interpolation.lower() for key in shown],
    }
    name = attribute.rpartition(".")[2]
    if name == "rotation_euler":
        found["degrees"] = [round(math.degrees(value), 4) for value in found["values"]]
    elif name in rotations.STORED_WHOLE.values() and curve.array_index == 0:  # once for its four curves
        whole = [each for each in actions.curves_played(player) if each.data_path == curve.data_path]
        found["degrees"] = [rotations.degrees_at(name, whole, frame) for frame in found["frames"]]
    if isinstance(player, bpy.types.NlaStrip):
        found["nla_strip"] = player.name
    return found


def _strip(track: bpy.types.NlaTrack, strip: bpy.types.NlaStrip) -> dict[str, Any]:
    return {
        "name": strip.name,
        "track": track.name,
        "action": full_name(strip.action) if strip.action else None,
        "frames": [strip.frame_start, strip.frame_end],
        "muted": track.mute or strip.mute,
    }


def _bone(bone: bpy.types.PoseBone) -> dict[str, Any]:
    """Its pose is left out where it is at rest."""
    found: dict[str, Any] = {"name": bone.name, "parent": bone.parent.name if bone.parent else None}
    found.update(head=bone.bone.head_local[:], tail=bone.bone.tail_local[:])
    pose = {"location": (bone.location[:], 0), "rotation": (rotations.degrees_of(bone), 0), "scale": (bone.scale[:], 1)}
    found.update({name: value for name, (value, rest) in pose.items() if any(each != rest for each in value)})
    if bone.constraints:
        found["constraints"] = bone.constraints.keys()
    return found
