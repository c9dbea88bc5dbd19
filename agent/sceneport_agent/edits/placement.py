"""Ops that place things: in space, and in the hierarchy."""

from __future__ import annotations

import abc
from typing import Any, Mapping, Sequence

from ..declarations.fields import nullable, optional
from ..declarations.values import NAME, VECTOR, list_of, one_of
from ..errors import SceneportError
from ..hosts.interfaces.abilities import Domain
from ..hosts.interfaces.editor import Editor, Handle, Triple
from ..query.kinds import KINDS, TOP_LEVEL
from .registry import edit_op, invalid
from .session import Targets

LOCATION = optional(VECTOR, "Local xyz. It is in the scene's own units and axes.")
ROTATION = optional(VECTOR, "Degrees. They are local, about x, y and z.")
SCALE = optional(VECTOR, "Factors. There is one for each of x, y and z.")

_TRANSFORM = ("location", "rotation", "scale")
_PARTS = list_of(one_of(*_TRANSFORM)).narrowed("a list of some of location, rotation and scale", bool)


class Transforms(Domain):
    module = "placement"

    @abc.abstractmethod
    def apply(self, item: Handle, parts: Sequence[str]) -> bool:
        """Make these parts of its transform part of its data. Nothing moves. False if it has no such data."""

    @abc.abstractmethod
    def attach(self, item: Handle, bone: Handle) -> None:
        """Make an armature's child follow one of its bones. Nothing moves."""


def set_transform(editor: Editor, item: Handle, *location_rotation_scale: Triple | None) -> None:
    for attribute, value in zip(_TRANSFORM, location_rotation_scale):
        if value is not None:
            editor.set(item, attribute, value)


def require_movable(fields: Mapping[str, Any]) -> None:
    if fields["kind"] not in ("object", "bone") and any(map(fields.get, _TRANSFORM)):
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
    """Set the location, rotation or scale of an object or a bone. What is left out stays as it is."""
    for item in targets.items:
        set_transform(targets.editor, item, location, rotation, scale)


@edit_op(
    "apply",
    kinds=["object"],
    domain=Transforms.module,
    example=[
        {"op": "transform", "name": "Cube", "scale": [2, 1, 0.1]},
        {"op": "apply", "name": "Cube", "parts": ["scale"]},
    ],
)
def apply_transform(
    targets: Targets,
    parts: list[str] | None = optional(_PARTS, "Default: all."),
) -> list[str]:
    """Make an object's transform part of its geometry. It looks the same, and its children stay in place.

    An object that shares its mesh gets a copy of its own first. Applying the location puts its origin at its parent's,
    or at the world's.
    """
    transforms, editor = targets.session.domain(Transforms), targets.editor
    applied = []
    for item in sorted(targets.items, key=lambda each: len(targets.scope.ancestors(each))):
        if transforms.apply(item, parts or _TRANSFORM):
            applied.append(item)
            continue
        cause = f"'{editor.name_of(item)}' has no geometry of its own to apply a transform to."
        if targets.name:
            raise invalid(cause, "Use transform to set it.")
        editor.warn(f"{cause} It was left out.")
    return targets.scope.names_of(applied)


def _check_parent(fields: Mapping[str, Any]) -> None:
    if fields["parent_bone"] and (fields["kind"] != "object" or fields["parent"] is None):
        raise invalid("'parent_bone' is for an object whose 'parent' is an armature.")


@edit_op(
    "parent",
    kinds=[*TOP_LEVEL, "bone"],
    check=_check_parent,
    example=[{"op": "parent", "name": "Light", "parent": "Cube"}],
)
def reparent(
    targets: Targets,
    parent: str | None = nullable(NAME, "Name or null."),
    parent_bone: str | None = optional(
        NAME, "Name. The object then follows this bone of its parent, an armature. Without it, it follows no bone."
    ),
) -> list[str]:
    """Put an object under another, or a collection inside another. An object stays where it is in the world."""
    scope, editor = targets.scope, targets.editor
    new_parent = scope.find(parent)
    bone = targets.session.scope_in(KINDS["bone"], parent, None).find(parent_bone) if parent and parent_bone else None
    above = [] if new_parent is None else [new_parent, *scope.ancestors(new_parent)]
    items = targets.items if targets.name else [item for item in targets.items if item != new_parent]
    for item in items:
        if item in above:
            cause = f"'{editor.name_of(item)}' cannot go under '{editor.name_of(new_parent)}', which is part of it."
            raise SceneportError("conflict", cause, "Choose a parent outside its own hierarchy.")
        if parent_bone or editor.parent_of(item) != new_parent or editor.follows_part_of_parent(item):
            editor.reparent(item, new_parent)
        if parent_bone:
            targets.session.domain(Transforms).attach(item, bone)
    return scope.names_of(items)
