"""Until a new page first shows content, or has drawn for half a second without any, the engine drops presses and keys.

It acknowledges them all the same. A page that was loaded in a hidden view may stay like that until it is shown.
"""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator

import anyio

from sceneport_agent import SceneportError

from .. import limits
from ..cdp import ContextLost, Gone
from ..page.frames import Document
from ..page.page import Page

_LONGEST_S = 2.0


async def wait(page: Page) -> None:
    document, deadline = await page.document(), anyio.current_time() + _LONGEST_S
    while not document.takes_input:
        holding = await document.call("paintHolding")
        document.takes_input = holding == "over"
        if holding != "pending" or anyio.current_time() > deadline:
            return
        await anyio.sleep(limits.POLL_S)


@contextlib.asynccontextmanager
async def checking_input(page: Page, target: Document) -> AsyncIterator[None]:
    """Around a press or a key for `target`. It costs nothing once the page is known to take them."""
    document = await page.document()
    if document.takes_input:
        yield
        return
    await target.call("watchInput")
    yield
    with contextlib.suppress(ContextLost, Gone):
        if await target.call("missedInput"):
            cause = "The page took no input: it has never been drawn, as when it was loaded in a hidden view."
            raise SceneportError("not_actionable", cause, "Ask the user to show it, or use call_api or evaluate.")
