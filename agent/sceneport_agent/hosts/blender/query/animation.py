"""What describe_object tells of keys and drivers."""

from __future__ import annotations

from typing import Any

import bpy

from ..data import usage

_KEYS_SHOWN = 24  # of one curve
_CURVES_SHOWN = 60


def of(block: Any) -> dict[str, Any]:
    if not hasattr(block, "animation_data"):
        return {}
    owners = {"": block, "data.": getattr(block, "data", None), "node_tree.": getattr(block, "node_tree", None)}
    animated = {prefix: each.animation_data for prefix, each in owners.items() if getattr(each, "animation_data", None)}
    curves = [(prefix, curve) for prefix, animation in animated.items() for curve in usage.curves(animation)]
    return {
        "curve_count": len(curves),
        "keys": [_keys(prefix, curve) for prefix, curve in curves[:_CURVES_SHOWN]],
        "drivers": [
            {"attribute": prefix + each.data_path, "index": each.array_index, "expression": each.driver.expression}
            for prefix, animation in animated.items()
            for each in animation.drivers
        ],
    }


def _keys(prefix: str, curve: bpy.types.FCurve) -> dict[str, Any]:
    points = curve.keyframe_points
    shown = [each.co[:] for each in points[:_KEYS_SHOWN]]
    return {
        "attribute": prefix + curve.data_path,
        "index": curve.array_index,
        "key_count": len(points),
        "frames": [frame for frame, _ in shown],
        "values": [value for _, value in shown],
    }
