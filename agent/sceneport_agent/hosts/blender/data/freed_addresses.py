"""Avoiding a fault in Blender's undo, by keeping the addresses of deleted data-blocks out of use.

An undo step names blocks by their addresses. To restore a block, Blender reads it into new memory, and takes any
mention of that memory for the block itself. If a deleted block had the same address, the undo loses the reference to
it, such as a child's parent, or crashes. So we allocate that memory first. We never read it or write to it.
"""

from __future__ import annotations

import bisect
import collections
import ctypes
from typing import Iterable

# Some allocators hand freed memory out only for requests of about its size. These span the sizes of Blender's blocks.
_SIZES = [int(8192 / 1.12**step) for step in range(34)]
_FEWEST_MISSES, _MOST_MISSES = 32, 2000  # in a row, before we try the next size
_DELETIONS_KEPT = 1000  # far more than the undo history has steps

_malloc = ctypes.PYFUNCTYPE(ctypes.c_size_t, ctypes.c_size_t)(("PyMem_RawMalloc", ctypes.pythonapi))
_free = ctypes.PYFUNCTYPE(None, ctypes.c_size_t)(("PyMem_RawFree", ctypes.pythonapi))

_deletions: collections.deque[list[int]] = collections.deque()  # the addresses that were reserved after each
_allocations: dict[int, int] = {}  # by the address that each covers
_in_use: set[int] = set()  # by something else, when we first tried


def reserve(addresses: Iterable[int]) -> None:
    """Call it soon after their blocks were freed."""
    wanted = sorted(set(addresses).difference(_allocations))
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
    _allocations.update(found)
    _in_use.update(set(wanted).difference(found))
    _deletions.append(list(found))
    _release_all_but(_DELETIONS_KEPT)


def try_once_more() -> None:
    """Before an undo. What had taken an address may have let it go since."""
    reserve(_in_use)
    _in_use.clear()


def release() -> None:
    """After a file was loaded, when no undo step names these addresses."""
    _in_use.clear()
    _release_all_but(0)


def _release_all_but(keep: int) -> None:
    while len(_deletions) > keep:
        for start in {_allocations.pop(address) for address in _deletions.popleft()}:
            _free(start)
