"""Ops on node graphs, and what they need of a host. Creating, setting and deleting a node are the general ops."""

from __future__ import annotations

import abc
from typing import Any

from ..declarations.fields import nullable, optional, required
from ..declarations.values import INDEX, NAME, TEXT, either
from ..hosts.interfaces.abilities import Domain, Parts
from ..hosts.interfaces.editor import Handle
from ..query.kinds import TOP_LEVEL
from .attributes import SETTINGS, set_all
from .registry import edit_op
from .session import Targets

_SOCKET = either(NAME, INDEX)
_NAME_OR_NOTHING = TEXT.narrowed("a node's name", lambda text: not text or NAME.accepts(text))


class Graph(Parts):
    """The nodes of one owner."""

    @abc.abstractmethod
    def connect(self, item: Handle, input: str | int | None, source: Handle | None, output: str | int | None) -> None:
        """With no source, disconnect the input. For a socket that is None, take the one that fits best."""


class NodeGroups(Domain):
    module = "nodes"

    @abc.abstractmethod
    def create(self, name: str | None, type: str) -> Handle:
        """A group that has its Group Input and Group Output."""


@edit_op(
    "create",
    kinds=["node_group"],
    domain="nodes",
    creates=True,
    open_ended=True,
    example=[
        {"op": "create", "kind": "node_group", "name": "Scatter", "type": "geometry"},
        {"op": "create", "kind": "modifier", "owner": "Cube", "type": "nodes", "settings": {"node_group": "Scatter"}},
    ],
)
def create_node_group(
    targets: Targets,
    type: str = required(NAME, "Or a part's or group's. For a group, geometry or shader."),
    settings: dict[str, Any] | None = SETTINGS,
) -> list[str]:
    """Make a node group. It starts with the nodes Group Input and Group Output.

    A geometry group passes its Geometry through. To give a group more inputs or outputs, see wire.
    """
    scope = targets.scope
    scope.require_free(targets.name)
    groups = targets.session.domain(NodeGroups)
    group = scope.remember(groups.create(targets.name, type), targets.name)
    set_all(scope.editor, group, settings)
    return scope.names_of([group])


@edit_op(
    "wire",
    kinds=["node"],
    open_ended=True,
    example=[
        {"op": "create", "kind": "node", "owner": "Material", "name": "Noise", "type": "noise"},
        {"op": "wire", "owner": "Material", "name": "Principled BSDF", "input": "Roughness", "source": "Noise"},
    ],
)
def wire_nodes(
    targets: Targets,
    source: str | None = nullable(_NAME_OR_NOTHING, "Feeding node, or null."),
    input: str | int | None = optional(_SOCKET, "Own socket. A name or an index. Default: the first that fits."),
    output: str | int | None = optional(_SOCKET, "Source's socket. A name or an index. Default: the best fit."),
) -> None:
    """Connect an output of the node `source` to an input of this node, or disconnect that input.

    An input that takes several links, as Join Geometry's does, keeps its others. A new `output` name on Group Input
    makes that input of the group, with the type, value and range of the socket that it feeds. A new `input` name on
    Group Output makes an output of the group, and a new name on a zone makes an item that the zone carries.
    """
    graph = targets.editor_as(Graph)
    feeding = targets.scope.find(source or None)
    for item in targets.items:
        graph.connect(item, input, feeding, output)


@edit_op(
    "wire",
    kinds=TOP_LEVEL,
    example=[{"op": "wire", "name": "/obj/geo1/xform1", "source": "/obj/geo1/box1"}],
    only_in="houdini",
)
def wire(
    targets: Targets,
    source: str | None = nullable(NAME, "Feeding node, or null."),
    input: int = optional(INDEX, "Own socket. They count from 0.", 0),
    output: int = optional(INDEX, "Source's socket. They count from 0.", 0),
) -> None:
    """In Houdini, connect an output of one node to an input of another, or disconnect that input."""
    feeding = targets.scope.find(source)
    for item in targets.items:
        targets.editor.wire(item, input, feeding, output)
