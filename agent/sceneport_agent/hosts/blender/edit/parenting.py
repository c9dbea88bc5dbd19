"""Changing an object's parent without moving it."""

from __future__ import annotations

import bpy
from mathutils import Matrix

_TOLERANCE = 1e-5


def reparent_in_place(block: bpy.types.Object, parent: bpy.types.Object | None) -> None:
    """Its transform becomes relative to the new parent, as in other hosts.

    Where that would skew it or break its keys, the difference goes into Blender's parent inverse instead.
    """
    correction = _world(parent).inverted_safe() @ _parent_space(block)
    local = correction @ block.matrix_basis
    block.parent = parent
    block.parent_type = "OBJECT"
    block.parent_bone = ""
    if parent and (block.animation_data or _is_skewed(local)):
        block.matrix_parent_inverse = correction
    else:
        block.matrix_parent_inverse = Matrix()
        if not _is_close(correction, Matrix()):
            block.matrix_basis = local


def attach_in_place(block: bpy.types.Object, bone: bpy.types.PoseBone) -> None:
    """For a child of the bone's armature. It keeps its own transform, and so its keys."""
    bpy.context.view_layer.update()  # for the pose
    at_tail = bone.matrix @ Matrix.Translation((0, bone.bone.length, 0))
    bone_space = bone.matrix_channel if bone.bone.use_relative_parent else at_tail
    inverse = bone_space.inverted_safe() @ block.matrix_parent_inverse
    block.parent_type = "BONE"
    block.parent_bone = bone.name
    block.matrix_parent_inverse = inverse


def _world(block: bpy.types.Object | None) -> Matrix:
    """Worked out here, since matrix_world is stale until the next update of the whole scene."""
    if block is None:
        return Matrix()
    if block.constraints or block.parent_type != "OBJECT":
        bpy.context.view_layer.update()
        return block.matrix_world.copy()
    return _parent_space(block) @ block.matrix_basis


def _parent_space(block: bpy.types.Object) -> Matrix:
    if block.parent is None:
        return Matrix()
    if block.parent_type != "OBJECT":  # a bone or a vertex
        return _world(block) @ block.matrix_basis.inverted_safe()
    return _world(block.parent) @ block.matrix_parent_inverse


def _is_skewed(matrix: Matrix) -> bool:
    return not _is_close(Matrix.LocRotScale(*matrix.decompose()), matrix)


def _is_close(one: Matrix, other: Matrix) -> bool:
    return all(row.length < _TOLERANCE for row in one - other)
