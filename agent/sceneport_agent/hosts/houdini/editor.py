"""Houdini behind the Editor interface. A handle is a node's session id."""

from __future__ import annotations

from typing import Any, Iterable, Sequence

import hou

from ...errors import SceneportError
from ..interfaces.editor import Editor, NewItem
from . import ABOUT, creation, guards, nodes, parameters


class HoudiniEditor(Editor):
    kinds = ABOUT.kinds

    def find(self, kind: str, name: str) -> Sequence[int]:
        found = nodes.find(name, lambda: nodes.of_kind(kind))
        return [node.sessionId() for node in found if kind == "object" or isinstance(node, (hou.VopNode, hou.ShopNode))]

    def names(self, kind: str) -> Iterable[str]:
        return (node.name() for node in nodes.of_kind(kind))

    def name_of(self, item: int) -> str:
        return _node(item).path()

    def short_name_of(self, item: int) -> str:
        return _node(item).name()

    def holder_of(self, kind: str, name: str, parent: int | None) -> int | None:
        """Under an object, a node may be beside it or inside it: there, making and renaming check for themselves."""
        network = nodes.network("/mat" if kind == "material" else "/obj") if parent is None else _node(parent)
        holder = None if isinstance(network, hou.ObjNode) or "/" in name else nodes.at(f"{network.path()}/{name}")
        return holder.sessionId() if holder else None

    def parent_of(self, item: int) -> int | None:
        parent = nodes.parent(_node(item))
        return parent.sessionId() if parent else None

    def children_of(self, item: int) -> Sequence[int]:
        return [each.sessionId() for each in nodes.children(_node(item))]

    def create(self, new: NewItem) -> int:
        return creation.make(new, None if new.parent is None else _node(new.parent)).sessionId()

    def duplicate(self, item: int, name: str | None) -> int:
        node, selected = _editable(item), hou.selectedNodes()
        copy = hou.copyNodesTo([node], nodes.container(node))[0]
        for wire in node.inputConnections():  # by item: the node behind a subnet's input is in another network
            copy.setInput(wire.inputIndex(), wire.inputItem(), wire.inputItemOutputIndex())
        copy.moveToGoodPosition(move_inputs=False, move_outputs=False, move_unconnected=False)
        copy.setSelected(False)  # a copy takes over the selection
        for each in selected:
            each.setSelected(True)
        if name:
            self.rename(copy.sessionId(), name)
        return copy.sessionId()

    def delete(self, item: int) -> None:
        _editable(item).destroy()

    def rename(self, item: int, name: str) -> None:
        node = _editable(item)
        node.setName(creation.free_name(nodes.container(node), name, node))

    def reparent(self, item: int, parent: int | None) -> None:
        node, above = _editable(item), None if parent is None else _node(parent)
        if not isinstance(node, hou.ObjNode):
            raise SceneportError("invalid_argument", f"{node.path()} is no object, so it has no parent.", "Use wire.")
        world = node.worldTransform()
        self.wire(item, 0, None if above == node.parent() else parent, 0)
        node.setWorldTransform(world, fail_on_locked_parms=True)

    def wire(self, item: int, input: int, source: int | None, output: int) -> None:
        node, upstream = _editable(item), None if source is None else _node(source)
        if upstream and upstream.parent() != node.parent():
            cause = f"{upstream.path()} and {node.path()} are in different networks."
            raise SceneportError("conflict", cause, "A wire stays within one. Between SOP networks, use object_merge.")
        try:
            node.setInput(input, upstream, output)
        except hou.InvalidInput:
            cause = f"{node.path()} has no input {input}, or its source has no output {output}."
            raise SceneportError("invalid_argument", cause, "Both count from 0.") from None

    def set(self, item: int, attribute: str, value: Any) -> None:
        parameters.assign(_editable(item), attribute, value)

    def keyframe(self, item: int, attribute: str, value: Any, frame: float) -> None:
        parameters.key(_editable(item), attribute, value, frame)

    def assign_material(self, item: int, material: int, replace: int | None) -> bool:
        node = _editable(item)
        targets = nodes.material_parameters(node) if nodes.common_type(node) in ("mesh", "sop") else []
        if replace is not None:
            targets = [each for each in targets if each.evalAsNode() == _node(replace)]
        for each in targets:
            each.set(self.name_of(material))
        return bool(targets)


def _node(item: int) -> hou.OpNode:
    found = hou.nodeBySessionId(item)
    if found is None:
        raise SceneportError("not_found", "It went with a network that was deleted before.", "Leave it out.")
    return nodes.network(found.path())


def _editable(item: int) -> hou.OpNode:
    node = _node(item)
    if node.path().count("/") == 1:
        raise SceneportError("conflict", f"{node.path()} is one of Houdini's own networks.", "Name a node in it.")
    guards.require_editable(nodes.container(node))
    return node
