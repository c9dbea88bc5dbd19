"""An armature's bones. Handles are pose bones, which Blender keeps while the skeleton around them is edited."""

from __future__ import annotations

from typing import Any, ClassVar, Mapping, Sequence

import bpy
import mathutils

from ....edits.rigging import Skeleton
from ....errors import SceneportError
from ...interfaces.editor import Triple
from ...interfaces.inspector import Reader
from ..data import rotations
from ..data.datablocks import full_name, short_name
from ..edit import attributes, poses, shared_actions, skeletons, turns
from ..edit.parts import BlenderParts
from ..edit.places import Place
from ..query import animation

_AT_REST = ("head", "tail", "roll", "length", "use_connect")  # these change only in edit mode
_NOT_COPIED = ("name", "select", "matrix", "length", "bone_group_index")  # the last three follow from other settings
_SHORTEST = 1e-5  # Blender silently deletes a bone that has no length


def _in_world(bone: Any, end: str) -> list[float]:
    rig = bone.id_data.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return [round(each, 6) for each in rig.matrix_world @ getattr(rig.pose.bones[bone.name], end)]


class BlenderBones(BlenderParts, Skeleton):
    fields: ClassVar[Mapping[str, Reader]] = {
        "name": short_name,
        "type": lambda bone: "bone",
        "parent": lambda bone: bone.parent.name if bone.parent else None,
        "children": lambda bone: [child.name for child in bone.bone.children],
        "location": lambda bone: bone.location[:],
        "rotation": rotations.degrees_of,
        "scale": lambda bone: bone.scale[:],
        "rotation_mode": lambda bone: bone.rotation_mode,
        "head": lambda bone: bone.bone.head_local[:],
        "tail": lambda bone: bone.bone.tail_local[:],
        "length": lambda bone: bone.bone.length,
        "world_head": lambda bone: _in_world(bone, "head"),
        "world_tail": lambda bone: _in_world(bone, "tail"),
        "use_connect": lambda bone: bone.bone.use_connect,
        "use_deform": lambda bone: bone.bone.use_deform,
    }

    def __init__(self, editor: Any, owner: bpy.types.Object) -> None:
        super().__init__(editor, owner)
        if owner.type != "ARMATURE":
            rig = owner.find_armature()
            hint = (
                f"Its armature is '{full_name(rig)}'." if rig else "query_scene with type armature lists those that do."
            )
            raise SceneportError("invalid_argument", f"'{full_name(owner)}' is no armature, so it has no bones.", hint)
        if owner.pose is None:  # a new object has none until it is evaluated
            bpy.context.view_layer.update()

    @staticmethod
    def of(owner: bpy.types.Object) -> Sequence[bpy.types.PoseBone]:
        return owner.pose.bones.values() if owner.pose else ()

    @staticmethod
    def details(part: bpy.types.PoseBone) -> dict[str, Any]:
        return {
            "constraints": [{"name": each.name, "type": each.type.lower()} for each in part.constraints],
            "locked": [name for name in ("location", "rotation", "scale") if all(getattr(part, f"lock_{name}"))],
            "attributes": {key: value for key, value in part.items() if key not in part.bl_rna.properties},
            **animation.of_part(part),
        }

    def find(self, kind: str, name: str) -> Sequence[bpy.types.PoseBone]:
        found = self.owner.pose.bones.get(name) if self.owner.pose else None
        return [found] if found else []

    def parent_of(self, item: bpy.types.PoseBone) -> bpy.types.PoseBone | None:
        return item.parent

    def children_of(self, item: bpy.types.PoseBone) -> Sequence[bpy.types.PoseBone]:
        return [self.owner.pose.bones[child.name] for child in item.bone.children]

    def places(self, item: bpy.types.PoseBone, attribute: str) -> list[Place]:
        if attribute in ("name", "parent"):
            raise SceneportError("invalid_argument", f"'{attribute}' is not set this way.", "Use rename or parent.")
        if attribute in _AT_REST:
            hint = "Key its location, rotation or scale."
            raise SceneportError(
                "invalid_argument", f"'{attribute}' belongs to the rest pose, which has no keys.", hint
            )
        return self.editor.places(self.owner, struct_with(item, attribute), attribute)

    def set(self, item: bpy.types.PoseBone, attribute: str, value: Any) -> None:
        if attribute in _AT_REST:
            return self._set_at_rest(item.name, attribute, value)
        attribute, value = turns.as_whole(item, attribute, value)
        self.places(item, attribute)
        self.editor.set_on(self.owner, struct_with(item, attribute), attribute, value)
        if attribute.startswith("location") and item.bone.use_connect and any(item.location):
            self.warn(f"'{item.name}' is connected to its parent, so its location does not show. Rotate the parent.")
        if self.owner.data.pose_position == "REST":
            self.warn(f"'{full_name(self.owner)}' shows its rest pose. Set its data.pose_position to POSE.")
        return None

    def rename(self, item: bpy.types.PoseBone, name: str) -> None:
        """Blender renames the vertex groups, curves and subtargets that go with it."""
        skeletons.require_own(self.editor, self.owner)
        for user in skeletons.users_of(self.owner):
            if skeletons.is_deformed_by(user, self.owner) and {item.name, name} <= set(user.vertex_groups.keys()):
                cause = f"'{full_name(user)}' already has a vertex group '{name}', so its weights could not follow."
                raise SceneportError("conflict", cause, "Choose another name.")
            if not user.library:
                self.editor.editable(user)
        shared_actions.before_renaming(self.editor, item)
        item.bone.name = name
        pose = poses.PresentPose()  # its curves have changed, so Blender would drop an unkeyed pose
        pose.watch(self.owner)
        pose.settle()

    def add(self, name: str | None, parent: Any, head: Triple | None, tail: Triple | None) -> bpy.types.PoseBone:
        parent_name = parent.name if parent else None
        with skeletons.edit_bones(self.editor, self.owner) as bones:
            above = bones[parent_name] if parent_name else None
            start = mathutils.Vector(head or (above.tail if above else (0, 0, 0)))
            end = mathutils.Vector(tail) if tail else start + mathutils.Vector(above.vector if above else (0, 0, 1))
            _require_length(start, end)
            made = bones.new(name or "Bone")
            made.head, made.tail, made.parent = start, end, above
            name = made.name
        bone: bpy.types.PoseBone = self.owner.pose.bones[name]
        return bone

    def duplicate(self, item: bpy.types.PoseBone, name: str | None) -> bpy.types.PoseBone:
        with skeletons.edit_bones(self.editor, self.owner) as bones:
            original = bones[item.name]
            made = bones.new(name or item.name)
            made.head, made.tail, made.parent = original.head, original.tail, original.parent
            _copy_settings(original, made)
            for collection in getattr(original, "collections", ()):  # from 4.0
                collection.assign(made)
            name = made.name
        copy: bpy.types.PoseBone = self.owner.pose.bones[name]
        copy.rotation_mode = item.rotation_mode  # first, since changing it converts the rotation
        _copy_settings(item, copy)
        for key, value in item.items():
            copy[key] = value
        for constraint in item.constraints:
            copy.constraints.copy(constraint)
        return copy

    def point_at_each_other(self, copies: Mapping[Any, Any]) -> None:
        names = {original.name: copy.name for original, copy in copies.items()}
        for constraint in (each for copy in copies.values() for each in copy.constraints):
            for target, bone in (("target", "subtarget"), ("pole_target", "pole_subtarget")):
                if getattr(constraint, target, None) == self.owner and getattr(constraint, bone, None) in names:
                    setattr(constraint, bone, names[getattr(constraint, bone)])

    def reparent(self, item: bpy.types.PoseBone, parent: Any) -> None:
        """It keeps its place at rest, so it stays connected only to a parent that ends where it starts."""
        name, parent_name = item.name, parent.name if parent else None
        with skeletons.edit_bones(self.editor, self.owner) as bones:
            bone, above = bones[name], bones[parent_name] if parent_name else None
            bone.use_connect = bool(bone.use_connect and above and (above.tail - bone.head).length < _SHORTEST)
            bone.parent = above

    def delete(self, item: bpy.types.PoseBone) -> None:
        name = item.name
        for user, how in skeletons.dependents_of(item):
            self.warn(f"'{full_name(user)}' {how} the deleted bone '{name}'.")
        shared_actions.delete_keys_of(self.editor, item)
        with skeletons.edit_bones(self.editor, self.owner) as bones:
            bones.remove(bones[name])

    def _set_at_rest(self, name: str, attribute: str, value: Any) -> None:
        with skeletons.edit_bones(self.editor, self.owner) as bones:
            bone = bones[name]
            attributes.write(Place(bone, attribute), value, attribute)
            for each in filter(None, (bone, bone.parent, *bone.children)):  # connected ones move with it
                _require_length(each.head, each.tail)


def struct_with(bone: bpy.types.PoseBone, attribute: str) -> Any:
    """Some settings, such as use_deform, belong to the armature's bone and not to its pose."""
    is_the_armatures = attribute not in bone.bl_rna.properties and attribute in bone.bone.bl_rna.properties
    return bone.bone if is_the_armatures else bone


def _copy_settings(original: Any, copy: Any) -> None:
    for prop in original.bl_rna.properties:
        name = prop.identifier
        if not (prop.is_readonly or name.startswith(_NOT_COPIED)):
            setattr(copy, name, getattr(original, name))


def _require_length(head: mathutils.Vector, tail: mathutils.Vector) -> None:
    if (tail - head).length < _SHORTEST:
        hint = "Give it a head and a tail that differ. To move both, first set the one that is in the way."
        raise SceneportError("invalid_argument", "A bone would have no length.", hint)
