"""Writing a node group's inputs where the group is used: on a geometry-nodes modifier, or on a group node."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import bpy

from ....declarations.values import NAME
from ....errors import SceneportError
from ..nodes import modifier_inputs, sockets
from ..nodes.modifier_inputs import has_properties, is_menu, menu_of, named, slot_of
from . import conversion, guards, overruled
from .places import Place, resolve

if TYPE_CHECKING:
    from typing import Protocol
else:
    Protocol = object  # Python 3.7 has none

_FROM_THE_OBJECT = re.compile(r"(?P<modifier>modifiers\[.+?\])\.(?P<attribute>inputs\..+)", re.DOTALL)


class Writer(Protocol):
    """What this module uses of the editor."""

    def editable(self, block: Any) -> Any: ...

    def write(self, block: Any, place: Place, value: Any, attribute: str, label: str = "") -> None: ...

    def warn(self, text: str) -> None: ...


def meant_by(struct: Any, path: str) -> tuple[Any, str] | None:
    """The modifier and its attribute, for a path from the object such as `modifiers["Scatter"].inputs.Density`."""
    match = _FROM_THE_OBJECT.fullmatch(path)
    modifier = match and resolve([struct], f"{match['modifier']}.name").owner
    return (modifier, match["attribute"]) if match and isinstance(modifier, bpy.types.NodesModifier) else None


def stored_path(struct: Any, path: str) -> str:
    """Such a path as this release spells it. Any other stays as it is."""
    found = meant_by(struct, path)
    return modifier_inputs.path(found[0], *named(*found)) if found else path


def write(editor: Writer, modifier: Any, attribute: str, value: Any, is_keying: bool = False) -> None:
    """`{"attribute": name}` makes the input read a vertex group or another attribute."""
    item, part = named(modifier, attribute)
    owner = editor.editable(modifier.id_data)
    if isinstance(value, dict) and "attribute" in value:
        _read_from(modifier, item, NAME.parse("attribute", value["attribute"]))
    elif has_properties(modifier):
        _read_from(modifier, item, None)
        editor.write(owner, resolve([slot_of(modifier, item)], f"value{part}"), value, attribute, modifier.name)
    else:
        _read_from(modifier, item, None)
        spec = resolve([item], f"default_value{part}")
        wanted = _menu_number(modifier, item, value) if is_menu(item) else conversion.converted(spec, value, attribute)
        guards.require_safe_value(modifier, item.identifier, wanted, spec.component)
        _store(modifier, item, wanted, spec.component)
        reason = overruled.reason(Place(modifier, f"custom.{item.identifier}"))
        if reason and not (is_keying and reason is overruled.KEYED):
            editor.warn(f"'{attribute}' of '{modifier.name}' {reason}")
    owner.update_tag()


def give_default(editor: Writer, tree: Any, item: Any) -> None:
    """For a new input of a group. Blender leaves it at zero wherever the group is already used."""
    if not hasattr(item, "default_value") or not tree.users or (is_menu(item) and not item.default_value):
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
    if has_properties(modifier):
        slot_of(modifier, item).value = default
    else:
        _store(modifier, item, _menu_number(modifier, item, default) if is_menu(item) else default)


def _menu_number(modifier: Any, item: Any, value: Any) -> int:
    menu = menu_of(modifier, item)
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


def _read_from(modifier: Any, item: Any, attribute: str | None) -> None:
    """With None, the input uses its own value."""
    flag = f"{item.identifier}_use_attribute"
    if has_properties(modifier) and hasattr(slot_of(modifier, item), "attribute_name"):
        slot = slot_of(modifier, item)
        slot.type, slot.attribute_name = "ATTRIBUTE" if attribute else "VALUE", attribute or slot.attribute_name
    elif not has_properties(modifier) and flag in modifier.keys():  # noqa: SIM118
        modifier[flag] = bool(attribute)
        if attribute:
            modifier[f"{item.identifier}_attribute_name"] = attribute
    elif attribute:
        raise SceneportError("invalid_argument", f"'{item.name}' cannot read an attribute.", "Give it a value.")
