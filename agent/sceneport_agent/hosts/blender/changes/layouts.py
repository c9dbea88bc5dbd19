"""Which properties of each struct type are read, and how. It is worked out once for each type."""

from __future__ import annotations

import operator
from typing import Any, Callable, Iterable, NamedTuple

import bpy

from . import coverage

_UNITS = {
    "LENGTH": "m",
    "AREA": "m²",
    "VOLUME": "m³",
    "ROTATION": "rad",
    "MASS": "kg",
    "POWER": "W",
    "CAMERA": "mm",
    "VELOCITY": "m/s",
    "ACCELERATION": "m/s²",
    "TIME_ABSOLUTE": "s",
    "TEMPERATURE": "K",
    "COLOR_TEMPERATURE": "K",
}
_LIGHTS_IN_WATTS = ("PointLight", "SpotLight", "AreaLight")  # newer releases give their power no unit
_BUFFER_FORMATS = {"FLOAT": "f", "INT": "i", "BOOLEAN": "b"}


class Property(NamedTuple):
    """A copy of what RNA says, since an add-on's types can go away while a diff still needs them."""

    name: str
    form: str  # scalar, array, matrix, flags, reference, part or list
    label: str
    unit: str
    buffer_format: str  # empty if `foreach_get` cannot read it
    width: int


class Layout:
    def __init__(self, number: int, properties: Iterable[Property], is_named: bool) -> None:
        self.number = number
        self.is_named = is_named  # whether a list of such structs is keyed by their names
        self.properties = sorted(properties, key=lambda each: each.form != "scalar")
        scalars = [each.name for each in self.properties if each.form == "scalar"]
        self.scalars = tuple_getter(scalars)
        self.others = [(each.name, each.form) for each in self.properties[len(scalars) :]]
        self.is_flat = not any(form in ("reference", "part", "list") for _, form in self.others)


_numbered: list[Layout] = []
_by_content: dict[Any, Layout] = {}
_by_type: dict[type, Layout] = {}


def numbered(number: int) -> Layout:
    return _numbered[number]


def of_struct(struct: bpy.types.bpy_struct) -> Layout:
    layout = _by_type.get(type(struct))
    if layout is None:
        name: Any = struct.bl_rna.properties.get("name")
        is_named = bool(name) and not isinstance(struct, bpy.types.MaterialSlot)  # a slot has its material's name
        layout = _by_type[type(struct)] = of_properties(properties_of(struct), is_named, struct.bl_rna.identifier)
    return layout


def of_properties(properties: Iterable[Property], is_named: bool = False, type_name: str = "") -> Layout:
    """The same layout for the same content, so that registering an add-on's type again changes no record."""
    key = (type_name, *properties)
    if key not in _by_content:
        _by_content[key] = Layout(len(_numbered), key[1:], is_named)  # type: ignore[arg-type]
        _numbered.append(_by_content[key])
    return _by_content[key]


def properties_of(struct: bpy.types.bpy_struct) -> list[Property]:
    """Add-ons' properties are not among them: stored.py reads those without running the add-ons' code."""
    types = coverage.type_names(struct.bl_rna)
    properties = (each for each in struct.bl_rna.properties if not _is_an_add_ons(each, type(struct)))
    return [describe(each, types) for each in properties if _is_read(each, types)]


def describe(prop: Any, types: list[str]) -> Property:
    is_power = prop.identifier == "energy" and types[1] in _LIGHTS_IN_WATTS
    unit = "W" if is_power else _UNITS.get(prop.unit, "")
    width = getattr(prop, "array_length", 0) or 1
    return Property(prop.identifier, _form(prop, types), prop.name, unit, _BUFFER_FORMATS.get(prop.type, ""), width)


def tuple_getter(names: list[str]) -> Callable[[Any], tuple[Any, ...]]:
    if len(names) > 1:
        return operator.attrgetter(*names)
    if not names:
        return lambda struct: ()
    return lambda struct: (getattr(struct, names[0]),)


def _is_an_add_ons(prop: Any, struct_type: type) -> bool:
    """Many of Blender's own nodes also get their properties at run time, but not from a Python class."""
    classes = map(vars, struct_type.__mro__ if prop.is_runtime else ())
    return any(prop.identifier in each or prop.identifier in each.get("__annotations__", ()) for each in classes)


def _is_read(prop: Any, types: list[str]) -> bool:
    name = prop.identifier
    if name in coverage.READ_ONLY_WHEN.get(types[1], ()):
        return False
    if coverage.is_left_out(types, name) or coverage.is_named(coverage.READ_APART, types, name):
        return False
    holds_more = prop.type in ("POINTER", "COLLECTION")
    return holds_more or not prop.is_readonly or coverage.is_named(coverage.ALSO_READ, types, name)


def _form(prop: Any, types: list[str]) -> str:
    if prop.type in ("POINTER", "COLLECTION"):
        if coverage.is_named(coverage.REFERENCES, types, prop.identifier):
            return "reference"
        if prop.type == "COLLECTION":
            return "list"
        return "part" if prop.is_readonly or coverage.is_named(coverage.PARTS, types, prop.identifier) else "reference"
    if getattr(prop, "is_array", False):
        return "matrix" if prop.array_dimensions[1] or prop.subtype == "MATRIX" else "array"
    return "flags" if prop.is_enum_flag else "scalar"
