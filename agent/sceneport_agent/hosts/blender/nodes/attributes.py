"""What an attribute of a node means. Blender has turned many settings into inputs, so each stands in for the other."""

from __future__ import annotations

import re
from typing import Any

import bpy

from ....errors import SceneportError, list_choices, suggest
from . import interface, ramps, sockets
from .node_types import letters

_SOCKET = re.compile(r"""(in|out)puts(?:\.(.+)|\[(\d{1,4})\](.*)|\[["'](.+?)["']\](.*))""", re.DOTALL)
_AFTER_NAME = re.compile(r"(.+?)((?:\.\w+)?(?:\[\d\])?)", re.DOTALL)
_COMPONENT = re.compile(r"\[\d\]|\.[xyzrgba]|")
_NOT_COPIED = ("is_active_output", "active_item", "enum_definition")  # the last is the node itself
_GROUP_NAMES = ("group", "node_group")
# Every node has these, for how it is drawn. Where one has a socket of the same name, the socket is meant.
_LOOKS = ("color", "width", "height", "type")


def target(node: Any, attribute: str) -> tuple[Any, str]:
    """The struct that holds the attribute, and the path to it from there."""
    match = _SOCKET.fullmatch(attribute)
    if match and match[2]:
        return _of_socket(node, match[1] == "out", *_split(node, match[1] == "out", match[2]))
    if match:
        return _of_socket(node, match[1] == "out", match[3] or match[5], match[4] or match[6] or "")
    first = re.split(r"[.\[]", attribute)[0]
    if attribute == "name":
        raise SceneportError("invalid_argument", "'name' is not set this way.", "Use rename.")
    if attribute in _GROUP_NAMES and hasattr(node, "node_tree"):
        return node, "node_tree"
    if first == "custom" or (first in node.bl_rna.properties and first not in _LOOKS):
        return node, attribute
    name = re.sub(r"^use_", "", first)
    for each in (name, name.rpartition("_")[2] if name.endswith(("_type", "_mode", "_method")) else name):
        if sockets.named(sockets.side_of(node, False), each) or sockets.find(node, False, each):
            return _of_socket(node, False, each, attribute[len(first) :])
    if not len(node.inputs) and sockets.find(node, True, name):
        return _of_socket(node, True, name, attribute[len(first) :])
    if first in node.bl_rna.properties:
        return node, attribute
    if first in getattr(getattr(node, "color_ramp", node), "bl_rna").properties:  # noqa: B009
        return node.color_ramp, attribute
    raise _unknown(node, attribute)


def _split(node: Any, is_output: bool, text: str) -> tuple[str, str]:
    """A socket's name, which may have dots of its own, and what follows it."""
    parts = _AFTER_NAME.fullmatch(text)
    is_whole = parts is None or not parts[2] or any(each.name == text for each in sockets.side_of(node, is_output))
    return (text, "") if is_whole or parts is None else (parts[1], parts[2])


def _of_socket(node: Any, is_output: bool, name: str, rest: str) -> tuple[Any, str]:
    path = f"default_value{rest}" if _COMPONENT.fullmatch(rest) else rest[1:]
    socket = sockets.find(node, is_output, name)
    if socket is None:
        settings = [each.identifier for each in sockets.own_settings(node)]
        same = [each for each in settings if letters(name) in map(letters, (each, re.sub(r"^use_", "", each)))]
        same = same or [each for each in settings if each.endswith(f"_{name.lower()}")]
        if len(same) != 1 or is_output or sockets.named(sockets.side_of(node, False), name):
            raise sockets.missing(node, is_output, name)
        return node, same[0] + rest
    if node.type == "GROUP_INPUT":
        return sockets.named(interface.sockets(node.id_data, interface.INPUT), socket.identifier), path
    if not path.startswith("default_value"):
        return socket, path
    if (
        is_output
        and node.bl_idname.startswith(("FunctionNodeInput", "GeometryNodeInput"))
        and sockets.own_settings(node)
    ):
        return node, sockets.own_settings(node)[0].identifier + path[len("default_value") :]
    if not hasattr(socket, "default_value") or (is_output and node.type not in ("VALUE", "RGB", "NORMAL")):
        cause = f"'{socket.name}' of '{node.name}' holds no value of its own."
        raise SceneportError("invalid_argument", cause, "Connect it with the op wire.")
    return socket, path


def _unknown(node: Any, attribute: str) -> SceneportError:
    known = [each.identifier for each in sockets.own_settings(node)] + list(ramps.read(node))
    known += [f"inputs.{key}" for key, each in sockets.by_key(node, False).items() if hasattr(each, "default_value")]
    known += ["label", "mute", "location"]
    hint = " ".join(dict.fromkeys([suggest(attribute, known), list_choices(known)]))
    return SceneportError("not_found", f"'{node.name}' has no attribute '{attribute}'.", hint)


def copy(node: Any, to: Any) -> None:
    """Its settings and the values of its sockets."""
    for name in ("label", "mute", "hide", "width", "use_custom_color", "color"):
        setattr(to, name, getattr(node, name))
    _copy_settings(node, to, skipped=bpy.types.Node.bl_rna.properties)
    if hasattr(node, "color_ramp"):
        ramps.write_stops(to.color_ramp, [[each.position, [0, 0, 0]] for each in node.color_ramp.elements])
        for element, copied in zip(node.color_ramp.elements, to.color_ramp.elements):
            copied.color = element.color
    for name, curve in ramps.curves_of(node).items():
        ramps.write_points(to, name, [list(each.location) for each in curve.points])
        for point, copied in zip(curve.points, ramps.curves_of(to)[name].points):
            copied.handle_type = point.handle_type
    for socket, copied in zip([*node.inputs, *node.outputs], [*to.inputs, *to.outputs]):
        if hasattr(socket, "default_value") and socket.type == copied.type and socket.default_value != "":
            copied.default_value = socket.default_value


def _copy_settings(struct: Any, to: Any, skipped: Any) -> None:
    for prop in struct.bl_rna.properties:
        name = prop.identifier
        if name in skipped or prop.type == "COLLECTION" or name in _NOT_COPIED:
            continue
        value = getattr(struct, name)
        if not prop.is_readonly and value != getattr(to, name):
            setattr(to, name, value)
        elif prop.is_readonly and prop.type == "POINTER" and value and not isinstance(value, bpy.types.ID):
            _copy_settings(value, getattr(to, name), skipped=("rna_type",))
