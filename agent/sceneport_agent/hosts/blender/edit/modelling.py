"""The actions of `edit_mesh`, each under its own name and with its settings as arguments."""

from __future__ import annotations

import math
from typing import Any, Mapping, Sequence

import bmesh
from mathutils import Vector

from ....edits.meshes import NoFaces
from ..data import mesh_health
from . import face_choice, sizes
from .mesh_draft import Draft

WITHOUT_FACES = ("merge_by_distance", "delete_loose")  # these also work on a mesh that has none

_STEEP = math.radians(60)


def recalculate_normals(draft: Draft, inside: bool) -> None:
    flipped = set(mesh_health.flipped_faces(draft.bm))
    bmesh.ops.reverse_faces(draft.bm, faces=[face for face in draft.faces if (face.index in flipped) is not inside])


def merge_by_distance(draft: Draft, distance: float) -> None:
    had_faces = len(draft.bm.faces)
    bmesh.ops.remove_doubles(draft.bm, verts=draft.bm.verts if draft.is_whole else draft.vertices(), dist=distance)
    if 2 * len(draft.bm.faces) < had_faces:
        draft.warn(
            f"Merging left '{draft.name}' {len(draft.bm.faces):,} of {had_faces:,} faces. Is the distance right?"
        )


def delete_loose(draft: Draft) -> None:
    if draft.bm.verts and not draft.bm.faces:
        raise NoFaces("It has only points and edges, so nothing would be left. To remove it, use delete.")
    bmesh.ops.delete(draft.bm, geom=[edge for edge in draft.bm.edges if edge.is_wire], context="EDGES")
    bmesh.ops.delete(draft.bm, geom=[vertex for vertex in draft.bm.verts if not vertex.link_edges], context="VERTS")


def triangulate(draft: Draft, ngons_only: bool) -> None:
    bmesh.ops.triangulate(draft.bm, faces=[face for face in draft.faces if len(face.verts) > (4 if ngons_only else 3)])


def shade_smooth(draft: Draft, angle: float | None) -> None:
    for face in draft.faces:
        face.smooth = True
    if angle is None:
        return
    for edge in draft.edges():
        is_smooth = edge.calc_face_angle(0.0) <= math.radians(angle) + 1e-4
        if is_smooth and not edge.smooth:
            draft.warn(
                f"Some edges of '{draft.name}' were marked sharp and bend less than the angle. They are smooth now."
            )
        edge.smooth = is_smooth


def shade_flat(draft: Draft) -> None:
    for face in draft.faces:
        face.smooth = False


def delete_faces(draft: Draft) -> None:
    if draft.is_whole:
        draft.warn(f"'{draft.name}' has no faces left.")
    bmesh.ops.delete(draft.bm, geom=draft.faces, context="FACES")


def subdivide(draft: Draft, cuts: int, smooth: float) -> None:
    sizes.require_room_for_faces(len(draft.faces) * (cuts + 1) ** 2, f"Subdividing '{draft.name}'")
    bmesh.ops.subdivide_edges(
        draft.bm, edges=draft.edges(), cuts=cuts, smooth=smooth, smooth_falloff="LINEAR", use_grid_fill=True
    )


def bevel(draft: Draft, width: float | None, segments: int, angle: float, profile: float) -> None:
    least = math.radians(angle) - 1e-4
    edges = [edge for edge in draft.edges() if edge.is_manifold and edge.calc_face_angle(0.0) >= least]
    if not edges:
        raise NoFaces(f"None has an edge that bends {angle:g} degrees or more. Lower the setting 'angle'.")
    corners = {vertex for edge in edges for vertex in edge.verts if len(vertex.link_edges) > 2}
    sizes.require_room_for_faces(len(edges) * segments + len(corners) * segments**2, f"Bevelling '{draft.name}'")
    bmesh.ops.bevel(
        draft.bm,
        geom=edges,
        offset=width or draft.size() / 50,
        segments=segments,
        profile=profile,
        affect="EDGES",
        clamp_overlap=True,
        loop_slide=True,
        material=-1,  # that of the face beside it
    )


def inset(draft: Draft, thickness: float | None, depth: float, individual: bool) -> list[Any]:
    """Gives the inner faces."""
    if not individual and not face_choice.border_of(draft.faces):
        raise NoFaces('They have no border. Choose some, as with "faces": {"facing": "+z"}, or set \'individual\'.')
    before = [(corner, _along(corner)) for face in draft.faces for corner in face.loops]
    options: dict[str, Any] = {
        "thickness": thickness or draft.size() / 20,
        "use_even_offset": True,
        "use_interpolate": True,
    }
    if individual:
        bmesh.ops.inset_individual(draft.bm, faces=draft.faces, depth=depth, **options)
    else:
        bmesh.ops.inset_region(draft.bm, faces=draft.faces, depth=depth, use_boundary=True, **options)
    if any(corner.is_valid and _along(corner).dot(was) < 0 for corner, was in before):
        draft.warn(f"The inset of '{draft.name}' is thicker than its faces allow, so they overlap. Try a thinner one.")
    return draft.faces


def extrude(draft: Draft, distance: float | None, offset: Sequence[float] | None, individual: bool) -> list[Any]:
    """Gives the faces that were moved."""
    bm = draft.bm
    if individual:
        moved = bmesh.ops.extrude_discrete_faces(bm, faces=draft.faces)["faces"]
    else:
        made = bmesh.ops.extrude_face_region(bm, geom=[*draft.faces, *draft.edges()])["geom"]
        moved = [each for each in made if isinstance(each, bmesh.types.BMFace)]
    bm.normal_update()
    normals: dict[Any, list[Vector]] = {}
    for face in moved:
        for vertex in face.verts:
            normals.setdefault(vertex, []).append(face.normal.copy())
    shift = draft.from_world(offset) if offset and not distance else None
    for vertex, around in normals.items():
        vertex.co += shift or _outward(around) * (distance or 0)
    # A sheet keeps its old faces and becomes a solid. Pushed backward, that solid would be inside out.
    kept = [face for face in draft.faces if face.is_valid and face not in moved]
    if kept and (shift.dot(moved[0].normal) if shift else distance or 0) < 0:
        solid = {face for vertex in normals for face in vertex.link_faces}.union(kept)
        bmesh.ops.reverse_faces(bm, faces=list(solid))
    return list(moved)


def spare_the_rim(draft: Draft, settings: Mapping[str, Any]) -> None:
    """Pushing a whole top in would leave walls with no thickness. Where it has a rim, only the inside is meant."""
    push = Vector(settings["offset"] or (0, 0, 0)).dot(draft.world.to_3x3() @ draft.faces[0].normal)
    if (settings["distance"] or push) >= 0 or settings["individual"]:
        return
    if any(edge.calc_face_angle_signed(0.0) > _STEEP for edge in face_choice.border_of(draft.faces)):
        inner = face_choice.inner_of(draft.faces)
        if inner:
            draft.choose(inner)
            draft.warn(f"The rim of '{draft.name}' was left standing. To push it in too, filter with inner: false.")
        else:
            draft.warn(f"The walls that this leaves on '{draft.name}' have no thickness. Inset the faces first.")


def _along(corner: Any) -> Vector:
    along: Vector = corner.link_loop_next.vert.co - corner.vert.co
    return along


def _outward(normals: Sequence[Vector]) -> Vector:
    """The move of a vertex that takes each of its faces about one unit out, also at a corner."""
    mean = sum(normals, Vector()).normalized()
    return mean / max(0.2, sum(mean.dot(each) for each in normals) / len(normals))
