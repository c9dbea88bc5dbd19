"""Ends a process tree when the program that started it ends, however it ends.

A separate small process does this: it holds a pipe from its parent, and the system closes that pipe even when the
parent is killed. The guarded program could not do it itself from inside a long C call. This file is also that process.
"""

from __future__ import annotations

import contextlib
import subprocess
import sys

import psutil

from sceneport_agent.workers.lifetime import detached


class Guard:
    """Make it before the process, and name the process as soon as it exists."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            **detached(),
        )

    def watch(self, pid: int) -> None:
        assert self._process.stdin
        self._process.stdin.write(f"{pid}\n".encode())

    def dismiss(self) -> None:
        self._process.kill()
        self._process.communicate()


def end_tree(root: psutil.Process | int) -> None:
    """psutil makes sure that each pid still belongs to the same process."""
    with contextlib.suppress(psutil.Error):
        root = psutil.Process(root) if isinstance(root, int) else root
        for process in [*root.children(recursive=True), root]:
            with contextlib.suppress(psutil.Error):
                process.kill()


if __name__ == "__main__":
    watched = psutil.Process(int(sys.stdin.readline()))
    sys.stdin.read()
    end_tree(watched)
