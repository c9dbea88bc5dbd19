"""Showing other frames, and the present one with its unkeyed values, without losing anything."""

from __future__ import annotations

import contextlib
import math
from typing import Any, Iterator

import bpy

from ....errors import SceneportError
from ..data import unkeyed, usage
from ..data.datablocks import full_name
from ..data.overrides import TemporaryOverrides
from ..undo import hidden_layers

_FRAME_LIMIT = 1_048_574
_NAMES_SHOWN = 5


@contextlib.contextmanager
def visiting(frame: float) -> Iterator[None]:
    scene = bpy.context.scene
    now = scene.frame_current, scene.frame_subframe
    if abs(frame) > _FRAME_LIMIT:
        raise SceneportError("invalid_argument", f"Frame {frame} is out of range.", f"Stay within ±{_FRAME_LIMIT}.")
    if frame == sum(now):
        yield
        return
    bpy.context.view_layer.update()
    _refuse_recording_simulations()
    with contextlib.ExitStack() as afterwards:
        afterwards.callback(bpy.context.view_layer.update)
        afterwards.enter_context(unkeyed.kept())
        afterwards.callback(_restore_camera, scene, scene.camera)
        afterwards.callback(hidden_layers.set_frame, scene, *now)
        hidden_layers.set_frame(scene, math.floor(frame), frame % 1)
        yield


def warnings() -> list[str]:
    scene = bpy.context.scene
    names = [full_name(each) for each in scene.objects if any(not cache.is_baked for cache in _point_caches(each))]
    world = scene.rigidbody_world
    if world and world.enabled and not world.point_cache.is_baked:
        names.insert(0, "the rigid bodies")
    if not names:
        return []
    listed = ", ".join(names[:_NAMES_SHOWN])
    return [f"The simulation of {listed} is not baked, so it shows only at frames that have been played."]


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


def _point_caches(block: bpy.types.Object) -> Iterator[Any]:
    owners = (*block.modifiers, *block.particle_systems)
    return (each.point_cache for each in owners if getattr(each, "point_cache", None))


def _refuse_recording_simulations() -> None:
    """These put whatever frame is shown into their cache, even one that was reached by a jump and so is wrong."""
    for block in bpy.context.view_layer.objects:
        if any(modifier.show_viewport and _records_frames(modifier) for modifier in block.modifiers):
            cause = f"Showing other frames would change the simulation cache of '{full_name(block)}'."
            raise SceneportError("unsupported", cause, "Go to each frame with set_dcc_frame, and take a picture there.")


def _records_frames(modifier: Any) -> bool:
    if modifier.type == "FLUID":
        return bool(modifier.fluid_type == "DOMAIN" and modifier.domain_settings.cache_type == "REPLAY")
    return modifier.type == "NODES" and _has_simulation_zone(modifier.node_group, set())


def _has_simulation_zone(tree: Any, seen: set[Any]) -> bool:
    if tree is None or tree in seen:
        return False
    seen.add(tree)
    return any(
        node.type == "SIMULATION_OUTPUT" or _has_simulation_zone(getattr(node, "node_tree", None), seen)
        for node in tree.nodes
    )
