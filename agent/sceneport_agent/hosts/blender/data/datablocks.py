"""The names and identities of data-blocks, and finding them by name.

Read names with `full_name` and `short_name`, never with `.name`. An old or imported file can hold a name that is not
UTF-8, and Blender raises on reading it. Here it reads with U+FFFD in place of its bad bytes, and can be found and
renamed under that spelling.
"""

from __future__ import annotations

import ctypes
import operator
from typing import Any, Callable, Sequence

import bpy

_FEW_NAMES = 8
_SESSION_ID_OFFSET = 132  # of ID.session_uuid in Blender 2.92 to 4.0, which do not show it to Python


def full_name(block: bpy.types.ID) -> str:
    """Unique: a linked block's includes its library."""
    try:
        return block.name_full
    except UnicodeDecodeError as error:
        return error.object.decode(errors="replace")


def short_name(block: bpy.types.ID) -> str:
    try:
        return block.name
    except UnicodeDecodeError as error:
        return error.object.decode(errors="replace")


def short_names(blocks: bpy.types.bpy_prop_collection[Any]) -> list[str]:
    try:
        return blocks.keys()
    except (UnicodeDecodeError, SystemError):  # the second wraps the first
        return list(map(short_name, blocks))


def _uid_from_memory(block: bpy.types.ID) -> int:
    return ctypes.c_uint.from_address(block.as_pointer() + _SESSION_ID_OFFSET).value


# Blender's own number for a block. Unlike the block's address, it survives undo and is never reused.
_session_uid: Callable[[Any], int] = (
    operator.attrgetter("session_uid") if "session_uid" in bpy.types.ID.bl_rna.properties else _uid_from_memory
)


def uid(block: bpy.types.ID) -> int:
    """A number that identifies the block across renames and undo.

    Undo gives a linked block a new session number when it reads it from its library again. Such a block cannot be
    renamed, so its library, type and name identify it instead.
    """
    library = block.library
    return hash((_session_uid(library), type(block), short_name(block))) if library else _session_uid(block)


def find(blocks: Any, names: Sequence[str]) -> dict[str, list[Any]]:
    """The blocks that match each name. 'Chair' also matches 'Chair [props.blend]' if no local block has that name."""
    if len(names) <= _FEW_NAMES:  # each of Blender's own look-ups walks the whole list
        local = {name: blocks.get(name) for name in names if name.isprintable()}
        if len(local) == len(names) and all(block and not block.library for block in local.values()):
            return {name: [block] for name, block in local.items()}
    wanted = set(names)
    exact: dict[str, list[Any]] = {}
    short: dict[str, list[Any]] = {}
    for block in blocks:
        name = full_name(block)
        if name in wanted:
            exact.setdefault(name, []).append(block)
        elif block.library and short_name(block) in wanted:
            short.setdefault(short_name(block), []).append(block)
    return {**short, **exact}
