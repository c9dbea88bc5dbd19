"""Setting and keying attributes for `edit_scene`."""

from __future__ import annotations

import re
from typing import Any, Callable

from maya import cmds

from ...access import needs_code
from ...errors import SceneportError, suggest
from . import channels, nodes
from .effects import TEXT_ATTRIBUTES

_CUSTOM = "custom."
_NAME = re.compile(r"[A-Za-z_]\w*")
_COMMON = {**nodes.TRANSFORM_ATTRIBUTES, "visible": "visibility"}
_NEW_ATTRIBUTE_TYPES = {bool: "bool", int: "long", float: "double"}


def assign(path: str, attribute: str, value: Any, warn: Callable[[str], None]) -> bool:
    """Whether the value is now another."""
    plug = _plug(path, attribute, value)
    if is_of_script(plug):
        raise needs_code(f"{plug} decides what code Maya runs, or when.", "Set it with a script.")
    if not cmds.getAttr(plug, settable=True):
        raise SceneportError("conflict", f"{plug} is locked, or driven by a connection.", "Unlock or disconnect it.")
    for name, driver in channels.drivers(plug).items():  # Maya calls these settable too
        if not channels.holds_keys(driver):
            cause = f"{name} of '{path}' follows {driver}, which would set it back."
            raise SceneportError("conflict", cause, f"Change what drives {driver}, or disconnect it.")
        warn(f"{name} of '{path}' has keys, so the value lasts only until the frame changes. Use keyframe to keep it.")
    before = nodes.value(plug)
    if isinstance(value, str):
        _assign_text(plug, attribute, value)
    else:
        cmds.setAttr(plug, *_numbers(attribute, value))
    return bool(nodes.value(plug) != before)


def key(path: str, attribute: str, value: Any, frame: float) -> None:
    plug = _plug(path, attribute, value)
    node, _, name = plug.partition(".")
    parts = _about(node, name, "listChildren") or [name]
    numbers = [nodes.value(f"{node}.{part}") for part in parts] if value is None else _numbers(attribute, value)
    if len(numbers) != len(parts):
        raise SceneportError("invalid_argument", f"{plug} takes {len(parts)} numbers.", "Give that many.")
    at: Any = frame  # the stub takes only whole frames
    for part, number in zip(parts, numbers):
        if not cmds.setKeyframe(node, attribute=part, time=at, value=float(number)):
            raise SceneportError("conflict", f"{node}.{part} cannot be keyed.", "Unlock or disconnect it.")


def is_of_script(plug: str) -> bool:
    return cmds.nodeType(plug.partition(".")[0]) in ("script", "expression")


def _about(node: str, name: str, what: str) -> Any:
    flags: dict[str, Any] = {"node": node, what: True}
    return cmds.attributeQuery(name, **flags)


def _numbers(attribute: str, value: Any) -> list[Any]:
    numbers = value if isinstance(value, list) else [value]
    if not numbers or not all(isinstance(each, (int, float)) for each in numbers):
        raise SceneportError(
            "invalid_argument", f"'{attribute}' cannot be {value!r}.", "Give a number, or a list of them."
        )
    return [each / nodes.degrees_per_unit() for each in numbers] if attribute == "rotation" else numbers


def _assign_text(plug: str, attribute: str, text: str) -> None:
    node, _, name = plug.partition(".")
    kind = cmds.getAttr(plug, type=True)
    if kind == "enum":
        cmds.setAttr(plug, _enum_number(node, name, text))
    elif kind != "string":
        raise SceneportError("invalid_argument", f"{plug} is a {kind}, not text.", "Give a number.")
    elif name in TEXT_ATTRIBUTES or name in (cmds.listAttr(node, userDefined=True) or ()):
        cmds.setAttr(plug, text, type="string")
    else:
        raise needs_code(f"Maya may run the text in {plug} as code.", "Set it with a script.")


def _enum_number(node: str, name: str, label: str) -> int:
    numbers, number = {}, -1
    for entry in _about(node, name, "listEnum")[0].split(":"):  # "off:on=5:auto"
        text, _, given = entry.partition("=")
        numbers[text] = number = int(given) if given else number + 1
    if label not in numbers:
        raise SceneportError("invalid_argument", f"{node}.{name} cannot be '{label}'.", suggest(label, numbers))
    return numbers[label]


def _plug(path: str, attribute: str, value: Any) -> str:
    """On the node itself, or else on one of its shapes."""
    is_custom = attribute.startswith(_CUSTOM)
    name = attribute[len(_CUSTOM) :] if is_custom else _COMMON.get(attribute, attribute)
    owners = [path, *nodes.shapes(path)]
    if _NAME.fullmatch(name):
        for owner in owners:
            own_name = nodes.color_attribute(owner) if attribute == "color" else name
            if own_name and nodes.has_attribute(owner, own_name):
                return f"{owner}.{own_name}"
        if is_custom:
            _add(path, name, value)
            return f"{path}.{name}"
    known = [each for owner in owners for each in cmds.listAttr(owner) or ()]
    raise SceneportError("not_found", f"'{path}' has no attribute '{attribute}'.", suggest(name, known))


def _add(path: str, name: str, value: Any) -> None:
    if isinstance(value, str):
        cmds.addAttr(path, longName=name, dataType="string")
    elif type(value) in _NEW_ATTRIBUTE_TYPES:
        cmds.addAttr(path, longName=name, attributeType=_NEW_ATTRIBUTE_TYPES[type(value)], keyable=True)
    else:
        raise SceneportError("invalid_argument", f"A new attribute cannot hold {value!r}.", "Give text or a number.")
