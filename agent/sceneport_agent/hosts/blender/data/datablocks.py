"""The names and identities of data-blocks, and finding them by name.

Read names with `full_name` and `short_name`, never with `.name`. An old or imported file can hold a name that is not
UTF-8, and Blender raises on reading it. Here it reads with U+FFFD in place of its bad bytes, and can be found and
renamed under that spelling.
"""

from __future__ import annotations

from typing import Any, Sequence

import bpy

from . import raw_memory

_FEW_NAMES = 8
_SHOWS_SESSION_UID = "session_uid" in bpy.types.ID.bl_rna.properties  # from 4.1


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


def _session_uids(blocks: Sequence[Any]) -> list[int]:
    """Blender's own numbers for blocks. Unlike a block's address, its number survives undo and is never reused.

    Where they cannot be read, names stand in for them. A rename then looks like a deletion and a creation.
    """
    if _SHOWS_SESSION_UID:
        return [block.session_uid for block in blocks]
    if raw_memory.has_session_uids():
        return raw_memory.session_uids(blocks)
    return [hash((_block_type(block), short_name(block))) for block in blocks]


def _block_type(block: bpy.types.ID) -> str:
    """`Light` for a `SpotLight`, which may become a `SunLight`."""
    types = type(block).__mro__
    return types[types.index(bpy.types.ID) - 1].__name__


def uid(block: bpy.types.ID) -> int:
    """A number that identifies the block across renames and undo.

    Undo gives a linked block a new session number when it reads it from its library again. Such a block cannot be
    renamed, so its library, type and name identify it instead.
    """
    library = block.library
    number = _session_uids((library or block,))[0]
    return hash((number, _block_type(block), short_name(block))) if library else number


def uids(blocks: Sequence[Any]) -> list[int]:
    return list(map(uid, blocks)) if bpy.data.libraries else _session_uids(blocks)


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
