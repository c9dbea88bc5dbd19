"""Ops that give things their look: materials, and the wires between nodes."""

from __future__ import annotations

from ..declarations.fields import nullable, optional, required
from ..declarations.values import INDEX, NAME
from ..query.kinds import TOP_LEVEL
from .registry import edit_op, invalid
from .session import Targets


@edit_op(
    "assign_material",
    kinds=["object"],
    example=[
        {"op": "create", "kind": "material", "name": "Red", "color": [0.8, 0, 0]},
        {"op": "assign_material", "name": "Cube", "material": "Red"},
    ],
)
def assign_material(
    targets: Targets,
    material: str = required(NAME, "A material's name."),
    replace: str | None = optional(NAME, "Only where this material is."),
) -> list[str]:
    """Give an object a material. Other objects that share its mesh keep theirs."""
    materials, editor = targets.session.scope("material"), targets.editor
    new, old = materials.find(material), materials.find(replace)
    assigned = [item for item in targets.items if editor.assign_material(item, new, old)]
    if not assigned and targets.name and old is None:
        cause = f"'{editor.name_of(targets.items[0])}' cannot have a material."
        raise invalid(cause, "Name an object that has a surface.")
    return targets.scope.names_of(assigned)


@edit_op(
    "wire",
    kinds=TOP_LEVEL,
    example=[{"op": "wire", "name": "/obj/geo1/xform1", "source": "/obj/geo1/box1"}],
    only_in="houdini",
)
def wire(
    targets: Targets,
    source: str | None = nullable(NAME, "The node that feeds it, or null."),
    input: int = optional(INDEX, "The target's socket. They count from 0.", 0),
    output: int = optional(INDEX, "The source's socket. They count from 0.", 0),
) -> None:
    """In Houdini, connect an output of one node to an input of another, or disconnect that input."""
    feeding = targets.scope.find(source)
    for item in targets.items:
        targets.editor.wire(item, input, feeding, output)
