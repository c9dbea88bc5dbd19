"""What a data-block holds, in a form that is equal for two blocks that differ only in name and tidiness."""

from __future__ import annotations

from typing import Any

import bpy

from . import layouts, records

_OF_A_BLOCK = frozenset({"use_fake_user", "asset_data", "preview_render_type", "use_preview_world"})
_OF_A_NODE = frozenset(
    {"location", "width", "width_hidden", "height", "label", "hide", "color", "use_custom_color", "parent"}
    | {"show_options", "show_preview", "show_texture"}
)


def of_block(block: bpy.types.ID) -> bytes:
    """It is made of all that a diff compares. Blocks that it refers to, such as images, must be the very same."""
    return records.pack(_essential(records.of_struct(block)))


def _essential(record: Any) -> Any:
    if not isinstance(record, tuple):
        return record
    if record[0] == records.LIST:
        _, names, items = record
        is_of_nodes = bool(items) and isinstance(items[0], tuple) and _ignored(items[0]) is _OF_A_NODE
        if is_of_nodes:  # Blender reorders them as they are clicked
            items = [item for _, item in sorted(zip(names, items), key=lambda pair: pair[0])]
        return None if is_of_nodes else names, list(map(_essential, items))
    if not isinstance(record[0], int):
        return record
    number, values, entries = record
    ignored = _ignored(record)
    named = zip(layouts.numbered(number).properties, values)
    return number, [_essential(value) for prop, value in named if prop.name not in ignored], entries


def _ignored(record: Any) -> frozenset[str]:
    names = {each.name for each in layouts.numbered(record[0]).properties} if isinstance(record[0], int) else set()
    return _OF_A_NODE if {"inputs", "mute"} <= names else _OF_A_BLOCK
