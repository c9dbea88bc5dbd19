"""What describe_object tells of node graphs."""

from __future__ import annotations

from typing import Any

import bpy

from ..data import usage
from ..data.datablocks import full_name

_NODES_SHOWN = 80


def of(kind: str, block: Any) -> dict[str, Any]:
    if kind != "material":
        return {}
    nodes = block.node_tree.nodes if block.node_tree and usage.uses_nodes(block) else ()
    return {"node_count": len(nodes), "nodes": [_node(each) for each in nodes[:_NODES_SHOWN]]}


def _node(node: bpy.types.Node) -> dict[str, Any]:
    inputs: dict[str, Any] = {}
    for socket in node.inputs:
        if socket.is_linked:
            inputs[socket.name] = {"from": socket.links[0].from_node.name}
        elif socket.enabled and hasattr(socket, "default_value"):
            inputs[socket.name] = socket.default_value
    image = {"image": full_name(node.image)} if hasattr(node, "image") and node.image else {}
    return {"name": node.name, "type": node.bl_idname, **image, "inputs": inputs}
