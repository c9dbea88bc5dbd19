"""Zones, which are a pair of nodes around what they repeat or simulate, and other nodes that can gain sockets."""

from __future__ import annotations

from typing import Any, Iterator

import bpy

from ....errors import SceneportError
from .node_types import letters

_ZONES = {
    "repeat": "GeometryNodeRepeat",
    "simulation": "GeometryNodeSimulation",
    "foreach": "GeometryNodeForeachGeometryElement",
    "foreachelement": "GeometryNodeForeachGeometryElement",
}
_ITEM_LISTS = ("repeat_items", "state_items", "capture_items")


def add(tree: Any, text: str, name: str | None) -> list[Any]:
    """The first and last node of a new zone, or nothing if the text names no zone."""
    stem = _ZONES.get(letters(text).replace("zone", ""))
    if stem is None:
        return []
    if not hasattr(bpy.types, f"{stem}Input") or tree.bl_idname != "GeometryNodeTree":
        hint = "Zones are for geometry graphs. Simulation needs Blender 3.6, repeat 4.0, and for each 4.3."
        raise SceneportError("unsupported", f"This graph cannot have a {text} zone.", hint)
    first, last = tree.nodes.new(f"{stem}Input"), tree.nodes.new(f"{stem}Output")
    first.pair_with_output(last)
    if "Geometry" in first.outputs:
        tree.links.new(first.outputs["Geometry"], last.inputs["Geometry"])
    if name:
        first.name, last.name = f"{name} Input", f"{name} Output"
    return [first, last]


def pair_up(node: Any) -> None:
    """For the half of a zone that was made on its own: join it to a half that is waiting."""
    if _is_half(node):
        halves = {each.bl_idname: each for each in unpaired(node.id_data)}
        for stem in _ZONES.values():
            if f"{stem}Input" in halves and f"{stem}Output" in halves:
                halves.pop(f"{stem}Input").pair_with_output(halves[f"{stem}Output"])


def unpaired(tree: Any) -> Iterator[Any]:
    halves = list(filter(_is_half, tree.nodes))
    ends = [getattr(each, "paired_output", None) for each in halves]
    return (each for each, end in zip(halves, ends) if end is None and each not in ends)


def items_of(node: Any) -> Any:
    """The list that gives the node its sockets, if it has one."""
    holder = getattr(node, "paired_output", None) or node
    return next((getattr(holder, name) for name in _ITEM_LISTS if hasattr(holder, name)), None)


def _is_half(node: Any) -> bool:
    return bool(node.bl_idname.startswith(tuple(_ZONES.values())))
