"""Ops on node graphs."""

from __future__ import annotations

from ..declarations.fields import nullable, optional
from ..declarations.values import INDEX, NAME
from ..query.kinds import TOP_LEVEL
from .registry import edit_op
from .session import Targets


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
