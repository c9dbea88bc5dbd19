"""Removing data-blocks, many at once, since each removal walks the whole file."""

from __future__ import annotations

from collections import Counter
from typing import Any, Callable, Container, Iterable, Sequence

import bpy

from ....errors import SceneportError
from ..data import freed_addresses
from ..data.datablocks import full_name, uid
from .containers import is_local


def remove(blocks: Sequence[bpy.types.ID], touch: Callable[[Any], None], forget: Callable[[Any], None]) -> None:
    """An object's data goes with it, unless something else uses it. `forget` is told of such data beforehand."""
    uses = Counter(each.data for each in blocks if isinstance(each, bpy.types.Object) and each.data)
    data = uses.keys() - set(blocks)
    leaving = {*blocks, *(each for each in data if each.users == uses[each])}
    any_objects = any(isinstance(each, (bpy.types.Object, bpy.types.Collection)) for each in blocks)
    touch(bpy.context.scene)
    for block, users in bpy.data.user_map(subset=blocks).items():
        _require_no_library_needs(block, users - leaving)
        for user in users:  # each loses its reference
            touch(user)
    _remove_now(blocks)
    unused = {each for each in data if not each.users}
    for each in unused:
        forget(each)
    _remove_now(unused)
    if any_objects:  # until it is updated, the view layer lists None in their place
        bpy.context.view_layer.update()


def remove_if_unused(keys: Container[int]) -> None:
    """Of objects' data and fonts, by uid."""
    lists = (getattr(bpy.data, name, ()) for name in ("meshes", "curves", "armatures", "metaballs", "grease_pencils"))
    unused = [each for blocks in lists for each in blocks if not each.users and uid(each) in keys]
    if not unused:
        return
    _remove_now(unused)
    fonts = [each for each in bpy.data.fonts if uid(each) in keys]
    if fonts:  # Blender 3 counts a user too many for its own font
        bpy.data.batch_remove([font for font, users in bpy.data.user_map(subset=fonts).items() if not users])


def require_spare_scene(scene: bpy.types.Scene, leaving: Container[Any]) -> None:
    """A scene may go if nobody is looking at it, and no object would be lost with it."""
    shown = [bpy.context.scene, *(window.scene for window in bpy.context.window_manager.windows)]
    if scene in shown:
        raise SceneportError("denied", f"'{full_name(scene)}' is the open scene.", "Ask the artist to switch scenes.")
    others = [each for each in bpy.data.scenes if each != scene and each not in leaving]
    own = [each for each in set(scene.objects).difference(*(each.objects for each in others)) if each not in leaving]
    if own:
        cause = f"{len(own):,} objects, such as '{min(map(full_name, own))}', are in no scene but '{full_name(scene)}'."
        raise SceneportError("denied", cause, "Delete them first, or move them with collect.")


def _require_no_library_needs(block: bpy.types.ID, users: Iterable[bpy.types.ID]) -> None:
    """Refuse to delete a block that remaining linked data refers to, as Blender's own Delete does.

    Undo would bring the block back, but would not restore the linked data's reference to it.
    """
    for user in users:
        if user.library or (user.override_library and not is_local(block)):
            cause = f"What was to be deleted is part of '{full_name(user)}', which comes from a library."
            raise SceneportError("conflict", cause, "Delete what links or instances the whole asset, or hide it.")


def _remove_now(blocks: Iterable[Any]) -> None:
    """Their shape keys too, which Blender 3 does not remove with them."""
    leaving = {each for block in blocks for each in (block, getattr(block, "shape_keys", None)) if each}
    addresses = [each.as_pointer() for each in leaving]
    bpy.data.batch_remove(leaving)
    freed_addresses.reserve(addresses)  # the index would too, but by then some may have been taken
