"""The op that gives objects a material."""

from __future__ import annotations

from ..declarations.fields import optional, required
from ..declarations.values import NAME
from .registry import edit_op, invalid
from .session import Targets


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
