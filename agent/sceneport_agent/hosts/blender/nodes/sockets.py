"""Finding a node's socket by its name, its identifier, its index, or the name that another release gives it."""

from __future__ import annotations

import re
from typing import Any, Sequence

import bpy

from ....errors import SceneportError, list_choices, suggest
from ..data import rna
from .node_types import letters

# Each row is one input, as different releases name it. The Principled BSDF's were renamed in 4.0.
SAME_INPUT = (
    ("Base Color", "Color"),
    ("Emission Color", "Emission"),
    ("Specular IOR Level", "Specular"),
    ("Subsurface Weight", "Subsurface"),
    ("Transmission Weight", "Transmission"),
    ("Sheen Weight", "Sheen"),
    ("Coat Weight", "Clearcoat", "Coat"),
    ("Coat Roughness", "Clearcoat Roughness"),
    ("Coat Normal", "Clearcoat Normal"),
    ("Factor", "Fac"),
)
_SAME_SOCKET = (
    *SAME_INPUT,
    *(("A", "Color1"), ("B", "Color2"), ("Red", "R"), ("Green", "G"), ("Blue", "B"), ("Brightness", "Bright")),
    *(("Group ID", "Group Index"), ("Sample Position", "Source Position"), ("UV Map", "Source UV Map")),
)
_OTHER_NAMES = [list(map(letters, row)) for row in _SAME_SOCKET]
# Words for whatever a node mainly takes or gives, which releases and people use loosely.
_GENERAL_NAMES = {
    "GEOMETRY": ("geometry", "mesh", "curve", "points", "instances", "target"),
    "SHADER": ("shader", "bsdf"),
    "RGBA": ("color", "image", "result"),
}
_TYPE_SUFFIX = re.compile(r"_(\d{3}|Float|Vector|Color)$")


def side_of(node: Any, is_output: bool) -> list[Any]:
    return list(node.outputs if is_output else node.inputs)


def is_available(socket: Any) -> bool:
    """A node keeps the sockets of its other modes, and some end in a blank one for dragging a link to."""
    return bool(socket.enabled) and socket.bl_idname != "NodeSocketVirtual"


def available(node: Any, is_output: bool) -> list[Any]:
    return list(filter(is_available, side_of(node, is_output)))


def by_key(node: Any, is_output: bool) -> dict[str, Any]:
    """The available sockets, each under a text that finds it again: its name, or for a namesake its identifier."""
    found: dict[str, Any] = {}
    for socket in available(node, is_output):
        found[socket.identifier if socket.name in found else socket.name] = socket
    return found


def find(node: Any, is_output: bool, key: str | int, exactly: bool = False) -> Any:
    """None if there is none. With `exactly`, the names of other releases do not count."""
    every = side_of(node, is_output)
    usable = list(filter(is_available, every))
    if isinstance(key, int) or (key.isdecimal() and all(each.name != key for each in usable)):
        index = int(key)  # as bpy counts them, or if that one is hidden, as the node editor shows them
        return every[index] if index < len(every) and every[index] in usable else next(iter(usable[index:]), None)
    found = named(usable, key)
    if found or exactly or named(every, key):
        return found
    wanted = letters(key)
    others = [name for row in _OTHER_NAMES if wanted in row for name in row]
    found = next(filter(None, (named(usable, name) for name in others)), None)
    if found is None and _TYPE_SUFFIX.search(key):  # later releases keep one socket for all data types
        namesakes = [each for each in usable if each.name == _TYPE_SUFFIX.sub("", key)]
        found = namesakes[0] if len(namesakes) == 1 and hasattr(node, "data_type") else None
    general = [each for each in usable if wanted in _GENERAL_NAMES.get(each.type, ())]
    return found or (general[0] if len(general) == 1 else None)


def named(sockets: Sequence[Any], name: str) -> Any:
    """Also for the sockets of a group's interface."""
    for spell in (str, letters):
        wanted = spell(name)
        for attribute in ("name", "identifier"):
            for socket in sockets:
                if spell(getattr(socket, attribute)) == wanted and wanted:
                    return socket
    return None


def require(node: Any, is_output: bool, key: str | int) -> Any:
    found = find(node, is_output, key)
    if found is None:
        raise missing(node, is_output, key)
    return found


def missing(node: Any, is_output: bool, key: str | int) -> SceneportError:
    side, names = "output" if is_output else "input", list(by_key(node, is_output))
    if named(side_of(node, is_output), str(key)):
        cause = f"The {side} '{key}' of '{node.name}' exists only in another of its modes."
        return SceneportError("conflict", cause, f"Set the mode first. {modes_of(node)}")
    hint = " ".join(dict.fromkeys([suggest(str(key), names), list_choices(names)]))
    if named(available(node, not is_output), str(key)):
        hint += " `input` is a socket of the node in `name`, and `output` is one of `source`."
    return SceneportError("not_found", f"'{node.name}' has no {side} {key!r}.", hint)


def modes_of(node: Any) -> str:
    choices = {prop.identifier: rna.choices(prop) for prop in own_settings(node)}
    modes = [f"{name} is {getattr(node, name)}, of {', '.join(each[:16])}." for name, each in choices.items() if each]
    menus = [
        f"inputs.{key} is {each.default_value}." for key, each in by_key(node, False).items() if each.type == "MENU"
    ]
    return " ".join(modes + menus)


def own_settings(node: Any) -> list[Any]:
    """The properties that can be set on this type of node, without those that all nodes have. A type will do too."""
    general = bpy.types.Node.bl_rna.properties
    return [each for each in node.bl_rna.properties if not each.is_readonly and each.identifier not in general]
