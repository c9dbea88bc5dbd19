"""Look-ups by name during one `edit_scene`. Blender's look-up walks the whole list, so many need an index."""

from __future__ import annotations

from typing import Any

import bpy

from ..data import datablocks
from ..data.datablocks import full_name, short_name

LISTS = {
    "object": "objects",
    "material": "materials",
    "collection": "collections",
    "image": "images",
    "mesh": "meshes",
    "scene": "scenes",
    "world": "worlds",
    "node_group": "node_groups",
}
_NEVER_INDEXED = ("mesh", "node_group")  # these also come and go with what uses them
_WALKS_BEFORE_INDEXING = 16


class NameIndex:
    def __init__(self) -> None:
        self._walks = 0
        self._by_name: dict[str, dict[str, list[Any]]] = {}

    def find(self, kind: str, name: str) -> list[Any]:
        blocks = getattr(bpy.data, LISTS[kind])
        if kind not in self._by_name:
            self._walks += 1
            if self._walks <= _WALKS_BEFORE_INDEXING or kind in _NEVER_INDEXED:
                return datablocks.find(blocks, [name]).get(name, [])
            self._by_name[kind] = {}
            for block in blocks:
                self.add(block)
        found = self._by_name[kind].get(name, [])
        return [block for block in found if full_name(block) == name] or found

    def add(self, block: bpy.types.ID) -> None:
        index = self._by_name.get(block.bl_rna.identifier.lower())
        if index is not None:
            for name in {short_name(block), full_name(block)}:
                index.setdefault(name, []).append(block)

    def remove(self, block: bpy.types.ID) -> None:
        index = self._by_name.get(block.bl_rna.identifier.lower())
        if index is not None:
            for name in {short_name(block), full_name(block)}:
                index[name] = [each for each in index.get(name, ()) if each != block]
