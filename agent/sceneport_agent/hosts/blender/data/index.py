"""Which data-blocks exist, what they are called, and where objects are linked and hidden."""

from __future__ import annotations

import itertools
import operator
from pathlib import Path
from typing import Any, Iterator, NamedTuple, Sequence

import bpy

from ...interfaces.watcher import OBJECT
from . import freed_addresses
from .datablocks import short_names, uid, uids

MARKER_NAME = ".sceneport"  # the hidden block that marks our undo steps (see undo/marker.py)

_FEW_MEMBERS = 100

LISTS_LEFT_OUT = {
    "They belong to the interface, which undo leaves alone.": "screens window_managers workspaces brushes palettes",
    "It is a view of all the other lists.": "all_ids",
}
_KINDS_SPELT_OTHERWISE = {
    "meshes": "mesh",
    "shape_keys": "key",
    "libraries": "library",
    "particles": "particle_settings",
    "grease_pencils_v3": "grease_pencil",  # their list in 4.3 to 4.5
    "hair_curves": "hair_curves",
    "pointclouds": "point_cloud",
    "lightprobes": "light_probe",
    "movieclips": "movie_clip",
    "linestyles": "line_style",
}
_LISTS = [each.identifier for each in bpy.types.BlendData.bl_rna.properties if each.type == "COLLECTION"]
# Kinds by their list in bpy.data. A list that a new release adds is among them.
KINDS = {
    name: _KINDS_SPELT_OTHERWISE.get(name, name[:-1] if name.endswith("s") else name)
    for name in sorted(_LISTS, key=lambda name: name != "objects")
    if name not in " ".join(LISTS_LEFT_OUT.values()).split()
}
_all_lists = operator.attrgetter(*KINDS)


class Placement(NamedTuple):
    collections: tuple[int, ...]
    hidden_in: tuple[str, ...]  # view layers


class Placements(NamedTuple):
    """By each object's uid. The dicts are replaced, never changed, so an earlier one can be kept."""

    linked: dict[int, tuple[int, ...]]
    hidden: dict[int, tuple[str, ...]]

    def of(self, key: int) -> Placement:
        return Placement(self.linked.get(key, ()), self.hidden.get(key, ()))


class Listing:
    """One list of bpy.data. Its `blocks`, `names` and `keys` are in step, and are replaced, never changed."""

    def __init__(self, name: str) -> None:
        self.kind = KINDS[name]
        self.blocks: list[Any] = []
        self.names: list[str] = []
        self.keys: list[int] = []
        self.by_key: dict[int, Any] = {}  # without the incidental ones
        self._addresses: list[int] = []
        self._name = name

    def refresh(self, freed: set[int]) -> set[int]:
        """The blocks that appeared, vanished or were renamed. Only the stretch that differs is read again.

        Adds the addresses of those that were deleted to `freed`.
        """
        source = getattr(bpy.data, self._name)
        blocks, names = source.values(), short_names(source)
        ends = common_ends(self.blocks, blocks, operator.is_not), common_ends(self.names, names)
        head, tail = map(min, zip(*ends))
        old, new = slice(head, len(self.keys) - tail), slice(head, len(blocks) - tail)
        if not self.keys[old] and not blocks[new]:
            return set()
        keys = uids(blocks[new])
        if self.keys:
            differing = {key for key, _ in set(zip(self.keys[old], self.names[old])) ^ set(zip(keys, names[new]))}
        else:
            differing = set(keys)
        for key in self.keys[old]:
            self.by_key.pop(key, None)
        self.by_key.update(zip(keys, blocks[new]))
        for key, name, block in zip(keys, names[new], blocks[new]) if self.kind != OBJECT else ():
            if is_incidental(self.kind, name, block):
                del self.by_key[key]
        self.keys = self.keys[:head] + keys + self.keys[old.stop :]
        addresses = [block.as_pointer() for block in blocks[new]]
        if self.blocks:  # otherwise an undo has removed them, and no earlier step names them
            freed.update(set(self._addresses[old]).difference(addresses))
        self._addresses[old] = addresses
        self.blocks, self.names = blocks, names
        return differing


