"""Where each owner keeps its node tree. Blender 5.0 moved a scene's compositor into a node group."""

from __future__ import annotations

from typing import Any

import bpy

from ..data.datablocks import short_name
from . import interface

SHADER, GEOMETRY, COMPOSITOR = "ShaderNodeTree", "GeometryNodeTree", "CompositorNodeTree"
TITLES = {SHADER: "shader", GEOMETRY: "geometry", COMPOSITOR: "compositor"}

_PASSED_THROUGH = {GEOMETRY: ("Geometry", "NodeSocketGeometry"), COMPOSITOR: ("Image", "NodeSocketColor")}


def path_to(owner: Any) -> str:
    """From the owner to its tree. It is empty for a node group, which is its own tree."""
    if isinstance(owner, bpy.types.NodeTree):
        return ""
    if hasattr(owner, "compositor_effects"):
        active = [index for index, effect in enumerate(owner.compositor_effects) if effect.is_active]
        return f"compositor_effects[{active[0] if active else 0}].node_group"
    return "node_tree" if hasattr(owner, "node_tree") else "compositing_node_group"


def of(owner: Any) -> Any:
    """None if it has none yet."""
    path = path_to(owner)
    try:
        return owner.path_resolve(path) if path else owner
    except ValueError:
        return None


def is_switched_off(owner: Any) -> bool:
    return bpy.app.version < (5, 0) and not getattr(owner, "use_nodes", True)


def switch_on(owner: Any) -> None:
    """An owner without a tree gets the one that Blender's own New button makes."""
    if bpy.app.version < (5, 0):
        owner.use_nodes = True
        return
    tree = new_group(f"{short_name(owner)} Compositor", COMPOSITOR)
    tree.nodes.remove(tree.nodes["Group Input"])
    layers = tree.nodes.new("CompositorNodeRLayers")
    layers.name, layers.scene, layers.location = "Render Layers", owner, (-300, 0)
    tree.links.new(layers.outputs[0], tree.nodes["Group Output"].inputs[0])
    if hasattr(owner, "compositor_effects"):
        tree.allow_usage_in_scene_compositor_effect = True
    owner.compositing_node_group = tree


def new_group(name: str, tree_type: str) -> Any:
    tree: Any = bpy.data.node_groups.new(name, tree_type)
    first, last = tree.nodes.new("NodeGroupInput"), tree.nodes.new("NodeGroupOutput")
    first.name, first.location = "Group Input", (-300, 0)  # Blender would name them in the artist's language
    last.name, last.location = "Group Output", (200, 0)
    first.select = last.select = False
    last.is_active_output = True
    if tree_type in _PASSED_THROUGH:
        for side in (interface.INPUT, interface.OUTPUT):
            interface.add(tree, side, *_PASSED_THROUGH[tree_type])
        tree.links.new(first.outputs[0], last.inputs[0])
    if hasattr(tree, "is_modifier"):
        tree.is_modifier = True
    return tree
