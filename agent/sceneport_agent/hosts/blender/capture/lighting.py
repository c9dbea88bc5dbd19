"""Neutral light and colour for a headless picture that must not depend on the scene's own."""

from __future__ import annotations

import re
from typing import Any

import bpy

from ...interfaces.capture import Viewpoint
from ..data.overrides import TemporaryOverrides
from . import cameras

_BACKDROP = 0.05
_FLOOR, _SKY = 0.02, 0.55  # the brightness of the world straight down and straight up
_LAMP_STRENGTH = 1.5
_UNGRADED = {"exposure": 0, "gamma": 1, "use_curve_mapping": False, "use_white_balance": False}


def replace(overrides: TemporaryOverrides, viewpoint: Viewpoint, with_lamps: bool) -> None:
    """Workbench brings its own light. Cycles gets a sky, and a lamp near the eye that no wall blocks."""
    scene, world = bpy.context.scene, overrides.block(bpy.data.worlds)
    overrides.settings(scene, world=world)
    settings = scene.view_settings
    # The look "None" is Blender's own. All other names come from the user's colour configuration.
    overrides.settings(settings, view_transform=_first_view_transform(settings), look="None", **_UNGRADED)
    if with_lamps:
        _build_sky(world)
        lamp = overrides.block(bpy.data.lights, "SUN")
        lamp.energy, lamp.angle, lamp.use_shadow = _LAMP_STRENGTH, 0.3, False
        if bpy.app.version < (4, 2):
            lamp.cycles.cast_shadow = False
        rotation = cameras.object_at_the_eye(overrides, lamp, viewpoint).rotation_euler
        rotation.rotate_axis("X", -0.4)
        rotation.rotate_axis("Y", -0.35)


def _first_view_transform(settings: Any) -> str:
    """A colour configuration lists its default view first. Blender names the choices only when it refuses one."""
    try:
        settings.view_transform = "?"
    except TypeError as refusal:
        first = re.search(r"not found in \('(.+?)'[,)]", str(refusal))
        if first:
            return first.group(1)
    return str(settings.view_transform)


def _build_sky(world: Any) -> None:
    """Bright above and dark below, so that metal has something to reflect. The camera sees a plain backdrop."""
    if bpy.app.version < (5, 0):
        world.use_nodes = True
    nodes, link = world.node_tree.nodes, world.node_tree.links.new
    nodes.clear()
    direction, axes, brightness, path, sky, backdrop, choice, output = (
        nodes.new(f"ShaderNode{name}")
        for name in (
            *("TexCoord", "SeparateXYZ", "MapRange", "LightPath"),
            *("Background", "Background", "MixShader", "OutputWorld"),
        )
    )
    for socket, value in zip(brightness.inputs[1:], (-0.6, 1, _FLOOR, _SKY)):
        socket.default_value = value
    backdrop.inputs[0].default_value = (_BACKDROP, _BACKDROP, _BACKDROP, 1)
    link(direction.outputs[0], axes.inputs[0])
    link(axes.outputs[2], brightness.inputs[0])
    link(brightness.outputs[0], sky.inputs[0])
    for source, socket in zip((path, sky, backdrop), choice.inputs):  # the path's first output: is it a camera ray
        link(source.outputs[0], socket)
    link(choice.outputs[0], output.inputs[0])
