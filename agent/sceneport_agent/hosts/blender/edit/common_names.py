"""Names that mean the same on every release: the attributes that all hosts share, and settings that Blender moved."""

from __future__ import annotations

import re
from typing import Any

import bpy

from ....errors import SceneportError
from ...interfaces.editor import COMMON_ATTRIBUTES
from ..nodes.sockets import SAME_INPUT
from .conversion import letters
from .places import Place, label_of, resolve

# By type, the paths behind a name. All those that this release has are set.
_PATHS: dict[str, dict[str, tuple[str, ...]]] = {
    "Light": {"power": ("energy",), "strength": ("energy",), "intensity": ("energy",)},
    "Camera": {"focal_length": ("lens",)},
    "Image": dict.fromkeys(("colorspace", "color_space"), ("colorspace_settings.name",)),
    "TextCurve": {"text": ("body",)},
    "Scene": {
        "samples": ("cycles.samples", "eevee.taa_render_samples"),
        **dict.fromkeys(("eevee.use_ssr", "eevee.use_raytracing"), ("eevee.use_ssr", "eevee.use_raytracing")),
    },
}
_VIEWPORT = {"color": "diffuse_color", "basecolor": "diffuse_color", "alpha": "diffuse_color[3]"}
_VIEWPORT.update(roughness="roughness", metallic="metallic")
_STORED_ROTATIONS = {"QUATERNION": "rotation_quaternion", "AXIS_ANGLE": "rotation_axis_angle"}
ACTION = ("action", "animation_data.action")
_OF_THE_DATA = {"LIGHT": ("color", "type"), "CAMERA": ("type",)}  # though the object has one of that name too
_SOCKET = re.compile(r"""(?P<node>.+)\.inputs\[["'](?P<name>[^"']+)["']\](\.default_value)?""")
_BY_OTHER_OPS = {
    **dict.fromkeys(("material", "materials", "data.materials"), "Use the op assign_material."),
    **dict.fromkeys(("collection", "collections"), "Use the op collect."),
    **dict.fromkeys(
        ("roughness", "metallic", "base_color", "alpha"), "Set it on its material, with the kind material."
    ),
    "modifiers": "Use the op create with the kind modifier.",
}
_ROTATION = re.compile(r"rotation(\[\d\]|\.[xyz])?")


def places_of(struct: Any, attribute: str) -> list[Place]:
    """The properties behind an attribute. There may be several: `visible` is `hide_viewport` and `hide_render`."""
    if attribute == "visible" and hasattr(struct, "hide_render"):
        return [Place(struct, "hide_viewport"), Place(struct, "hide_render")]
    if attribute == "renderable" and hasattr(struct, "hide_render"):
        return [Place(struct, "hide_render")]
    if attribute == "excluded" and isinstance(struct, bpy.types.Collection):
        return _exclusions(struct)
    if is_in_degrees(struct, attribute):
        if attribute == "rotation" and struct.rotation_mode in _STORED_ROTATIONS:
            return [Place(struct, _STORED_ROTATIONS[struct.rotation_mode])]
        return [resolve([struct], attribute.replace("rotation", "rotation_euler"))]
    if not isinstance(struct, bpy.types.ID):
        return [resolve([struct], attribute)]
    hint = _BY_OTHER_OPS.get(re.sub(r"\[\d+\]$", "", attribute)) if isinstance(struct, bpy.types.Object) else None
    if hint:
        raise SceneportError("not_found", f"An object has no attribute '{attribute}' to set.", hint)
    path = _SOCKET.fullmatch(attribute)
    node = path and resolve([struct], f"{path['node']}.inputs").owner
    if path and isinstance(node, bpy.types.Node):
        socket = input_named(node, path["name"])
        if hasattr(socket, "default_value"):
            return [Place(socket, "default_value")]
    roots: list[Any] = [struct]
    if isinstance(struct, bpy.types.Object) and struct.data:
        roots.insert(0 if attribute in _OF_THE_DATA.get(struct.type, ()) else 1, struct.data)
    elif isinstance(struct, bpy.types.Scene):
        roots += [struct.render, struct.view_settings]
    elif isinstance(struct, (bpy.types.Material, bpy.types.World)):
        found = _shader_places(struct, attribute)
        if found:
            return found
    return _renamed(roots, attribute) or [resolve(roots, attribute, _names_for_hints(struct))]


def is_in_degrees(struct: Any, attribute: str) -> bool:
    return isinstance(struct, (bpy.types.Object, bpy.types.PoseBone)) and bool(_ROTATION.fullmatch(attribute))


def input_named(node: bpy.types.Node, name: str) -> Any:
    """A node's input by its name in any letter case, or by the name that another release gives it. Else None."""
    by_letters = {letters(each.name): each for each in reversed(node.inputs.values()) if each.enabled}
    others = [each for row in SAME_INPUT if letters(name) in map(letters, row) for each in row]
    return next((by_letters[letters(each)] for each in (name, *others) if letters(each) in by_letters), None)


def _exclusions(collection: bpy.types.Collection) -> list[Place]:
    """Its check boxes in the Outliner: one for each place that it has in the view layer."""
    layers = list(bpy.context.view_layer.layer_collection.children)
    for layer in layers:
        layers.extend(layer.children)
    found = [Place(layer, "exclude") for layer in layers if layer.collection == collection]
    if not found:
        cause = f"'{label_of(collection)}' is not in the open scene, so it cannot be excluded from it."
        raise SceneportError("conflict", cause, "Put it there with the op collect.")
    return found


def _renamed(roots: list[Any], attribute: str) -> list[Place]:
    found = []
    for root in roots:
        name = re.sub(r"^data\.", "", attribute)
        by_name = next((paths for kind, paths in _PATHS.items() if isinstance(root, getattr(bpy.types, kind))), {})
        for path in by_name.get(name, ()):
            inner, _, last = path.rpartition(".")
            owner = getattr(root, inner, None) if inner else root
            if hasattr(owner, last):
                found.append(Place(owner, last))
    return found


def _shader_places(block: bpy.types.Material | bpy.types.World, attribute: str) -> list[Place]:
    """The input of that name on its shaders, and the setting that stands for it in the solid viewport."""
    name = attribute[len("inputs.") :] if attribute.startswith("inputs.") else attribute
    if isinstance(block, bpy.types.World):
        viewport = "color" if letters(name) == "color" else None
    else:
        viewport = _VIEWPORT.get(letters(name))
    sockets = [input_named(node, name) for node in shaders_of(block)]
    places = [Place(socket, "default_value") for socket in sockets if hasattr(socket, "default_value")]
    return [resolve([block], viewport), *places] if viewport else places


def shaders_of(block: Any) -> list[Any]:
    """The nodes that give a material or a world its look: its usual shaders, or else what feeds its output."""
    nodes = block.node_tree.nodes if block.node_tree else ()
    usual = [node for node in nodes if node.type in ("BSDF_PRINCIPLED", "BACKGROUND")]
    feeding = [link.from_node for node in nodes if node.type.startswith("OUTPUT_") for link in node.inputs[0].links]
    return [node for node in usual if node.outputs[0].is_linked] or feeding or usual


def _names_for_hints(block: bpy.types.ID) -> list[str]:
    if isinstance(block, (bpy.types.Material, bpy.types.World)):
        inputs = [each.name for node in shaders_of(block) for each in node.inputs if each.enabled]
        return ["color", *(name.lower().replace(" ", "_") for name in inputs)]
    return (
        list(COMMON_ATTRIBUTES) if isinstance(block, bpy.types.Object) else list(_PATHS.get(type(block).__name__, ()))
    )
