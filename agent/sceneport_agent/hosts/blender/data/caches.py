"""Simulations whose frames lie on disk, and what makes Blender delete them.

A baked cache goes only when one of its own settings changes. One that was made by playing is discarded after any change
to what it depends on, often not until the next change of frame. tests/writes/test_caches_on_disk.py checks both.
"""

from __future__ import annotations

import functools
import os
from pathlib import Path
from typing import Any, Iterator

import bpy

from .datablocks import uid

_FLUID_PARTS = ("config", "data", "guiding", "mesh", "noise", "particles")
_AFFECT_POINT_CACHES = {"COLLISION", "DYNAMIC_PAINT"}
_TARGETS = ("object", "target", "node_group", "texture")  # what a modifier or a constraint works with


def fluid_files(domain: bpy.types.FluidDomainSettings) -> Iterator[Path]:
    for part in _FLUID_PARTS:
        yield from _files_in(fluid_folder(domain) / part)


def fluid_folder(domain: bpy.types.FluidDomainSettings) -> Path:
    return Path(bpy.path.abspath(domain.cache_directory, library=domain.id_data.library))


def point_cache_folder() -> Path:
    """Of cloth, soft bodies, particles and dynamic paint, and by default of geometry nodes. It may not exist."""
    return _cache_folder_of(bpy.data.filepath, bpy.app.tempdir)


@functools.lru_cache(maxsize=1)  # every write asks
def _cache_folder_of(scene_path: str, temporary_folder: str) -> Path:
    scene = Path(scene_path) if scene_path else Path(temporary_folder, "unsaved")
    return scene.with_name(f"blendcache_{scene.stem}")


def point_cache_files(cache: bpy.types.PointCache) -> Iterator[Path]:
    """They are named after the cache, or else after its object, in hexadecimal."""
    prefix = f"{cache.name or cache.id_data.name.encode().hex().upper()}_"
    return (path for path in _files_in(point_cache_folder()) if path.name.startswith(prefix))


def point_caches(owner: bpy.types.Object) -> Iterator[bpy.types.PointCache]:
    """Those that the object keeps on disk."""
    modifier: Any
    for modifier in owner.modifiers:
        if modifier.type == "DYNAMIC_PAINT":
            holders = modifier.canvas_settings.canvas_surfaces if modifier.canvas_settings else ()
        else:
            holders = [getattr(modifier, "particle_system", modifier)]
        for holder in holders:
            cache = getattr(holder, "point_cache", None)
            if cache and cache.use_disk_cache:
                yield cache


def played_cache_that_needs(block: Any) -> Path | None:
    """The folder of a cache that was made by playing, and that a change to this block would discard."""
    if block is None:
        return None
    if uid(block) in _inputs_of_played_points():
        return point_cache_folder()
    if isinstance(block, bpy.types.Object) and (_is_force(block) or _has(block, {"FLUID"})):
        return _played_fluid()
    return None


def played_cache() -> Path | None:
    return point_cache_folder() if _inputs_of_played_points() else _played_fluid()


def first_frames_of_played_fluids() -> list[int]:
    return sorted({domain.cache_frame_start for domain in _played_domains()})


def look_again() -> None:
    """Call it before each write. Within one, the answers are remembered, since finding them walks every object."""
    _inputs_of_played_points.cache_clear()


def files_at_risk(everything: bool) -> list[Path]:
    """Every file of a cache or a bake. Or only those of played point caches, which are quick to find."""
    if not everything:
        return [path for cache in _unbaked() for path in point_cache_files(cache)]
    found = {*_files_in(point_cache_folder()), *point_cache_folder().glob("*/*/[mb]*/*")}
    for modifier in _modifiers():
        if getattr(modifier, "domain_settings", None):
            found.update(fluid_files(modifier.domain_settings))
        for folder in _node_bake_folders(modifier):
            found.update(path for part in ("meta", "blobs") for path in _files_in(folder / part))
    return sorted(found)


def _node_bake_folders(modifier: Any) -> Iterator[Path]:
    for bake in getattr(modifier, "bakes", ()):
        shared = f"{modifier.bake_directory}/{bake.bake_id}" if modifier.bake_directory else ""
        folder = bake.directory if bake.use_custom_path else shared
        if folder:
            yield Path(bpy.path.abspath(folder, library=modifier.id_data.library))


def _played_fluid() -> Path | None:
    return next(map(fluid_folder, _played_domains()), None)


def _played_domains() -> Iterator[bpy.types.FluidDomainSettings]:
    for modifier in _modifiers():
        domain = getattr(modifier, "domain_settings", None)
        if domain and domain.cache_type == "REPLAY" and any(fluid_files(domain)):
            yield domain


@functools.lru_cache(maxsize=1)
def _inputs_of_played_points() -> frozenset[int]:
    """The uids of the simulated objects, of colliders and forces, and of all that moves or shapes any of those."""
    pending = [cache.id_data for cache in _unbaked() if any(point_cache_files(cache))]
    if pending:
        pending += [each for each in bpy.data.objects if _is_force(each) or _has(each, _AFFECT_POINT_CACHES)]
    found: set[int] = set()
    while pending:
        block = pending.pop()
        if block and uid(block) not in found:
            found.add(uid(block))
            pending += _inputs_of(block)
    return frozenset(found)


def _inputs_of(block: Any) -> list[Any]:
    inputs = [getattr(getattr(block, "animation_data", None), "action", None), getattr(block, "shape_keys", None)]
    if isinstance(block, bpy.types.Object):
        inputs += [block.parent, block.data, *(each.settings for each in block.particle_systems)]
        inputs += (getattr(each, name, None) for each in (*block.modifiers, *block.constraints) for name in _TARGETS)
    return inputs


def _is_force(owner: bpy.types.Object) -> bool:
    return bool(owner.field and owner.field.type != "NONE")


def _has(owner: bpy.types.Object, modifier_types: set[str]) -> bool:
    return any(each.type in modifier_types for each in owner.modifiers)


def _unbaked() -> Iterator[bpy.types.PointCache]:
    if os.path.isdir(point_cache_folder()):  # noqa: PTH112 (most scenes have none, and are spared the walk)
        yield from (cache for owner in bpy.data.objects for cache in point_caches(owner) if not cache.is_baked)


def _modifiers() -> Iterator[Any]:
    return (each for owner in bpy.data.objects for each in owner.modifiers if each.type in ("FLUID", "NODES"))


def _files_in(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            return [Path(entry.path) for entry in entries if entry.is_file()]
    except (OSError, ValueError):
        return []
