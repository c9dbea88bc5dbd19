"""Writing one value to one property, with every guard, and checking that Blender kept it."""

from __future__ import annotations

import math
from typing import Any

import bpy
import mathutils

from ....declarations.values import NUMBER, VECTOR
from ....errors import SceneportError
from ..data import values
from . import conversion, guards
from .common_names import is_in_degrees
from .places import Place, label_of

_MEDIA_TYPES = {"ffmpeg": "VIDEO", "openexrmultilayer": "MULTI_LAYER_IMAGE"}
_TWO_TURNS = 4 * math.pi


def write(place: Place, value: Any, attribute: str) -> str | None:
    """Convert the value and set it. Gives what to warn of, which completes "'width' of 'Bevel' ..."."""
    _prepare(place, value)
    wanted = conversion.converted(place, value, attribute)
    guards.require_safe_value(place.owner, place.name, wanted, place.component)
    try:
        _store(place, wanted)
    except (TypeError, ValueError, AttributeError, LookupError, OverflowError, RuntimeError) as error:
        cause = str(error).rpartition("bpy_struct: ")[2].replace("item.attr = val: ", "").strip().rstrip(".")
        hint = "describe_object shows its present value."
        raise SceneportError("invalid_argument", f"'{attribute}' does not take that value: {cause}.", hint) from None
    return None if place.is_custom else _surprise(place, value, wanted, attribute)


def is_plain_transform(block: Any, attribute: str, value: Any) -> bool:
    """Whether there is nothing to convert, refuse or warn of. Layouts set thousands, so these skip `write`."""
    return (
        attribute in ("location", "rotation", "scale")
        and isinstance(block, bpy.types.Object)
        and VECTOR.accepts(value)
        and not (block.animation_data or block.constraints)
        and block.rotation_mode not in ("QUATERNION", "AXIS_ANGLE")
    )


def write_plain_transform(block: Any, attribute: str, value: list[float]) -> None:
    if attribute == "rotation":
        block.rotation_euler = [math.radians(angle) for angle in value]
    else:
        setattr(block, attribute, value)


def as_stored(struct: Any, attribute: str, place: Place, value: Any) -> Any:
    """The value of a common attribute, as the property behind it holds it."""
    if attribute in ("visible", "renderable") and place.name.startswith("hide_"):
        if not isinstance(value, bool):
            raise SceneportError("invalid_argument", f"'{attribute}' must be true or false.")
        if value and attribute == "visible" and isinstance(struct, bpy.types.Object) and struct.hide_get():
            struct.hide_set(False)
        return not value
    if not is_in_degrees(struct, attribute):
        return value
    if place.component >= 0:
        return math.radians(NUMBER.parse(attribute, value))
    radians = [math.radians(angle) for angle in VECTOR.parse(attribute, list(value) if type(value) is tuple else value)]
    if place.name == "rotation_euler":
        return radians
    quaternion = mathutils.Euler(radians).to_quaternion()
    return list(quaternion) if place.name == "rotation_quaternion" else [quaternion.angle, *quaternion.axis]


def snapshot(place: Place) -> Any:
    """Its present value, in a form that can be compared with a later one."""
    value = place.read()
    if isinstance(value, bpy.types.bpy_struct):
        return value.as_pointer()
    simple = values.simplify(value)
    return value if simple is NotImplemented else repr(simple)


def _prepare(place: Place, value: Any) -> None:
    if place.name == "dimensions":  # they are worked out from the evaluated object
        bpy.context.view_layer.update()
    elif place.name == "file_format" and hasattr(place.owner, "media_type"):  # from 5.0, it limits the formats
        media = _MEDIA_TYPES.get(conversion.letters(str(value)), "IMAGE")
        if place.owner.media_type != media:
            place.owner.media_type = media


def _store(place: Place, value: Any) -> None:
    if place.is_custom:
        if value is not None:
            place.owner[place.custom_key] = value
        elif place.custom_key in place.owner:
            del place.owner[place.custom_key]
        place.owner.id_data.update_tag()  # or the drivers and modifiers that read it would not notice
    elif place.component >= 0:
        getattr(place.owner, place.name)[place.component] = value
    else:
        setattr(place.owner, place.name, value)
    if place.name == "action" and getattr(place.owner, "action_suitable_slots", None) and not place.owner.action_slot:
        place.owner.action_slot = place.owner.action_suitable_slots[0]  # from 4.4, nothing plays without a slot


def _surprise(place: Place, given: Any, wanted: Any, attribute: str) -> str | None:
    """Blender says nothing when it limits a number by another setting, or ignores an item that does not fit."""
    prop = place.owner.bl_rna.properties[place.name]
    if prop.type == "POINTER" and wanted is not None and place.read() != wanted:
        cause = f"Blender does not accept '{label_of(wanted)}' as '{attribute}'."
        raise SceneportError("invalid_argument", cause, "Name an item of the type that it needs, and not its owner.")
    if prop.type not in ("INT", "FLOAT") or prop.array_dimensions[1] or place.name == "dimensions":
        return None
    is_list = isinstance(wanted, list)
    asked, kept = (wanted, list(place.read())) if is_list else ([wanted], [place.read()])
    if not all(math.isclose(one, other, rel_tol=1e-4, abs_tol=1e-5) for one, other in zip(asked, kept)):
        # Only now, since the declared range is not always the real one: a shape key's follows its slider.
        if not all(prop.hard_min <= each <= prop.hard_max for each in asked):
            raise conversion.out_of_range(prop, given, attribute)
        shown = ", ".join(f"{each:g}" for each in kept)
        return f"became {f'[{shown}]' if is_list else shown}, not {given}: Blender limits it."
    is_radians = prop.unit == "ROTATION" and not is_in_degrees(place.owner, attribute)
    if is_radians and any(abs(each) > _TWO_TURNS and each == int(each) for each in asked):
        return f'is in radians, so {given} is several turns. For degrees, write such as "90deg".'
    return None
