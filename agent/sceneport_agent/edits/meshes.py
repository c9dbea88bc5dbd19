"""Editing a mesh's faces, and what that needs of a host."""

from __future__ import annotations

import abc
from typing import Any, Mapping, Sequence

from ..declarations.fields import optional, required
from ..declarations.values import OBJECT, one_of
from ..hosts.interfaces.abilities import Domain
from ..hosts.interfaces.editor import Handle
from .mesh_actions import ACTIONS, FACES, FaceFilter, actions_text, filters_text, settings_of
from .registry import edit_op, invalid
from .session import Targets

_ACTION = required(one_of(*ACTIONS), f"What to do. Each, with its settings:\n{actions_text()}")
_FACES = optional(FACES, f'Indices or filter. A filter is like {{"facing":"+z"}}, and its tests are: {filters_text()}.')


class MeshEditor(Domain):
    module = "meshes"

    @abc.abstractmethod
    def mesh_of(self, item: Handle) -> Handle | None:
        """Of an object. A mesh is its own."""

    @abc.abstractmethod
    def users_of(self, mesh: Handle) -> Sequence[Handle]:
        """The objects that show it."""

    @abc.abstractmethod
    def run(
        self, item: Handle, action: str, settings: Mapping[str, Any], faces: Sequence[int] | FaceFilter | None
    ) -> None:
        """Lengths and directions are in the world for an object, and in its own space for a mesh.

        If no face fits, raise NoFaces and change nothing.
        """


class NoFaces(Exception):
    """Its text tells the caller what the mesh has instead."""


def _check(fields: Mapping[str, Any]) -> None:
    action, settings = fields["action"], settings_of(fields["action"], fields["settings"])
    if action == "delete_faces" and fields["faces"] is None:
        raise invalid("delete_faces needs 'faces'.", 'Such as {"facing": "+z"}.')
    if action == "delete_loose" and fields["faces"] is not None:
        raise invalid("delete_loose takes no 'faces', since what is loose belongs to none.", "Leave it out.")
    if action == "extrude" and bool(settings["distance"]) == any(settings["offset"] or ()):
        hint = 'Such as "settings": {"distance": 0.5}. A negative distance pushes the faces in.'
        raise invalid("extrude needs either a 'distance' or an 'offset' that is not 0.", hint)


@edit_op(
    "edit_mesh",
    kinds=["object", "mesh"],
    domain=MeshEditor.module,
    costly=True,
    check=_check,
    example=[
        {
            "op": "edit_mesh",
            "name": "Cube",
            "action": "inset",
            "faces": {"facing": "+z"},
            "settings": {"thickness": 0.2},
        },
        {"op": "edit_mesh", "name": "Cube", "action": "extrude", "settings": {"distance": -1.8}},
    ],
)
def edit_mesh(
    targets: Targets,
    action: str = _ACTION,
    settings: dict[str, Any] | None = optional(OBJECT, "Its options. See `action` for the names."),
    faces: Any = _FACES,
) -> list[str]:
    """Model or repair a mesh, with no change of mode or selection.

    Lengths are in the world, whatever the object's scale, and angles are in degrees. Without `faces` it works on
    every face. But after an inset or an extrude in the same list, the next one goes on with the faces that it made,
    if `faces` is left out or is the same. A mesh that several objects share changes for all of them.
    """
    meshes, editor = targets.session.domain(MeshEditor), targets.editor
    values = settings_of(action, settings)
    if 0 < (values.get("angle") or 0) < 3.2 and values["angle"] % 1:
        editor.warn(f"The angle {values['angle']:g} of {action} was read as degrees, not radians.")
    edited: dict[Handle, bool] = {}
    for item in targets.items:
        mesh, name = meshes.mesh_of(item), editor.name_of(item)
        if mesh is None and targets.name:
            raise invalid(f"'{name}' is not a mesh.", 'query_scene with type "mesh" lists those that are.')
        if mesh is not None and not edited.get(mesh):
            try:
                meshes.run(item, action, values, faces)
                edited[mesh] = True
            except NoFaces as instead:
                if targets.name:
                    raise invalid(f"No face of '{name}' fits {action}.", str(instead)) from None
                editor.warn(f"{action} left out the objects in which no face fits.")
    if targets.scope.kind == "object":
        _warn_of_other_users(targets, [user for mesh in edited for user in meshes.users_of(mesh)])
    return targets.scope.names_of(item for item in targets.items if meshes.mesh_of(item) in edited)


def _warn_of_other_users(targets: Targets, users: Sequence[Handle]) -> None:
    others = sorted(targets.scope.names_of(set(users) - set(targets.items)))
    if others:
        named = ", ".join(f"'{name}'" for name in others[:3]) + (f" and {len(others) - 3} more" if others[3:] else "")
        targets.editor.warn(f"The mesh is shared, so this also changed {named}. A duplicate has a mesh of its own.")
