"""Copies of data-blocks. Blender's own copy shares everything that the original refers to."""

from __future__ import annotations

from typing import Any, Container, Mapping

import bpy

from . import guards


def copy_of(block: Any, linked: bool) -> Any:
    """It has its own keys. An object has its own data too, unless `linked`."""
    guards.require_safe_copy(block)
    copy = block.copy()
    if isinstance(block, bpy.types.Object) and block.data and not block.data.library and not linked:
        guards.require_safe_copy(block.data)
        copy.data = block.data.copy()
    animation = getattr(copy, "animation_data", None)
    if animation and animation.action:
        slot = getattr(animation, "action_slot", None)
        animation.action = animation.action.copy()
        if slot:
            animation.action_slot = animation.action.slots[slot.identifier]
    return copy


def copy_contents(collection: Any, linked: bool, left_out: Container[Any], copies: dict[Any, Any]) -> None:
    """Replace the members of a collection that was just copied with copies. `copies` gains each, by its original."""
    for members in (collection.objects, collection.children):
        for member in list(members):
            members.unlink(member)
            if member in left_out:
                continue
            if member not in copies:
                copies[member] = copy_of(member, linked)
                if isinstance(member, bpy.types.Collection):
                    copy_contents(copies[member], linked, left_out, copies)
            members.link(copies[member])


def point_at_each_other(copies: Mapping[Any, Any]) -> None:
    """Give each copy the copies as its parent, and as the targets of its modifiers, constraints and drivers."""
    for copy in copies.values():
        if not isinstance(copy, bpy.types.Object):
            continue
        if copy.parent in copies:
            kept = copy.parent_type, copy.matrix_parent_inverse.copy()  # setting a parent resets them
            copy.parent = copies[copy.parent]
            copy.parent_type, copy.matrix_parent_inverse = kept
        bones = copy.pose.bones if copy.pose else ()
        constraints: list[Any] = [*copy.constraints, *(each for bone in bones for each in bone.constraints)]
        drivers = copy.animation_data.drivers if copy.animation_data else ()
        targets = [each for curve in drivers for variable in curve.driver.variables for each in variable.targets]
        targets += [each for constraint in constraints for each in getattr(constraint, "targets", ())]
        for struct in (*copy.modifiers, *constraints, *targets):
            for prop in struct.bl_rna.properties:
                if prop.type == "POINTER" and not prop.is_readonly and getattr(struct, prop.identifier) in copies:
                    setattr(struct, prop.identifier, copies[getattr(struct, prop.identifier)])
