"""Making one link: choosing the sockets that were left out, and refusing a link that could not work."""

from __future__ import annotations

from typing import Any, Iterator

import bpy

from ....errors import SceneportError, list_choices
from ..nodes import interface, sockets, zones
from . import group_inputs
from .editor import BlenderEditor

_CONVERTIBLE = {"VALUE", "INT", "BOOLEAN", "VECTOR", "RGBA", "INT_VECTOR"}
_ALSO_FITS = {
    "SHADER": _CONVERTIBLE,  # a colour shows as an emission
    "ROTATION": {"VECTOR", "VALUE", "MATRIX"},
    "VECTOR": {"ROTATION"},
    "MATRIX": {"ROTATION"},
}


def connect(editor: BlenderEditor, node: Any, input: str | int | None, source: Any, output: str | int | None) -> Any:
    """Gives the input that was wired."""
    tree = node.id_data
    _require_no_loop(node, source)
    into, out = _given(node, False, input), _given(source, True, output)
    new_input = None
    if into is None and (input is not None or (node.type == "GROUP_OUTPUT" and not sockets.available(node, False))):
        out = out or (sockets.require(source, True, output) if output is not None else _main_output(source))
        into = _grow(node, str(input or out.name), out)
    elif into is None:
        into = _default_input(node, source, out)
    if out is None and output is None:
        out = _default_output(source, into)
    if out is None:
        out = _grow(source, str(output or into.name), into)
        new_input = sockets.named(interface.sockets(tree, interface.INPUT), out.identifier)
    if not _fits(out, into):
        raise _mismatch(out, into)
    _warn_of_likely_slips(editor, out, into, input)
    if not (into.is_multi_input and any(link.from_socket == out for link in _links_into(into))):
        tree.links.new(out, into)
    if new_input and source.type == "GROUP_INPUT":
        if into.type == "MENU" and into.default_value:
            new_input.default_value = into.default_value
        group_inputs.give_default(editor, tree, new_input)
    return into


def disconnect(node: Any, input: str | int | None) -> bool:
    """False if nothing was wired to it."""
    wired = {key: each for key, each in sockets.by_key(node, False).items() if each.is_linked}
    if input is None and len(wired) > 1:
        raise SceneportError("invalid_argument", f"Say which input of '{node.name}' to unwire.", list_choices(wired))
    chosen = list(wired.values()) if input is None else [sockets.require(node, False, input)]
    links = [link for socket in chosen for link in _links_into(socket)]
    for link in links:
        node.id_data.links.remove(link)
    return bool(links)


def broken_links(tree: Any, nodes: set[Any]) -> Iterator[str]:
    """Warnings on the links into these nodes. Whether a link carries a field is known only once all are made."""
    for link in tree.links:
        if link.to_node in nodes:
            shapes = link.from_socket.display_shape, link.to_socket.display_shape
            if not link.is_valid or (bpy.app.version < (5, 0) and shapes == ("DIAMOND", "CIRCLE")):
                yield (
                    f"The link from '{link.from_node.name}' to '{link.to_socket.name}' of '{link.to_node.name}' is "
                    "invalid, and has no effect. Most often that input needs a single value, and gets a field."
                )


def _links_into(socket: Any) -> list[Any]:
    return list(socket.links) if socket.is_linked else []


def _given(node: Any, is_output: bool, key: str | int | None) -> Any:
    """None if it was left out, or names a socket that the node is about to gain."""
    if key is None:
        return None
    is_boundary = node.type == ("GROUP_INPUT" if is_output else "GROUP_OUTPUT") and not node.id_data.is_embedded_data
    if isinstance(key, str) and not key.isdecimal() and (is_boundary or zones.items_of(node) is not None):
        return sockets.find(node, is_output, key, exactly=True)
    return sockets.require(node, is_output, key)


def _grow(node: Any, name: str, model: Any) -> Any:
    """A new socket on Group Input, Group Output or a zone, to be wired to the model."""
    is_output, items = not model.is_output, zones.items_of(node)
    if items is None:
        key = interface.add_like(node, name, model).identifier
    else:
        key = items.new("FLOAT" if model.type == "VALUE" else model.type, name).name
    return sockets.require(node, is_output, key)


