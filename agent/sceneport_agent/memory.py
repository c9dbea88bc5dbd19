"""How much memory this process can still get, and refusing work that needs more."""

from __future__ import annotations

import contextlib
import ctypes
import os
import sys
from pathlib import Path
from typing import Iterator

from . import limits
from .errors import SceneportError


def require_room(size: float, what: str, hint: str) -> None:
    """Refuse work that needs `size` bytes more than the host can get. `what` names it, as the start of a sentence."""
    if size < limits.UNCHECKED_BYTES:
        return
    free = available()
    if size > free:
        cause = f"{what} needs about {_in_words(size)} of memory, and the host can get only {_in_words(free)}."
        raise SceneportError("too_large", cause, hint)


def available() -> int:
    """In bytes, without swapping. On macOS it is all of the machine's memory, since free memory means little there."""
    if sys.platform == "win32":
        return _on_windows()
    physical = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return max(0, min([physical, *room_on_linux(Path("/"))]))


def room_on_linux(root: Path) -> Iterator[int]:
    """What is left under each limit that applies: the machine's, the process's own, and its control groups'."""
    machine, used = _sizes(root / "proc/meminfo"), _sizes(root / "proc/self/status")
    if "MemAvailable" in machine:
        yield machine["MemAvailable"]
    for line in _lines(root / "proc/self/limits"):
        for title, counter in (("Max address space", "VmSize"), ("Max data size", "VmData")):
            if line.startswith(title) and line.split()[3].isdecimal():
                yield int(line.split()[3]) - used.get(counter, 0)
    for line in _lines(root / "proc/self/cgroup"):
        _, controllers, group = line.split(":", 2)
        if not controllers:
            yield from _room_in_groups(root / "sys/fs/cgroup", group, "memory.max", "anon")
        elif "memory" in controllers.split(","):
            yield from _room_in_groups(root / "sys/fs/cgroup/memory", group, "memory.limit_in_bytes", "total_rss")


def _room_in_groups(top: Path, group: str, limit_file: str, counter: str) -> Iterator[int]:
    """A group's parents limit it too. Cached files do not count as used, since the system drops them on demand."""
    own = Path(group.lstrip("/"))
    for folder in (top / each for each in (own, *own.parents)):
        limit = "".join(_lines(folder / limit_file))
        if limit.isdecimal():
            yield int(limit) - _sizes(folder / "memory.stat").get(counter, 0)


def _sizes(path: Path) -> dict[str, int]:
    """The bytes on each line such as 'MemAvailable: 123 kB' or 'anon 123'."""
    rows = (row for row in map(str.split, _lines(path)) if len(row) > 1 and row[1].isdecimal())
    return {row[0].rstrip(":"): int(row[1]) * (1024 if row[-1] == "kB" else 1) for row in rows}


def _lines(path: Path) -> list[str]:
    with contextlib.suppress(OSError):
        return path.read_text(encoding="utf-8", errors="replace").splitlines()
    return []


if sys.platform == "win32":

    def _on_windows() -> int:
        status = (ctypes.c_uint64 * 8)(64)  # MEMORYSTATUSEX, which begins with its own size
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        physical, uncommitted = status[1], status[4]
        return int(min(physical, uncommitted))


def _in_words(size: float) -> str:
    gigabytes = size / (1024 * limits.MB)
    return f"{gigabytes:,.1f} GB" if gigabytes < 1e6 else f"{gigabytes:.0e} GB"
