"""Reading data-blocks' names. An old or imported file can hold one that is not UTF-8, and Blender raises on reading it.

Such a name reads with U+FFFD in place of its bad bytes, and can be found and renamed under that spelling.
"""

from __future__ import annotations

from typing import Any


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
