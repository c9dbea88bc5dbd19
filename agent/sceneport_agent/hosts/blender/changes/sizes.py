"""How long reading takes, as the number of ordinary data-blocks that take as long."""

from __future__ import annotations

from typing import Any

import bpy

from . import animation, geometry

_VERTICES_PER_BLOCK = 200
_WEIGHTED_VERTICES_PER_BLOCK = 20
_KEYS_PER_BLOCK = 40


def of_block(block: Any) -> float:
    """Without the blocks that it uses."""
    if isinstance(block, bpy.types.Mesh):
        return 1 + min(len(block.vertices), geometry.LARGEST_MESH_READ_WHOLE) / _VERTICES_PER_BLOCK
    if isinstance(block, bpy.types.Action):
        return 1 + animation.key_count(block) / _KEYS_PER_BLOCK
    if isinstance(block, bpy.types.Object) and geometry.has_weights(block):
        count = len(block.data.vertices)
        return (
            1 + (geometry.SAMPLE if count > geometry.MOST_WEIGHTS_READ_WHOLE else count) / _WEIGHTED_VERTICES_PER_BLOCK
        )
    return 1


def file_fits(block_count: int, limit: float) -> bool:
    total = float(block_count)
    for blocks in (bpy.data.actions, bpy.data.meshes, bpy.data.objects):
        for block in blocks:
            if total > limit:
                return False
            total += of_block(block) - 1
    return total <= limit
