"""What edit_scene refuses to do, because no rollback could make up for it."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import bpy

from ....access import needs_code
from ....errors import SceneportError
from ..data import caches
from ..data.datablocks import short_name
from . import sizes

_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_HOLDS_CODE = re.compile(r"\b(drivers?|expression|script|use_module|bl_\w+|rna_type|id_data|original)\b")
_BEYOND_UNDO = re.compile(r"\b(tool_settings|pixels)\b")
_ONLY_SHOWS = re.compile(r"hide_(render|select)$|lock_|color$|pass_index$")
_DRAWS_A_FLUID = re.compile(r"(display|slice|vector|gridlines|show)_|use_slice|use_color_ramp|color_ramp_field_scale")


def require_safe_path(attribute: str) -> None:
    if _HOLDS_CODE.search(_QUOTED.sub("", attribute)):
        raise needs_code(f"'{attribute}' can hold code, which edit_scene never sets.", "Use a script.")
    if _BEYOND_UNDO.search(_QUOTED.sub("", attribute)):
        raise needs_code(f"Blender's undo would not take back '{attribute}'.", "Use a script.")


def require_safe_change(block: Any) -> None:
    """Call it before changing a data-block in a way that none of the guards below knows better."""
    folder = caches.played_cache_that_needs(block)
    if folder:  # this runs for every item of a long list, so the message is made only now
        _require_no_cache(folder, f"Changing {_named(block)}")


def require_safe_key(owner: Any, name: str) -> None:
    _require_no_cache(_cache_lost_by(owner, name), f"Keying '{name}'")


def require_safe_value(owner: Any, name: str, value: Any, component: int = -1) -> None:
    """Call it before setting a property, with the value as Blender will get it."""
    if isinstance(owner, bpy.types.PointCache) and isinstance(owner.id_data, bpy.types.Scene):
        if name not in ("frame_start", "frame_end"):
            cause = f"Setting '{name}' on the cache of the rigid body world crashes Blender."
            raise SceneportError("denied", cause, "Ask the artist to set it.")
        return
    _require_no_cache(_cache_lost_by(owner, name), f"Setting '{name}'")
    if component < 0:
        sizes.require_room_for_value(owner, name.rpartition("custom.")[2], value)


def require_safe_removal(thing: Any) -> None:
    """Call it before deleting a data-block or a modifier, and before applying a modifier.

    Blender leaves the files, but taking the removal back counts as a change to whatever was played from it.
    """
    block = thing.id_data
    _require_no_cache(caches.played_cache_that_needs(block), f"Removing {_named(thing)}")


def require_safe_rename(thing: Any) -> None:
    """Call it before renaming a data-block or a modifier."""
    if isinstance(thing, bpy.types.Modifier):
        _require_no_cache(caches.played_cache_that_needs(thing.id_data), f"Renaming {_named(thing)}")
    elif isinstance(thing, bpy.types.Object):
        if any(not each.name and any(caches.point_cache_files(each)) for each in caches.point_caches(thing)):
            cause = f"The cache of {_named(thing)} on disk is named after it, and would no longer be found."
            raise SceneportError("denied", cause, "Ask the artist to give the cache a name of its own first.")
        if any(getattr(each, "domain_settings", None) for each in thing.modifiers):
            _require_no_cache(caches.played_cache_that_needs(thing), f"Renaming {_named(thing)}")


def require_safe_copy(block: Any) -> None:
    """Call it before duplicating a data-block. The copy of a fluid domain would write into the same folder."""
    _require_no_cache(caches.played_cache_that_needs(block), f"Duplicating {_named(block)}")


def require_safe_modifier(made: Any) -> None:
    """Call it right after adding a modifier. If it refuses, it has removed the modifier again."""
    owner = made.id_data
    try:
        affects_others = made.type in ("COLLISION", "DYNAMIC_PAINT")
        folder = caches.played_cache() if affects_others else caches.played_cache_that_needs(owner)
        _require_no_cache(folder, f"Adding a modifier to {_named(owner)}")
        sizes.require_room_for_stack(owner)
    except SceneportError:
        owner.modifiers.remove(made)
        raise


def _cache_lost_by(owner: Any, name: str) -> Path | None:
    if isinstance(owner, bpy.types.Object) and _ONLY_SHOWS.match(name):
        return None
    if isinstance(owner, bpy.types.FluidDomainSettings):
        if name.startswith("cache_frame_") or not any(caches.fluid_files(owner)):
            return None
        is_harmless = owner.cache_type != "REPLAY" and (name == "cache_directory" or _DRAWS_A_FLUID.match(name))
        return None if is_harmless else caches.fluid_folder(owner)
    if isinstance(owner, bpy.types.PointCache) and name in ("name", "use_disk_cache"):  # they move its frames
        has_frames = any(caches.point_cache_files(owner)) or (owner.is_baked and name == "use_disk_cache")
        return caches.point_cache_folder() if has_frames else None
    is_gravity = isinstance(owner, bpy.types.Scene) and name in ("gravity", "use_gravity")
    is_new_force = isinstance(owner, (bpy.types.FieldSettings, bpy.types.CollisionSettings)) and name in ("type", "use")
    if is_gravity or is_new_force or isinstance(owner, bpy.types.EffectorWeights):
        return caches.played_cache()
    return caches.played_cache_that_needs(owner.id_data)


def _require_no_cache(folder: Path | None, what: str) -> None:
    if folder:
        cause = f"{what} would make Blender delete or rewrite the simulation cache in {folder}. No undo brings it back."
        raise needs_code(cause, "Ask the artist to free the cache first, or use a script.")


def _named(thing: Any) -> str:
    return f"'{short_name(thing)}'"
