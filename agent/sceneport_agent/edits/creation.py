"""Ops that make and remove items."""

from __future__ import annotations

from typing import Any, Mapping

from ..declarations.colors import COLOR
from ..declarations.fields import optional, required
from ..declarations.values import FLAG, INDEX, NAME, VECTOR, list_of
from ..hosts.interfaces.editor import OBJECT_TYPES, PRIMITIVES, NewItem
from ..query.kinds import PARTS, TOP_LEVEL
from .attributes import SETTINGS, set_all
from .materials import assign_material
from .placement import LOCATION, ROTATION, SCALE, require_movable, set_transform
from .registry import edit_op, invalid
from .session import Targets

_FACE = list_of(INDEX).narrowed("a face", lambda face: len(set(face)) == len(face) > 2)
_FACES = list_of(_FACE, "a list of faces, each three or more different vertex indices")
_TYPE_TEXT = f"{', '.join(PRIMITIVES)} (2 wide), empty, camera, light, mesh. A type of the host's own works too."
_CHILDREN = optional(FLAG, "Its descendants too.", False)


def _check_create(fields: Mapping[str, Any]) -> None:
    require_movable(fields)
    if fields["kind"] != "object":
        return
    vertices, faces = fields["vertices"], fields["faces"]
    if fields["type"] is None:
        raise invalid("create needs a 'type'.", f"Such as {', '.join(OBJECT_TYPES)}.")
    if (fields["type"] == "mesh") != (vertices is not None) or (faces is not None and vertices is None):
        raise invalid("'vertices' and 'faces' go with the type mesh, which needs them.")
    highest = max(map(max, faces or ()), default=-1)
    if highest >= len(vertices or ()):
        raise invalid(f"A face uses vertex {highest}, and there are {len(vertices)}.", "Count from 0.")


@edit_op(
    "create",
    kinds=TOP_LEVEL,
    creates=True,
    check=_check_create,
    example=[
        {"op": "create", "kind": "material", "name": "Clay", "color": [0.6, 0.3, 0.2]},
        {"op": "create", "type": "sphere", "name": "Ball", "location": [0, 0, 2], "material": "Clay"},
    ],
)
def create(
    targets: Targets,
    type: str | None = optional(NAME, _TYPE_TEXT),
    parent: str | None = optional(NAME, "Its parent. It starts at that parent's origin."),
    material: str | None = optional(NAME, "A material's name."),
    color: list[float] | None = optional(COLOR, "Linear RGB 0 to 1, or #rrggbb."),
    vertices: list[list[float]] | None = optional(list_of(VECTOR, "a list of [x, y, z]"), "A mesh's points."),
    faces: list[list[int]] | None = optional(_FACES, "Vertex indices. They count from 0."),
    location: list[float] | None = LOCATION,
    rotation: list[float] | None = ROTATION,
    scale: list[float] | None = SCALE,
) -> list[str]:
    """Make an object, a material or a collection. A name that is taken is a conflict.

    The primitives are 2 units across and centred on their origin. A cylinder or a cone stands along the up axis.
    """
    scope, editor = targets.scope, targets.editor
    above = scope.find(parent)
    scope.require_free(targets.name, above)
    new = NewItem(scope.kind, targets.name, type, above, vertices or (), faces or ())
    item = scope.remember(editor.create(new), targets.name)
    set_transform(editor, item, location, rotation, scale)
    if color:
        editor.set(item, "color", color[:3])
    if material:
        assign_material(targets._replace(items=[item], name=editor.name_of(item)), material, None)
    return [editor.name_of(item)]


@edit_op(
    "create",
    kinds=PARTS,
    creates=True,
    open_ended=True,
    example=[{"op": "create", "kind": "modifier", "owner": "Cube", "type": "bevel", "settings": {"segments": 3}}],
)
def create_part(
    targets: Targets,
    type: str = required(NAME, "For a part, such as bevel. It is a common name or the host's own, in any letter case."),
    settings: dict[str, Any] | None = SETTINGS,
) -> list[str]:
    """Add a part to its owner. A modifier goes to the end of the stack."""
    scope = targets.scope
    scope.require_free(targets.name)
    part = scope.remember(scope.editor.create(NewItem(scope.kind, targets.name, type, None)), targets.name)
    set_all(scope.editor, part, settings)
    return scope.names_of([part])


@edit_op(
    "duplicate",
    check=require_movable,
    example=[{"op": "duplicate", "name": "Cube", "new_name": "Crate", "location": [3, 0, 0]}],
)
def duplicate(
    targets: Targets,
    new_name: str | None = optional(NAME, "The name that it gets."),
    children: bool = _CHILDREN,
    location: list[float] | None = LOCATION,
    rotation: list[float] | None = ROTATION,
    scale: list[float] | None = SCALE,
) -> list[str]:
    """Make an independent copy under the same parent, and perhaps move it."""
    scope, editor = targets.scope, targets.editor
    made = []
    for item in targets.items:
        scope.require_free(new_name, editor.parent_of(item))
        family = scope.with_descendants([item]) if children else [item]
        copies = {item: scope.remember(editor.duplicate(item, new_name), new_name)}
        for member in family[1:]:
            copies[member] = editor.duplicate(member, None)
            editor.reparent(copies[member], copies[editor.parent_of(member)])
        set_transform(editor, copies[item], location, rotation, scale)
        made += list(copies.values())
    return scope.names_of(made)


@edit_op("delete", example=[{"op": "delete", "where": {"type": "light"}}])
def delete(targets: Targets, children: bool = _CHILDREN) -> list[str]:
    """Remove an item. Unless its children go too, they stay where they are in the world."""
    scope, editor = targets.scope, targets.editor
    doomed = dict.fromkeys(scope.with_descendants(targets.items) if children else targets.items)
    names = scope.names_of(doomed)
    for item in sorted(doomed, key=lambda each: -len(scope.ancestors(each))):
        heir = next((each for each in scope.ancestors(item) if each not in doomed), None)
        for child in list(editor.children_of(item)):
            editor.reparent(child, heir)
        editor.delete(item)
    scope.forget(doomed)
    return names
