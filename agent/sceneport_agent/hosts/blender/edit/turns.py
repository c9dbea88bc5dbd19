"""Rotations in degrees on what stores a quaternion, as most bones do. A quaternion cannot count whole turns."""

from __future__ import annotations

import math
import re
from typing import Any, Sequence

import bpy
import mathutils

from ....declarations.values import NUMBER, VECTOR
from ..data import actions, rotations, usage
from .editor import BlenderEditor
from .places import Place, label_of

_ONE_AXIS = re.compile(r"rotation(?:\[([012])\]|\.([xyz]))")
_HALF_TURN = 180


def as_whole(struct: Any, attribute: str, value: Any) -> tuple[str, Any]:
    """One axis of a rotation that is not stored by axis, as the whole rotation. Other attributes stay as they are."""
    axis = _ONE_AXIS.fullmatch(attribute)
    if not axis or getattr(struct, "rotation_mode", None) not in rotations.STORED_WHOLE:
        return attribute, value
    degrees = rotations.degrees_of(struct)
    if value is None:
        return "rotation", None
    degrees[int(axis[1]) if axis[1] else "xyz".index(axis[2])] = NUMBER.parse(attribute, value)
    return "rotation", degrees


class Turns:
    """Keeps the way from one key of such a rotation to the next as it was meant, for one list of edits."""

    def __init__(self, editor: BlenderEditor) -> None:
        self._editor = editor
        self._written: dict[tuple[Any, str | None], dict[float, Sequence[float]]] = {}  # degrees, by frame

    def prepare(self, struct: Any, value: Any, frame: float) -> None:
        """Before a key in degrees. If it is over half a turn from a neighbour, change to Euler angles where safe."""
        place = Place(struct, rotations.STORED_WHOLE[struct.rotation_mode])
        degrees, curves = VECTOR.parse("rotation", value), _curves_of(place)
        written = self._written.setdefault((struct.id_data, place.data_path), {})
        frames = sorted({key.co[0] for curve in curves for key in curve.keyframe_points})
        is_known = len(frames) == 1 or all(each in written for each in frames)
        keys = {
            each: written.get(each) or rotations.degrees_at(place.name, curves, each)
            for each in frames[: None if is_known else 0]
        }
        written[frame] = degrees
        neighbours = [*[each for each in keys if each < frame][-1:], *[each for each in keys if each > frame][:1]]
        is_far = any(abs(a - b) > _HALF_TURN for each in neighbours for a, b in zip(keys[each], degrees))
        if is_far and not _is_used_elsewhere(place):
            self._change_to_euler(place, curves, keys)
        elif is_far or (not is_known and max(map(abs, degrees)) > _HALF_TURN):
            self._editor.warn(
                f"'{label_of(struct)}' stores its rotation without whole turns, so it takes the shortest way from key "
                "to key. For a longer turn, set a key every 90 degrees."
            )

    def _change_to_euler(self, place: Place, curves: Sequence[Any], keys: dict[float, Sequence[float]]) -> None:
        struct, animation = place.owner, place.owner.id_data.animation_data
        interpolations = {key.co[0]: key.interpolation for key in curves[0].keyframe_points}
        for curve in curves:
            actions.curves_played(animation).remove(curve)
        struct.rotation_mode = "XYZ"
        euler = Place(struct, "rotation_euler")
        for frame, degrees in keys.items():
            struct.rotation_euler = list(map(math.radians, degrees))
            euler.key(frame)
        for key in (key for curve in _curves_of(euler) for key in curve.keyframe_points):
            key.interpolation = interpolations.get(key.co[0], key.interpolation)
        self._editor.warn(f"'{label_of(struct)}' now has the rotation mode XYZ, which can turn more than half way.")


def take_shortest_way(struct: Any, frame: float) -> None:
    """Before keying a quaternion. It and its negative are one rotation, but only one is near the curve so far."""
    curves = _curves_of(Place(struct, "rotation_quaternion"))
    if len(curves) == 4:
        near = mathutils.Quaternion([curve.evaluate(frame) for curve in curves])
        if near.dot(struct.rotation_quaternion) < 0:
            struct.rotation_quaternion.negate()


def _curves_of(place: Place) -> list[bpy.types.FCurve]:
    animation, path = place.owner.id_data.animation_data, place.data_path
    played = actions.curves_played(animation) if animation else ()
    return sorted((curve for curve in played if curve.data_path == path), key=lambda curve: curve.array_index)


def _is_used_elsewhere(place: Place) -> bool:
    """Drivers, strips and a rig's other actions would stop working in another rotation mode."""
    animation = place.owner.id_data.animation_data
    curves = [
        *animation.drivers,
        *(each for strip in actions.strips_of(animation) for each in actions.curves_played(strip)),
    ]
    if isinstance(place.owner, bpy.types.PoseBone):
        curves += [
            each for action in bpy.data.actions if action != animation.action for each in usage.curves_of(action)
        ]
    return any(curve.data_path == place.data_path for curve in curves)
