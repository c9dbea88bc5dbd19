"""Laying out a Blender graph: how large its nodes are drawn, and which of them are ours to move."""

from __future__ import annotations

import collections
from typing import Any, Iterable

import bpy

from ..data import rna
from ..data.datablocks import uid
from . import ramps, sockets
from .layout import Box, arrange

_HEADER, _ROW, _SETTING, _RAMP, _CURVES, _IMAGE, _COLOR_WHEEL, _FRAME_MARGIN = 44, 22, 27, 130, 270, 80, 150, 30
_UNDRAWN = ("is_active_output", "active_index", "active_item", "inspection_index")

# Nodes that we placed before they were wired, by owner, name and place. A later call that wires one may move it.
_parked: collections.deque[tuple[int, str, float, float]] = collections.deque(maxlen=2000)


def park(owner: Any, nodes: Iterable[Any]) -> None:
    _parked.extend(_mark(owner, node) for node in nodes)


def lay_out(owner: Any, tree: Any, new: set[Any], wired: set[Any]) -> None:
    marks = {node: _mark(owner, node) for node in wired - new}
    parked = set(_parked)
    free = {node for node in new | {node for node, mark in marks.items() if mark in parked} if not node.parent}
    if not free:
        return
    nodes = list(tree.nodes)
    boxes = {node: _box(node) for node in nodes if node.type != "FRAME" or node in free}
    links = sorted(tree.links, key=lambda link: link.to_node.inputs.values().index(link.to_socket))
    pairs = [(link.from_node, link.to_node) for link in links]
    linked = {node for pair in pairs for node in pair}
    # With nothing fixed to start from, the output stays where it is.
    ends = {node for node in free if node.type == "GROUP_OUTPUT" or node.type.startswith("OUTPUT_")} & linked
    places = arrange(boxes, pairs, free - ends if linked <= free else free, _frames(boxes))
    locations = rna.column(tree.nodes, "location", 2)
    for index, node in enumerate(nodes):
        if node in places:
            locations[2 * index] += places[node].x - boxes[node].x
            locations[2 * index + 1] += places[node].y - boxes[node].y
    tree.nodes.foreach_set("location", locations)  # one at a time, each would update the whole graph
    for mark in parked.intersection(marks.values()):
        _parked.remove(mark)
    park(owner, (node for node in free if node not in linked or node.type == "GROUP_INPUT"))


def _mark(owner: Any, node: Any) -> tuple[int, str, float, float]:
    return uid(owner), node.name, node.location[0], node.location[1]


def _box(node: Any) -> Box:
    x, y, inside = 0, 0, node
    while inside:  # a location counts from the node's frame
        x, y, inside = x + inside.location[0], y + inside.location[1], inside.parent
    if node.type == "REROUTE":
        return Box(x, y, _ROW, _ROW)
    drawn_width, drawn_height = node.dimensions  # zero until an editor has drawn it, and scaled with the interface
    drawn = drawn_height * node.width / drawn_width if drawn_width else 0
    return Box(x, y, node.width, max(drawn, _likely_height(node)))


def _likely_height(node: Any) -> float:
    if node.hide:
        return _HEADER
    height = _HEADER + _ROW * len(sockets.available(node, True))
    for socket in sockets.available(node, False):
        is_spread = socket.type in ("VECTOR", "ROTATION") and not (socket.is_linked or socket.hide_value)
        height += _ROW * (4 if is_spread else 1)
    for prop in sockets.own_settings(node):
        height += 0 if prop.identifier in _UNDRAWN else _SETTING * max(getattr(prop, "array_length", 1), 1)
    extras = {
        _RAMP: hasattr(node, "color_ramp"),
        _CURVES: ramps.curves_of(node),
        _IMAGE: hasattr(node, "image"),
        _COLOR_WHEEL: node.type in ("RGB", "INPUT_COLOR") or node.bl_idname.startswith("CompositorNode"),
    }
    return height + sum(size for size, has in extras.items() if has)


def _frames(boxes: dict[Any, Box]) -> list[Box]:
    members: dict[bpy.types.Node, list[Box]] = {}
    for node, box in boxes.items():
        if node.parent:
            members.setdefault(node.parent, []).append(box)
    found = []
    for inside in members.values():
        left, top = min(box.x for box in inside) - _FRAME_MARGIN, max(box.y for box in inside) + _FRAME_MARGIN
        right, bottom = max(box.x + box.width for box in inside), min(box.y - box.height for box in inside)
        found.append(Box(left, top, right + _FRAME_MARGIN - left, top - bottom + _FRAME_MARGIN))
    return found
