"""Simulations that are not baked. They are right only at frames that were reached one after another."""

from __future__ import annotations

from typing import Any, Iterator

import bpy

from ..data.overrides import call_operator


def any_unbaked() -> bool:
    """Python cannot see whether a simulation zone is baked, so each counts as unbaked."""
    modifiers = (each for block in bpy.context.scene.objects for each in block.modifiers if each.show_viewport)
    return any(_unbaked_point_caches()) or any(map(_records_as_it_plays, modifiers))


def play(until: int) -> Iterator[tuple[int, int]]:
    """Then the point caches are marked as baked, or the settings of a render would make Blender discard them."""
    scene, caches = bpy.context.scene, list(_unbaked_point_caches())
    frames = range(min([scene.frame_start, *(cache.frame_start for cache in caches)]), until + 1)
    for done, frame in enumerate(frames):
        yield done, len(frames)
        scene.frame_set(frame)
    for cache in caches:
        call_operator(bpy.ops.ptcache.bake_from_cache, {"point_cache": cache}, {})


def _unbaked_point_caches() -> Iterator[Any]:
    scene = bpy.context.scene
    owners: list[Any] = [scene.rigidbody_world]
    for block in scene.objects:
        if block.modifiers:
            owners += [*block.modifiers, *(each for each in block.particle_systems if _is_simulated(each))]
    caches = (getattr(each, "point_cache", None) for each in owners)
    return (cache for cache in caches if cache and not cache.is_baked)


def _is_simulated(particles: Any) -> bool:
    return bool(particles.settings.type != "HAIR" or particles.use_hair_dynamics)


def _records_as_it_plays(modifier: Any) -> bool:
    if modifier.type == "FLUID":
        return bool(modifier.fluid_type == "DOMAIN" and modifier.domain_settings.cache_type == "REPLAY")
    return modifier.type == "NODES" and _has_simulation_zone(modifier.node_group, set())


def _has_simulation_zone(tree: Any, seen: set[Any]) -> bool:
    if tree is None or tree in seen:
        return False
    seen.add(tree)
    return any(
        node.type == "SIMULATION_OUTPUT" or _has_simulation_zone(getattr(node, "node_tree", None), seen)
        for node in tree.nodes
    )
