"""How a record refers to another data-block: by its uid, so that renaming it changes none of its users."""

from __future__ import annotations

import contextlib
from typing import Any, Callable, Iterator

import bpy

from ..data.datablocks import full_name, uid

BLOCK = "block"

_names: dict[int, str] = {}  # the last name of each block that was ever referred to, deleted ones included
_numberings: list[Callable[[bpy.types.ID], int]] = [uid]


def key_of(block: bpy.types.ID) -> int:
    return _numberings[-1](block)


@contextlib.contextmanager
def numbered_by(number_of: Callable[[bpy.types.ID], int]) -> Iterator[None]:
    """A uid means nothing in another file, so records that are compared across files use numbers of their own."""
    _numberings.append(number_of)
    try:
        yield
    finally:
        _numberings.pop()


def to_block(block: bpy.types.ID | None) -> Any:
    if block is None:
        return None
    key = key_of(block)
    _names[key] = full_name(block)
    return BLOCK, key


def note_name(key: int, name: str) -> None:
    if key in _names:
        _names[key] = name


def name_of(key: int) -> str | None:
    return _names.get(key)


def forget_names() -> None:
    _names.clear()
