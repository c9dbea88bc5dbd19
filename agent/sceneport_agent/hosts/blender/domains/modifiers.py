"""An object's modifiers."""

from __future__ import annotations

from typing import Any, ClassVar, Mapping, Sequence

import bpy

from ....edits.modifiers import ModifierStack
from ....errors import SceneportError
from ...interfaces.editor import NewItem
from ...interfaces.inspector import Reader
from ..data import rna
from ..data.datablocks import full_name, short_name
from ..data.overrides import call_operator
from ..edit import group_inputs, guards
from ..edit.parts import BlenderParts, type_spelt
from ..nodes import modifier_inputs, sockets
from ..query import animation, graphs

_COMMON_NAMES = {"SUBSURF": ["subdivision"], "NODES": ["geometry nodes"]}


class BlenderModifiers(BlenderParts, ModifierStack):
    owner: bpy.types.Object
    fields: ClassVar[Mapping[str, Reader]] = {
        "name": short_name,
        "type": lambda modifier: modifier.type.lower(),
        "index": lambda modifier: modifier.id_data.modifiers.values().index(modifier),
        "visible": lambda modifier: modifier.show_viewport,
        "renderable": lambda modifier: modifier.show_render,
    }

    @staticmethod
    def of(owner: bpy.types.Object) -> Sequence[bpy.types.Modifier]:
        return owner.modifiers.values()

    @staticmethod
    def type_named(text: str) -> str:
        spellings = {
            each.identifier: [each.name, f"{each.identifier}Modifier", *_COMMON_NAMES.get(each.identifier, ())]
            for each in _types()
        }
        return type_spelt(text, "modifier", spellings).lower()

    @staticmethod
    def details(part: bpy.types.Modifier) -> dict[str, Any]:
        general = bpy.types.Modifier.bl_rna.properties
        settings = {name: value for name, value in rna.settings(part).items() if name not in general}
        return {"settings": settings, **graphs.of_modifier(part), **animation.of_part(part)}

    def paths(self, item: bpy.types.Modifier, attribute: str) -> list[str]:
        if attribute == "visible":
            return [*super().paths(item, "show_viewport"), *super().paths(item, "show_render")]
        if attribute == "renderable":
            return super().paths(item, "show_render")
        if is_input(item, attribute):
            return [modifier_inputs.path(item, *modifier_inputs.named(item, attribute))]
        return super().paths(item, attribute)

    def set(self, item: bpy.types.Modifier, attribute: str, value: Any) -> None:
        if is_input(item, attribute):
            group_inputs.write(self.editor, item, attribute, value)
        else:
            super().set(item, attribute, value)

    def keyframe(self, item: bpy.types.Modifier, attribute: str, value: Any, frame: float) -> None:
        if is_input(item, attribute) and value is not None:
            group_inputs.write(self.editor, item, attribute, value, is_keying=True)
            value = None
        super().keyframe(item, attribute, value, frame)

    def create(self, new: NewItem) -> bpy.types.Modifier:
        identifier = self.type_named(new.type or "").upper()
        modifiers = self.editor.editable(self.owner).modifiers
        try:
            made = modifiers.new(new.name or _types()[identifier].name, identifier)
        except (RuntimeError, TypeError):
            made = None
        if made is None:
            cause = f"The {self.owner.type.lower()} '{full_name(self.owner)}' cannot have a {new.type} modifier."
            hint = "Most modifiers need a mesh, and an object can have only one of each kind of physics."
            raise SceneportError("invalid_argument", cause, hint)
        guards.require_safe_modifier(made)
        return made

    def duplicate(self, item: bpy.types.Modifier, name: str | None) -> bpy.types.Modifier:
        """The copy comes right after it in the stack."""
        before = self.editor.editable(self.owner).modifiers.values()
        self._run(bpy.ops.object.modifier_copy, item, "duplicated")
        (copy,) = [each for each in self.owner.modifiers if each not in before]
        guards.require_safe_modifier(copy)
        copy.name = name or copy.name
        return copy

    def delete(self, item: bpy.types.Modifier) -> None:
        self._require_own(item)
        guards.require_safe_removal(item)
        self.owner.modifiers.remove(item)

    def move(self, item: bpy.types.Modifier, index: int) -> None:
        self._require_own(item)
        self._run(bpy.ops.object.modifier_move_to_index, item, "moved there", index=index)
        if self.owner.modifiers[index] != item:
            cause = f"Blender does not let '{self.name_of(item)}' stand at index {index}."
            raise SceneportError("conflict", cause, "One that needs the original mesh must stay above the others.")

    def apply(self, item: bpy.types.Modifier) -> None:
        self._require_own(item)
        guards.require_safe_removal(item)
        self.editor.flush()  # an object that was just deleted no longer shares the mesh
        name, data = self.name_of(item), self.owner.data
        if self.owner.modifiers[0] != item:
            self.warn(f"'{name}' was not first in the stack, so it was applied without the modifiers above it.")
        if data.library or data.users - data.use_fake_user > 1:
            self.owner.data = data.copy()
            self.warn(f"'{full_name(self.owner)}' shared its mesh, and now has a copy of its own.")
        self.editor.editable(self.owner.data)
        self._run(bpy.ops.object.modifier_apply, item, "applied")

    def _require_own(self, item: bpy.types.Modifier) -> None:
        """In a library override, only the modifiers that were added in this file can go or move."""
        self.editor.editable(self.owner)
        override = self.owner.override_library
        original = override.reference if override else None
        if isinstance(original, bpy.types.Object) and item.name in original.modifiers:
            cause = f"'{self.name_of(item)}' comes from the library of '{full_name(self.owner)}'."
            raise SceneportError("conflict", cause, "Edit it in its own file, or set visible to false.")

    def _run(self, operator: Any, item: bpy.types.Modifier, done: str, **properties: Any) -> None:
        name = self.name_of(item)
        context = {"object": self.owner, "active_object": self.owner}
        try:
            outcome = call_operator(operator, context, {"modifier": name, **properties})
            reason = None if "FINISHED" in outcome else "Blender does not allow it"
        except RuntimeError as error:
            reason = str(error).replace("Error: ", "").strip().rstrip(".")
        if reason:
            cause = f"'{name}' cannot be {done}: {reason}."
            raise SceneportError("conflict", cause, "describe_object shows the object's stack and shape keys.")


def is_input(modifier: bpy.types.Modifier, attribute: str) -> bool:
    """Whether it names an input of a geometry-nodes modifier, as `inputs.Density` or just `Density` does."""
    if not isinstance(modifier, bpy.types.NodesModifier) or attribute in modifier.bl_rna.properties:
        return False
    return attribute.startswith("inputs") or bool(sockets.named(modifier_inputs.of(modifier), attribute))


def _types() -> Any:
    return bpy.types.Modifier.bl_rna.properties["type"].enum_items
