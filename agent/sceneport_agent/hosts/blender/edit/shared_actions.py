"""Making sure that a change to a block's keys reaches no other block unannounced."""

from __future__ import annotations

from typing import Any, Container

import bpy

from ..data import actions
from ..data.datablocks import full_name
from .editor import BlenderEditor

_NAMES_SHOWN = 3


def make_own(editor: BlenderEditor, block: Any, also_edited: Container[Any] = ()) -> None:
    """Call it before changing the active action. If other blocks play the same curves, this one gets a copy."""
    animation = editor.editable(block).animation_data
    if not animation or not animation.action:
        return
    action = editor.editable(animation.action)  # an overridden object's action is still linked
    others = [each for each in actions.other_users(block) if each not in also_edited]
    names = ", ".join(f"'{full_name(each)}'" for each in sorted(others, key=full_name)[:_NAMES_SHOWN])
    if others and animation.use_tweak_mode:  # its action cannot be exchanged meanwhile
        editor.warn(f"The action '{action.name}' is shared, so the keys of {names} changed too.")
    elif others:
        copy = editor.editable(_give_copy(animation))
        editor.warn(f"'{full_name(block)}' shared its keys with {names}, and now has its own action, '{copy.name}'.")
    for strip in actions.strips_of(animation):
        if actions.source_of(strip) == actions.source_of(animation):
            editor.warn(f"The NLA strip '{strip.name}' of '{full_name(block)}' plays the same keys, so it changed too.")


def needs_copy(block: Any, also_edited: Container[Any]) -> bool:
    """Whether `make_own` would give it a copy."""
    is_shared = any(each not in also_edited for each in actions.other_users(block))
    return is_shared and not block.animation_data.use_tweak_mode


def _give_copy(animation: Any) -> bpy.types.Action:
    slot = getattr(animation, "action_slot", None)
    animation.action = copy = animation.action.copy()
    if slot:
        animation.action_slot = copy.slots[slot.identifier]
        for other in [each for each in copy.slots if each != animation.action_slot]:
            copy.slots.remove(other)
    action: bpy.types.Action = copy
    return action


def before_renaming(editor: BlenderEditor, part: Any) -> None:
    """Blender rewrites the paths of a part's curves when it is renamed."""
    if _paths_within(part):
        make_own(editor, part.id_data)


def delete_keys_of(editor: BlenderEditor, part: Any) -> None:
    """Before deleting a part. Blender would leave its curves behind, for the next part of that name to pick up."""
    paths = _paths_within(part)
    if paths and not part.id_data.animation_data.action.library:
        make_own(editor, part.id_data)
        curves = actions.curves_played(part.id_data.animation_data)
        for curve in [each for each in curves if each.data_path in paths]:
            curves.remove(curve)


def _paths_within(part: Any) -> set[str]:
    animation, start = part.id_data.animation_data, part.path_from_id()
    curves = actions.curves_played(animation) if animation else ()
    return {curve.data_path for curve in curves if actions.is_within(curve.data_path, start)}
