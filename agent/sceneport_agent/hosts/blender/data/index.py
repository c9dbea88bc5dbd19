"""Which data-blocks exist, what they are called, and where objects are linked and hidden."""

from __future__ import annotations

import itertools
import operator
from pathlib import Path
from typing import Any, Iterator, NamedTuple

import bpy

from ...interfaces.watcher import OBJECT
from .datablocks import short_names, uid

MARKER_NAME = ".sceneport"  # the hidden block that marks our undo steps (see undo/history.py)

# Kinds by their list in bpy.data. Screens, brushes and the like belong to the interface, which undo leaves alone.
KINDS = {
    "objects": OBJECT,
    "meshes": "mesh",
    "materials": "material",
    "images": "image",
    "collections": "collection",
    "scenes": "scene",
    "cameras": "camera",
    "lights": "light",
    "curves": "curve",
    "actions": "action",
    "worlds": "world",
    "node_groups": "node_group",
    "armatures": "armature",
    "shape_keys": "key",
    "textures": "texture",
    "texts": "text",
    "libraries": "library",
    "lattices": "lattice",
    "metaballs": "metaball",
    "particles": "particle_settings",
    "grease_pencils": "grease_pencil",
    "grease_pencils_v3": "grease_pencil",  # their list in 4.3 to 4.5
    "hair_curves": "hair_curves",
    "pointclouds": "point_cloud",
    "volumes": "volume",
    "lightprobes": "light_probe",
    "speakers": "speaker",
    "sounds": "sound",
    "movieclips": "movie_clip",
    "fonts": "font",
}


class Placement(NamedTuple):
    collections: tuple[int, ...]
    hidden_in: tuple[str, ...]  # view layers


class DatablockIndex:
    """Every data-block by its uid.

    Make a new index after a file is opened. Blender invalidates a Python reference when it deletes the block, but not
    when it loads another file.
    """

    def __init__(self) -> None:
        self.blocks: dict[int, tuple[str, Any]] = {}
        self.placements: dict[int, Placement] = {}
        self.object_keys: list[int] = []
        self._names: dict[int, str] = {}
        self._summary: list[Any] = []
        self._listed: list[Any] = []

    def find(self, key: int) -> tuple[str, Any] | None:
        return self.blocks.get(key)

    def drop_references(self) -> None:
        self.blocks = {}
        self._summary, self._listed = [], []

    def has_other_blocks(self) -> bool:
        """Whether blocks were added or removed since `refresh`, even if a new one took an old one's name."""
        listed = list(itertools.chain.from_iterable(blocks.values() for _, blocks in _lists()))
        return len(listed) != len(self._listed) or not all(map(operator.is_, listed, self._listed))

    def refresh_if_outdated(self, notified: set[int]) -> set[int]:
        entries = [self.blocks[key] for key in notified if key in self.blocks]
        replaced = len(entries) < len(notified) or not all(_is_alive(block) for _, block in entries)
        if replaced or self._summary != _summary():
            return self.refresh()
        return self._replace_placements() if any(kind == "collection" for kind, _ in entries) else set()

    def refresh(self) -> set[int]:
        """Index the file again. Returns the blocks that appeared, vanished, were renamed, relinked, hidden or shown."""
        self._summary = _summary()
        self.blocks, names, self._listed = {}, {}, []
        for kind, blocks in _lists():
            listed = blocks.values()
            self._listed += listed
            keys = list(map(uid, listed))
            if kind == OBJECT:
                self.object_keys = keys
            for key, name, block in zip(keys, short_names(blocks), listed):
                if not is_incidental(kind, name, block):
                    self.blocks[key] = kind, block
                    names[key] = name
        differing = {key for key, _ in names.items() ^ self._names.items()}
        self._names = names
        return differing | self._replace_placements()

    def _replace_placements(self) -> set[int]:
        key_of = dict(zip(bpy.data.objects.values(), self.object_keys))
        linked: dict[int, tuple[int, ...]] = {}
        for owner, collection in _collections():
            alone = (uid(owner),)
            for key in map(key_of.__getitem__, collection.objects.values()):
                linked[key] = tuple(sorted(linked[key] + alone)) if key in linked else alone
        hidden: dict[int, tuple[str, ...]] = {}
        for scene in bpy.data.scenes:
            for layer in scene.view_layers:
                for each in layer.objects.values():
                    if each and each.hide_get(view_layer=layer):
                        hidden[key_of[each]] = (*hidden.get(key_of[each], ()), layer.name)
        placements = {key: Placement(owners, hidden.get(key, ())) for key, owners in linked.items()}
        differing = {key for key, _ in placements.items() ^ self.placements.items()}
        self.placements = placements
        return differing


def block_count() -> int:
    return sum(len(blocks) for _, blocks in _lists())


def _lists() -> Iterator[tuple[str, Any]]:
    return ((kind, getattr(bpy.data, name)) for name, kind in KINDS.items() if hasattr(bpy.data, name))


def _collections() -> list[tuple[Any, Any]]:
    return [(scene, scene.collection) for scene in bpy.data.scenes] + [(each, each) for each in bpy.data.collections]


def _summary() -> list[Any]:
    """Names and counts that are quick to read, and that differ after nearly any change that outdates the index."""
    names = [short_names(blocks) for _, blocks in _lists()]
    sizes = [len(collection.objects) for _, collection in _collections()]
    return [names, sizes, len(getattr(bpy.context, "visible_objects", ()))]


def is_incidental(kind: str, name: str, block: Any) -> bool:
    """Whether Blender or sceneport made this block for its own use, so that it is no part of the artist's work."""
    if kind == "library":  # Blender links its own brushes and node groups as it needs them, and undo keeps the link
        return Path(bpy.utils.system_resource("DATAFILES")) in Path(block.filepath).parents  # type: ignore[attr-defined]
    return name == MARKER_NAME or (kind == "image" and block.type in ("RENDER_RESULT", "COMPOSITING"))


def _is_alive(block: bpy.types.ID) -> bool:
    try:
        return bool(block.bl_rna) and block.users >= 0
    except ReferenceError:
        return False
