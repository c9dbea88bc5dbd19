"""Blender's operators and functions as commands, each classed by what it can do."""

from __future__ import annotations

import contextlib
import functools
import importlib
import inspect
import re
from pathlib import Path
from typing import Any, Iterator, Mapping, Sequence

import bpy

from ....errors import SceneportError, list_choices, suggest
from ...interfaces.command import Command, Effect
from ..data import caches, data_paths
from ..data.datablocks import full_name
from ..data.overrides import call_operator, view_context
from ..edit import sizes

_ROOTS = ("bpy", "bmesh", "mathutils")

# An operator's UNDO option says nothing of files written or code run, so these never count as undoable.
_UNSAFE_GROUPS = ("wm", "script", "preferences", "extensions", "file", "text", "console", "render", "ed", "sceneport")
_GROUPS_BEYOND_UNDO = ("brush", "palette")  # they have the UNDO option, but undo leaves their data alone
_UNSAFE_GROUP_STARTS = ("import", "export", "ptcache", "fluid", "dpaint", "asset", "cachefile")
_UNSAFE_NAME_PARTS = ("bake", "save", "export", "driver", "pack", "external", "script", "reload", "cache")
_UNSAFE_PROPERTIES = {"filepath", "filename", "directory", "files", "data_path", "list_path", "settings", "expression"}
# Each of these has crashed some release of Blender when it was called from outside its own editor.
_CRASHING_NAME_PARTS = (
    *("time_segment", "slot_channels_move", "modifier_copy_to_selected"),
    *("project_image", "quick_liquid", "quick_smoke"),
)

_LEAVES_THE_SELECTED_ALONE = re.compile(r"\.select|\.primitive_|object\.((empty|light|camera|text|armature)_)?add$")
_DROPS_PIXELS = re.compile(r"outliner\.(orphans_purge|id_delete)|image\.tile_(fill|remove)")

_READ_FUNCTIONS = ("bpy.path.abspath", "bpy.path.relpath", "bpy.path.basename", "bpy.utils.blend_paths")
_READ_METHODS_OF_LISTS = ("keys", "values", "items", "get", "find")
_READ_RNA_FUNCTIONS = (
    "Object.visible_get",
    "Object.select_get",
    "Object.hide_get",
    "FCurve.evaluate",
    "Object.ray_cast",
)

_EXECUTION_CONTEXT = "EXEC_DEFAULT"


