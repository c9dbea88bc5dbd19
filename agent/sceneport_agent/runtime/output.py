"""What a job prints, kept within a bound and readable while it runs."""

from __future__ import annotations

import collections
import contextlib
import sys
import threading
from typing import Any, Iterable, Iterator

from .. import limits

_HALF = limits.OUTPUT_CHARS // 2


class Output:
    """Keeps the start and the end of a text. One thread writes; any may read."""

    def __init__(self) -> None:
        self._head: list[str] = []
        self._head_room = _HALF
        self._tail: collections.deque[str] = collections.deque()
        self._tail_size = 0
        self._dropped = 0

    def write(self, text: str) -> None:
        if self._head_room:
            start, text = text[: self._head_room], text[self._head_room :]
            self._head.append(start)
            self._head_room -= len(start)
        if not text:
            return
        self._dropped += max(0, len(text) - _HALF)
        self._tail.append(text[-_HALF:])
        self._tail_size += len(self._tail[-1])
        while self._tail_size > _HALF:
            size = len(self._tail.popleft())
            self._tail_size -= size
            self._dropped += size

    def text(self) -> str:
        gap = f"\n[{self._dropped:,} characters left out]\n" if self._dropped else ""
        return "".join(self._head) + gap + "".join(self._tail.copy())

    def last_line(self) -> str:
        pieces = self._tail.copy() or self._head[-4:]
        return "".join(list(pieces)[-4:]).rstrip().rpartition("\n")[2][:200]

    @contextlib.contextmanager
    def capturing(self) -> Iterator[None]:
        """Collect what this thread prints. The host's other threads keep their console."""
        console = sys.stdout, sys.stderr
        diverted = _Diverted(console[0], self), _Diverted(console[1], self)
        sys.stdout, sys.stderr = diverted
        try:
            yield
        finally:
            sys.stdout, sys.stderr = console
            for stream in diverted:
                stream.release()


class _Diverted:
    def __init__(self, console: Any, output: Output) -> None:
        self._console = console
        self._output = output
        self._thread: int | None = threading.get_ident()

    def release(self) -> None:
        """A logging handler may have kept this stream: from now on it writes to the console."""
        self._thread = None

    def write(self, text: str) -> int:
        if threading.get_ident() == self._thread:
            self._output.write(str(text))
        elif self._console is not None:
            self._console.write(text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        if threading.get_ident() != self._thread and self._console is not None:
            self._console.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._console, name)
