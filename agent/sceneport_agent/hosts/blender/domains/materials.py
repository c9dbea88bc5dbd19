"""`merge` and `prune_slots` in Blender."""

from __future__ import annotations

import bpy

from ....edits.materials import MaterialEditor
from ..data.datablocks import full_name
from ..edit.hazards import Hazards


class BlenderMaterials(MaterialEditor):
    def replace_everywhere(self, old: bpy.types.Material, new: bpy.types.Material) -> None:
        self.editor.editable(old)
        users = bpy.data.user_map(subset=[old])[old]
        for user in (*users, *(each for each in bpy.data.objects if each.data in users and not each.library)):
            self.editor.editable(user)
        old.user_remap(new)

    def remove_empty_slots(self, item: bpy.types.Object) -> None:
        if all(slot.material for slot in item.material_slots):
            return
        hazards = Hazards()
        hazard = hazards.of_removing_slots(item)
        if hazard:
            self.editor.warn(f"'{full_name(item)}' keeps its empty slots, because {hazard}.")
            return
        for user in hazards.sharers(item):
            self.editor.editable(user)
        materials = self.editor.editable(item.data).materials
        for index in reversed(range(len(materials))):
            if materials[index] is None:
                materials.pop(index=index)
