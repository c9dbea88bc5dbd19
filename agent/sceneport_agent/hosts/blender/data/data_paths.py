"""Following a path such as `bpy.data.objects["Cube"].location[0]`. It is parsed, never evaluated."""

from __future__ import annotations

import ast
from typing import Any

import bpy

from ....access import needs_code
from ....errors import SceneportError, suggest
from . import rna, values

ROOTS = ("bpy.context", "bpy.data", "bpy.app")

_LONGEST = 2000
_NAMES_COMPARED = 20_000


def follow_to_member(path: str) -> tuple[Any, str, Any]:
    """The owner, name and value of the path's last step.

    All come from one parse, so the member whose access level is checked is the member that is then called.
    """
    try:
        last = ast.parse(path.strip() if len(path) <= _LONGEST else "", mode="eval").body
        if not isinstance(last, ast.Attribute):
            return None, "", _value(last)
        owner = _value(last.value)
        return owner, last.attr, _attribute(owner, last.attr, _spelt(last.value))
    except (SyntaxError, TypeError, ValueError, RecursionError, MemoryError):
        hint = "Use names, dots and [keys] only, as in bpy.data.objects['Cube'].location. Arguments go in args."
        raise SceneportError("invalid_argument", f"'{path[:200]}' is not a data path.", hint) from None


def _value(node: Any) -> Any:
    if isinstance(node, ast.Name) and node.id == "bpy":
        return bpy
    if isinstance(node, ast.Attribute):
        return _attribute(_value(node.value), node.attr, _spelt(node.value))
    if isinstance(node, ast.Subscript):
        return _item(_value(node.value), _key(node.slice), _spelt(node.value))
    raise ValueError(node)


def _spelt(node: Any) -> str:
    """The path up to this step, for errors."""
    if isinstance(node, ast.Attribute):
        return f"{_spelt(node.value)}.{node.attr}"
    return f"{_spelt(node.value)}[{_key(node.slice)!r}]" if isinstance(node, ast.Subscript) else "bpy"


def _key(node: Any) -> Any:
    if isinstance(node, ast.Slice):
        return slice(*(part and ast.literal_eval(part) for part in (node.lower, node.upper, node.step)))
    return ast.literal_eval(node)


def _attribute(owner: Any, name: str, path: str) -> Any:
    if owner is None:
        raise SceneportError(
            "not_found", f"'{path}' is empty, so it has no '{name}'.", "Read the path before that step."
        )
    is_data = owner is bpy or owner is bpy.app or isinstance(owner, values.HOST_VALUES)
    if name.startswith("_") or not is_data or rna.is_private(owner, name):
        raise needs_code(f"'{name}' in '{path}' is not scene data.", "Only a script can read it.")
    try:
        return getattr(owner, name)
    except AttributeError:
        public = [each for each in dir(owner) if not each.startswith("_")]
        is_key = isinstance(owner, bpy.types.bpy_prop_collection) and name in owner
        hint = f"Did you mean {path}[{name!r}]?" if is_key else suggest(name, public)
        raise SceneportError("not_found", f"There is no '{name}' in '{path}'.", hint) from None


def _item(owner: Any, key: Any, path: str) -> Any:
    if isinstance(owner, bpy.types.AddonPreferences):
        raise needs_code(f"'{path}' is not scene data.", "Only a script can read it.")
    if isinstance(owner, bpy.types.bpy_struct) and isinstance(key, str) and key in owner.bl_rna.properties:
        return _attribute(owner, key, path)  # the raw form of an add-on's settings would show its passwords
    if isinstance(owner, bpy.types.bpy_prop_array) and isinstance(key, slice):
        values.require_few(len(range(len(owner))[key]))
    try:
        return owner[key]
    except (LookupError, TypeError, AttributeError):
        is_list = isinstance(owner, bpy.types.bpy_prop_collection)
        linked = [each for each in (owner if is_list else ()) if getattr(each, "name_full", None) == key]
        if linked:
            return linked[0]
        hint = suggest(str(key), owner.keys()[:_NAMES_COMPARED]) if is_list else "Read the path without this key."
        raise SceneportError("not_found", f"There is no [{key!r}] in '{path}'.", hint) from None


def read(path: str) -> Any:
    """A struct comes with its settings, so that one call shows what can be asked next."""
    if not path.strip().startswith(ROOTS):
        return NotImplemented
    value = follow_to_member(path)[2]
    if callable(value):
        return NotImplemented
    if isinstance(value, bpy.types.bpy_struct):
        return {**values.simplify(value), "properties": rna.settings(value)}
    return value
