"""A web page, over CDP."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...core.session import Session
from .. import limits
from ..input import filling, first_paint, keyboard, mouse, scrolling, uploading
from ..input.scrolling import Edge
from ..page import screenshots, snapshots
from ..page.elements import Aim, ElementQuery, Point, aim, retrying
from ..page.logs import LogEntry
from ..page.outcome import Outcome, observed
from ..page.page import Page
from ..page.screenshots import Picture
from ..page.snapshots import Node
from .interface import Press, Surface


class WebSurface(Surface):
    def __init__(self, session: Session, page: Page, find_host: keyboard.FindHost) -> None:
        self.id = page.id
        self._session = session
        self._page = page
        self._find_host = find_host

    @property
    def web_page(self) -> Page:
        return self._page

    async def state(self) -> dict[str, Any]:
        return dict(json.loads(await self._page.look(lambda: self._page.run("bridge", "state"))))

    async def bridge_info(self) -> dict[str, Any]:
        return dict(await self._page.look(lambda: self._page.run("bridge", "info", limits.COMMANDS_S * 1000)))

    async def snapshot(self, selector: str | None, seconds: float | None, query: str | None = None) -> list[Node]:
        nodes = await snapshots.take(self._page, selector, seconds)
        return snapshots.matching(nodes, query) if query else nodes

    async def screenshot(self, wanted: ElementQuery, full_page: bool) -> Picture:
        return await self._page.look(lambda: screenshots.take(self._page, wanted, full_page), limits.SCRIPT_S)

    async def has(self, selector: str | None, text: str | None, state: str, seconds: float) -> bool:
        async def in_any_document() -> bool:
            async with contextlib.aclosing((await self._page.document()).with_descendants()) as documents:
                async for document in documents:
                    if (await document.call("states", selector, text))[state]:
                        return True
            return False

        return await self._page.look(in_any_document, seconds)

    async def logs(self) -> Sequence[LogEntry]:
        await self._page.catch_up()
        return self._page.log.logs

    async def click(self, wanted: ElementQuery, how: Press, seconds: float) -> Outcome:
        page = self._page
        async with observed(page, seconds + limits.INPUT_S, how.accept_dialog, how.prompt_text) as outcome:
            element, point = await mouse.reach(page, wanted, seconds, Aim(position=how.position, force=how.force))
            if how.force:
                await mouse.warn_if_covered(element, outcome)
            await mouse.click(page, element, point, how.button, how.count, how.modifiers)
        return outcome

    async def fill(self, wanted: ElementQuery, text: str, accept_dialog: bool, seconds: float) -> dict[str, Any]:
        async with observed(self._page, 2 * seconds + limits.INPUT_S, accept_dialog) as outcome:
            value = await filling.fill(self._page, wanted, text, seconds, outcome)
        return {**outcome, "value": value}

    async def commit_typing(self, wanted: ElementQuery) -> Outcome:
        async with observed(self._page, limits.INPUT_S) as outcome:
            await filling.commit_typing(self._page, wanted)
        return outcome

    async def press_key(self, events: list[dict[str, Any]], accept_dialog: bool) -> dict[str, Any]:
        async with observed(self._page, limits.ELEMENT_S, accept_dialog) as outcome:
            is_real = await keyboard.press(self._session, self._page, events, self._find_host)
        return {**outcome} if is_real else {**outcome, "emulated": True}

    async def hover(self, wanted: ElementQuery, seconds: float) -> Outcome:
        async with observed(self._page, seconds + limits.INPUT_S) as outcome:
            _, point = await mouse.reach(self._page, wanted, seconds, Aim(to_press=False))
            await mouse.move(self._page, point)
        return outcome

    async def drag(
        self, wanted: ElementQuery, goal: ElementQuery, by: Point, accept_dialog: bool, seconds: float
    ) -> Outcome:
        page = self._page

        async def point_on_goal() -> Point:
            return (await aim(page, goal, Aim(to_press=False)))[1]

        async with observed(page, 2 * seconds + limits.INPUT_S, accept_dialog) as outcome:
            if any(goal):
                await retrying(goal, seconds, point_on_goal)  # before the button goes down
            element, start = await mouse.reach(page, wanted, seconds)

            async def end() -> Point:
                if any(goal):
                    return await retrying(goal, limits.PING_S, point_on_goal)
                return Point(start.x + by.x, start.y + by.y)

            async with first_paint.checking_input(page, element.document):
                await mouse.drag(page, start, end, await element.call("isDraggable"))
        return outcome

    async def scroll(self, wanted: ElementQuery, by: Point, to: Edge | int | None, seconds: float) -> dict[str, Any]:
        async with observed(self._page, seconds + limits.INPUT_S) as outcome:
            position = await scrolling.scroll(self._page, wanted, by.x, by.y, to, seconds)
        return {**outcome, **position}

    async def upload(self, wanted: ElementQuery, files: list[Path], accept_dialog: bool, seconds: float) -> Outcome:
        async with observed(self._page, 2 * seconds + limits.INPUT_S, accept_dialog) as outcome:
            await uploading.upload(self._page, wanted, files, seconds)
        return outcome

    async def resize(self, width: int, height: int) -> dict[str, Any]:
        page = self._page
        async with observed(page, limits.ELEMENT_S) as outcome:
            page.size = (width, height) if width else None
            await page.apply_size(page.size)
            width, height = await (await page.document()).call("sizeOnceDrawn")
        return {**outcome, "width": width, "height": height}
