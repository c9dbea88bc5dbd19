"""The constraints of an object or of a pose bone."""

from __future__ import annotations

from typing import Any, ClassVar, Mapping, Sequence

import bpy

from ....edits.rigging import Constraints
from ....errors import SceneportError, suggest
from ...interfaces.editor import NewItem
from ...interfaces.inspector import Reader
from ..data import rna
from ..data.datablocks import full_name, short_name
from ..edit import shared_actions
from ..edit.parts import BlenderParts, type_spelt
from ..edit.places import Place, label_of
from ..query import animation

_COMMON_NAMES = {"TRACK_TO": ["look at", "aim"], "CHILD_OF": ["parent"], "IK": ["KinematicConstraint"]}
_NOT_SETTINGS = ("name", "type", "active", "show_expanded", "is_override_data", "error_location", "error_rotation")
# Cameras and lights look along -Z with Y up, and a bone points along Y. Blender's defaults suit only some of them.
_AXES_OF_A_LENS = {"track_axis": "TRACK_NEGATIVE_Z", "up_axis": "UP_Y", "lock_axis": "LOCK_Y"}
_AXES_OF_A_BONE = {"track_axis": "TRACK_Y", "up_axis": "UP_Z", "lock_axis": "LOCK_Z"}
_TRACKING = ("TRACK_TO", "DAMPED_TRACK", "LOCKED_TRACK")
_BONES_ONLY = ("IK", "SPLINE_IK")
_TARGET_OPTIONAL = ("IK", "PIVOT", "ACTION")
_TARGET_TYPES = {"FOLLOW_PATH": "CURVE", "CLAMP_TO": "CURVE", "SPLINE_IK": "CURVE", "SHRINKWRAP": "MESH"}
_TARGET_OF = {"subtarget": "target", "pole_subtarget": "pole_target", "space_subtarget": "space_object"}


def _holder(constraint: bpy.types.Constraint) -> Any:
    path = constraint.path_from_id()
    bone_path = path[: -len(f'.constraints["{bpy.utils.escape_identifier(constraint.name)}"]')]
    return constraint.id_data.path_resolve(bone_path) if bone_path else constraint.id_data


