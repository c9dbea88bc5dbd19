"""What in a Blender scene can make a picture black or empty."""

from __future__ import annotations

from typing import Any, Iterator

import bpy
from mathutils import Vector

from ...interfaces.capture import LIT, WIREFRAME, Viewpoint
from ..data import extents
from ..data.datablocks import full_name

_DIM_WORLD = 0.1
_LOW_EXPOSURE = -3


def why_blank(viewpoint: Viewpoint, shading: str | None) -> list[str]:
    as_rendered = shading == LIT and bpy.app.background
    reasons = list(_hidden_geometry(as_rendered))
    if shading != WIREFRAME:
        reasons += _blocked_view(viewpoint)
    if shading == LIT:
        reasons += _missing_light(as_rendered)
    return reasons


def _shown(objects: list[bpy.types.Object], as_rendered: bool) -> list[bpy.types.Object]:
    if not as_rendered:
        return [each for each in objects if each.visible_get()]
    rendered = set(_rendered_objects(bpy.context.view_layer.layer_collection))
    return [each for each in objects if each in rendered]


def _rendered_objects(layer: bpy.types.LayerCollection) -> Iterator[bpy.types.Object]:
    if not layer.exclude and not layer.collection.hide_render:
        yield from (each for each in layer.collection.objects if not each.hide_render)
        for child in layer.children:
            yield from _rendered_objects(child)


def _hidden_geometry(as_rendered: bool) -> Iterator[str]:
    shaped = [each for each in bpy.context.scene.objects if extents.has_shape(each)]
    if shaped and not _shown(shaped, as_rendered):
        where = "from renders" if as_rendered else "in the viewport"
        yield f"Every object, such as '{full_name(shaped[0])}', is hidden {where}, by itself or by its collection."


def _blocked_view(viewpoint: Viewpoint) -> Iterator[str]:
    """An eye that looks at the back of an object's faces both ahead and behind is inside it."""
    scene, depsgraph = bpy.context.scene, bpy.context.evaluated_depsgraph_get()
    inside = []
    for direction in (-Vector(viewpoint.back), Vector(viewpoint.back)):
        hit, _, normal, _, block, _ = scene.ray_cast(depsgraph, viewpoint.eye, direction)
        inside.append(block if hit and normal.dot(direction) > 0 else None)
    if inside[0] and inside[0] == inside[1]:
        yield f"The camera is inside '{full_name(inside[0])}': move it out, or put a light in there."


def _missing_light(as_rendered: bool) -> Iterator[str]:
    scene = bpy.context.scene
    lights: list[Any] = [each for each in scene.objects if each.type == "LIGHT"]
    shown: list[Any] = _shown(lights, as_rendered)
    if not lights:
        yield "The scene has no lights."
    elif not shown:
        yield f"Every light, such as '{full_name(lights[0])}', is hidden."
    elif not any(each.data.energy > 0 and max(each.data.color) > 0 for each in shown):
        yield f"Every light, such as '{full_name(shown[0])}', is black or has no `energy`."
    else:
        strongest = max(shown, key=lambda each: each.data.energy)
        yield (
            "The lights may be too weak, blocked or aimed elsewhere: "
            f"the strongest, '{full_name(strongest)}', has an `energy` of {strongest.data.energy:g}."
        )
    if scene.world is None:
        yield "There is no world to light the scene."
    elif _is_dark(scene.world):
        yield f"The world '{full_name(scene.world)}' gives little or no light."
    if scene.view_settings.exposure <= _LOW_EXPOSURE:
        yield f"The scene's `view_settings.exposure` is {scene.view_settings.exposure:g}."
    yield 'shading="material" needs no lights.'


def _is_dark(world: Any) -> bool:
    if not world.node_tree or (bpy.app.version < (5, 0) and not world.use_nodes):
        return bool(max(world.color) < _DIM_WORLD)
    backgrounds = [node for node in world.node_tree.nodes if node.type == "BACKGROUND" and node.outputs[0].is_linked]
    for colour, strength in (node.inputs[:2] for node in backgrounds):
        brightest = 1 if colour.is_linked else max(colour.default_value[:3])
        if strength.is_linked or brightest * strength.default_value >= _DIM_WORLD:
            return False
    return True
