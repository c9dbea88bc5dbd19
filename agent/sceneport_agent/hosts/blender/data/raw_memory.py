"""What older releases do not show to Python, read from Blender's memory.

Nothing else in the adapter reads memory. Each read first checks the layout against values that Python can see, and
gives up where they differ.
"""

from __future__ import annotations

import ctypes
import functools
import re
from typing import Any, Iterable, Iterator

import bpy

# In `struct ID`, from Blender 2.92 to 4.0, on 64-bit systems.
_NAME_OFFSET, _USERS_OFFSET, _SESSION_UID_OFFSET = 40, 112, 132
_TYPE_CODE_BYTES = 2  # the name starts with its type, as in "OBCube"

_WORD = ctypes.sizeof(ctypes.c_void_p)
_WINDOW_WORDS = 44  # no release has a smaller `wmWindow`
_OPERATOR_HANDLER = 3
_OPERATOR_NAME_BYTES = 64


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


def modal_operators(window: bpy.types.Window) -> Iterator[str]:
    """The identifiers of those that run in a window. Before 4.2 Python cannot see them, and an undo under one crashes.

    In `wmWindow`, the list `modalhandlers` starts four words before the pointer `stereo3d_format`, which is found by
    its value. A handler's fields are next, prev, type, poll and operator. An operator's are next, prev and idname.
    """
    start, known_pointer = window.as_pointer(), window.stereo_3d_display.as_pointer()
    place = next((at for at in range(start, start + _WINDOW_WORDS * _WORD, _WORD) if _word(at) == known_pointer), None)
    if place is None:
        return
    handler, last, previous = _word(place - 4 * _WORD), _word(place - 3 * _WORD), 0
    if not _is_pointer(handler) or not _is_pointer(last):  # a list has both of its ends, or is empty
        return
    while _is_pointer(handler) and _word(handler + _WORD) == previous:
        is_operator = ctypes.c_int.from_address(handler + 2 * _WORD).value == _OPERATOR_HANDLER
        operator = _word(handler + 4 * _WORD) if is_operator else 0
        if _is_pointer(operator):
            name = re.match(rb"(\w+_OT_\w+)\0", ctypes.string_at(operator + 2 * _WORD, _OPERATOR_NAME_BYTES))
            if name:
                yield name.group(1).decode()
        previous, handler = handler, _word(handler)


def _word(address: int) -> int:
    return ctypes.c_size_t.from_address(address).value


def _is_pointer(value: int) -> bool:
    """Whether it can be one: aligned, and within the addresses that a process is given."""
    return value % _WORD == 0 and 2**16 <= value < 2**48
