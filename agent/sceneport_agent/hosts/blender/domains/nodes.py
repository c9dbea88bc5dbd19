"""The nodes of a material, a world, a node group or a scene's compositor."""

from __future__ import annotations

from typing import Any, ClassVar, Collection, Mapping, Sequence

import bpy

from ....edits.nodes import Graph, NodeGroups
from ....errors import SceneportError
from ...interfaces.editor import NewItem
from ...interfaces.inspector import Reader
from ..data.datablocks import full_name, short_name
from ..edit import wiring
from ..edit.editor import BlenderEditor
from ..edit.parts import BlenderParts, type_spelt
from ..nodes import attributes, node_types, placing, ramps, sockets, trees, zones
from ..nodes.node_types import letters
from ..query import graphs

_HARMLESS = ("label", "location", "hide", "width", "parent")
_COMPOSITOR_ENDS = ("composite", "groupoutput")  # Blender 5.0 replaced the first by the second
_OUTPUTS = {"Material": "ShaderNodeOutputMaterial", "World": "ShaderNodeOutputWorld", "Scene": "composite"}
_GROUP_TYPES = {
    trees.GEOMETRY: ["geometry", "geometry nodes"],
    trees.SHADER: ["shader", "shading", "material"],
    trees.COMPOSITOR: ["compositor", "compositing"],
}


class BlenderNodeGroups(NodeGroups):
    editor: BlenderEditor

    def create(self, name: str | None, type: str) -> bpy.types.NodeTree:
        spellings = {trees.TITLES[each]: [each, *others] for each, others in _GROUP_TYPES.items()}
        title = type_spelt(type, "node group", spellings)
        tree: bpy.types.NodeTree = trees.new_group(name or f"{title.title()} Nodes", spellings[title][0])
        placing.park(tree, tree.nodes)
        return self.editor.editable(tree)


