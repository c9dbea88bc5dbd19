"""Showing other frames, and the present one with its unkeyed values, without losing anything."""

from __future__ import annotations

import contextlib
import math
from typing import Any, Iterator

import bpy

from ....errors import SceneportError
from ..data import unkeyed, usage
from ..data.overrides import TemporaryOverrides
from ..undo import hidden_layers

_FRAME_LIMIT = 1_048_574


def require_in_range(frame: float) -> None:
    if abs(frame) > _FRAME_LIMIT:
        raise SceneportError("invalid_argument", f"Frame {frame} is out of range.", f"Stay within ±{_FRAME_LIMIT}.")


@contextlib.contextmanager
def visiting(frame: float) -> Iterator[None]:
    scene = bpy.context.scene
    now = scene.frame_current, scene.frame_subframe
    require_in_range(frame)
    if frame == sum(now):
        yield
        return
    with contextlib.ExitStack() as afterwards:
        afterwards.callback(bpy.context.view_layer.update)
        afterwards.enter_context(unkeyed.kept())
        afterwards.callback(_restore_camera, scene, scene.camera)
        afterwards.callback(hidden_layers.set_frame, scene, *now)
        hidden_layers.set_frame(scene, math.floor(frame), frame % 1)
        yield


def hold_unkeyed_values(overrides: TemporaryOverrides) -> None:
    """A render evaluates all animation anew. Muting the curves that a value has left makes it keep that value."""
    depsgraph, frame = bpy.context.evaluated_depsgraph_get(), bpy.context.scene.frame_current_final
    for block in unkeyed.animated_blocks():
        # What the viewport does not evaluate has values from some earlier frame, not a pose.
        if isinstance(block, bpy.types.Object) and not block.evaluated_get(depsgraph).is_evaluated:
            continue
        curves = list(usage.curves(block.animation_data))
        left = {curve.data_path for curve in curves if _is_off_its_curve(block, curve, frame)}
        for curve in curves:
            if curve.data_path in left and isinstance(curve.id_data, bpy.types.Action):
                overrides.settings(curve, mute=True)


def _is_off_its_curve(block: Any, curve: bpy.types.FCurve, frame: float) -> bool:
    try:
        value = block.path_resolve(curve.data_path)
        number = value if isinstance(value, (int, float)) else value[curve.array_index]
        return not math.isclose(number, curve.evaluate(frame), rel_tol=1e-5, abs_tol=1e-6)
    except (ValueError, TypeError, IndexError):  # the property is gone, or is not a number
        return False


def _restore_camera(scene: bpy.types.Scene, camera: bpy.types.Object | None) -> None:
    if scene.camera != camera:  # a marker switched it
        scene.camera = camera
