"""Changing an armature's bones, which Blender allows only in edit mode, and finding what depends on them."""

from __future__ import annotations

import contextlib
from typing import Any, Iterator

import bpy

from ....errors import SceneportError
from ..data.datablocks import full_name
from ..data.overrides import TemporaryOverrides, call_operator
from . import poses
from .editor import BlenderEditor


def require_own(editor: BlenderEditor, rig: Any) -> None:
    if editor.editable(editor.editable(rig).data).override_library:
        cause = f"The bones of '{full_name(rig)}' come from a library."
        raise SceneportError("conflict", cause, "Edit them in their own file. They can be posed here.")
    if rig.data.users - rig.data.use_fake_user > 1:
        editor.warn(f"'{full_name(rig)}' shares its bones with other objects, which changed too.")


@contextlib.contextmanager
def edit_bones(editor: BlenderEditor, rig: Any) -> Iterator[Any]:
    """The mode, the selection and unkeyed poses are afterwards as they were."""
    require_own(editor, rig)
    layer = bpy.context.view_layer
    layer.update()  # a new object is not in the view layer until then
    if layer.objects.get(rig.name) != rig or not rig.visible_get():
        hint = "Set its visible to true first, and that of its collection."
        raise SceneportError(
            "conflict", f"Blender cannot edit the bones of '{full_name(rig)}' while it is hidden.", hint
        )
    with poses.kept(rig), TemporaryOverrides() as overrides:
        for other in [each for each in layer.objects.selected if each != rig and each.type == "ARMATURE"]:
            other.select_set(False)  # or it would enter edit mode too
            overrides.callback(other.select_set, True)
        overrides.settings(layer.objects, active=rig)
        overrides.callback(_set_mode, rig, rig.mode)
        _set_mode(rig, "EDIT")
        overrides.settings(rig.data, use_mirror_x=False)  # or a bone's twin on the other side would move too
        yield rig.data.edit_bones


def _set_mode(rig: bpy.types.Object, mode: str) -> None:
    call_operator(bpy.ops.object.mode_set, {"active_object": rig, "object": rig}, {"mode": mode})


def users_of(rig: bpy.types.Object) -> list[Any]:
    """The objects that refer to an armature."""
    return [each for each in bpy.data.user_map(subset=[rig])[rig] if isinstance(each, bpy.types.Object)]


def is_deformed_by(user: Any, rig: bpy.types.Object) -> bool:
    return any(each.type == "ARMATURE" and each.object == rig for each in user.modifiers)


def dependents_of(bone: Any) -> Iterator[tuple[bpy.types.Object, str]]:
    """Each with how it depends on the bone, which completes "'Body' ... the bone"."""
    rig = bone.id_data
    for user in {rig, *users_of(rig)}:
        if is_deformed_by(user, rig) and bone.name in user.vertex_groups:
            yield user, "still has weights for"
        if user.parent == rig and user.parent_bone == bone.name:
            yield user, "was a child of"
        holders = [user, *(user.pose.bones if user.pose else ())]
        aimed = [each for holder in holders for each in holder.constraints if getattr(each, "target", None) == rig]
        if any(getattr(each, "subtarget", None) == bone.name for each in aimed):
            yield user, "has a constraint on"