class BlenderNodes(BlenderParts, Graph):
    fields: ClassVar[Mapping[str, Reader]] = {
        "name": short_name,
        "type": lambda node: node.bl_idname,
        "label": lambda node: node.label,
        "muted": lambda node: node.mute,
        "image": lambda node: full_name(node.image) if getattr(node, "image", None) else None,
        "group": lambda node: full_name(node.node_tree) if getattr(node, "node_tree", None) else None,
    }

    def __init__(self, editor: BlenderEditor, owner: Any) -> None:
        super().__init__(editor, owner)
        self._new: set[Any] = set()  # those that still need a place
        self._wired: set[Any] = set()
        self._opened: Any = None

    @staticmethod
    def of(owner: Any) -> Sequence[bpy.types.Node]:
        tree = trees.of(owner)
        return list(tree.nodes) if tree else []

    @classmethod
    def types_named(cls, text: str) -> Collection[str]:
        found = [each.identifier for each in node_types.candidates(text)]
        if not found:
            raise node_types.unknown(text)
        return found

    @staticmethod
    def details(part: bpy.types.Node) -> dict[str, Any]:
        return graphs.of_node(part)

    def find(self, kind: str, name: str) -> Sequence[bpy.types.Node]:
        """Releases spell default names differently, as ColorRamp and Color Ramp. The editor shows a node's label."""
        tree = self._tree()
        exact = tree.nodes.get(name)
        if exact:
            return [exact]
        wanted = {letters(name)} - {""}
        if tree.bl_idname == trees.COMPOSITOR and wanted.intersection(_COMPOSITOR_ENDS):
            wanted.update(_COMPOSITOR_ENDS)
        return [node for node in tree.nodes if letters(short_name(node)) in wanted or node.label == name]

    def holder_of(self, kind: str, name: str, parent: Any) -> Any:
        return self._tree().nodes.get(name)

    def paths(self, item: bpy.types.Node, attribute: str) -> list[str]:
        struct, path = attributes.target(item, attribute)
        return [".".join(filter(None, (trees.path_to(self.owner), struct.path_from_id(), path)))]

    def create(self, new: NewItem) -> bpy.types.Node:
        tree, text = self._tree(), new.type or ""
        zone = zones.add(tree, text, new.name)
        for node in zone or [self._add(text, new.name)]:
            node.select = False
            self._new.add(node)
        if zone:
            return zone[0]  # type: ignore[no-any-return]
        zones.pair_up(node)
        if not getattr(node, "is_active_output", True) and node.type != "VIEWER":
            self.warn(f"The graph already has an output, so '{node.name}' has no effect. Wire to the one that it has.")
        return node  # type: ignore[no-any-return]

    def duplicate(self, item: Any, name: str | None) -> bpy.types.Node:
        """The copy is fed by the same links, and feeds nothing."""
        copy: Any = self.create(NewItem("node", name, item.bl_idname, None))
        attributes.copy(item, copy)
        if [each.identifier for each in copy.inputs] != [each.identifier for each in item.inputs]:
            raise SceneportError("unsupported", f"'{item.name}' has sockets of its own making.", "Create another.")
        for socket, copied in zip(item.inputs, copy.inputs):
            for link in socket.links if socket.is_linked else ():
                self._tree().links.new(link.from_socket, copied)
        return copy  # type: ignore[no-any-return]

    def delete(self, item: bpy.types.Node) -> None:
        self._new.discard(item)
        self._wired.discard(item)
        self._tree().nodes.remove(item)

    def set(self, item: Any, attribute: str, value: Any) -> None:
        tree = self._tree()
        if attribute not in _HARMLESS and (attribute, value) != ("mute", True):
            node_types.require_allowed(item.bl_idname)
        if attribute in ramps.RAMP_NAMES and hasattr(item, "color_ramp"):
            return ramps.write_stops(item.color_ramp, value)
        if attribute.startswith("curve") and attribute in ramps.curves_of(item):
            return ramps.write_points(item, attribute, value)
        if attribute == "location" and isinstance(value, list) and len(value) == 3 and "Location" in item.inputs:
            attribute = "inputs.Location"
        elif attribute.startswith("location"):
            self._new.discard(item)
        elif attribute == "parent" and isinstance(value, str):
            value = next(iter(self.find("node", value)), value)
        struct, path = attributes.target(item, attribute)
        try:
            for place in self.editor.places(self.owner, struct, path):
                self.editor.write(self.owner, place, value, attribute, item.name)
        except SceneportError as error:
            if isinstance(struct, bpy.types.NodeSocket) and hasattr(item, "data_type"):
                error.hint += f" For another type of value, set data_type first. {sockets.modes_of(item)}"
            raise
        if item.type == "GROUP_INPUT" and path.startswith("default_value") and tree.users > tree.use_fake_user:
            self.warn(f"'{attribute}' is only the default. Where the group is already used, set inputs.<name>.")
        return None

    def keyframe(self, item: Any, attribute: str, value: Any, frame: float) -> None:
        node_types.require_allowed(item.bl_idname)
        if value is not None:
            self.set(item, attribute, value)
        super().keyframe(item, attribute, None, frame)

    def connect(self, item: Any, input: str | int | None, source: Any, output: str | int | None) -> None:
        self._tree()
        if source is not None:
            node_types.require_allowed(item.bl_idname)
            wiring.connect(self.editor, item, input, source, output)
            self._wired.update((item, source))
        elif not wiring.disconnect(item, input):
            self.warn(f"Nothing was wired to that input of '{item.name}'.")

    def finish(self) -> None:
        tree = self._opened
        if tree is None:
            return
        placing.lay_out(self.owner, tree, self._new, self._wired)
        for text in wiring.broken_links(tree, self._wired):
            self.warn(text)
        for node in zones.unpaired(tree):
            self.warn(f"'{node.name}' is half of a zone, and the graph does not work without the other half.")
        self._new, self._wired = set(), set()

    def _tree(self) -> Any:
        """The tree, ready to be changed. An owner that does not use nodes yet starts to."""
        if self._opened is None:
            self.editor.editable(self.owner)
            if trees.of(self.owner) is not None and trees.is_switched_off(self.owner):
                self.warn(f"'{full_name(self.owner)}' had its nodes switched off. They are now on.")
            if trees.of(self.owner) is None or trees.is_switched_off(self.owner):
                trees.switch_on(self.owner)
            self._opened = self.editor.editable(trees.of(self.owner))
        return self._opened

    def _add(self, text: str, name: str | None) -> Any:
        """A node group's name is a type too."""
        tree = self._tree()
        if letters(text) == "output":
            text = _OUTPUTS.get(self.owner.bl_rna.identifier, "NodeGroupOutput")
        is_group = not node_types.candidates(text, tree.bl_idname) and self.editor.find("node_group", text)
        node = node_types.add(tree, "node group" if is_group else text)
        if name:
            node.name = name
        if is_group:
            self.set(node, "node_tree", text)
        return node
