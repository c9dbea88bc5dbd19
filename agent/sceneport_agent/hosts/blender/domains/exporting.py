"""Exporting, in a worker."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Mapping, Sequence

import bpy

from .... import files
from ....errors import SceneportError
from ...interfaces.exchange import Exporter
from ..commands import exchange
from ..data.datablocks import full_name

_ONLY_SELECTED = ("use_selection", "export_selected_objects", "selected_objects_only", "selected")
# What the artist sees is what is exported, and textures travel with the file, since it is written elsewhere first.
_DEFAULTS = {
    "as_background_job": False,
    "export_apply": True,
    "use_active_scene": True,
    "path_mode": "COPY",
    "embed_textures": True,
    "check_existing": False,
}


class BlenderExporter(Exporter):
    def export(self, path: Path, format: str, objects: Sequence[str] | None, options: Mapping[str, Any]) -> list[str]:
        operator = exchange.operator_for(exchange.EXPORTERS, format, "export", may_enable=True)
        if bpy.ops.object.mode_set.poll():
            bpy.ops.object.mode_set(mode="OBJECT")
        written = path.with_suffix(path.suffix.lower())  # exporters add their own suffix to one in capitals
        defaults = {**_DEFAULTS, "filepath": str(written), **dict.fromkeys(_ONLY_SELECTED, bool(objects))}
        if format == "gltf":
            defaults["export_format"] = "GLB" if written.suffix == ".glb" else "GLTF_SEPARATE"
        warnings = _prepare(objects, format, options.get("export_apply", True))
        exchange.run(operator, exchange.properties_for(operator, defaults, options), f"Exporting {path.name}")
        if written.exists():
            files.rename(written, path)
        elif not any(path.parent.glob(f"*{written.suffix}")):  # an animation can be a file for each frame
            cause = f"The exporter wrote no {written.suffix} file."
            raise SceneportError("host_error", cause, "Check that the objects have geometry, and the options.")
        return warnings


def _prepare(names: Sequence[str] | None, format: str, applies_modifiers: bool) -> list[str]:
    chosen = _select(names) if names else list(bpy.context.scene.objects)
    if format != "gltf" or not applies_modifiers:
        return []
    return [
        f"'{full_name(each)}' lost its shape keys to its modifiers. The option export_apply=false keeps them."
        for each in chosen
        if getattr(each.data, "shape_keys", None) and any(modifier.type != "ARMATURE" for modifier in each.modifiers)
    ]


def _select(names: Sequence[str]) -> list[bpy.types.Object]:
    """With their descendants. What was asked for is exported even if it is hidden, or in an excluded collection."""
    children: dict[Any, list[bpy.types.Object]] = {}
    for each in bpy.data.objects:
        children.setdefault(each.parent, []).append(each)
    wanted = set(names)
    chosen = [each for each in bpy.data.objects if full_name(each) in wanted]
    for each in chosen:
        chosen += children.pop(each, [])
    layer = bpy.context.view_layer
    shown = bpy.data.collections.new("Export")
    bpy.context.scene.collection.children.link(shown)
    for each in dict.fromkeys(chosen):
        if not each.visible_get():
            shown.objects.link(each)
        each.hide_viewport = each.hide_render = each.hide_select = False
    layer.update()
    for each in list(layer.objects.selected):
        each.select_set(False)
    for each in chosen:
        each.hide_set(False)
        each.select_set(True)
    layer.objects.active = chosen[0]
    return chosen
