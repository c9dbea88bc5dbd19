"""Values that were changed since their last key. Blender drops them whenever it evaluates the frame anew."""

from __future__ import annotations

import contextlib
from typing import Any, Iterator

import bpy

from . import usage


@contextlib.contextmanager
def kept() -> Iterator[None]:
    """Put every animated property back to its present value when the `with` block ends."""
    before = [(owner, name, _value(owner, name)) for owner, name in _animated_properties()]
    try:
        yield
    finally:
        for owner, name, value in before:
            if _value(owner, name) != value:
                setattr(owner, name, value)  # this also sets a custom property, given as '["name"]'


def _animated_properties() -> Iterator[tuple[Any, str]]:
    for block in animated_blocks():
        for path in {curve.data_path for curve in usage.curves(block.animation_data)}:
            with contextlib.suppress(ValueError):  # a curve can name a property that no longer exists
                found = block.path_resolve(path, False)
                is_custom = path.endswith('"]')
                yield found.data, path[path.rindex('["') :] if is_custom else path.rpartition(".")[2]


def animated_blocks() -> Iterator[Any]:
    for kind in bpy.data.bl_rna.properties:
        if kind.type == "COLLECTION" and "animation_data" in kind.fixed_type.properties:
            for block in getattr(bpy.data, kind.identifier):
                yield from (each for each in (block, getattr(block, "node_tree", None)) if each and each.animation_data)


def _value(owner: bpy.types.bpy_struct, name: str) -> Any:
    value = owner.path_resolve(name)
    return tuple(value) if hasattr(value, "__len__") and not isinstance(value, (str, set)) else value
