"""What a diff leaves out of Blender's data, and why.

Every writable property, and everything that a property holds, is compared unless it is named here. So a property that
a new release adds is seen by default. A name is `Type.property`, where the type may be a base type or `*`, and the
property may end in `*`.
"""

from __future__ import annotations

import functools
from typing import Any, Callable

import bpy

LEFT_OUT = {
    "It is the selection, the playhead or the state of an editor, not the scene.": """
        *.select* *.active *.active_* *.is_active *.is_selected *.show_expanded* *.open_* *.is_expanded
        Scene.frame_current Scene.frame_subframe Scene.frame_float Scene.cursor Node.panel_states
        Text.current_* MeshVertex.hide MeshEdge.hide MeshPolygon.hide Mesh.uv_layer_clone* Mesh.uv_layer_stencil*
        Material.paint_active_slot Material.paint_clone_slot SequenceEditor.meta_stack *.sort_index
        *.parented_sort_index
    """,
    "Undo does not hold it.": "Scene.tool_settings Image.render_slots",
    "It is Blender's bookkeeping.": """
        *.rna_type *.bl_* ID.original ID.tag ID.use_extra_user ID.is_runtime_data ID.preview ID.library
        ID.library_weak_reference IDOverrideLibrary.properties *.is_override_data ViewLayer.depsgraph
        AnimData.last_slot_identifier NlaStrip.last_slot_identifier Library.archive_libraries *.interface
    """,
    "Blender works it out as it evaluates or draws the scene.": """
        *.texspace_location *.texspace_size FCurve.is_valid FCurve.color Driver.is_valid NodeLink.is_valid
        NlaStrip.strip_time NlaStrip.influence NodeSocket.display_shape NodeSocket.enabled NodeSocket.type
        MotionPath.points ParticleSystem.particles ParticleSystem.child_particles NodesModifier.node_warnings
        Material.texture_paint_* GPencilStroke.triangles GPencilStrokePoint.uv_factor Node.internal_links
        Mesh.loop_triangle* Mesh.vertex_normals Mesh.polygon_normals Mesh.corner_normals MeshLoop.normal
        MeshVertex.normal Curves.normals FluidDomainSettings.has_cache_baked_* FluidDomainSettings.is_cache_baking_*
        FluidDomainSettings.cache_frame_pause_* MeshSequenceCacheModifier.vertex_velocities CacheFile.object_paths
    """,
    "It is another view of data that is compared.": """
        Object.matrix_world Object.matrix_local Object.matrix_basis Object.dimensions PoseBone.matrix*
        PoseBone.bone_group_index Camera.angle* Action.frame_range Node.location_absolute Image.filepath_raw
        Scene.objects Scene.keying_sets_all ViewLayer.objects Collection.all_objects Bone.children Bone.collections
        Armature.edit_bones Armature.collections BoneCollection.children ActionGroup.channels PointCache.point_caches
        AnimData.action_suitable_slots NlaStrip.action_suitable_slots ActionConstraint.action_suitable_slots
        SequenceEditor.sequences_all SequenceEditor.strips_all ShapeKey.points MeshPolygon.vertices Curves.curves
        Curves.points Curves.position_data PointCloud.points *.color_attributes Mesh.vertex_colors
        Mesh.sculpt_vertex_colors Mesh.vertex_layers_* Mesh.polygon_layers_* MeshUVLoopLayer.uv MeshUVLoopLayer.pin
        MeshUVLoopLayer.vertex_selection MeshUVLoopLayer.edge_selection GreasePencil.root_nodes
        GreasePencilLayerGroup.children NodeTreeInterfacePanel.interface_items MovieTracking.tracks
        MovieTracking.plane_tracks NlaStrip.frame_start_* NlaStrip.frame_end_* BevelModifier.width_pct
    """,
    "Reading it loads a file.": "Image.pixels Image.resolution Image.file_format Volume.grids",
    "Its value depends on the active object, or changes by itself in an undo.": """
        ParticleSettings.material_slot ParticleSettings.trail_count
    """,
    "Blender may print a warning when it is read.": """
        FFmpegSettings.ffmpeg_preset View3DShading.wireframe_color_type Action.id_root
        CompositorNodeCryptomatteV2.layer_name CompositorNodeTree.chunk_size ShaderNodeOutputLineStyle.target
        FluidDomainSettings.cache_particle_format UnitSettings.temperature_unit
    """,
}

