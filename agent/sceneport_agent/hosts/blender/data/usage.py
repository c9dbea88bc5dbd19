"""Who uses what. Blender answers this for one block by walking the whole file, so each map here is made in one walk."""

from __future__ import annotations

import os
import re
from typing import Any, Iterable, Iterator, Sequence

import bpy

from ....query.outside_files import exists
from ...interfaces.inspector import FileUse
from . import actions
from .datablocks import full_name

_KINDS_WITH_FILES = {
    "libraries": "library",
    "images": "image",
    "movieclips": "movie_clip",
    "sounds": "sound",
    "fonts": "font",
    "cache_files": "cache",
    "volumes": "volume",
}


def files() -> Iterator[FileUse]:
    users: dict[Any, list[str]] = {}
    blocks = [(kind, block) for name, kind in _KINDS_WITH_FILES.items() for block in getattr(bpy.data, name)]

    def users_of_one(block: Any) -> Iterable[str]:
        if isinstance(block, bpy.types.Library):
            return [full_name(each) for each in block.users_id]
        if not users:
            users.update(users_of([each for _, each in blocks]))
            for image, materials in materials_by_image().items():
                users[image] = sorted({*users.get(image, ()), *materials})
        return users.get(block, [])

    for kind, block in blocks:
        path = _needed_path(block)
        if path:
            yield FileUse(kind, full_name(block), path, kind == "library", lambda block=block: users_of_one(block))  # type: ignore[misc]


def path_of(block: Any) -> str | None:
    if not block.filepath or block.filepath == "<builtin>":
        return None
    path = bpy.path.abspath(block.filepath, library=block.library)
    return os.path.normpath(str(bpy.path.native_pathsep(path)))


def is_missing(block: Any) -> bool:
    path = _needed_path(block)
    return bool(path and not exists(path))


def _needed_path(block: Any) -> str | None:
    source = getattr(block, "source", "FILE")
    path = None if block.bl_rna.properties.get("packed_file") and block.packed_file else path_of(block)
    if source in ("GENERATED", "VIEWER") or not path:
        return None
    return re.sub(r"\d+(?=\.\w+$)", lambda digits: "#" * len(digits[0]), path) if source == "SEQUENCE" else path


def users_of(blocks: Sequence[Any]) -> dict[Any, list[str]]:
    users = bpy.data.user_map(subset=blocks) if blocks else {}
    return {block: sorted(full_name(each) for each in found if each != block) for block, found in users.items()}


def collections_by_object() -> dict[Any, list[str]]:
    return _inverted((each, each.objects.values()) for each in bpy.data.collections)


def scenes_by_object() -> dict[Any, list[str]]:
    return _inverted((each, each.objects.values()) for each in bpy.data.scenes)


def objects_by_material() -> dict[Any, list[str]]:
    return _inverted((each, {slot.material for slot in each.material_slots}) for each in bpy.data.objects)


def materials_by_image() -> dict[Any, list[str]]:
    return _inverted((each, set(images_of(each))) for each in bpy.data.materials)


def _inverted(uses: Iterable[tuple[Any, Iterable[Any]]]) -> dict[Any, list[str]]:
    users: dict[Any, list[str]] = {}
    for user, used in uses:
        name = full_name(user)
        for each in used:
            users.setdefault(each, []).append(name)
    return users


def uses_nodes(material: bpy.types.Material) -> bool:
    return bool(material.node_tree) and (bpy.app.version >= (5, 0) or material.use_nodes)


def images_of(material: bpy.types.Material) -> Iterator[Any]:
    """The images of a material's nodes, including those inside node groups."""
    return (node.image for node in nodes_of(material) if getattr(node, "image", None))


def nodes_of(material: bpy.types.Material) -> Iterator[Any]:
    trees: list[Any] = [material.node_tree] if material.node_tree else []
    for tree in trees:
        for node in tree.nodes:
            yield node
            if getattr(node, "node_tree", None) and node.node_tree not in trees:
                trees.append(node.node_tree)


def view_layer_of(scene: bpy.types.Scene) -> bpy.types.ViewLayer:
    return bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]


def curves(animation: bpy.types.AnimData) -> list[bpy.types.FCurve]:
    """The F-curves that it plays, from its active action and its NLA strips. Drivers are left out."""
    return [curve for player in actions.players_of(animation) for curve in actions.curves_played(player)]


def curves_of(action: bpy.types.Action) -> Iterator[bpy.types.FCurve]:
    if getattr(action, "is_action_layered", False):  # from 4.4
        strips: Iterator[Any] = (strip for layer in action.layers for strip in layer.strips)
        return (curve for strip in strips for bag in strip.channelbags for curve in bag.fcurves)
    return iter(getattr(action, "fcurves", ()))
