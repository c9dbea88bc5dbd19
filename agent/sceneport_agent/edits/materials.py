"""The ops that give objects a material, and tidy their materials."""

from __future__ import annotations

import abc

from ..declarations.fields import optional, required
from ..declarations.values import NAME
from ..hosts.interfaces.abilities import Domain
from ..hosts.interfaces.editor import Handle
from .registry import edit_op, invalid
from .session import Targets


class MaterialEditor(Domain):
    module = "materials"

    @abc.abstractmethod
    def replace_everywhere(self, old: Handle, new: Handle) -> None: ...

    @abc.abstractmethod
    def remove_empty_slots(self, item: Handle) -> None:
        """Those that can go without changing how anything looks. It warns of any that stay."""


@edit_op(
    "assign_material",
    kinds=["object", "mesh"],
    example=[
        {"op": "create", "kind": "material", "name": "Red", "color": [0.8, 0, 0]},
        {"op": "assign_material", "name": "Cube", "material": "Red"},
    ],
)
def assign_material(
    targets: Targets,
    material: str = required(NAME, "Its name."),
    replace: str | None = optional(NAME, "Only this one. Other materials stay."),
) -> list[str]:
    """Give an object a material. Other objects that share its mesh keep theirs.

    With the kind mesh, all the objects that show that mesh get it, unless they have a material of their own.
    """
    materials, editor = targets.session.scope("material"), targets.editor
    new, old = materials.find(material), materials.find(replace)
    assigned = [item for item in targets.items if editor.assign_material(item, new, old)]
    if not assigned and targets.name and old is None:
        cause = f"'{editor.name_of(targets.items[0])}' cannot have a material."
        raise invalid(cause, "Name an object that has a surface.")
    return targets.scope.names_of(assigned)


@edit_op(
    "merge",
    kinds=["material"],
    domain=MaterialEditor.module,
    example=[
        {"op": "create", "kind": "material", "name": "Red", "color": [0.8, 0, 0]},
        {"op": "merge", "kind": "material", "name": "Material", "material": "Red"},
    ],
)
def merge_material(
    targets: Targets, material: str = required(NAME, "Its name. This is the material that stays.")
) -> list[str]:
    """Put another material wherever this one is used, in shared meshes and node graphs too, and delete this one."""
    kept, materials = targets.scope.find(material), targets.session.domain(MaterialEditor)
    merged = [item for item in targets.items if item != kept]
    if targets.name and not merged:
        raise invalid(f"'{material}' cannot be merged into itself.", "Name the one that stays in 'material'.")
    names = targets.scope.names_of(merged)
    for item in merged:
        materials.replace_everywhere(item, kept)
        targets.editor.delete(item)
    targets.scope.forget(set(merged))
    return names


@edit_op(
    "prune_slots",
    kinds=["object"],
    domain=MaterialEditor.module,
    example=[{"op": "delete", "kind": "material", "name": "Material"}, {"op": "prune_slots", "name": "Cube"}],
)
def prune_slots(targets: Targets) -> None:
    """Remove an object's empty material slots. One stays if a face or a modifier depends on it."""
    materials = targets.session.domain(MaterialEditor)
    for item in targets.items:
        materials.remove_empty_slots(item)
