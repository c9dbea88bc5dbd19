"""Reloading a page, also one that has crashed."""

from __future__ import annotations

import anyio

from .. import limits
from .outcome import Outcome, observed
from .page import Page

_PROCESS_ENDS_S = 1.0  # Chromium ends an abandoned process after half of this, and sends no event for it


async def reload(page: Page, hard: bool, seconds: float) -> Outcome:
    loads = page.navigation.loads
    if page.crashed:  # it answers nothing else until it has a process again
        page.crashed = False
        page.channel.post("Page.reload")
    page.dialogs.may_leave = True
    try:
        if await page.was_stuck_before_attach():
            await _move_to_new_process(page, seconds)
        async with observed(page, seconds) as outcome:
            if page.navigation.loads == loads:
                await page.channel.send("Page.reload", ignoreCache=hard)
            while page.navigation.loads == loads and not page.closed:
                await anyio.sleep(limits.POLL_S)
            await page.navigation.finished()
    finally:
        page.dialogs.may_leave = False
    return outcome


async def _move_to_new_process(page: Page, seconds: float) -> None:
    """A reload would wait for the stuck process. Leaving for another origin ends it."""
    home = page.url
    with anyio.move_on_after(seconds):
        try:
            await page.channel.send("Page.navigate", url="data:text/html,")
            await page.ready(within=seconds)
            await anyio.sleep(_PROCESS_ENDS_S)
        finally:
            loads = page.navigation.loads  # not its URL: leaving was not reported, since nobody was listening yet
            page.channel.post("Page.navigate", url=home)
        while page.navigation.loads == loads and not page.closed:
            await anyio.sleep(limits.POLL_S)
