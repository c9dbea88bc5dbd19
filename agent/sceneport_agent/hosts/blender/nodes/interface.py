"""A node group's own inputs and outputs. Blender 4.0 moved them from `inputs` and `outputs` to `interface`."""

from __future__ import annotations

from typing import Any

INPUT, OUTPUT = "INPUT", "OUTPUT"


def sockets(tree: Any, side: str) -> list[Any]:
    if hasattr(tree, "interface"):
        return [each for each in tree.interface.items_tree if each.item_type == "SOCKET" and each.in_out == side]
    return list(tree.inputs if side == INPUT else tree.outputs)


def type_of(item: Any) -> str:
    """Such as `float` or `geometry`, as a node's socket of that type reads."""
    plain = item.socket_type[len("NodeSocket") :] if hasattr(item, "socket_type") else item.type
    return common_type(plain)


def common_type(host_type: str) -> str:
    return {"VALUE": "float", "RGBA": "color", "BOOLEAN": "bool"}.get(host_type, host_type.lower())


def add(tree: Any, side: str, name: str, socket_type: str) -> Any:
    if hasattr(tree, "interface"):
        return tree.interface.new_socket(name, in_out=side, socket_type=socket_type)
    return (tree.inputs if side == INPUT else tree.outputs).new(socket_type, name)


def add_like(group_node: Any, name: str, model: Any) -> Any:
    """A socket for Group Input or Group Output, with the type, default and range of the one to be wired to it."""
    tree, side = group_node.id_data, OUTPUT if model.is_output else INPUT
    if hasattr(tree, "interface"):
        item = add(tree, side, name, f"NodeSocket{common_type(model.type).title()}")
        item.from_socket(model.node, model)
    else:
        item = _added_by_link(group_node, side, model) or add(tree, side, name, model.bl_idname)
    item.name = name
    if side == INPUT and hasattr(item, "default_value") and model.type != "MENU":  # a menu has no choices until wired
        item.default_value = model.default_value
    return item


def _added_by_link(group_node: Any, side: str, model: Any) -> Any:
    """Before 4.0, only a link to the blank last socket copies the range. Not every release acts on such a link."""
    tree = group_node.id_data
    count = len(sockets(tree, side))
    ends = (group_node.outputs[-1], model) if side == INPUT else (model, group_node.inputs[-1])
    link = tree.links.new(*ends)
    if len(sockets(tree, side)) > count:
        return sockets(tree, side)[-1]
    tree.links.remove(link)
    return None
