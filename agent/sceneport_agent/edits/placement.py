"""Ops that place things: in space, and in the hierarchy."""

from __future__ import annotations

from typing import Any, Mapping

from ..declarations.fields import nullable, optional
from ..declarations.values import NAME, VECTOR
from ..errors import SceneportError
from ..hosts.interfaces.editor import Editor, Handle, Triple
from ..query.kinds import TOP_LEVEL
from .registry import edit_op, invalid
from .session import Targets

LOCATION = optional(VECTOR, "Local x, y, z. It is in the scene's own units and axes.")
ROTATION = optional(VECTOR, "Degrees. They are local, about x, y and z.")
SCALE = optional(VECTOR, "Factors. There is one for each of x, y and z.")

_TRANSFORM = ("location", "rotation", "scale")


def set_transform(editor: Editor, item: Handle, *location_rotation_scale: Triple | None) -> None:
    for attribute, value in zip(_TRANSFORM, location_rotation_scale):
        if value is not None:
            editor.set(item, attribute, value)


def require_movable(fields: Mapping[str, Any]) -> None:
    if fields["kind"] != "object" and any(map(fields.get, _TRANSFORM)):
        raise invalid(f"A {fields['kind']} cannot be moved.")


def _check_transform(fields: Mapping[str, Any]) -> None:
    if not any(map(fields.get, _TRANSFORM)):
        raise invalid("transform needs a location, a rotation or a scale.")


@edit_op(
    "transform",
    kinds=["object", "bone"],
    check=_check_transform,
    example=[{"op": "transform", "name": "Cube", "location": [0, 0, 1], "rotation": [0, 0, 45]}],
)
def transform(
    targets: Targets,
    location: list[float] | None = LOCATION,
    rotation: list[float] | None = ROTATION,
    scale: list[float] | None = SCALE,
) -> None:
    """Set an object's location, rotation or scale. What is left out stays as it is."""
    for item in targets.items:
        set_transform(targets.editor, item, location, rotation, scale)


@edit_op("parent", kinds=[*TOP_LEVEL, "bone"], example=[{"op": "parent", "name": "Light", "parent": "Cube"}])
def reparent(targets: Targets, parent: str | None = nullable(NAME, "The new parent, or null.")) -> list[str]:
    """Put an object under another, or a collection inside another. An object stays where it is in the world."""
    scope, editor = targets.scope, targets.editor
    new_parent = scope.find(parent)
    above = [] if new_parent is None else [new_parent, *scope.ancestors(new_parent)]
    items = targets.items if targets.name else [item for item in targets.items if item != new_parent]
    for item in items:
        if item in above:
            cause = f"'{editor.name_of(item)}' cannot go under '{editor.name_of(new_parent)}', which is part of it."
            raise SceneportError("conflict", cause, "Choose a parent outside its own hierarchy.")
        if editor.parent_of(item) != new_parent:
            editor.reparent(item, new_parent)
    return scope.names_of(items)
