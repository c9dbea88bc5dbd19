"""The inputs of a geometry-nodes modifier: custom properties before Blender 5.2, `properties.inputs` since."""

from __future__ import annotations

import re
from typing import Any

import bpy

from ....declarations.values import NAME
from ....errors import SceneportError, suggest
from ..edit import conversion, guards, overruled
from ..edit.editor import BlenderEditor
from ..edit.places import Place, resolve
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
        found[item.identifier if item.name in found else item.name] = _read(modifier, item)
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
    if _has_properties(modifier):
        return f"{modifier.path_from_id()}.properties.inputs.{item.identifier}.value{part}"
    return f'{modifier.path_from_id()}["{item.identifier}"]'


def write(editor: BlenderEditor, modifier: Any, attribute: str, value: Any, is_keying: bool = False) -> None:
    """`{"attribute": name}` makes the input read a vertex group or another attribute."""
    item, part = named(modifier, attribute)
    owner = editor.editable(modifier.id_data)
    if isinstance(value, dict) and "attribute" in value:
        _read_from(modifier, item, NAME.parse("attribute", value["attribute"]))
    elif _has_properties(modifier):
        _read_from(modifier, item, None)
        editor.write(owner, resolve([_slot(modifier, item)], f"value{part}"), value, attribute, modifier.name)
    else:
        _read_from(modifier, item, None)
        spec = resolve([item], f"default_value{part}")
        wanted = _menu_number(modifier, item, value) if _is_menu(item) else conversion.converted(spec, value, attribute)
        guards.require_safe_value(item, "default_value", wanted, spec.component)
        _store(modifier, item, wanted, spec.component)
        reason = overruled.reason(Place(modifier, f"custom.{item.identifier}"))
        if reason and not (is_keying and reason is overruled.KEYED):
            editor.warn(f"'{attribute}' of '{modifier.name}' {reason}")
    owner.update_tag()


def give_default(editor: BlenderEditor, tree: Any, item: Any) -> None:
    """For a new input of a group. Blender leaves it at zero wherever the group is already used."""
    if not hasattr(item, "default_value") or not tree.users or (_is_menu(item) and not item.default_value):
        return
    for user in bpy.data.user_map(subset=[tree])[tree]:
        if user.library:
            continue
        for modifier in getattr(user, "modifiers", ()):
            if getattr(modifier, "node_group", None) == tree:
                editor.editable(user).update_tag()
                _store_default(modifier, item)
        for node in getattr(getattr(user, "node_tree", None) or user, "nodes", ()):
            if getattr(node, "node_tree", None) == tree:
                editor.editable(user)
                sockets.named(node.inputs.values(), item.identifier).default_value = item.default_value


def _store_default(modifier: Any, item: Any) -> None:
    default = item.default_value
    if _has_properties(modifier):
        _slot(modifier, item).value = default
    else:
        _store(modifier, item, _menu_number(modifier, item, default) if _is_menu(item) else default)


def _has_properties(modifier: Any) -> bool:
    return hasattr(modifier, "properties")


def _slot(modifier: Any, item: Any) -> Any:
    return getattr(modifier.properties.inputs, item.identifier)


def _is_menu(item: Any) -> bool:
    return interface.type_of(item) == "menu"


def _menu(modifier: Any, item: Any) -> dict[str, int]:
    choices = modifier.id_properties_ui(item.identifier).as_dict().get("items", ())
    return {choice[1]: choice[4] for choice in choices}


def _menu_number(modifier: Any, item: Any, value: Any) -> int:
    menu = _menu(modifier, item)
    found = conversion.choice_spelt(str(value), {name: name for name in menu})
    if found is None:
        hint = conversion.choices_hint(str(value), menu)
        raise SceneportError("invalid_argument", f"'{item.name}' has no choice {value!r}.", hint)
    return menu[found]


def _store(modifier: Any, item: Any, value: Any, component: int = -1) -> None:
    present = modifier.get(item.identifier)
    if component >= 0:
        present[component] = value
    elif hasattr(present, "to_list"):
        present[:] = list(value)  # a new array would be of doubles, which the modifier ignores
    else:
        modifier[item.identifier] = value


def _read(modifier: Any, item: Any) -> Any:
    if _has_properties(modifier):
        slot = _slot(modifier, item)
        return {"attribute": slot.attribute_name} if slot.type == "ATTRIBUTE" else getattr(slot, "value", None)
    if modifier.get(f"{item.identifier}_use_attribute"):
        return {"attribute": modifier.get(f"{item.identifier}_attribute_name")}
    value = modifier.get(item.identifier)
    if _is_menu(item) and value is not None:
        return next((name for name, number in _menu(modifier, item).items() if number == value), None)
    return bool(value) if interface.type_of(item) == "bool" else value


def _read_from(modifier: Any, item: Any, attribute: str | None) -> None:
    """With None, the input uses its own value."""
    flag = f"{item.identifier}_use_attribute"
    if _has_properties(modifier) and hasattr(_slot(modifier, item), "attribute_name"):
        slot = _slot(modifier, item)
        slot.type, slot.attribute_name = "ATTRIBUTE" if attribute else "VALUE", attribute or slot.attribute_name
    elif not _has_properties(modifier) and flag in modifier.keys():  # noqa: SIM118
        modifier[flag] = bool(attribute)
        if attribute:
            modifier[f"{item.identifier}_attribute_name"] = attribute
    elif attribute:
        raise SceneportError("invalid_argument", f"'{item.name}' cannot read an attribute.", "Give it a value.")
