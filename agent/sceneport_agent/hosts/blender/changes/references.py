"""How a record refers to another data-block: by its uid, so that renaming it changes none of its users."""

from __future__ import annotations

from typing import Any

import bpy

from ..data.datablocks import full_name, uid

BLOCK = "block"

_names: dict[int, str] = {}  # the last name of each block that was ever referred to, deleted ones included


def to_block(block: bpy.types.ID | None) -> Any:
    if block is None:
        return None
    key = uid(block)
    _names[key] = full_name(block)
    return BLOCK, key


def note_name(key: int, name: str) -> None:
    if key in _names:
        _names[key] = name


def name_of(key: int) -> str | None:
    return _names.get(key)


def forget_names() -> None:
    _names.clear()
