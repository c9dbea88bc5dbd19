"""The faces that `edit_mesh`'s `faces` means."""

from __future__ import annotations

import math
from typing import Any, Sequence

import bpy
from mathutils import Vector

from ....edits.mesh_actions import FaceFilter
from ....edits.meshes import NoFaces
from ....errors import SceneportError, suggest
from ..data.bodies import tree_of
from ..data.datablocks import full_name, short_name
from .mesh_draft import Draft


def chosen(draft: Draft, item: Any, wanted: Sequence[int] | FaceFilter | None, needs_faces: bool) -> list[Any]:
    faces = list(draft.bm.faces)
    if not faces and (needs_faces or wanted):
        raise NoFaces("It has no faces of its own. If a modifier makes them, apply that first.")
    if isinstance(wanted, FaceFilter):
        return _filtered(draft, item, faces, wanted)
    if wanted and max(wanted) >= len(faces):
        cause = f"'{draft.name}' has {len(faces):,} faces, so there is no face {max(wanted)}."
        raise SceneportError("invalid_argument", cause, f'Give 0 to {len(faces) - 1}, or a filter: {{"facing": "+z"}}.')
    return [faces[index] for index in dict.fromkeys(wanted)] if wanted else faces


def border_of(faces: Sequence[Any]) -> set[Any]:
    """The edges at which these faces end."""
    inside = set(faces)
    return {edge for face in faces for edge in face.edges if sum(each in inside for each in edge.link_faces) == 1}


def inner_of(faces: Sequence[Any]) -> list[Any]:
    border = border_of(faces)
    return [face for face in faces if border.isdisjoint(face.edges)]


def _filtered(draft: Draft, item: Any, faces: list[Any], wanted: FaceFilter) -> list[Any]:
    if wanted.material is not None:
        slots = _slots_with(item, wanted.material)
        faces = _any([face for face in faces if face.material_index in slots], "That material is on no face.")
    if wanted.ngons is not None:
        faces = _any([face for face in faces if (len(face.verts) > 4) is wanted.ngons], "ngon_count counts n-gons.")
    if wanted.facing is not None:
        to_world, facing = draft.world.to_3x3().inverted_safe().transposed(), Vector(wanted.facing)
        angles = [math.degrees((to_world @ face.normal).angle(facing, math.pi)) for face in faces]
        hint = f"The nearest points {min(angles):.0f} degrees away. Add an 'angle' above that, or recalculate_normals."
        faces = _any([face for face, angle in zip(faces, angles) if angle <= wanted.angle + 0.05], hint)
    if wanted.inner:
        faces = _any(inner_of(faces), "Each of those faces lies on their border. Inset them first.")
    if wanted.near is not None:
        draft.bm.verts.index_update()
        corners = [[vertex.index for vertex in face.verts] for face in faces]
        tree = tree_of([draft.world @ vertex.co for vertex in draft.bm.verts], corners)
        index = tree.find_nearest(wanted.near)[2]
        faces = _any([] if index is None else [faces[index]], "That point is too far away.")
    return faces


def _any(faces: list[Any], hint: str) -> list[Any]:
    if not faces:
        raise NoFaces(hint)
    return faces


def _slots_with(item: Any, name: str) -> set[int]:
    held = [slot.material for slot in item.material_slots] if isinstance(item, bpy.types.Object) else item.materials
    slots = {index for index, each in enumerate(held) if each and name in (full_name(each), short_name(each))}
    if not slots:
        raise NoFaces(f"It has no material '{name}'. {suggest(name, [full_name(each) for each in held if each])}")
    return slots
