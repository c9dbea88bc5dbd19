"""Walking the tree of collections."""

from __future__ import annotations

from typing import Iterator

import bpy


def owners_of(collection: bpy.types.Collection) -> list[bpy.types.Collection]:
    every = [*bpy.data.collections, *(scene.collection for scene in bpy.data.scenes)]
    return [each for each in every if collection in each.children.values()]


def within(collection: bpy.types.Collection) -> Iterator[bpy.types.Collection]:
    for child in collection.children:
        yield child
        yield from within(child)


def is_local(block: bpy.types.ID) -> bool:
    return not block.library and not block.override_library


def default_collection() -> bpy.types.Collection:
    return bpy.context.collection if is_local(bpy.context.collection) else bpy.context.scene.collection
