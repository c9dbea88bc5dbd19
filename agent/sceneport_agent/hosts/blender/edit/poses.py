"""The values that animated properties show now. Blender recomputes them all when any key of their block changes."""

from __future__ import annotations

import contextlib
import math
from typing import Any, Iterator

import bpy

from ..data import usage


class PresentPose:
    """Channels whose keys were edited follow those keys. All others keep their value, which may be an unkeyed one."""

    def __init__(self) -> None:
        self._blocks: dict[Any, None] = {}
        self._following: dict[Any, Any] = {}  # by channel, its value when it was keyed
        self._unkeyed: dict[Any, Any] = {}  # by channel, the value that the artist had given it

    def watch(self, block: bpy.types.ID) -> None:
        self._blocks[block] = None

    def before_edit(self, block: bpy.types.ID, curve: bpy.types.FCurve, was_set: bool = False) -> None:
        """Call it before the curve or its property changes. `was_set` is for a value that this list has written."""
        channel = (block, curve.data_path, curve.array_index)
        if channel in self._following or was_set or _is_blended(block):
            return
        value = _read(*channel)
        if value is not None and not math.isclose(value, _value_now(curve, value), rel_tol=1e-4, abs_tol=1e-5):
            self._unkeyed[channel] = value

    def follow(self, block: bpy.types.ID, curve: bpy.types.FCurve, is_keyed_now: bool = False) -> None:
        """Call it after the edit. A key at the current frame replaces an unkeyed value."""
        channel = (block, curve.data_path, curve.array_index)
        self.watch(block)
        self._following[channel] = _read(*channel)
        if is_keyed_now:
            self._unkeyed.pop(channel, None)

    def settle(self) -> None:
        staying = {}
        for block in filter(_has_animation, self._blocks):
            for curve in usage.curves(block.animation_data):
                channel = (block, curve.data_path, curve.array_index)
                value = _read(*channel)
                if channel not in self._following or self._following[channel] != value:
                    staying[channel] = value
                elif channel in self._unkeyed:
                    staying[channel] = self._unkeyed[channel]
                elif value is not None and not curve.mute and not _is_blended(block):
                    _write(*channel, _value_now(curve, value))  # Blender would skip a hidden object
            if block.animation_data.action:
                block.animation_data.action.update_tag()
        if self._blocks:
            bpy.context.view_layer.update()
        for channel, value in staying.items():
            _write(*channel, value)


@contextlib.contextmanager
def kept(block: Any) -> Iterator[None]:
    """Put a block's animated properties back to their present values afterwards, as far as they still exist."""
    curves = usage.curves(block.animation_data) if block.animation_data else ()
    channels = [(block, curve.data_path, curve.array_index) for curve in curves]
    values = {channel: _read(*channel) for channel in channels}
    yield
    if values:
        bpy.context.view_layer.update()
    for channel, value in values.items():
        _write(*channel, value)


def _read(block: Any, path: str, index: int) -> Any:
    """None unless it is a number or a flag. A curve can name a property that no longer exists."""
    try:
        value = block.path_resolve(path)
        value = value[index] if hasattr(value, "__len__") and not isinstance(value, (str, set)) else value
    except (ValueError, LookupError, TypeError):
        return None
    return value if isinstance(value, (int, float)) else None


def _write(block: Any, path: str, index: int, value: Any) -> None:
    if value is None or _read(block, path, index) in (None, value):
        return
    whole = block.path_resolve(path)
    if hasattr(whole, "__len__"):
        whole[index] = value
    else:
        is_custom = path.endswith('"]')
        start = path.rindex('["') if is_custom else path.rfind(".") + 1
        owner = block.path_resolve(path[:start].rstrip(".")) if start else block
        setattr(owner, path[start:], value)  # this also sets a custom property, given as '["name"]'
    block.update_tag()


def _value_now(curve: bpy.types.FCurve, like: Any) -> Any:
    return type(like)(curve.evaluate(bpy.context.scene.frame_current_final))


def _is_blended(block: Any) -> bool:
    """Whether the NLA has a say in its values, so that a curve alone does not tell them."""
    animation = block.animation_data
    is_plain = animation.action_blend_type == "REPLACE" and animation.action_influence == 1
    return not is_plain or any(track.strips and not track.mute for track in animation.nla_tracks)


def _has_animation(block: Any) -> bool:
    try:
        return block.animation_data is not None
    except ReferenceError:  # a later edit deleted it
        return False
