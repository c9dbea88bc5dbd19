"""Setting and keying parameters and flags for `edit_scene`."""

from __future__ import annotations

import json
from typing import Any

import hou

from ...errors import SceneportError, suggest
from . import guards, nodes

_CUSTOM, _FLAG = "custom.", "flag."
_COLORS = ("basecolor", "light_color", "base_color", "color")


def assign(node: hou.OpNode, attribute: str, value: Any) -> None:
    if attribute == "visible" or attribute.startswith(_FLAG):
        _set_flag(node, "display" if attribute == "visible" else attribute[len(_FLAG) :], value)
    elif attribute.startswith(_CUSTOM):  # user data is text
        node.setUserData(attribute[len(_CUSTOM) :], value if isinstance(value, str) else json.dumps(value))
    else:
        for parameter, part in _pairs(node, attribute, value):
            _set(parameter, part)


def key(node: hou.OpNode, attribute: str, value: Any, frame: float) -> None:
    if value is None:
        value = [nodes.evaluated(each) for each in _parameters(node, attribute)]
    for parameter, part in _pairs(node, attribute, value):
        if not isinstance(part, (int, float)):
            raise SceneportError("invalid_argument", f"{parameter.path()} cannot be keyed to text.", "Give a number.")
        keyframe = hou.Keyframe()
        keyframe.setFrame(frame)
        keyframe.setValue(part)
        parameter.setKeyframe(keyframe)


def _set(parameter: hou.Parm, value: Any) -> None:
    is_menu = parameter.parmTemplate().type() == hou.parmTemplateType.Menu
    if is_menu and isinstance(value, str) and value not in parameter.menuItems():
        cause = f"{parameter.path()} cannot be '{value}'."
        raise SceneportError("invalid_argument", cause, suggest(value, parameter.menuItems()))
    try:
        parameter.set(int(value) if isinstance(value, bool) else value)
    except TypeError:
        cause = f"{parameter.path()} cannot be {value!r}."
        raise SceneportError("invalid_argument", cause, "describe_object shows what it holds now.") from None


def _set_flag(node: hou.OpNode, name: str, value: Any) -> None:
    known = nodes.flags(node)
    if name not in known:
        raise SceneportError("not_found", f"{node.path()} has no {name} flag.", suggest(name, known))
    if not isinstance(value, bool):
        raise SceneportError("invalid_argument", f"A flag cannot be {value!r}.", "Give true or false.")
    node.setGenericFlag(getattr(hou.nodeFlag, name.title()), value)


def _pairs(node: hou.OpNode, attribute: str, value: Any) -> list[tuple[hou.Parm, Any]]:
    parameters, parts = _parameters(node, attribute), value if isinstance(value, list) else [value]
    if len(parts) != len(parameters):
        cause = f"'{attribute}' of {node.path()} takes {len(parameters)} values, not {len(parts)}."
        raise SceneportError("invalid_argument", cause, "Give that many, or name one part, such as tx.")
    for parameter in parameters:
        guards.refuse(guards.parameter_risk(parameter, value))
        guards.require_settable(parameter)
    return list(zip(parameters, parts))


def _parameters(node: hou.OpNode, attribute: str) -> list[hou.Parm]:
    """A tuple such as `size`, or one part such as `sizex`. SOPs have a `scale` of their own."""
    common = nodes.TRANSFORM_PARAMETERS if isinstance(node, hou.ObjNode) else {"location": "t", "rotation": "r"}
    for name in _COLORS if attribute == "color" else [common.get(attribute, attribute)] if "/" not in attribute else []:
        whole, part = node.parmTuple(name), node.parm(name)
        if whole is not None:
            return list(whole)
        if part is not None:
            return [part]
    known = [each.name() for each in node.parmTuples()]
    raise SceneportError("not_found", f"{node.path()} has no parameter '{attribute}'.", suggest(attribute, known))
