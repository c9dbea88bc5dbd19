"""Setting and keying attributes by name. A name is only ever resolved as a data path, never evaluated."""

from __future__ import annotations

import math
import re
from typing import Any, NamedTuple

import bpy
import mathutils

from ....errors import SceneportError, suggest
from ...interfaces.editor import COMMON_ATTRIBUTES
from ..data import datablocks
from ..data.datablocks import full_name, short_name
from . import guards

_CUSTOM = "custom."
_LAST_PART = re.compile(r"(?:(?P<owner>.*)\.)?(?P<name>[A-Za-z_]\w*)(?:\[(?P<index>\d{1,3})\])?", re.DOTALL)
_AXIS = re.compile(r"\b(location|rotation|rotation_euler|scale)\.([xyz])$")
_SHADER_INPUTS = {"color": "Base Color", "roughness": "Roughness", "metallic": "Metallic", "alpha": "Alpha"}
_LISTS = {"Mesh": "meshes", "NodeTree": "node_groups", "VectorFont": "fonts"}


class Place(NamedTuple):
    """A property of a struct, or one component of it if it is an array."""

    owner: Any
    name: str
    component: int = -1

    @property
    def is_custom(self) -> bool:
        return self.name.startswith(_CUSTOM)

    def key(self, frame: float) -> None:
        path = f'["{bpy.utils.escape_identifier(self.name[len(_CUSTOM) :])}"]' if self.is_custom else self.name
        self.owner.keyframe_insert(path, index=self.component, frame=frame)


def assign(block: bpy.types.ID, attribute: str, value: Any) -> list[Place]:
    """Set the attribute. Returns the properties that were written."""
    places = places_of(block, attribute)
    for place in places:
        try:
            _write(place, _translated(block, attribute, place, value))
        except (TypeError, ValueError, AttributeError, IndexError, OverflowError) as error:
            cause = str(error).rpartition("bpy_struct: ")[2].replace("item.attr = val: ", "")
            raise SceneportError(
                "invalid_argument", f"'{attribute}' does not take that value: {cause}.", "describe_object shows it."
            ) from None
    return places


def places_of(block: bpy.types.ID, attribute: str) -> list[Place]:
    """The properties behind an attribute. There may be several: `visible` is `hide_viewport` and `hide_render`."""
    if attribute.startswith(_CUSTOM):
        return [Place(block, attribute)]
    guards.require_safe_path(attribute)
    path = _AXIS.sub(lambda match: f"{match[1]}[{'xyz'.index(match[2])}]", attribute)
    if attribute == "visible" and hasattr(block, "hide_render"):
        return [Place(block, "hide_viewport"), Place(block, "hide_render")]
    if isinstance(block, bpy.types.Object) and re.fullmatch(r"rotation(\[\d\])?", path):
        stored_as = {"QUATERNION": "rotation_quaternion", "AXIS_ANGLE": "rotation_axis_angle"}
        if block.rotation_mode in stored_as and path == "rotation":
            return [Place(block, stored_as[block.rotation_mode])]
        path = path.replace("rotation", "rotation_euler")
    if isinstance(block, bpy.types.Material) and attribute in _SHADER_INPUTS:
        return _shader_places(block, attribute)
    roots = [block, block.data] if isinstance(block, bpy.types.Object) and block.data else [block]
    if isinstance(block, bpy.types.Object) and block.type == "LIGHT" and attribute in ("color", "type"):
        roots.reverse()
    place = next(filter(None, (_resolve(root, path) for root in roots)), None)
    if place is None:
        known = [each.identifier for root in roots for each in root.bl_rna.properties if not each.is_readonly]
        hint = f"{suggest(attribute, [*COMMON_ATTRIBUTES, *known])} A property of your own is custom.<key>."
        raise SceneportError("not_found", f"'{short_name(block)}' has no attribute '{attribute}'.", hint)
    if place.name in ("name", "parent") and place.owner == block:
        raise SceneportError("invalid_argument", f"'{attribute}' is not set this way.", "Use rename or parent.")
    return [place]


def _resolve(root: bpy.types.bpy_struct, path: str) -> Place | None:
    parts = _LAST_PART.fullmatch(path)
    if parts is None:
        return None
    try:
        owner = root.path_resolve(parts["owner"]) if parts["owner"] else root
    except ValueError:
        return None
    if not isinstance(owner, bpy.types.bpy_struct) or parts["name"] not in owner.bl_rna.properties:
        return None
    return Place(owner, parts["name"], int(parts["index"] or -1))


def _shader_places(material: bpy.types.Material, attribute: str) -> list[Place]:
    nodes = material.node_tree.nodes if material.node_tree else ()
    shaders = [node for node in nodes if node.type == "BSDF_PRINCIPLED"]
    viewport = {"color": Place(material, "diffuse_color"), "alpha": Place(material, "diffuse_color", 3)}
    inputs = [Place(node.inputs[_SHADER_INPUTS[attribute]], "default_value") for node in shaders]
    return [viewport.get(attribute, Place(material, attribute)), *inputs]


def _translated(block: bpy.types.ID, attribute: str, place: Place, value: Any) -> Any:
    if place.is_custom:
        return value
    if attribute == "visible" and place.name.startswith("hide_"):
        if not isinstance(value, bool):
            raise TypeError("it is true or false")
        if value and isinstance(block, bpy.types.Object) and block.hide_get():
            block.hide_set(False)
        return not value
    if re.match(r"rotation\b", attribute) and isinstance(block, bpy.types.Object):
        return math.radians(value) if place.component >= 0 else _rotation(place.name, value)
    rna = place.owner.bl_rna.properties[place.name]
    if rna.type == "POINTER" and isinstance(value, str):
        return _block_named(rna.fixed_type.identifier, value)
    if rna.type == "INT" and isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, list) and len(value) == 3 and rna.subtype == "COLOR" and rna.array_length == 4:
        return [*value, getattr(place.owner, place.name)[3]]
    return set(value) if rna.is_enum_flag and isinstance(value, list) else value


def _rotation(stored_as: str, degrees: Any) -> Any:
    radians = [math.radians(angle) for angle in degrees]
    if stored_as == "rotation_euler":
        return radians
    quaternion = mathutils.Euler(radians).to_quaternion()
    return quaternion if stored_as == "rotation_quaternion" else (quaternion.angle, *quaternion.axis)


def _block_named(type_name: str, name: str) -> Any:
    blocks = getattr(bpy.data, _LISTS.get(type_name, f"{type_name.lower()}s"), None)
    found = datablocks.find(blocks, [name]).get(name, []) if blocks is not None else []
    if len(found) != 1:
        hint = suggest(name, [full_name(block) for block in blocks or ()])
        raise SceneportError("not_found", f"'{name}' does not name one {type_name}.", hint)
    return found[0]


def _write(place: Place, value: Any) -> None:
    if place.is_custom:
        key = place.name[len(_CUSTOM) :]
        if value is not None:
            place.owner[key] = value
        elif key in place.owner:
            del place.owner[key]
    elif place.component >= 0:
        getattr(place.owner, place.name)[place.component] = value
    else:
        setattr(place.owner, place.name, value)
