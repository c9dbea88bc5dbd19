"""`edit_mesh` in Blender. It works on a BMesh, so it needs no edit mode."""

from __future__ import annotations

import math
from typing import Any, Mapping, Sequence

import bmesh
import bpy
from mathutils import Matrix

from ....edits.mesh_actions import FaceFilter
from ....edits.meshes import MeshEditor
from ....errors import SceneportError
from ..data.datablocks import full_name
from ..data.shown import Shown
from ..edit import face_choice, hazards, modelling, unwrapping
from ..edit.mesh_draft import Draft, freed

_CHAINED = ("inset", "extrude")
_KEEP_TOPOLOGY = ("unwrap", "shade_smooth", "shade_flat")
_MOVE_VERTICES = ("merge_by_distance", "extrude", "inset", "bevel", "subdivide")


class BlenderMeshes(MeshEditor):
    def __init__(self, editor: Any) -> None:
        super().__init__(editor)
        # For each mesh: the `faces` of its last inset or extrude, the faces that it made, and the face count after it.
        self._chains: dict[Any, tuple[Any, list[int], int]] = {}

    def mesh_of(self, item: Any) -> bpy.types.Mesh | None:
        mesh = item.data if isinstance(item, bpy.types.Object) else item
        return mesh if isinstance(mesh, bpy.types.Mesh) else None

    def users_of(self, mesh: bpy.types.Mesh) -> Sequence[bpy.types.Object]:
        is_shared = mesh.users - mesh.use_fake_user > 1
        return [each for each in bpy.data.objects if each.data == mesh] if is_shared else []

    def run(
        self, item: Any, action: str, settings: Mapping[str, Any], faces: Sequence[int] | FaceFilter | None
    ) -> None:
        self.editor.flush()  # an object that was just deleted no longer shares the mesh
        mesh = self._editable(self.mesh_of(item))
        world = _world_matrix(item) if item != mesh else Matrix()
        self._warn_of_what_may_not_survive(item, mesh, action)
        with freed(bmesh.new()) as bm:
            bm.from_mesh(mesh)
            draft = Draft(bm, full_name(item), world, self.editor.warn)
            chosen = self._continued(mesh, action, faces) or faces
            draft.choose(face_choice.chosen(draft, item, chosen, needs_faces=action not in modelling.WITHOUT_FACES))
            if action == "extrude" and isinstance(chosen, FaceFilter) and chosen.facing and chosen.inner is None:
                modelling.spare_the_rim(draft, settings)
            if action in _MOVE_VERTICES:
                with draft.at_real_size():
                    made = getattr(modelling, action)(draft, **settings)
            else:
                made = getattr(unwrapping if action == "unwrap" else modelling, action)(draft, **settings)
            if action in _CHAINED:
                bm.faces.index_update()
                asked = self._chains[mesh][0] if chosen is not faces else faces
                self._chains[mesh] = asked, [face.index for face in made], len(bm.faces)
            elif action not in _KEEP_TOPOLOGY:
                self._chains.pop(mesh, None)
            bm.normal_update()
            bm.to_mesh(mesh)
        if action == "shade_smooth" and settings["angle"] is not None:
            _show_sharp_edges(mesh, settings["angle"] if draft.is_whole else None)
        mesh.update()

    def _continued(self, mesh: bpy.types.Mesh, action: str, faces: Any) -> list[int] | None:
        """The faces that the last inset or extrude made, if this one goes on with them."""
        asked, made, count = self._chains.get(mesh, (None, [], 0))
        return made if action in _CHAINED and faces in (None, asked) and count == len(mesh.polygons) else None

    def _editable(self, mesh: Any) -> bpy.types.Mesh:
        if mesh.override_library:
            cause = f"The mesh '{full_name(mesh)}' is a library override, and Blender saves no geometry in one."
            raise SceneportError("conflict", cause, "Edit it in its own file, or add a modifier.")
        editable: bpy.types.Mesh = self.editor.editable(mesh)
        return editable

    def _warn_of_what_may_not_survive(self, item: Any, mesh: bpy.types.Mesh, action: str) -> None:
        name = full_name(item)
        if mesh.has_custom_normals and action != "unwrap":
            effect = "they still decide its shading" if action in _KEEP_TOPOLOGY else "those near the edit may turn"
            cure = "The command mesh.customdata_custom_splitnormals_clear removes them."
            self.editor.warn(f"'{name}' has custom normals, and {effect}. {cure}")
        for modifier in getattr(item, "modifiers", ()) if action not in _KEEP_TOPOLOGY else ():
            if modifier.type in hazards.BOUND_TO_TOPOLOGY:
                self.editor.warn(
                    f"'{modifier.name}' of '{name}' holds data for the old vertices, and may need redoing."
                )


def _world_matrix(block: bpy.types.Object) -> Matrix:
    """Evaluating the scene takes time, so it is avoided where the object's own transform is all there is."""
    return (Shown().world_matrix(block) if block.parent or block.constraints else block.matrix_basis).copy()


def _show_sharp_edges(mesh: Any, degrees: float | None) -> None:
    """Before 4.1, sharp edges show only with Auto Smooth. None keeps it from changing faces that were not chosen."""
    if bpy.app.version < (4, 1):
        if degrees is not None or not mesh.use_auto_smooth:
            mesh.auto_smooth_angle = math.radians(180 if degrees is None else degrees)
        mesh.use_auto_smooth = True