# Compared, but by code that knows them (states.py, geometry.py, animation.py) and not property by property.
READ_APART = """
    ID.name Object.location Object.rotation_euler Object.scale Object.hide_viewport Object.hide_render
    MaterialSlot.material Scene.collection Collection.objects Collection.collection_objects
    Collection.collection_children ViewLayer.layer_collection Text.lines ShapeKey.data MeshVertex.groups
    Mesh.vertices Mesh.edges Mesh.loops Mesh.polygons Action.fcurves ActionChannelbag.fcurves NodeTree.links
    *.attributes
"""

# Compared although a rule above leaves them out, or although only an operator can change them.
ALSO_READ = """
    *.active_render Scene.active_clip Mesh.has_custom_normals *.is_bound *.is_bind MultiresModifier.total_levels
    Bone.head_local Bone.tail_local Bone.matrix_local Bone.use_connect PackedFile.size FCurve.data_path
    NodeTree.interface GreasePencilFrame.frame_number NodeTreeInterfaceSocket.in_out
"""

_IMAGE_CHOICES: dict[str, Callable[[Any], Any]] = {
    "layer": lambda node: node.has_layers,
    "view": lambda node: node.has_views,
}
# At other times these hold none of their choices, and Blender prints a warning when they are read.
READ_ONLY_WHEN: dict[str, dict[str, Callable[[Any], Any]]] = {
    "ImageFormatSettings": {
        "linear_colorspace_settings": lambda each: each.color_management == "OVERRIDE" and each.has_linear_colorspace
    },
    "CompositorNodeImage": _IMAGE_CHOICES,
    "CompositorNodeCryptomatteV2": _IMAGE_CHOICES,
    "CompositorNodeRLayers": {"layer": lambda node: node.scene},
    "ParticleSettingsTextureSlot": {"output_node": lambda slot: slot.texture and slot.texture.use_nodes},
    "LineStyleTextureSlot": {"output_node": lambda slot: slot.texture and slot.texture.use_nodes},
}

# A pointer that cannot be set leads to a part of its owner, and one that can be set refers to something else.
# These are the exceptions.
REFERENCES = """
    *.parent *.parent_group PoseBone.child PoseBone.bone PoseBone.bbone_custom_handle_* NodeSocket.node
    Key.reference_key *.paired_output GreasePencilTreeNode.next_node GreasePencilTreeNode.prev_node
    BoneCollection.bones *.input_1 *.input_2
"""
PARTS = "ID.asset_data GreasePencilFrame.drawing"


def type_names(struct_type: bpy.types.Struct) -> list[str]:
    """The type's name and those of its bases."""
    names = ["*"]
    each: Any = struct_type
    while each:
        names.append(each.identifier)
        each = each.base
    return names


def is_named(names: str, types: list[str], identifier: str) -> bool:
    """Whether one of the lists above names this property of a struct of these `type_names`."""
    exact, starts = _parsed(names)
    spellings = (f"{each}.{identifier}" for each in types)
    return any(spelling in exact or spelling.startswith(starts) for spelling in spellings)


def is_left_out(types: list[str], identifier: str) -> bool:
    return is_named(_ALL_LEFT_OUT, types, identifier) and not is_named(ALSO_READ, types, identifier)


@functools.lru_cache(maxsize=None)
def _parsed(names: str) -> tuple[frozenset[str], tuple[str, ...]]:
    return frozenset(names.split()), tuple(name[:-1] for name in names.split() if name.endswith("*"))


_ALL_LEFT_OUT = " ".join(LEFT_OUT.values())