def look_up(name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Command:
    parts = name.split(".")
    if parts[:2] == ["bpy", "ops"]:
        operator = _operator(name, parts[2:])
        if list(args) not in ([], [_EXECUTION_CONTEXT]):
            raise SceneportError("invalid_argument", "Operators take no positional arguments.", "Use kwargs.")
        properties = _properties(name, operator, kwargs)
        sizes.require_room_for_operator(operator, properties)
        effect, run = effect_of(operator), functools.partial(_run, operator, properties)
        loss = next(_losses_beyond_undo(name), "") if effect is Effect.UNDOABLE else ""
        return Command(Effect.IRREVERSIBLE if loss else effect, run, loss)
    if name.startswith(("bpy.data.", "bpy.context.")):
        owner, method, function = data_paths.follow_to_member(name)
        effect = _effect_of_member(owner, method, function)
    else:
        function = _function(name, parts)
        effect = Effect.READ if name in _READ_FUNCTIONS else Effect.IRREVERSIBLE
    if not callable(function):
        raise SceneportError("invalid_argument", f"'{name}' is a value, not a command.", "Read it with query_dcc.")
    return Command(effect, functools.partial(function, *args, **kwargs))


def _losses_beyond_undo(name: str) -> Iterator[str]:
    """What an operator that is undoable elsewhere could destroy for good in this scene."""
    folder = _played_cache_at_stake(name)
    if folder:
        yield f"can make Blender delete the simulation cache in {folder}"
    if _DROPS_PIXELS.search(name):
        yield from (
            f"can destroy the unsaved paint of '{full_name(each)}'" for each in bpy.data.images if each.is_dirty
        )
    if name.endswith("orphans_purge"):
        unused = (each for each in bpy.data.brushes if not each.users and not each.library)
        yield from (f"would delete the brush '{full_name(each)}', which no undo brings back" for each in unused)


def _played_cache_at_stake(name: str) -> Path | None:
    """Blender deletes it only at a later change of frame, so no check after the operator could tell."""
    caches.look_again()
    if name.endswith(("effector_add", "forcefield_toggle")):
        return caches.played_cache()
    if _LEAVES_THE_SELECTED_ALONE.search(name) and bpy.context.mode == "OBJECT":
        return None
    objects = bpy.context.view_layer.objects
    return next(filter(None, map(caches.played_cache_that_needs, [objects.active, *objects.selected])), None)


def _effect_of_member(owner: Any, name: str, function: Any) -> Effect:
    is_struct = isinstance(owner, bpy.types.bpy_struct)
    if inspect.isbuiltin(function):  # an add-on's own `get` or `keys` may do anything
        is_list = isinstance(owner, bpy.types.bpy_prop_collection)
        reads = (is_list and name in _READ_METHODS_OF_LISTS) or (is_struct and name == "keys")
        return Effect.READ if reads else Effect.IRREVERSIBLE
    return effect_of_method(owner.bl_rna, name) if is_struct else Effect.IRREVERSIBLE


def effect_of_method(struct_type: bpy.types.Struct, name: str) -> Effect:
    return Effect.READ if f"{struct_type.identifier}.{name}" in _READ_RNA_FUNCTIONS else Effect.IRREVERSIBLE


def effect_of(operator: Any) -> Effect:
    group, _, name = operator.idname_py().partition(".")
    is_uv_packing = group == "uv" and "pack" in name  # which is not packing files
    unsafe = (
        group in _UNSAFE_GROUPS + _GROUPS_BEYOND_UNDO
        or group.startswith(_UNSAFE_GROUP_STARTS)
        or (not is_uv_packing and any(part in name for part in _UNSAFE_NAME_PARTS + _CRASHING_NAME_PARTS))
        or _UNSAFE_PROPERTIES.intersection(operator.get_rna_type().properties.keys())
    )
    return Effect.UNDOABLE if operator.bl_options & {"UNDO", "UNDO_GROUPED"} and not unsafe else Effect.IRREVERSIBLE


def _operator(name: str, parts: list[str]) -> Any:
    # bpy.ops returns an object for any name. Only get_rna_type() fails if there is no such operator.
    with contextlib.suppress(AttributeError, KeyError, ValueError):
        group, member = parts
        operator = getattr(getattr(bpy.ops, group), member)
        operator.get_rna_type()
        return operator
    known = [f"{group}.{member}" for group in dir(bpy.ops) for member in dir(getattr(bpy.ops, group))]
    near = suggest(".".join(parts), known).replace(" '", " 'bpy.ops.")
    hint = near if near.startswith("Did you mean") else ""
    raise SceneportError("not_found", f"Blender has no operator '{name}'.", hint)


def _properties(name: str, operator: Any, given: Mapping[str, Any]) -> dict[str, Any]:
    known = {each.identifier: each for each in operator.get_rna_type().properties if each.identifier != "rna_type"}
    properties = {}
    for key, value in given.items():
        if key not in known:
            cause = f"{name} has no argument '{key}'."
            raise SceneportError("invalid_argument", cause, suggest(key, known), unknown_name=key)
        is_set = getattr(known[key], "is_enum_flag", False) and isinstance(value, list)
        properties[key] = set(map(str, value)) if is_set else value
    return properties


def _run(operator: Any, properties: dict[str, Any]) -> Any:
    return call_operator(operator, {} if operator.poll() else view_context(), properties)


def _function(name: str, parts: list[str]) -> Any:
    if parts[0] not in _ROOTS:
        hint = f"A command is a dotted name such as bpy.ops.mesh.primitive_cube_add. {list_choices(_ROOTS)}"
        raise SceneportError("not_found", f"'{name}' is not a Blender command.", hint)
    found: Any = importlib.import_module(parts[0])
    for part in parts[1:]:
        if part.startswith("_") or not hasattr(found, part):
            public = [each for each in dir(found) if not each.startswith("_")]
            raise SceneportError("not_found", f"There is no '{part}' in '{name}'.", suggest(part, public))
        found = getattr(found, part)
    return found
