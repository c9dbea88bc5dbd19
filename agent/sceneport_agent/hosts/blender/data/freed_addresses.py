"""Avoiding a fault in Blender's undo, by keeping the addresses of deleted data-blocks out of use.

An undo step names blocks by their addresses. To restore a changed block, Blender reads it into new memory. If that
memory once held a deleted block, Blender mistakes a reference to the deleted block for one to the block that it is
reading. It then loses the reference, such as a child's parent, or crashes. So we allocate that memory first, and never
read it or write to it.
"""

from __future__ import annotations

import bisect
import collections
import ctypes
from typing import Iterable

# Some allocators hand freed memory out only for requests of about its size. These span the sizes of Blender's blocks.
_SIZES = [int(8192 / 1.12**step) for step in range(34)]
_FEWEST_MISSES, _MOST_MISSES = 256, 2000  # in a row, before we try the next size
_MOST_RESERVED = 20_000  # addresses, at about 2 KB each. The latest deletion is kept whatever its size.

_malloc = ctypes.PYFUNCTYPE(ctypes.c_size_t, ctypes.c_size_t)(("PyMem_RawMalloc", ctypes.pythonapi))
_free = ctypes.PYFUNCTYPE(None, ctypes.c_size_t)(("PyMem_RawFree", ctypes.pythonapi))

_reserved: dict[int, int] = {}  # each address, and the start of our allocation that covers it
_batches: collections.deque[list[int]] = collections.deque()  # those that were reserved together, oldest first
_missed: set[int] = set()  # addresses that we did not get


def reserve(addresses: Iterable[int]) -> None:
    """Call it soon after their blocks were freed.

    Nobody can ask for an address. So it allocates again and again, and keeps only what covers one of them.
    """
    wanted = sorted(set(addresses).difference(_reserved))
    if not wanted:
        return
    found: dict[int, int] = {}
    patience = min(_FEWEST_MISSES + 2 * len(wanted), _MOST_MISSES)
    for size in _SIZES:
        unwanted: list[int] = []
        misses = 0
        while len(found) < len(wanted) and misses < patience:
            start = _malloc(size)
            covered = wanted[bisect.bisect_left(wanted, start) : bisect.bisect_left(wanted, start + size)]
            found.update(dict.fromkeys(covered, start))
            misses = 0 if covered else misses + 1
            if not covered:
                unwanted.append(start)
        for start in unwanted:
            _free(start)
    _missed.update(set(wanted).difference(found))
    if found:
        _reserved.update(found)
        _batches.append(list(found))
    while len(_reserved) > _MOST_RESERVED and len(_batches) > 1:
        _release_oldest()


def try_once_more() -> None:
    """Call it before an undo. Whatever had taken an address may have let it go since."""
    reserve(_missed)
    _missed.clear()


def release() -> None:
    _missed.clear()
    while _batches:
        _release_oldest()


def _release_oldest() -> None:
    for start in {_reserved.pop(address) for address in _batches.popleft()}:
        _free(start)
