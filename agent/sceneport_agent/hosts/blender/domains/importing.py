"""Importing files, and appending or linking from another .blend."""

from __future__ import annotations

import functools
import math
from typing import Any, Callable, Iterator, Sequence

import bpy

from ....errors import SceneportError, suggest
from ....exchange.formats import NATIVE
from ...interfaces.exchange import Imported, Importer, ImportRequest
from ..commands import exchange
from ..data.datablocks import full_name
from ..data.overrides import TemporaryOverrides

# The scene's own frame range stays, and the import ends before the call does.
_DEFAULTS = {"set_frame_range": False, "as_background_job": False}
# The FBX importer sets the file's frame rate, and the glTF importer can change the engine. Neither has an option.
_KEPT_SETTINGS = ("fps", "fps_base", "engine")
_LISTS = ("collections", "objects", "materials", "node_groups", "worlds", "actions")


class BlenderImporter(Importer):
    def prepare(self, request: ImportRequest) -> Callable[[], Imported]:
        if request.format == NATIVE:
            if request.options:
                raise SceneportError("invalid_argument", "A .blend file takes no options.", "Use items and link.")
            return functools.partial(_import, request, _append)
        operator = exchange.operator_for(exchange.IMPORTERS, request.format, "import")
        properties = exchange.properties_for(operator, {**_DEFAULTS, "filepath": str(request.path)}, request.options)

        def run_importer(request: ImportRequest, into: bpy.types.Collection) -> list[str]:
            render: Any = bpy.context.scene.render
            own = {name: getattr(render, name) for name in _KEPT_SETTINGS}
            own_rate, actions = _frame_rate(), len(bpy.data.actions)
            exchange.run(operator, properties, f"Importing {request.path.name}")
            rate = _frame_rate()
            for name, value in own.items():
                if getattr(render, name) != value:
                    setattr(render, name, value)
            if math.isclose(rate, own_rate, rel_tol=1e-4) or len(bpy.data.actions) == actions:
                return []
            return [
                f"The file's keys are for {rate:g} frames a second, and the scene keeps its {own_rate:g}. "
                f"For their own speed, use edit_keys with time_scale {own_rate / rate:g}."
            ]

        return functools.partial(_import, request, run_importer)


def _frame_rate() -> float:
    return bpy.context.scene.render.fps / bpy.context.scene.render.fps_base


def _import(request: ImportRequest, load: Callable[[ImportRequest, bpy.types.Collection], list[str]]) -> Imported:
    layer = bpy.context.view_layer
    known_objects, known_collections = set(bpy.context.scene.objects), set(bpy.data.collections)
    into = _collection(request.collection)
    with TemporaryOverrides() as overrides:  # importers fill the active collection, which may be hidden or linked
        overrides.settings(layer, active_layer_collection=layer.layer_collection)
        warnings = load(request, into)
    new = [each for each in bpy.context.scene.objects if each not in known_objects]
    if not new and not request.items:
        cause = f"{request.path.name} has no objects that this scene lacks, or Blender could not read them."
        raise SceneportError("invalid_argument", cause, "Check the file. From a .blend, name what to take in `items`.")
    top = bpy.context.scene.collection
    if into != top:
        for each in set(top.objects).intersection(new):
            into.objects.link(each)
            top.objects.unlink(each)
        for child in set(top.children) - known_collections - {into}:
            into.children.link(child)
            top.children.unlink(child)

    return Imported(sorted(map(full_name, new)), sorted(map(full_name, _roots(new))), warnings)


def _roots(objects: Sequence[bpy.types.Object]) -> list[bpy.types.Object]:
    members = set(objects)
    return [each for each in objects if each.parent not in members]


def _collection(name: str | None) -> bpy.types.Collection:
    top = bpy.context.scene.collection
    found = bpy.context.collection if name is None else bpy.data.collections.get(name)
    if found is None:
        found = bpy.data.collections.new(name or "")
    if found.library or found.override_library:
        if name:
            raise SceneportError("conflict", f"The collection '{name}' comes from a library.", "Choose another.")
        return top
    if found != top and found not in _within(top):
        top.children.link(found)
    return found


def _within(collection: bpy.types.Collection) -> Iterator[bpy.types.Collection]:
    for child in collection.children:
        yield child
        yield from _within(child)


def _append(request: ImportRequest, into: bpy.types.Collection) -> list[str]:
    before = set(_all_blocks())
    libraries: Any = bpy.data.libraries  # the stubs do not know that `load` is a context manager
    try:
        with libraries.load(str(request.path), link=request.link) as (source, wanted):
            for name, chosen in _choose(source, request.items).items():
                setattr(wanted, name, chosen)
    except (OSError, ValueError) as error:
        cause = f"{request.path} could not be read as a .blend file: {error}."
        raise SceneportError("invalid_argument", cause, "It may be damaged, or the open file itself.") from None
    warnings = list(_disarm(set(_all_blocks()) - before, request.link))  # before anything is evaluated
    collections = list(filter(None, wanted.collections))
    nested = {child for each in collections for child in _within(each)}
    for collection in collections:
        if collection not in nested and collection not in into.children.values():
            into.children.link(collection)
    placed = {each for collection in collections for each in collection.all_objects} | set(bpy.context.scene.objects)
    for each in filter(None, wanted.objects):
        while each and each not in placed:  # a child needs its parents in the scene too
            into.objects.link(each)
            placed.add(each)
            each = each.parent
    return warnings


def _choose(source: Any, items: Sequence[str] | None) -> dict[str, list[str]]:
    """A name that several kinds have means the first in `_LISTS`, unless it is written like `materials/Wood`."""
    if not items:
        return {"collections": list(source.collections), "objects": list(source.objects)}
    places = {f"{kind}/{name}": (kind, name) for kind in _LISTS for name in getattr(source, kind)}
    places.update({name: (kind, name) for kind, name in reversed(list(places.values()))})
    chosen: dict[str, list[str]] = {}
    for item in dict.fromkeys(items):
        if item not in places:
            hint = suggest(item, [name for name in places if "/" not in name])
            raise SceneportError("not_found", f"The file has nothing named '{item}'.", hint)
        chosen.setdefault(places[item][0], []).append(places[item][1])
    return chosen


def _all_blocks() -> Iterator[Any]:
    lists = (each.identifier for each in bpy.data.bl_rna.properties if each.type == "COLLECTION")
    return (block for name in lists for block in getattr(bpy.data, name))


def _disarm(blocks: set[Any], linked: bool) -> Iterator[str]:
    """Where the artist lets scripts run, a Python driver would run at once, and a registered text at the next load."""
    for block in sorted(blocks, key=full_name):
        owners = (block, getattr(block, "node_tree", None))
        curves = [each for owner in owners for each in getattr(getattr(owner, "animation_data", None), "drivers", ())]
        scripted = [each for each in curves if each.driver.type == "SCRIPTED" and not each.driver.is_simple_expression]
        registers = isinstance(block, bpy.types.Text) and block.use_module
        for curve in scripted:
            curve.mute = True
        if registers:
            block.use_module = False
        if (scripted or registers) and (linked or block.library):
            cause = f"'{full_name(block)}' carries Python, which a linked file would run when the scene is next opened."
            raise SceneportError("denied", cause, "Append it instead, which turns that code off, or ask the artist.")
        if scripted or registers:
            yield f"The Python {'drivers' if scripted else 'script'} of '{full_name(block)}' came in turned off."
