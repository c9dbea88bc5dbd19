"""The sockets of each node type. Only a node knows its sockets, so one of each is made outside the open file."""

from __future__ import annotations

import contextlib
import functools
import re
from typing import Any, NamedTuple

import bpy

from . import interface, node_types, sockets, trees

_TREE_OF_FAMILY = {
    "ShaderNode": trees.SHADER,
    "CompositorNode": trees.COMPOSITOR,
    **dict.fromkeys(("GeometryNode", "FunctionNode", "Node"), trees.GEOMETRY),
}
# A new node of these types takes hold of the open scene or its clip, or adds an image or a font to the open file.
_REACHING_OUT = re.compile(
    r"CompositorNode.*(View|RLayers|Cryptomatte|Defocus|Movie|Stabilize|Track|KeyingScreen|OutputFile|String)"
    r"|GeometryNode(StringToCurves|InputFont)"
)


class Sockets(NamedTuple):
    """Each is such as `Scale: float = 5`."""

    inputs: list[str]
    outputs: list[str]
    in_other_modes: list[str]  # names only


@functools.lru_cache(maxsize=None)
def sockets_by_type() -> dict[str, Sockets]:
    """Of Blender's own types: making an add-on's node would run its code."""
    found = {}
    with bpy.data.temp_data() as data:  # type: ignore[attr-defined]
        scratch = {each: data.node_groups.new("Catalog", each) for each in set(_TREE_OF_FAMILY.values())}
        for node_type in node_types.registered():
            name = node_type.bl_rna.identifier
            tree = scratch.get(_TREE_OF_FAMILY.get(node_types.family_of(name), ""))
            if tree and issubclass(node_type, bpy.types.NodeInternal) and not _REACHING_OUT.match(name):
                with contextlib.suppress(RuntimeError):  # some are only for tools, or are switched off
                    node = tree.nodes.new(name)
                    found[name] = _sockets_of(node)
                    tree.nodes.remove(node)
    return found


def _sockets_of(node: Any) -> Sockets:
    inputs, outputs = sockets.by_key(node, False), sockets.by_key(node, True)
    every = dict.fromkeys(each.name for each in (*node.inputs, *node.outputs))
    return Sockets(
        [f"{key}: {interface.common_type(each.type)}{_default(each)}" for key, each in inputs.items()],
        [f"{key}: {interface.common_type(each.type)}" for key, each in outputs.items()],
        [name for name in every if name and name not in inputs and name not in outputs],
    )


def _default(socket: Any) -> str:
    value = None if socket.hide_value else getattr(socket, "default_value", None)
    if value is None or isinstance(value, bpy.types.ID):
        return ""
    if isinstance(value, (str, int)):
        return f" = {value!r}"
    return f" = {value:g}" if isinstance(value, float) else f" = [{', '.join(f'{each:g}' for each in value)}]"
