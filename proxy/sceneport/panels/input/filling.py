"""Giving a control a value. js/filling.js tells what kind it is; what takes real input is done here."""

from __future__ import annotations

import contextlib

from sceneport_agent import SceneportError

from ..cdp import ContextLost, Gone
from ..page.elements import ElementQuery, NotReady, find
from ..page.outcome import Outcome
from ..page.page import Page
from . import choosing, mouse


async def fill(page: Page, wanted: ElementQuery, text: str, seconds: float, outcome: Outcome) -> str | bool | None:
    """Returns the value that the control then shows, or None if the page has gone."""
    element, point = await mouse.reach(page, wanted, seconds)
    remaining = await element.call("beginFill", text)
    if remaining == "click":
        await mouse.click(page, element, point)
    elif remaining == "click inside":
        await choosing.click_field(page, element)
    elif remaining == "type":
        await mouse.delivered(page.channel.send("Input.insertText", text=text))
    elif remaining == "choose":
        await choosing.choose(page, element, text, seconds)
    elif remaining == "search" and not await choosing.search(page, element, text):
        outcome["warnings"] = ["The text was typed. No option of that name appeared, so none was chosen."]
    with contextlib.suppress(ContextLost, Gone):
        value: str | bool | None = await element.call("filledValue")
        return value
    return None


async def commit_typing(page: Page, wanted: ElementQuery) -> None:
    try:
        await (await find(page, wanted)).call("commitTyping")
    except (ContextLost, Gone, NotReady):
        pass  # the field has gone, and the focus with it
    except SceneportError as error:
        if error.code != "stale":
            raise
