"""How to use what a search finds, where its signature alone would lead to a call that fails or is denied."""

from __future__ import annotations

import fnmatch
import json
from typing import Any

import bpy

from ...interfaces.command import Effect
from ..nodes import node_types

_TOOL = "Use the tool {}."
# What edit_scene or another tool does in place of a command, by patterns of the command's name.
_INSTEAD: dict[tuple[str, ...], dict[str, Any] | str] = {
    ("object.move_to_collection", "object.link_to_collection", "collection.objects_*", "CollectionObjects.*"): {
        "op": "collect",
        "name": "Cube",
        "collection": "Props",
    },
    ("collection.create", "outliner.collection_new", "BlendDataCollections.new"): {
        "op": "create",
        "kind": "collection",
        "name": "Props",
    },
    ("image.open", "BlendDataImages.load"): {"op": "create", "kind": "image", "path": "/textures/wood.png"},
    ("material.new", "BlendDataMaterials.new"): {"op": "create", "kind": "material", "name": "Clay"},
    ("world.new", "BlendDataWorlds.new"): {"op": "create", "kind": "world", "name": "Sky"},
    ("BlendDataObjects.new", "Mesh.from_pydata"): {"op": "create", "type": "cube", "name": "Box"},
    ("BlendData*.remove", "BlendData.batch_remove"): {"op": "delete", "kind": "object", "name": "Cube"},
    ("object.material_slot_a*", "IDMaterials.append"): {"op": "assign_material", "name": "Cube", "material": "Clay"},
    ("object.modifier_add", "ObjectModifiers.new"): {
        "op": "create",
        "kind": "modifier",
        "owner": "Cube",
        "type": "bevel",
    },
    ("object.modifier_apply",): {"op": "apply", "kind": "modifier", "owner": "Cube", "name": "Bevel"},
    ("object.modifier_move_*",): {"op": "reorder", "kind": "modifier", "owner": "Cube", "name": "Bevel", "index": 0},
    ("object.modifier_remove", "ObjectModifiers.remove"): {
        "op": "delete",
        "kind": "modifier",
        "owner": "Cube",
        "name": "Bevel",
    },
    ("object.constraint_add*", "pose.constraint_add*", "*Constraints.new"): {
        "op": "create",
        "kind": "constraint",
        "owner": "Camera",
        "type": "track to",
        "settings": {"target": "Cube"},
    },
    ("anim.keyframe_insert*", "FCurveKeyframePoints.insert"): {
        "op": "keyframe",
        "name": "Cube",
        "attribute": "location",
    },
    ("*.interpolation_type",): {"op": "edit_keys", "name": "Cube", "interpolation": "linear"},
    ("anim.keyframe_delete*", "anim.keyframe_clear*"): {"op": "edit_keys", "name": "Cube", "delete": True},
    ("node.new_*", "node.group_make", "BlendDataNodeTrees.new"): {
        "op": "create",
        "kind": "node_group",
        "name": "Scatter",
        "type": "geometry",
    },
    ("node.add_*", "Nodes.new"): {
        "op": "create",
        "kind": "node",
        "owner": "Material",
        "name": "Noise",
        "type": "noise",
    },
    ("node.link*", "NodeLinks.*"): {"op": "wire", "owner": "Material", "name": "Principled BSDF", "source": "Noise"},
    ("import_*", "wm.*_import", "wm.append", "wm.link"): _TOOL.format("import_file"),
    ("export_*", "wm.*_export"): _TOOL.format("export_file"),
    ("render.render",): _TOOL.format("render"),
    ("render.opengl", "screen.screenshot*"): _TOOL.format("capture_viewport"),
    ("wm.save_*mainfile",): _TOOL.format("save_dcc_scene"),
    ("Scene.frame_set", "anim.change_frame"): _TOOL.format("set_dcc_frame"),
    ("ed.undo",): _TOOL.format("undo_dcc"),
    ("node.*", "Nodes.*", "ColorRampElements.*"): "Graphs are edited with edit_scene. See get_help('shading').",
    ("action.*", "graph.*"): "It needs its editor. Keys are edited with edit_scene: see get_help('edit_keys').",
}
_EDIT_MESH = {
    "mesh.normals_make_consistent": "recalculate_normals",
    "mesh.remove_doubles": "merge_by_distance",
    "mesh.quads_convert_to_tris": "triangulate",
    "uv.smart_project": "unwrap",
    **{f"mesh.{each}": each for each in ("delete_loose", "inset", "bevel", "subdivide")},
    **{f"object.{each}": each for each in ("shade_smooth", "shade_flat")},
}
_MODES = {**dict.fromkeys(("mesh", "uv", "curve", "armature", "lattice", "mball", "font"), "edit"), "pose": "pose"}
_ON_OBJECTS = ("object", "transform", "rigidbody", "geometry", "constraint")


def for_function(name: str) -> str:
    """`name` is such as `Nodes.new`, or for an operator `object.join`."""
    for patterns, instead in _INSTEAD.items():
        if any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns):
            return instead if isinstance(instead, str) else f"Use edit_scene, as in {json.dumps(instead)}."
    return ""


def for_operator(name: str, effect: Effect) -> str:
    group, _, own = name.partition(".")
    instead = for_function(name)
    if instead or effect is not Effect.UNDOABLE:
        return instead
    adds_an_object = own.startswith("primitive_") or (group == "object" and _adds_an_object(name))
    if adds_an_object or (group not in _MODES and group not in _ON_OBJECTS):
        return ""
    call = {"op": "command", "name": "Cube", "command": f"bpy.ops.{name}"}
    if group in _MODES and not own.startswith("customdata_"):
        call["mode"] = _MODES[group]
    needs = f"a selection, in {call['mode']} mode" if "mode" in call else "a selection"
    text = f"It works on {needs}. Run it in edit_scene, as in {json.dumps(call)}, with its arguments in kwargs."
    return f"{text} The op edit_mesh also does it, with the action {_EDIT_MESH[name]}." if name in _EDIT_MESH else text


def for_node_type(identifier: str) -> str:
    denied = node_types.denial(identifier)
    if denied:
        return f"It {denied[0]}, so edit_scene does not make it. {denied[1]}"
    owners = {"ShaderNode": "Material", "CompositorNode": "Scene"}
    owner = owners.get(node_types.family_of(identifier), "<a node group>")
    call = {"op": "create", "kind": "node", "owner": owner, "type": identifier}
    return f"Use edit_scene, as in {json.dumps(call)}. Then set inputs.<name>, and connect it with wire."


def _adds_an_object(name: str) -> bool:
    operator = getattr(bpy.ops.object, name.partition(".")[2])
    return "align" in operator.get_rna_type().properties and name.endswith("add")