class BlenderConstraints(BlenderParts, Constraints):
    """`owner` is the object or the pose bone."""

    fields: ClassVar[Mapping[str, Reader]] = {
        "name": short_name,
        "type": lambda constraint: constraint.type.lower(),
        "index": lambda constraint: _holder(constraint).constraints.values().index(constraint),
        "target": lambda constraint: full_name(constraint.target) if getattr(constraint, "target", None) else None,
        "subtarget": lambda constraint: getattr(constraint, "subtarget", None) or None,
        "influence": lambda constraint: constraint.influence,
        "enabled": lambda constraint: not constraint.mute,
        "valid": lambda constraint: constraint.is_valid,
    }

    @staticmethod
    def of(owner: Any) -> Sequence[bpy.types.Constraint]:
        return list(owner.constraints)

    @staticmethod
    def bones_of(owner: bpy.types.Object) -> Mapping[str, Any]:
        return {bone.name: bone for bone in owner.pose.bones} if owner.pose else {}

    @staticmethod
    def type_named(text: str) -> str:
        spellings = {
            each.identifier: [each.name, f"{each.name}Constraint", *_COMMON_NAMES.get(each.identifier, ())]
            for each in bpy.types.Constraint.bl_rna.properties["type"].enum_items
        }
        return type_spelt(text, "constraint", spellings).lower()

    @staticmethod
    def details(part: bpy.types.Constraint) -> dict[str, Any]:
        settings = {name: value for name, value in rna.settings(part).items() if name not in _NOT_SETTINGS}
        return {"settings": settings, **animation.of_part(part)}

    def create(self, new: NewItem) -> bpy.types.Constraint:
        identifier = self.type_named(new.type or "").upper()
        block, is_bone = self.editor.editable(self.owner.id_data), isinstance(self.owner, bpy.types.PoseBone)
        if identifier in _BONES_ONLY and not is_bone:
            hint = "Make the armature the owner, and give the last bone of the chain as 'bone'."
            raise SceneportError("invalid_argument", f"Only a bone can have a constraint of type {new.type}.", hint)
        made: bpy.types.Constraint = self.owner.constraints.new(identifier)
        made.name = new.name or made.name
        if identifier in _TRACKING and (is_bone or block.type in ("CAMERA", "LIGHT", "SPEAKER")):
            for name, axis in (_AXES_OF_A_BONE if is_bone else _AXES_OF_A_LENS).items():
                if hasattr(made, name):
                    setattr(made, name, axis)
        return made

    def lacks_target(self, item: Any) -> bool:
        return getattr(item, "target", True) is None and item.type not in _TARGET_OPTIONAL

    def places(self, item: Any, attribute: str) -> list[Place]:
        _require_not_name(attribute)
        return self.editor.places(item.id_data, item, attribute)

    def set(self, item: Any, attribute: str, value: Any) -> None:
        block = item.id_data
        _require_not_name(attribute)
        self.editor.editable(block)
        if item.type == "ARMATURE" and attribute in ("target", "subtarget"):  # it has a list of targets
            item = item.targets[0] if item.targets else item.targets.new()
        subtarget = next((name for name, target in _TARGET_OF.items() if target == attribute), "")
        if hasattr(item, subtarget) and self._is_own_bone(value):
            self.editor.set_on(block, item, attribute, block)
            attribute = subtarget
        if attribute in _TARGET_OF and hasattr(item, attribute) and value:
            self._require_subtarget(item, _TARGET_OF[attribute], value)
        self.editor.set_on(block, item, attribute, value)
        if attribute == "target":
            _require_fitting_target(item)

    def rename(self, item: bpy.types.Constraint, name: str) -> None:
        self._require_own(item)
        shared_actions.before_renaming(self.editor, item)
        item.name = name

    def duplicate(self, item: bpy.types.Constraint, name: str | None) -> bpy.types.Constraint:
        self.editor.editable(item.id_data)
        copy: bpy.types.Constraint = self.owner.constraints.copy(item)
        copy.name = name or copy.name
        return copy

    def delete(self, item: bpy.types.Constraint) -> None:
        self._require_own(item)
        shared_actions.delete_keys_of(self.editor, item)
        self.owner.constraints.remove(item)

    def move(self, item: bpy.types.Constraint, index: int) -> None:
        self._require_own(item)
        self.owner.constraints.move(self.of(self.owner).index(item), index)
        self.owner.id_data.update_tag()

    def _is_own_bone(self, name: Any) -> bool:
        """An object of that name comes first."""
        is_bone = isinstance(self.owner, bpy.types.PoseBone) and isinstance(name, str)
        return is_bone and name in self.owner.id_data.pose.bones and not self.editor.find("object", name)

    def _require_subtarget(self, item: Any, target_name: str, name: Any) -> None:
        """Blender takes any text, and the constraint then does nothing."""
        if getattr(item, target_name) is None and isinstance(self.owner, bpy.types.PoseBone):
            setattr(item, target_name, self.owner.id_data)
        target = getattr(item, target_name)
        if target is None:
            return
        names = target.data.bones.keys() if target.type == "ARMATURE" else target.vertex_groups.keys()
        if name not in names:
            cause = f"'{full_name(target)}' has no {'bone' if target.type == 'ARMATURE' else 'vertex group'} '{name}'."
            raise SceneportError("not_found", cause, f"{suggest(str(name), names)} Set '{target_name}' first.")
        if target == self.owner.id_data and name == self.owner.name and target_name == "target":
            raise SceneportError("invalid_argument", f"'{name}' cannot be its own target.", "Name another bone.")

    def _require_own(self, item: bpy.types.Constraint) -> None:
        """In a library override, only the constraints that were added in this file can go, move or be renamed."""
        block = self.editor.editable(item.id_data)
        if block.override_library and item.is_override_data:
            cause = f"'{item.name}' of '{label_of(self.owner)}' comes from a library."
            raise SceneportError("conflict", cause, "Edit it in its own file, or set enabled to false.")


def _require_fitting_target(constraint: Any) -> None:
    """Blender takes any object, and the constraint then does nothing."""
    needed, target = _TARGET_TYPES.get(getattr(constraint, "type", "")), constraint.target
    if needed and target and target.type != needed:
        cause = (
            f"The target of {constraint.type.lower()} must be a {needed.lower()}, and '{full_name(target)}' is none."
        )
        raise SceneportError("invalid_argument", cause, f"query_scene with type {needed.lower()} lists them.")


def _require_not_name(attribute: str) -> None:
    if attribute == "name":
        raise SceneportError("invalid_argument", "'name' is not set this way.", "Use rename.")
