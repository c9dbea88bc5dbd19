"""Values that were changed since their last key. Blender drops them whenever it evaluates the frame anew."""

from __future__ import annotations

import contextlib
import itertools
from typing import Any, Dict, Iterator, Tuple

import bpy

from . import usage
from .datablocks import full_name, uid

Pose = Dict[Tuple[int, bool, str], Any]  # by block and data path, so that it outlives an undo

_TOLERANCE = 1e-4


@contextlib.contextmanager
def kept() -> Iterator[None]:
    """Put every animated property back to its present value when the `with` block ends."""
    pose = capture()
    try:
        yield
    finally:
        put_back(pose)


def capture() -> Pose:
    return {key: _value(owner, name) for key, owner, name in _animated_properties()}


def put_back(pose: Pose) -> None:
    for key, owner, name in _animated_properties() if pose else ():
        if key in pose and _value(owner, name) != pose[key]:
            with contextlib.suppress(AttributeError, TypeError, ValueError):  # it has become read-only, or another type
                setattr(owner, name, pose[key])  # this also sets a custom property, given as '["name"]'


def names() -> list[str]:
    """The blocks that have a value which their action neither gives at this frame nor holds in any key."""
    frame = bpy.context.scene.frame_current_final
    return sorted({full_name(holder) for block, holder in _blocks_with_holders() if _is_off_its_curves(block, frame)})


def _is_off_its_curves(block: Any, frame: float) -> bool:
    animation = block.animation_data
    is_mixed = animation.action_blend_type != "REPLACE" or animation.action_influence < 1 or animation.use_tweak_mode
    if not animation.action or is_mixed:  # then the curves alone do not say what the value should be
        return False
    if isinstance(block, bpy.types.Object) and not block.visible_get():  # Blender may not have evaluated it
        return False
    driven = {(each.data_path, each.array_index) for each in animation.drivers}
    for curve in usage.curves(animation):
        is_off = curve.mute or (curve.group and curve.group.mute) or curve.is_empty
        if curve.id_data != animation.action or is_off or (curve.data_path, curve.array_index) in driven:
            continue
        with contextlib.suppress(ValueError, IndexError):
            value = block.path_resolve(curve.data_path)
            value = (
                value[curve.array_index] if hasattr(value, "__len__") and not isinstance(value, (str, set)) else value
            )
            tolerance = _TOLERANCE * max(1, abs(value)) if isinstance(value, float) else 1
            held = itertools.chain([curve.evaluate(frame)], (key.co[1] for key in curve.keyframe_points))
            if isinstance(value, (int, float)) and all(abs(value - each) >= tolerance for each in held):
                return True
    return False


def _animated_properties() -> Iterator[tuple[tuple[int, bool, str], Any, str]]:
    for block, holder in _blocks_with_holders():
        key = uid(holder), block is holder
        for path in {curve.data_path for curve in usage.curves(block.animation_data)}:
            with contextlib.suppress(ValueError):  # a curve can name a property that no longer exists
                found = block.path_resolve(path, False)
                is_custom = path.endswith('"]')
                yield (*key, path), found.data, path[path.rindex('["') :] if is_custom else path.rpartition(".")[2]


def animated_blocks() -> Iterator[Any]:
    return (block for block, _ in _blocks_with_holders())


def _blocks_with_holders() -> Iterator[tuple[Any, Any]]:
    """Each animated block, with the one that `bpy.data` lists: itself, or the material or world whose nodes it is."""
    for kind in bpy.data.bl_rna.properties:
        if kind.type == "COLLECTION" and "animation_data" in kind.fixed_type.properties:
            has_nodes = "node_tree" in kind.fixed_type.properties
            for holder in getattr(bpy.data, kind.identifier):
                if holder.animation_data:
                    yield holder, holder
                if has_nodes and holder.node_tree and holder.node_tree.animation_data:
                    yield holder.node_tree, holder


def _value(owner: bpy.types.bpy_struct, name: str) -> Any:
    value = owner.path_resolve(name)
    return tuple(value) if hasattr(value, "__len__") and not isinstance(value, (str, set)) else value
