"""A page as the tools see it, whether a web engine or Qt draws it."""

from __future__ import annotations

import abc
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..input.scrolling import Edge
from ..page.elements import ElementQuery, Point
from ..page.logs import LogEntry
from ..page.outcome import Outcome
from ..page.page import Page
from ..page.screenshots import Picture
from ..page.snapshots import Node


@dataclass(frozen=True)
class Press:
    """How a click is made."""

    button: str = "left"
    count: int = 1
    modifiers: Sequence[str] = ()
    position: Point | None = None
    force: bool = False
    accept_dialog: bool = False
    prompt_text: str | None = None


class Surface(abc.ABC):
    """`seconds` is how long to wait for an element. An action that gives a dict adds its own keys to an Outcome."""

    id: str

    @property
    @abc.abstractmethod
    def web_page(self) -> Page:
        """For what only a web page can do. A native window raises `unsupported`."""

    @abc.abstractmethod
    async def state(self) -> dict[str, Any]:
        """Its `title`, `url`, and `state`: what is in `auroraview.state`, or None."""

    @abc.abstractmethod
    async def bridge_info(self) -> dict[str, Any]:
        """Its `title` and `url`, whether its AuroraView bridge is `ready`, and that one's `methods` and `commands`."""

    @abc.abstractmethod
    async def snapshot(self, selector: str | None, seconds: float | None, query: str | None = None) -> list[Node]:
        """With `query`, only the nodes that mention it."""

    @abc.abstractmethod
    async def screenshot(self, wanted: ElementQuery, full_page: bool) -> Picture: ...

    @abc.abstractmethod
    async def has(self, selector: str | None, text: str | None, state: str, seconds: float) -> bool:
        """Whether anything that fits is `attached`, `visible` or `enabled` now."""

    @abc.abstractmethod
    async def logs(self) -> Sequence[LogEntry]: ...

    @abc.abstractmethod
    async def click(self, wanted: ElementQuery, how: Press, seconds: float) -> Outcome: ...

    @abc.abstractmethod
    async def fill(self, wanted: ElementQuery, text: str, accept_dialog: bool, seconds: float) -> dict[str, Any]: ...

    @abc.abstractmethod
    async def commit_typing(self, wanted: ElementQuery) -> Outcome:
        """Leave a field that has just been filled for a moment, so that the page takes its value."""

    @abc.abstractmethod
    async def press_key(self, events: list[dict[str, Any]], accept_dialog: bool) -> dict[str, Any]:
        """`events` are those of `key_events`."""

    @abc.abstractmethod
    async def hover(self, wanted: ElementQuery, seconds: float) -> Outcome: ...

    @abc.abstractmethod
    async def drag(
        self, wanted: ElementQuery, goal: ElementQuery, by: Point, accept_dialog: bool, seconds: float
    ) -> Outcome:
        """To `goal` if that names something, or else `by` so many pixels."""

    @abc.abstractmethod
    async def scroll(
        self, wanted: ElementQuery, by: Point, to: Edge | int | None, seconds: float
    ) -> dict[str, Any]: ...

    @abc.abstractmethod
    async def upload(self, wanted: ElementQuery, files: list[Path], accept_dialog: bool, seconds: float) -> Outcome: ...

    @abc.abstractmethod
    async def resize(self, width: int, height: int) -> dict[str, Any]: ...
