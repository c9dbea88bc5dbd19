"""What older releases do not show to Python, read from Blender's memory.

Nothing else in the adapter reads memory. Each read first checks the layout against values that Python can see, and
gives up where they differ.
"""

from __future__ import annotations

import ctypes
import functools
from typing import Any, Iterable

import bpy

# In `struct ID`, from Blender 2.92 to 4.0, on 64-bit systems.
_NAME_OFFSET, _USERS_OFFSET, _SESSION_UID_OFFSET = 40, 112, 132
_TYPE_CODE_BYTES = 2  # the name starts with its type, as in "OBCube"


def session_uids(blocks: Iterable[Any]) -> list[int]:
    """Call it only if `has_session_uids`."""
    at = ctypes.c_uint.from_address
    return [at(block.as_pointer() + _SESSION_UID_OFFSET).value for block in blocks]


@functools.lru_cache(maxsize=None)
def has_session_uids() -> bool:
    """Whether names and user counts are where they should be, and the numbers after them tell blocks apart."""
    blocks: list[Any] = [*bpy.data.window_managers, *bpy.data.scenes, *bpy.data.workspaces]
    if not all(map(_has_known_layout, blocks)):
        return False
    numbers = session_uids(blocks)
    return len(blocks) > 1 and all(numbers) and len(set(numbers)) == len(blocks)


def _has_known_layout(block: Any) -> bool:
    try:
        name = block.name.encode()
    except UnicodeDecodeError as error:
        name = error.object
    start = block.as_pointer()
    name_matches = ctypes.string_at(start + _NAME_OFFSET + _TYPE_CODE_BYTES, len(name)) == name
    return bool(name_matches and ctypes.c_int.from_address(start + _USERS_OFFSET).value == block.users)
