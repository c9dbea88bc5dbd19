"""The data-blocks that a lock on an object covers, and reading them without the shortcuts of a diff."""

from __future__ import annotations

from typing import Any, Collection, Hashable, Iterator, Mapping

import bpy

from ...interfaces.locking import Item, LockSupport
from ...interfaces.watcher import State
from ..changes import animation, geometry, records
from ..changes.states import Reader, animation_data_of
from ..data import datablocks
from ..data.datablocks import full_name, uid
from ..data.index import KINDS, DatablockIndex

_LISTS = {kind: name for name, kind in KINDS.items()}


class BlenderLocks(LockSupport):
    def own_data(self, objects: Collection[str]) -> Iterator[tuple[Item, str]]:
        kinds: dict[type, str] = {}
        for name, (block, *_) in datablocks.find(bpy.data.objects, list(objects)).items():
            data = list(filter(None, (block.data, getattr(block.data, "shape_keys", None))))
            data += [system.settings for system in block.particle_systems]
            animated = (each for owner in (block, *data) for _, each in animation_data_of(owner))
            for each in (*data, *(action for one in animated for action in _own_actions(one))):
                if type(each) not in kinds:
                    kinds[type(each)] = _kind_of(each)
                yield (kinds[type(each)], full_name(each)), name

    def followed_by(self, item: Any) -> Iterator[str]:
        for constraint in (each for each in item.constraints if not each.mute):
            for holder in getattr(constraint, "targets", [constraint]):
                if getattr(holder, "target", None):
                    yield full_name(holder.target)

    def by_scene(self, objects: Collection[str]) -> Mapping[Hashable, Collection[str]]:
        return {uid(scene): set(map(full_name, scene.objects)).intersection(objects) for scene in bpy.data.scenes}

    def read(self, items: Collection[Item], only_large: bool) -> Mapping[Item, State]:
        blocks = {
            (kind, name): found[0]
            for kind in {kind for kind, _ in items}
            for name, found in datablocks.find(_list_of(kind), [name for of, name in items if of == kind]).items()
        }
        unsampled = {item: dict(_unsampled(item[0], block)) for item, block in blocks.items()}
        if only_large:
            return {item: State(*item, fields) for item, fields in unsampled.items() if fields}
        index = DatablockIndex()
        index.refresh()
        reader = Reader(lambda _: None, index.placements.of)  # an object's data is read as an item of its own
        states = {item: reader.read(item[0], block) for item, block in blocks.items()}
        return {item: State(*item, {**state.fields, **unsampled[item]}) for item, state in states.items()}


def _own_actions(data: Any) -> Iterator[bpy.types.Action]:
    """Not one whose other slots animate other objects. A change to this object's slot shows in its own `keys`."""
    return (action for action, _ in animation.slots_used(data) if len(getattr(action, "slots", ())) <= 1)


def _unsampled(kind: str, block: Any) -> Iterator[tuple[str, Hashable]]:
    if kind == "mesh" and len(block.vertices) > geometry.LARGEST_MESH_READ_WHOLE and not block.is_editmode:
        elements = [records.of_bulk(each) for each in (block.vertices, block.edges, block.polygons, block.loops)]
        layers = [each.value for each in records.attribute_layers(block)]
        uvs = [records.of_bulk(each.data) for each in block.uv_layers]
        yield "geometry/whole", records.checksum([elements, layers, uvs])
    elif kind == "object" and geometry.has_weights(block):
        vertices = block.data.vertices
        if len(vertices) > geometry.MOST_WEIGHTS_READ_WHOLE and not block.data.is_editmode:
            yield "weights/whole", hash(tuple((each.group, each.weight) for one in vertices for each in one.groups))


def _list_of(kind: str) -> Any:
    return getattr(bpy.data, _LISTS[kind])


def _kind_of(block: bpy.types.ID) -> str:
    lists = bpy.data.bl_rna.properties
    return next(
        kind for name, kind in KINDS.items() if isinstance(block, getattr(bpy.types, lists[name].fixed_type.identifier))
    )
