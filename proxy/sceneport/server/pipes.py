"""Standard input and output as files for the SDK's stdio transport.

The SDK's own go to a pool of threads and back three times a call, which takes a quarter of the server's time,
and their pending read keeps the server alive after Ctrl+C or a broken pipe.
"""

from __future__ import annotations

import asyncio
import contextlib
import os
import select
import sys
import threading
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TextIO

import anyio

_STDIN, _STDOUT, _STDERR = range(3)
_LINES_AHEAD = 8
_SURE_ROOM = getattr(select, "PIPE_BUF", -1)  # in a pipe that is ready for writing. Windows cannot tell
_PARTING_TURNS, _PARTING_TURN_S = 10, 0.005  # in turns, since one answer may hold the loop for longer than all of them


@contextlib.contextmanager
def client_pipes() -> Iterator[tuple[anyio.AsyncFile[str], anyio.AsyncFile[str]]]:
    """From here on they are the protocol's alone: other code and child processes read nothing and print to stderr."""
    with Path(os.devnull).open("rb") as nothing:
        incoming = open(_take(_STDIN, nothing.fileno()), encoding="utf-8", errors="replace")  # noqa: SIM115
    with open(_take(_STDOUT, _STDERR), "w", encoding="utf-8") as outgoing, ThreadPoolExecutor(1) as writer:
        yield _Incoming(incoming), _Outgoing(outgoing, writer)


def _take(descriptor: int, stand_in: int) -> int:
    private = os.dup(descriptor)
    os.dup2(stand_in, descriptor)
    if sys.platform == "win32":  # child processes inherit the process's standard handles, not its descriptors
        import ctypes
        import msvcrt

        slot = -10 - descriptor  # STD_INPUT_HANDLE is -10, and STD_OUTPUT_HANDLE is -11
        ctypes.windll.kernel32.SetStdHandle(slot, ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)))
    return private


class _Incoming(anyio.AsyncFile[str]):
    async def __aiter__(self) -> AsyncIterator[str]:
        loop = asyncio.get_running_loop()
        lines: asyncio.Queue[str] = asyncio.Queue()
        room = threading.Semaphore(_LINES_AHEAD)

        def read() -> None:
            with contextlib.suppress(RuntimeError), self.wrapped as file:  # the loop may have ended first
                try:
                    for line in file:
                        loop.call_soon_threadsafe(lines.put_nowait, line)
                        room.acquire()
                finally:
                    loop.call_soon_threadsafe(lines.put_nowait, "")

        # A daemon, because a read cannot be interrupted and must not hold up the exit.
        threading.Thread(target=read, name="sceneport stdin", daemon=True).start()
        while line := await lines.get():
            room.release()
            yield line
        # The SDK drops what is unanswered when the input ends, and `cat requests | sceneport serve` ends it at once.
        for _ in range(_PARTING_TURNS):
            await asyncio.sleep(_PARTING_TURN_S)


class _Outgoing(anyio.AsyncFile[str]):
    def __init__(self, file: TextIO, writer: Executor) -> None:
        super().__init__(file)
        self._writer = writer

    async def write(self, text: Any) -> int:
        if self._cannot_block(text):
            return self._send(text)
        return await asyncio.get_running_loop().run_in_executor(self._writer, self._send, text)

    async def flush(self) -> None:
        """Nothing to do: every write flushes."""

    def _cannot_block(self, text: str) -> bool:
        return len(text.encode()) <= _SURE_ROOM and bool(select.select([], [self.wrapped], [], 0)[1])

    def _send(self, text: str) -> int:
        count = self.wrapped.write(text)
        self.wrapped.flush()
        return count
