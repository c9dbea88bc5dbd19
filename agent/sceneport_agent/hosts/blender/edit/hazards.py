"""Why a repair that is usually harmless would change or break something here. Each reason follows "because"."""

from __future__ import annotations

from typing import Any

import bpy

from ..data import usage
from ..data.datablocks import full_name
from ..data.rna import column
from . import overruled
from .common_names import places_of

BOUND_TO_TOPOLOGY = ("MULTIRES", "SURFACE_DEFORM", "MESH_DEFORM", "LAPLACIANDEFORM", "MESH_CACHE", "HOOK")

_USE_LOOSE_PARTS = ("SKIN", "SCREW", "NODES", "PARTICLE_SYSTEM", "CLOTH", "SOFT_BODY")
_SAME_AT_ANY_SCALE = ("SUBSURF", "EDGE_SPLIT", "MASK", "BUILD", "COLLISION")
_MAY_DEPEND: Any = {"OBJECT", "MATERIAL", "NODETREE", "CURVE", "KEY", "PARTICLE"}  # on an object
_SLOT_SETTINGS = {"material_offset": 0, "material_offset_rim": 0, "material": -1}  # and the value that names no slot


class Hazards:
    """It caches who uses what, so make a new one after an edit that changes that."""

    def __init__(self) -> None:
        self._objects_by_data: dict[Any, list[Any]] | None = None
        self._dependants: dict[Any, list[tuple[Any, str]]] | None = None
        self._verdicts: dict[tuple[Any, str], str] = {}  # for data that many objects may share

    def of_mesh_edit(self, block: Any, action: str) -> str:
        if (block.data, action) not in self._verdicts:
            self._verdicts[block.data, action] = not_local(block.data) or self._of_mesh_edit(block, action)
        return not_local(block) or self._verdicts[block.data, action]

    def of_applying_scale(self, block: Any) -> str:
        mesh = block.data
        if not_local(block) or not_local(mesh):
            return not_local(block) or not_local(mesh)
        if mesh.users - mesh.use_fake_user > 1:
            return "its mesh is shared, and it would need a copy of its own"
        if not block.matrix_basis.determinant():
            return "a scale of 0 would flatten it for good"
        if block.constraints or (block.animation_data and overruled.reason(places_of(block, "scale")[0])):
            return "its scale is keyed, driven or constrained"
        for modifier in block.modifiers:
            if modifier.type not in _SAME_AT_ANY_SCALE:
                return f"its modifier '{modifier.name}' may then give another shape"
        if block.instance_type != "NONE" or mesh.has_custom_normals:
            return "its instances or custom normals would change"
        for other, how in self._dependants_of(block):
            if how != "OBJECT" or not_local(other):
                return f"'{full_name(other)}' depends on its scale"
        return next(filter(None, (self._of_mapping(slot.material) for slot in block.material_slots)), "")

    def of_moving(self, block: Any) -> str:
        is_overruled = block.constraints or (block.animation_data and overruled.reason(places_of(block, "location")[0]))
        return not_local(block) or ("its place is keyed, driven or constrained" if is_overruled else "")

    def of_removing_slots(self, block: Any) -> str:
        """The empty ones."""
        if block.type != "MESH":
            return "only a mesh's slots can be removed"
        if (block.data, "slots") not in self._verdicts:
            self._verdicts[block.data, "slots"] = not_local(block.data) or self._of_removing_slots(block)
        return not_local(block) or self._verdicts[block.data, "slots"]

    def sharers(self, block: Any) -> list[Any]:
        """The objects that show its data, itself included."""
        if block.data.users == 1:
            return [block]
        if self._objects_by_data is None:
            self._objects_by_data = {}
            for each in bpy.data.objects:
                self._objects_by_data.setdefault(each.data, []).append(each)
        return self._objects_by_data.get(block.data, [block])

    def _of_mesh_edit(self, block: Any, action: str) -> str:
        if action == "unwrap":
            return ""
        if block.data.has_custom_normals:
            return "it would disturb the custom normals"
        deletes = action == "delete_loose"
        if deletes and not block.data.polygons:
            return "it has no faces, so nothing would be left"
        for user in self.sharers(block):
            for modifier in user.modifiers:
                if modifier.type in BOUND_TO_TOPOLOGY or (deletes and modifier.type in _USE_LOOSE_PARTS):
                    return f"the modifier '{modifier.name}' of '{full_name(user)}' depends on the mesh as it is"
            if user.instance_type in ("VERTS", "FACES"):
                return f"'{full_name(user)}' places instances on the mesh"
            for other, how in self._dependants_of(user):
                if how == "BOUND" or (deletes and how.startswith("VERTEX")):
                    return f"'{full_name(other)}' is attached to the mesh as it is"
        return ""

    def _of_removing_slots(self, block: Any) -> str:
        materials = block.data.materials[:]
        for user in self.sharers(block):
            if any(slot.link == "OBJECT" for slot in user.material_slots):
                return f"'{full_name(user)}' has slots of its own, in place of its mesh's"
            for modifier in user.modifiers if any(materials) else ():
                names_one = any(getattr(modifier, name, none) != none for name, none in _SLOT_SETTINGS.items())
                if names_one or modifier.type in ("NODES", "PARTICLE_SYSTEM"):
                    return f"the modifier '{modifier.name}' may choose slots by their number"
        used = {min(index, len(materials) - 1) for index in set(column(block.data.polygons, "material_index", 1, "i"))}
        if any(materials) and not all(materials[index] for index in used):
            return "faces use an empty slot, and someone must choose their material"
        return ""

    def _of_mapping(self, material: Any) -> str:
        if material and (material, "mapping") not in self._verdicts:
            is_mapped = any(map(_depends_on_scale, usage.nodes_of(material)))
            reason = f"the textures of '{full_name(material)}' would change their size"
            self._verdicts[material, "mapping"] = reason if is_mapped else ""
        return self._verdicts.get((material, "mapping"), "")

    def _dependants_of(self, block: Any) -> list[tuple[Any, str]]:
        """The objects that refer to it, and how: by their type of parenting, as BOUND to its mesh, or otherwise."""
        if self._dependants is None:
            self._dependants = {}
            for each, users in bpy.data.user_map(key_types={"OBJECT"}, value_types=_MAY_DEPEND).items():
                if users:
                    self._dependants[each] = [(user, _relation(user, each)) for user in users if user != each]
        return self._dependants.get(block, [])


def not_local(block: Any) -> str:
    return f"'{full_name(block)}' comes from a library" if block.library or block.override_library else ""


def _relation(user: Any, block: Any) -> str:
    if not isinstance(user, bpy.types.Object):
        return "OTHER"
    if any(each.type in ("SURFACE_DEFORM", "MESH_DEFORM") for each in user.modifiers):
        return "BOUND"
    if user.parent == block and (user.parent_type != "OBJECT" or not user.constraints):
        return user.parent_type
    return "OTHER"


def _depends_on_scale(node: Any) -> bool:
    if node.type == "TEX_COORD":
        return bool(node.outputs["Object"].is_linked)
    return node.type in ("DISPLACEMENT", "VECTOR_DISPLACEMENT") and node.space != "WORLD"
