"""Maya behind the Editor interface. Every edit is a command, because Maya records nothing else."""

from __future__ import annotations

import math
import re
from typing import Any, Iterable, Sequence

from maya import cmds

from ...errors import SceneportError
from ..interfaces.editor import Editor, NewItem
from . import ABOUT, attributes, creation, nodes
from .nodes import Ref


class MayaEditor(Editor):
    kinds = ABOUT.kinds

    def __init__(self) -> None:
        super().__init__()
        self._selected: nodes.KeptSelection | None = None

    def find(self, kind: str, name: str) -> Sequence[Ref]:
        """Any node can be named as an object, so that `set` reaches history and shapes."""
        found = nodes.find(name, materials=True) if kind == "material" else nodes.find(name, type="transform")
        return list(dict.fromkeys(map(nodes.ref, found or (nodes.find(name) if kind == "object" else ()))))

    def names(self, kind: str) -> Iterable[str]:
        return nodes.materials() if kind == "material" else map(nodes.leaf, nodes.objects())

    def name_of(self, item: Ref) -> str:
        paths = item.paths()
        if not paths:
            raise SceneportError("not_found", "It went with a node that was deleted before.", "Leave it out.")
        return paths[0]

    def short_name_of(self, item: Ref) -> str:
        return nodes.leaf(self.name_of(item))

    def holder_of(self, kind: str, name: str, parent: Ref | None) -> Ref | None:
        """Objects share a name only with their siblings, and with every node outside the hierarchy."""
        sibling = f"{self.name_of(parent) if parent else ''}|{name}"
        holders = [each for each in nodes.find(name) if nodes.leaf(each) == name]
        return next((nodes.ref(each) for each in holders if kind == "material" or each in (name, sibling)), None)

    def parent_of(self, item: Ref) -> Ref | None:
        parent = nodes.parent(self.name_of(item))
        return nodes.ref(parent) if parent else None

    def children_of(self, item: Ref) -> Sequence[Ref]:
        return [nodes.ref(each) for each in nodes.children(self.name_of(item))]

    def create(self, new: NewItem) -> Ref:
        self._remember_selection()
        item = nodes.ref(creation.make(new))
        if new.parent:
            cmds.parent(self.name_of(item), self.name_of(new.parent), relative=True)
        if new.name:
            self.rename(item, new.name)
        return item

    def duplicate(self, item: Ref, name: str | None) -> Ref:
        self._remember_selection()
        copy = nodes.ref(cmds.duplicate(self.name_of(item), returnRootsOnly=True)[0])
        for child in nodes.children(self.name_of(copy)):
            cmds.delete(child)
        if name:
            self.rename(copy, name)
        return copy

    def delete(self, item: Ref) -> None:
        cmds.delete(self._own(item, "deleted"))
        if item.paths():  # Maya only warns
            raise SceneportError("conflict", f"Maya does not let '{self.name_of(item)}' be deleted.", "Leave it out.")

    def rename(self, item: Ref, name: str) -> None:
        """What Maya does not take in a name becomes an underscore. The colon starts at the root namespace."""
        name = re.sub(r"[^A-Za-z0-9_:]|(?<![^:])(?=\d)", "_", name).lstrip(":")
        namespace = name.rpartition(":")[0]
        if namespace and not cmds.namespace(exists=f":{namespace}"):
            cmds.namespace(addNamespace=namespace, parent=":")
        cmds.rename(self._own(item, "renamed"), f":{name}")

    def reparent(self, item: Ref, parent: Ref | None) -> None:
        self._remember_selection()
        path = self.name_of(item)
        before = nodes.world_matrix(path)
        cmds.parent(path, self.name_of(parent)) if parent else cmds.parent(path, world=True)
        after = nodes.world_matrix(self.name_of(item))
        if not all(math.isclose(a, b, rel_tol=1e-4, abs_tol=1e-3) for a, b in zip(before, after)):
            cause = f"'{path}' would not stay in place under its new parent."
            raise SceneportError("conflict", cause, "Unlock or disconnect its transform.")

    def set(self, item: Ref, attribute: str, value: Any) -> None:
        if attributes.assign(self.name_of(item), attribute, value, self.warn):
            self.surely_changed = True

    def keyframe(self, item: Ref, attribute: str, value: Any, frame: float) -> None:
        attributes.key(self.name_of(item), attribute, value, frame)

    def assign_material(self, item: Ref, material: Ref, replace: Ref | None) -> bool:
        path = self.name_of(item)
        targets = nodes.long_names(nodes.shapes(path), type="surfaceShape")
        if replace:
            used = [each for group in nodes.shading_groups(self.name_of(replace)) for each in nodes.members(group)]
            targets = [each for each in used if nodes.owner(each) == path]
        if targets:
            cmds.sets(targets, edit=True, forceElement=creation.shading_group(self.name_of(material)))
        return bool(targets)

    def flush(self) -> None:
        if self._selected is not None:
            self._selected.restore()
            self._selected = None

    def _remember_selection(self) -> None:
        """Maya selects whatever it makes or moves."""
        if self._selected is None:
            self._selected = nodes.KeptSelection()

    def _own(self, item: Ref, action: str) -> str:
        path = self.name_of(item)
        if nodes.is_referenced(path):
            cause = f"'{path}' comes from a reference, so it cannot be {action}."
            raise SceneportError("conflict", cause, "Edit the referenced file, or hide the object.")
        return path