class DatablockIndex:
    """Every data-block by its uid.

    Make a new index after a file is opened. Blender invalidates a Python reference when it deletes the block, but not
    when it loads another file.
    """

    def __init__(self) -> None:
        self.listings = [Listing(name) for name in KINDS]
        self.objects = self.listings[0]
        self.placements = Placements({}, {})
        self._members: dict[int, tuple[list[Any], list[int]]] = {}  # each collection's objects, and their uids
        self._sizes: list[int] = []

    def __len__(self) -> int:
        return sum(len(listing.by_key) for listing in self.listings)

    def find(self, key: int) -> tuple[str, Any] | None:
        for listing in self.listings:
            if key in listing.by_key:
                return listing.kind, listing.by_key[key]
        return None

    def keys(self) -> Iterator[int]:
        return itertools.chain.from_iterable(listing.by_key for listing in self.listings)

    def drop_references(self) -> None:
        """An undo may have freed any block. `refresh` must come before the next `find`."""
        for listing in self.listings:
            listing.blocks, listing.by_key = [], {}
        self._members = {owner: ([None], keys) for owner, (_, keys) in self._members.items()}
        self._sizes = []

    def refresh_if_outdated(self, notified: set[int]) -> set[int]:
        """Names and counts are quick to read, and differ after nearly any change that outdates the index."""
        entries = list(map(self.find, notified))
        is_suspect = not all(entry and entry[0] != "collection" and _is_alive(entry[1]) for entry in entries)
        return self.refresh() if is_suspect or self._sizes != _sizes() or self._names_differ() else set()

    def _names_differ(self) -> bool:
        return list(map(short_names, _all_lists(bpy.data))) != [listing.names for listing in self.listings]

    def refresh(self) -> set[int]:
        """Index the file again. Returns the blocks that appeared, vanished, were renamed, relinked, hidden or shown."""
        differing: set[int] = set()
        freed: set[int] = set()
        for listing in self.listings:
            differing |= listing.refresh(freed)
        freed_addresses.reserve(freed)
        visible = getattr(bpy.context, "visible_objects", ())
        self._sizes = _sizes(visible)
        linked, hidden = self._linked(differing), _hidden(visible)
        differing.update(key for key, _ in hidden.items() ^ self.placements.hidden.items())
        self.placements = Placements(linked, hidden)
        return differing

    def _linked(self, differing: set[int]) -> dict[int, tuple[int, ...]]:
        """Adds the objects that joined or left a collection to `differing`."""
        earlier, self._members = self._members, {}
        key_of: dict[Any, int] = {}
        moves = []
        for owner, collection in _collections():
            key, members = uid(owner), collection.objects.values()
            old_members, old_keys = earlier.pop(key, ([], []))
            keys = old_keys
            if len(members) != len(old_members) or any(map(operator.is_not, members, old_members)):
                head, tail = common_ends(old_members, members, operator.is_not)
                new = members[head : len(members) - tail]
                if len(new) > _FEW_MEMBERS and not key_of:
                    key_of = dict(zip(self.objects.blocks, self.objects.keys))
                new_keys = list(map(key_of.__getitem__, new)) if key_of else uids(new)
                keys = old_keys[:head] + new_keys + old_keys[len(old_keys) - tail :]
                moves.append((key, old_keys[head : len(old_keys) - tail], new_keys))
            self._members[key] = members, keys
        moves += [(key, old_keys, []) for key, (_, old_keys) in earlier.items()]
        linked = dict(self.placements.linked) if moves else self.placements.linked
        for owner_key, old_keys, keys in moves:
            if not old_keys and linked.keys().isdisjoint(keys):  # the usual case when a file is first indexed
                linked.update(dict.fromkeys(keys, (owner_key,)))
                differing.update(keys)
                continue
            joined, left = set(keys).difference(old_keys), set(old_keys).difference(keys)
            differing.update(joined, left)
            elsewhere = {key: tuple(sorted((*linked[key], owner_key))) for key in filter(linked.__contains__, joined)}
            linked.update(dict.fromkeys(joined, (owner_key,)))
            linked.update(elsewhere)
            for key in left:
                linked[key] = tuple(each for each in linked[key] if each != owner_key)
                if not linked[key]:
                    del linked[key]
        return linked


def common_ends(old: Sequence[Any], new: Sequence[Any], differ: Any = operator.ne) -> tuple[int, int]:
    """How many items two lists share at their start, and then how many at their end."""
    shortest = min(len(old), len(new))
    head = next(itertools.compress(itertools.count(), map(differ, old, new)), shortest)
    backwards = itertools.islice(map(differ, reversed(old), reversed(new)), shortest - head)
    return head, next(itertools.compress(itertools.count(), backwards), shortest - head)


def _collections() -> list[tuple[Any, Any]]:
    return [(scene, scene.collection) for scene in bpy.data.scenes] + [(each, each) for each in bpy.data.collections]


def _sizes(visible: Sequence[Any] | None = None) -> list[int]:
    shown = getattr(bpy.context, "visible_objects", ()) if visible is None else visible
    return [len(shown), *(len(collection.objects) for _, collection in _collections())]


def _hidden(visible: Sequence[Any]) -> dict[int, tuple[str, ...]]:
    hidden: dict[int, tuple[str, ...]] = {}
    for layer in (layer for scene in bpy.data.scenes for layer in scene.view_layers):
        objects: Any = layer.objects
        if layer == bpy.context.view_layer:  # what is on show need not be asked
            objects = set(objects.values()).difference(visible) if len(objects) != len(visible) else ()
        for key in uids([each for each in objects if each and each.hide_get(view_layer=layer)]):
            hidden[key] = (*hidden.get(key, ()), layer.name)
    return hidden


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
