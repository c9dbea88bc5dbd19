"""Fingerprints: a hash of a Blender struct's settings, which changes when any of them does."""

from __future__ import annotations

import operator
import zlib
from typing import Any, Callable, NamedTuple, Sequence

import bpy

from ..data.datablocks import uid
from ..data.rna import column

# Changes to the selection, the current frame and the interface do not count as changes to the scene.
_IGNORED = {
    *("rna_type", "name_full", "original", "tag", "preview", "library", "library_weak_reference", "override_library"),
    *("use_extra_user", "asset_data", "animation_data", "tool_settings", "cursor", "depsgraph", "point_cache"),
    *("frame_current", "frame_subframe", "frame_float", "show_expanded", "is_active", "is_override_data", "pixels"),
    *("size", "resolution", "texspace_location", "texspace_size", "texspace_loc", "execution_time", "is_runtime_data"),
    *("current_character", "select_end_character", "current_line_index", "select_end_line_index", "display"),
    *("denoiser", "preview_denoiser", "ffmpeg_preset"),  # Blender may print a warning when these are read
    "material_slot",  # in particle settings, where its value depends on which object is active
    "trail_count",  # in particle settings, where it starts at 0 and an undo turns it into 1
}
_IGNORED_ON_IMAGES_ONLY = {"size", "resolution"}
_FOLLOWED_LISTS = {
    *("nodes", "inputs", "outputs", "elements", "curves", "points", "splines", "bezier_points", "key_blocks"),
    *("targets", "variables", "modifiers", "constraints", "timeline_markers", "view_layers", "bones", "strips"),
    "sequences",
}
_READ_ELSEWHERE = {("Curves", "curves"), ("ShapeKey", "points")}  # the same points are in another list
_SKIPPED_LINKS = {"node", "parent", "data", "id_data", "group", "bone", "child", "object", "layer_collection"}
_POINT_LISTS = ("points", "bezier_points")
_POINTS_READ_SINGLY = 16
_DEPTH = 5


class _Plan(NamedTuple):
    """Which properties of one struct type are read, grouped by how. It is worked out once for each type."""

    scalars: Callable[[Any], Any]
    arrays: Sequence[str]
    sets: Sequence[str]
    links: Sequence[str]
    lists: Sequence[str]


_plans: dict[tuple[str, frozenset[str]], _Plan] = {}


def of_values(values: Any) -> int:
    return hash(repr(values))  # not hash(values): Python hashes -1.0 and -2.0 alike


def of_struct(struct: bpy.types.bpy_struct, without: frozenset[str] = frozenset()) -> int:
    try:
        return of_values(_settings(struct, without, _DEPTH))
    except AttributeError:  # an add-on has taken its properties away
        forget_plans()
        return of_values(_settings(struct, without, _DEPTH))


def of_column(items: Any, attribute: str, width: int = 1, code: str = "f") -> int:
    return zlib.crc32(column(items, attribute, width, code))


def custom_properties(owner: bpy.types.bpy_struct) -> list[tuple[str, Any]]:
    """Add-ons' property groups are left out, since Blender stores one as soon as it is read."""
    try:
        keys = list(owner.keys())
    except TypeError:  # this type has none
        return []
    registered = {key for key in keys if getattr(owner.bl_rna.properties.get(key), "is_runtime", False)}
    return [(key, _custom(owner[key])) for key in keys if key not in registered]


def _custom(value: Any) -> Any:
    if isinstance(value, bpy.types.ID):
        return uid(value)
    if hasattr(value, "items"):
        return [(key, _custom(item)) for key, item in value.items()]
    if isinstance(value, list):
        return [_custom(item) for item in value]
    return value.to_list() if hasattr(value, "to_list") else value


def _settings(struct: bpy.types.bpy_struct, without: frozenset[str], depth: int) -> list[Any]:
    plan = _plan(struct, without)
    values = [plan.scalars(struct)]
    values += [_numbers(getattr(struct, name)) for name in plan.arrays]
    values += [sorted(getattr(struct, name)) for name in plan.sets]
    for name in plan.links:
        target = getattr(struct, name)
        if isinstance(target, bpy.types.ID):
            values.append(None if target.is_embedded_data else uid(target))
        elif target is not None and depth and name not in _SKIPPED_LINKS:
            values.append(_settings(target, frozenset(), min(depth, 2) - 1))
    if depth:
        values += [_list(name, getattr(struct, name), depth - 1) for name in plan.lists]
    return values


def _list(name: str, items: Any, depth: int) -> list[Any]:
    if name in _POINT_LISTS and len(items) > _POINTS_READ_SINGLY:  # there may be millions
        numbers = [each for each in items[0].bl_rna.properties if each.type == "FLOAT" and not each.is_readonly]
        return [of_column(items, each.identifier, each.array_length or 1) for each in numbers]
    return [_settings(item, frozenset(), depth) for item in items]


def _numbers(values: Any) -> Any:
    return [each if isinstance(each, (int, float)) else each[:] for each in values[:]]


def _plan(struct: bpy.types.bpy_struct, without: frozenset[str]) -> _Plan:
    key = (struct.bl_rna.identifier, without)
    if key not in _plans:
        _plans[key] = _make_plan(struct, without)
    return _plans[key]


def _make_plan(struct: bpy.types.bpy_struct, without: frozenset[str]) -> _Plan:
    # Asking an image for its size loads it from disk.
    ignored = without | (_IGNORED if isinstance(struct, bpy.types.Image) else _IGNORED - _IGNORED_ON_IMAGES_ONLY)
    groups: dict[str, list[str]] = {"scalars": [], "arrays": [], "sets": [], "links": [], "lists": []}
    for each in struct.bl_rna.properties:
        name = each.identifier
        if name in ignored or name.startswith(("select", "active", "bl_")):
            continue
        if isinstance(struct, bpy.types.NodeSocket) and name != "default_value":  # the rest follows from its node
            continue
        if (struct.bl_rna.identifier, name) in _READ_ELSEWHERE:
            continue
        if each.type == "POINTER":
            groups["links"].append(name)
        elif each.type == "COLLECTION":
            groups["lists"] += [name] if name in _FOLLOWED_LISTS else []
        elif not each.is_readonly:
            is_array, is_set = getattr(each, "is_array", False), each.is_enum_flag
            groups["arrays" if is_array else "sets" if is_set else "scalars"].append(name)
    scalars = groups.pop("scalars")
    return _Plan(operator.attrgetter(*scalars) if scalars else lambda _: None, **groups)


def forget_plans() -> None:
    _plans.clear()
