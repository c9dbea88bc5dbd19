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


def full_name(block: Any) -> str:
    """Unique: a linked block's includes its library."""
    try:
        return block.name_full  # type: ignore[no-any-return]
    except UnicodeDecodeError as error:
        return error.object.decode(errors="replace")


def short_name(block: Any) -> str:
    try:
        return block.name  # type: ignore[no-any-return]
    except UnicodeDecodeError as error:
        return error.object.decode(errors="replace")


def short_names(blocks: Any) -> list[str]:
    try:
        return blocks.keys()  # type: ignore[no-any-return]
    except (UnicodeDecodeError, SystemError):  # the second wraps the first
        return list(map(short_name, blocks))


def _uid_from_memory(block: Any) -> int:
    return ctypes.c_uint.from_address(block.as_pointer() + _SESSION_ID_OFFSET).value


# A number that survives renames and undo, and is never given twice. Addresses do neither.
_session_uid: Callable[[Any], int] = (
    operator.attrgetter("session_uid") if "session_uid" in bpy.types.ID.bl_rna.properties else _uid_from_memory
)


def uid(block: Any) -> int:
    """Undo brings a linked block back by reading it again, under a new number. But its name cannot change."""
    library = block.library
    return hash((_session_uid(library), type(block), short_name(block))) if library else _session_uid(block)


def find(blocks: Any, names: Sequence[str]) -> dict[str, list[Any]]:
    """What each name fits. A linked block is 'Chair [props.blend]', and 'Chair' too unless a local one is."""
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
