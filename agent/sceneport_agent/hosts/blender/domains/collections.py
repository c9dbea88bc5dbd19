"""Which collections hold an object, or another collection."""

from __future__ import annotations

from typing import Any

import bpy

from ....edits.collections import Collections
from ....errors import SceneportError
from ..data.datablocks import full_name, short_name
from ..edit.containers import within
from ..edit.editor import BlenderEditor

_TOP = "scene collection"  # as the outliner shows it


class BlenderCollections(Collections):
    editor: BlenderEditor

    def top_of_scene(self, name: str) -> bpy.types.Collection | None:
        scenes = [bpy.context.scene] if name.casefold() == _TOP else self.editor.find("scene", name)
        return scenes[0].collection if scenes else None

    def add(self, members: list[Any], collection: bpy.types.Collection) -> None:
        present = set(_held(collection, members))
        for member in members:
            if isinstance(member, bpy.types.Collection) and collection in (member, *within(member)):
                cause = f"'{full_name(member)}' cannot go into '{full_name(collection)}', which is part of it."
                raise SceneportError("conflict", cause, "Choose a collection outside it.")
            if member not in present:
                self._list_for(member, collection).link(member)

    def move(self, members: list[Any], collection: bpy.types.Collection) -> None:
        self.add(members, collection)
        # Collections outside these scenes, such as the rigid bodies' or one that is only instanced, keep their members.
        for holder in {*_tree(bpy.context.scene), *_in_scenes_with(collection)} - {collection}:
            for member in _held(holder, members):
                self._list_for(member, holder).unlink(member)

    def remove(self, members: list[Any], collection: bpy.types.Collection) -> None:
        leaving = _held(collection, members)
        if members and not leaving:
            self.editor.warn(f"'{full_name(members[0])}' was not in '{full_name(collection)}'.")
        others = [each for scene in bpy.data.scenes for each in _tree(scene) if each != collection]
        homeless = set(leaving).difference(*(_held(each, leaving) for each in others))
        if homeless and collection == bpy.context.scene.collection:
            cause = f"'{min(map(full_name, homeless))}' is in no other collection, so it would be lost."
            raise SceneportError("conflict", cause, "Move it to another collection, or delete it.")
        self.add([each for each in leaving if each in homeless], bpy.context.scene.collection)
        for member in leaving:
            self._list_for(member, collection).unlink(member)

    def _list_for(self, member: bpy.types.ID, collection: bpy.types.Collection) -> Any:
        if collection.override_library:
            cause = f"'{full_name(collection)}' overrides a library's collection, whose members are fixed."
            raise SceneportError("conflict", cause, "Use the mode add with another collection.")
        self.editor.editable(collection)
        if not member.library:
            self.editor.editable(member)
        return collection.objects if isinstance(member, bpy.types.Object) else collection.children


def _held(collection: bpy.types.Collection, members: list[Any]) -> list[Any]:
    if len(members) == 1 and isinstance(members[0], bpy.types.Object):  # far quicker than reading a large collection
        name = short_name(members[0])
        namesake = collection.objects.get(name)
        if namesake == members[0] or (namesake is None and "\ufffd" not in name):
            return members if namesake else []
    present = {*collection.objects, *collection.children}
    return [each for each in members if each in present]


def _tree(scene: bpy.types.Scene) -> list[bpy.types.Collection]:
    return [scene.collection, *within(scene.collection)]


def _in_scenes_with(collection: bpy.types.Collection) -> list[bpy.types.Collection]:
    return [each for tree in map(_tree, bpy.data.scenes) if collection in tree for each in tree]
