"""Making an object's transform part of its data, or relative to a bone."""

from __future__ import annotations

from typing import Any, Sequence

import bpy
from mathutils import Matrix

from ....edits.placement import Transforms
from ....errors import SceneportError
from ..data.datablocks import full_name
from ..data.overrides import call_operator
from ..edit import guards, overruled, parenting
from ..edit.common_names import places_of
from ..edit.editor import BlenderEditor

_NEUTRAL: dict[str, dict[str, Any]] = {
    "location": {"location": (0, 0, 0), "delta_location": (0, 0, 0)},
    "rotation": {
        **dict.fromkeys(("rotation_euler", "delta_rotation_euler"), (0, 0, 0)),
        **dict.fromkeys(("rotation_quaternion", "delta_rotation_quaternion"), (1, 0, 0, 0)),
        "rotation_axis_angle": (0, 0, 1, 0),
    },
    "scale": {"scale": (1, 1, 1), "delta_scale": (1, 1, 1)},
}


class BlenderTransforms(Transforms):
    editor: BlenderEditor

    def apply(self, item: bpy.types.Object, parts: Sequence[str]) -> bool:
        if item.type in ("CAMERA", "LIGHT", "SPEAKER", "LIGHT_PROBE", "VOLUME") or item.instance_collection:
            return False
        before = self.editor.editable(item).matrix_basis.copy()
        if not before.determinant():
            cause = f"'{full_name(item)}' has a scale of 0, so applying it would flatten it for good."
            raise SceneportError("conflict", cause, "Give it another scale first.")
        if _is_neutral(item, parts):
            return True
        self._make_data_its_own(item)
        children = self.editor.children_of(item)
        attached = [each for each in children if each.parent_type != "OBJECT"]  # to a bone or a vertex
        if attached:
            bpy.context.view_layer.update()
        worlds = [each.matrix_world.copy() for each in attached]
        if item.data is None or (item.type == "MESH" and not any(each.type == "MULTIRES" for each in item.modifiers)):
            _apply_directly(item, parts)
        else:
            _apply_by_operator(item, parts, children)
        moved = item.matrix_basis.inverted_safe() @ before
        for child in children:
            if self.editor.editable(child) not in attached:
                child.matrix_parent_inverse = moved @ child.matrix_parent_inverse
        if attached:
            bpy.context.view_layer.update()
        for child, world in zip(attached, worlds):
            basis = child.matrix_basis
            child.matrix_parent_inverse @= basis @ child.matrix_world.inverted_safe() @ world @ basis.inverted_safe()
        for part in parts:
            if overruled.reason(places_of(item, part)[0]):
                self.editor.warn(
                    f"The {part} of '{full_name(item)}' is keyed, driven or constrained, "
                    "so it will come on top of the one that was applied."
                )
        return True

    def attach(self, item: bpy.types.Object, bone: bpy.types.PoseBone) -> None:
        parenting.attach_in_place(self.editor.editable(item), bone)

    def _make_data_its_own(self, item: bpy.types.Object) -> None:
        if item.data is None:
            return
        self.editor.flush()  # an object that was just deleted no longer shares it
        if item.data.library or item.data.users - item.data.use_fake_user > 1:
            guards.require_safe_copy(item.data)
            item.data = item.data.copy()
            self.editor.warn(f"'{full_name(item)}' shared its data, and now has a copy of its own.")
        self.editor.editable(item.data)


def _is_neutral(item: bpy.types.Object, parts: Sequence[str]) -> bool:
    return all(getattr(item, name)[:] == value for part in parts for name, value in _NEUTRAL[part].items())


def _apply_directly(item: bpy.types.Object, parts: Sequence[str]) -> None:
    """Blender's operator walks the whole scene for each object, and some releases leave a mirrored mesh inside out."""
    before = item.matrix_basis.copy()
    for part in parts:
        for name, value in _NEUTRAL[part].items():
            setattr(item, name, value)
    moved: Matrix = item.matrix_basis.inverted() @ before
    if item.data is None:
        item.empty_display_size *= max(map(abs, moved.to_scale()))
        return
    item.data.transform(moved, shape_keys=True)
    if moved.is_negative:
        item.data.flip_normals()
    item.data.update()


def _apply_by_operator(item: bpy.types.Object, parts: Sequence[str], children: Sequence[bpy.types.Object]) -> None:
    """The operator keeps children in place by changing their own transforms, which would spoil their keys."""
    names = ("matrix_parent_inverse", *(name for values in _NEUTRAL.values() for name in values))
    kept = [(child, name, _copy(getattr(child, name))) for child in children for name in names]
    context = {"object": item, "active_object": item, "selected_editable_objects": [item]}
    try:
        call_operator(bpy.ops.object.transform_apply, context, {part: part in parts for part in _NEUTRAL})
    except RuntimeError as error:
        cause = f"The transform of '{full_name(item)}' cannot be applied: {str(error).replace('Error: ', '').strip()}"
        raise SceneportError(
            "conflict", cause, 'Try "parts": ["scale"], or first run the command object.convert.'
        ) from None
    for child, name, value in kept:
        setattr(child, name, value)


def _copy(value: Any) -> Any:
    return value.copy() if isinstance(value, Matrix) else value[:]
