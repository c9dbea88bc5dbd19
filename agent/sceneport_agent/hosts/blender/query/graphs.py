"""What describe_object tells of node graphs. Sockets and settings are spelt as edit_scene takes them."""

from __future__ import annotations

from typing import Any

import bpy

from .... import limits
from ..data import rna
from ..data.datablocks import full_name, short_name
from ..nodes import interface, modifier_inputs, ramps, sockets, trees
from . import animation

_WITH_GRAPHS = ("material", "world", "node_group", "scene")
_EDITOR_STATE = ("active_index", "active_item", "inspection_index", "image", "node_tree")


def of(kind: str, block: Any) -> dict[str, Any]:
    if kind not in _WITH_GRAPHS:
        return {}
    tree = None if trees.is_switched_off(block) else trees.of(block)
    if tree is None:
        return {"node_count": 0, "nodes": [], "links": []}
    nodes = tree.nodes[: limits.NODES_DESCRIBED]
    shown = set(nodes)
    links = _links(tree)
    found = {
        "node_count": len(tree.nodes),
        "nodes": [_node(each, links) for each in nodes],
        "links": [row for socket, rows in links.items() if socket.node in shown for row in rows],
    }
    if len(nodes) < len(tree.nodes):
        found["note"] = "Not all nodes are shown. With kind node, query_scene lists them and describe_object gives one."
    if kind == "node_group":
        found["interface"] = {"inputs": _side(tree, interface.INPUT), "outputs": _side(tree, interface.OUTPUT)}
    return found


def of_node(node: Any) -> dict[str, Any]:
    links = _links(node.id_data)
    own = [row for rows in links.values() for row in rows if short_name(node) in (row["from_node"], row["to_node"])]
    choices = {each.identifier: rna.choices(each) for each in sockets.own_settings(node) if rna.choices(each)}
    return {
        **_node(node, links),
        "links": own,
        "location": node.location,
        "choices": choices,
        **animation.of_part(node),
    }


def of_modifier(modifier: Any) -> dict[str, Any]:
    if not isinstance(modifier, bpy.types.NodesModifier):
        return {}
    return {"inputs": {name: _value(each) for name, each in modifier_inputs.values(modifier).items()}}


def _links(tree: Any) -> dict[Any, list[dict[str, Any]]]:
    """By the socket that they go into. Blender also keeps the links of sockets that a node's mode hides."""
    keys = {
        socket: key
        for node in tree.nodes
        for side in (False, True)
        for key, socket in sockets.by_key(node, side).items()
    }
    found: dict[Any, list[dict[str, Any]]] = {}
    for link in tree.links:
        if link.from_socket in keys and link.to_socket in keys:
            row = {
                "from_node": short_name(link.from_node),
                "from_socket": keys[link.from_socket],
                "to_node": short_name(link.to_node),
                "to_socket": keys[link.to_socket],
                **({"muted": True} if link.is_muted else {}),
                **({} if link.is_valid else {"valid": False}),
            }
            found.setdefault(link.to_socket, []).append(row)
    return found


def _node(node: Any, links: dict[Any, list[dict[str, Any]]]) -> dict[str, Any]:
    inputs: dict[str, Any] = {}
    for key, socket in sockets.by_key(node, False).items():
        is_wired = socket in links
        inputs[key] = (
            {"from": links[socket][0]["from_node"]} if is_wired else _value(getattr(socket, "default_value", None))
        )
    outputs = sockets.by_key(node, True)
    settings = {**_settings(node), **ramps.read(node)}
    if node.type in ("VALUE", "RGB"):
        settings.update({f"outputs.{key}": socket.default_value for key, socket in outputs.items()})
    if_any = {
        "label": node.label,
        "muted": node.mute,
        "frame": node.parent and short_name(node.parent),
        "image": _value(getattr(node, "image", None)),
        "group": _value(getattr(node, "node_tree", None)),
        "settings": settings,
    }
    return {
        "name": short_name(node),
        "type": node.bl_idname,
        **{key: value for key, value in if_any.items() if value},
        "inputs": inputs,
        "outputs": list(outputs),
    }


def _settings(node: Any) -> dict[str, Any]:
    """Those that are not at their default, and every mode: a Math node cannot be understood without its operation."""
    changed = rna.settings(node, only_changed=True)
    shown = [
        each.identifier for each in sockets.own_settings(node) if each.type == "ENUM" or each.identifier in changed
    ]
    return {
        name: _value(getattr(node, name)) for name in shown if name not in _EDITOR_STATE and getattr(node, name) != ""
    }


def _side(tree: Any, side: str) -> list[dict[str, Any]]:
    rows = []
    for item in interface.sockets(tree, side):
        row = {"name": item.name, "type": interface.type_of(item)}
        if side == interface.INPUT and hasattr(item, "default_value"):
            row["default_value"] = _value(item.default_value)
            ends = {name: getattr(item, name) for name in ("min_value", "max_value") if hasattr(item, name)}
            row.update({name: end for name, end in ends.items() if abs(end) < 2**31 - 1})
        rows.append(row)
    return rows


def _value(value: Any) -> Any:
    return full_name(value) if isinstance(value, bpy.types.ID) else value
