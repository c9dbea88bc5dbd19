"""The processes that one client started. No other can be stopped, and these end when the client leaves."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

import anyio
import anyio.to_thread

from sceneport_agent import SceneportError

from ..core.session import Session, SessionPart
from . import limits
from .child_process import ChildProcess


class ProcessRegistry(SessionPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.all: list[ChildProcess] = []
        self.gallery: ChildProcess | None = None

    @property
    def samples(self) -> list[ChildProcess]:
        return [child for child in self.all if child is not self.gallery]

    async def start(
        self, name: str, python: str, script: Path, variables: Mapping[str, str] | None = None
    ) -> ChildProcess:
        await self.stop([child for child in self.samples if child.exit_code is not None][: -limits.ENDED_KEPT])
        if sum(child.exit_code is None for child in self.all) >= limits.RUNNING:
            raise SceneportError("too_large", f"{limits.RUNNING} processes are running already.", "Use stop_sample.")
        self.all.append(ChildProcess(name, python, script, variables or {}))
        return self.all[-1]

    async def require_started(self, child: ChildProcess) -> None:
        """Wait until it has settled or ended. A failure is reported with its output."""
        while child.exit_code is None:
            age = time.monotonic() - child.started
            if age > (limits.SLOW_START_S if child.is_computing else limits.FIRST_MOMENTS_S):
                return
            await anyio.sleep(0.02)
        await anyio.to_thread.run_sync(child.wait_for_output)
        if code := child.exit_code:
            await self.stop([child])
            hint = "Read its output. If a module is missing, set AURORAVIEW_PYTHON to a Python that has it."
            cause = f"{child.name} ended at once, with exit code {code}."
            raise SceneportError("host_error", cause, hint, output=child.output, exit_code=code)

    async def stop(self, children: Iterable[ChildProcess]) -> list[int]:
        chosen = [child for child in children if child in self.all]
        self.all = [child for child in self.all if child not in chosen]
        self.gallery = None if self.gallery in chosen else self.gallery
        with anyio.CancelScope(shield=True):
            await asyncio.gather(*(anyio.to_thread.run_sync(child.stop) for child in chosen))
        return [child.pid for child in chosen]

    async def close(self) -> None:
        await self.stop(self.all)
