"""The inputs of a geometry-nodes modifier: custom properties before Blender 5.2, `properties.inputs` since."""

from __future__ import annotations

import re
from typing import Any

from ....errors import SceneportError, suggest
from . import interface, sockets

ATTRIBUTE = re.compile(
    r"""inputs(?:\.(?P<name>.+?)|\[(?P<index>\d{1,4})\]|\[["'](?P<quoted>.+)["']\])(?P<part>\[\d\]|\.[xyzrgba])?""",
    re.DOTALL,
)


def of(modifier: Any) -> list[Any]:
    """The sockets of its group that take a value."""
    found = interface.sockets(modifier.node_group, interface.INPUT) if modifier.node_group else []
    return [each for each in found if hasattr(each, "default_value")]


def values(modifier: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for item in of(modifier):
        found[item.identifier if item.name in found else item.name] = value_of(modifier, item)
    return found


def named(modifier: Any, attribute: str) -> tuple[Any, str]:
    """The group's socket that `inputs.<name>` means, and what follows the name, such as `[2]`."""
    match = ATTRIBUTE.fullmatch(attribute)
    if modifier.node_group is None:
        hint = "Set its node_group first. create makes one, with kind node_group."
        raise SceneportError("conflict", f"'{modifier.name}' has no node group, so it has no inputs.", hint)
    items, name = of(modifier), (match["name"] or match["quoted"] or match["index"]) if match else attribute
    every = interface.sockets(modifier.node_group, interface.INPUT)
    by_index = every[int(name)] if name.isdecimal() and int(name) < len(every) else None
    item = sockets.named(items, name) or by_index
    if item not in items:
        hint = f"{suggest(name, [each.name for each in items])} To add one, wire a new output of Group Input."
        raise SceneportError("not_found", f"'{modifier.name}' has no input '{name}' that takes a value.", hint)
    return item, (match and match["part"]) or ""


def path(modifier: Any, item: Any, part: str) -> str:
    """From the object. A custom property is keyed as a whole."""
    if has_properties(modifier):
        return f"{modifier.path_from_id()}.properties.inputs.{item.identifier}.value{part}"
    return f'{modifier.path_from_id()}["{item.identifier}"]'


def has_properties(modifier: Any) -> bool:
    return hasattr(modifier, "properties")


def slot_of(modifier: Any, item: Any) -> Any:
    return getattr(modifier.properties.inputs, item.identifier)


def is_menu(item: Any) -> bool:
    return interface.type_of(item) == "menu"


def menu_of(modifier: Any, item: Any) -> dict[str, int]:
    choices = modifier.id_properties_ui(item.identifier).as_dict().get("items", ())
    return {choice[1]: choice[4] for choice in choices}


def value_of(modifier: Any, item: Any) -> Any:
    if has_properties(modifier):
        slot = slot_of(modifier, item)
        return {"attribute": slot.attribute_name} if slot.type == "ATTRIBUTE" else getattr(slot, "value", None)
    if modifier.get(f"{item.identifier}_use_attribute"):
        return {"attribute": modifier.get(f"{item.identifier}_attribute_name")}
    value = modifier.get(item.identifier)
    if is_menu(item) and value is not None:
        return next((name for name, number in menu_of(modifier, item).items() if number == value), None)
    return bool(value) if interface.type_of(item) == "bool" else value