def _fits(out: Any, into: Any) -> bool:
    if out.type == into.type or {out.type, into.type} <= _CONVERTIBLE or out.type in _ALSO_FITS.get(into.type, ()):
        return True
    is_loose_reroute = out.node.type == "REROUTE" and not out.node.inputs[0].is_linked
    return is_loose_reroute or into.node.type == "REROUTE" or "CUSTOM" in (out.type, into.type)


def _main_output(source: Any) -> Any:
    return sockets.require(source, True, 0)


def _default_output(source: Any, into: Any) -> Any:
    """None where Group Input should gain one."""
    fitting = [each for each in sockets.available(source, True) if _fits(each, into)]
    same_name = [each for each in fitting if each.name == into.name]
    if source.type == "GROUP_INPUT" and not source.id_data.is_embedded_data:
        return next(iter(same_name or (fitting if into.type in ("GEOMETRY", "SHADER") else ())), None)
    same_type = [each for each in fitting if each.type == into.type and each.name != "Alpha"]
    return next(iter(same_name or same_type or fitting), None) or _main_output(source)


def _default_input(node: Any, source: Any, out: Any) -> Any:
    inputs = sockets.available(node, False)
    outputs = [out] if out else sockets.available(source, True)
    carried = {each.type for each in inputs} & {"GEOMETRY", "SHADER"}
    main = next(iter([each for each in outputs if each.type in carried] or outputs), None)
    same_type = [each for each in inputs if main and each.type == main.type]
    fitting = same_type or [each for each in inputs if any(_fits(one, each) for one in outputs)]
    if not fitting:
        hint = f"Give `input` and `output`. {list_choices(sockets.by_key(node, False))}"
        raise SceneportError("invalid_argument", f"No input of '{node.name}' fits '{source.name}'.", hint)
    first = next((each for each in fitting if main and each.name == main.name), fitting[0])
    if len(fitting) == 1 or first.is_multi_input or not len(node.outputs):
        return first
    for each in fitting:
        is_operand = each.name == first.name or (first.name, each.name) == ("A", "B")
        if is_operand and all(link.from_node == source for link in _links_into(each)):
            return each
    hint = list_choices(key for key, each in sockets.by_key(node, False).items() if each in fitting)
    raise SceneportError("invalid_argument", f"'{first.name}' of '{node.name}' is in use, so give `input`.", hint)


def _require_no_loop(node: Any, source: Any) -> None:
    upstream = [source]
    if any(each.is_linked for each in node.outputs) and any(each.is_linked for each in source.inputs):
        feeding: dict[Any, list[Any]] = {}
        for link in node.id_data.links:
            feeding.setdefault(link.to_node, []).append(link.from_node)
        for each in upstream:
            upstream += feeding.pop(each, ())
    if node in upstream:
        cause = f"'{source.name}' depends on '{node.name}', so this link would make a loop."
        raise SceneportError("conflict", cause, "`name` is the node that receives, and `source` the one that gives.")


def _mismatch(out: Any, into: Any) -> SceneportError:
    gives, takes = interface.common_type(out.type), interface.common_type(into.type)
    cause = f"'{out.name}' of '{out.node.name}' gives {gives}, and '{into.name}' of '{into.node.name}' takes {takes}."
    outputs = [key for key, each in sockets.by_key(out.node, True).items() if _fits(each, into)]
    inputs = [key for key, each in sockets.by_key(into.node, False).items() if _fits(out, each)]
    fitting = [
        f"{side} that fit: {', '.join(keys)}." for side, keys in (("Outputs", outputs), ("Inputs", inputs)) if keys
    ]
    return SceneportError("invalid_argument", cause, " ".join(fitting) or "`name` receives, and `source` gives.")


def _warn_of_likely_slips(editor: BlenderEditor, out: Any, into: Any, input: str | int | None) -> None:
    node = into.node
    if node.bl_idname == "ShaderNodeMix" and (out.type, into.type) == ("RGBA", "VALUE") and into.name != "Factor":
        editor.warn(f"'{node.name}' mixes numbers, so colours turn grey. Set its data_type to RGBA before wiring.")
    if into.is_linked and input == into.name:
        free = [each for each in sockets.available(node, False) if each.name == into.name and not each.is_linked]
        if free:
            editor.warn(f"The first '{input}' of '{node.name}' was rewired. The next one is '{free[0].identifier}'.")
