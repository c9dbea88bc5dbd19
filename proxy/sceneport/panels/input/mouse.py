"""Real mouse input: the engine makes the events, as it does for a person."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any

import anyio

from sceneport_agent import SceneportError

from ..cdp import ContextLost, Gone, Message, ProtocolError
from ..page.elements import Element, ElementQuery, NotReady, Point, aim, in_page, retrying
from ..page.page import Page
from . import first_paint

_BUTTON_BITS = {"left": 1, "right": 2, "middle": 4}
_MOVE_S = 0.25  # a move is answered with the next frame, which a hidden view never draws
_FRAME_S = 0.1
_MOVES = 10  # tries: the first move after a scroll may be sent to where an iframe used to be
_DRAG_STEPS = 5
_DRAG_THRESHOLD = 6  # pixels, after which a press is a drag


async def reach(page: Page, wanted: ElementQuery, seconds: float, to_press: bool = True) -> tuple[Element, Point]:
    """Wait until an element is visible, uncovered and still. `to_press`: also enabled, and with the mouse over it."""

    async def attempt() -> tuple[Element, Point]:
        await first_paint.wait(page)
        element, point = await aim(page, wanted, to_press)
        if await in_page(element.document, await _settled_spot(page, element, point, to_press)) != point:
            raise NotReady("is still moving")
        return element, point

    return await retrying(wanted, seconds, attempt)


async def _settled_spot(page: Page, element: Element, aimed: Point, to_press: bool) -> Any:
    """Where the element is a frame after `aim`, and for a press once the mouse has arrived."""
    for awaited in ("frame", *["mouse"] * (_MOVES - 1)):
        if to_press:
            page.channel.post("Input.dispatchMouseEvent", type="mouseMoved", **aimed._asdict())
        with anyio.move_on_after(_FRAME_S):
            return await element.call("confirm", to_press, awaited)
    return await element.call("confirm", to_press, None)


async def click(page: Page, element: Element, point: Point, button: str = "left", count: int = 1) -> None:
    events = (
        _send(page, kind, point, button=button, buttons=held, clickCount=number)
        for number in range(1, count + 1)
        for kind, held in (("mousePressed", _BUTTON_BITS[button]), ("mouseReleased", 0))
    )
    async with first_paint.checking_input(page, element.document):
        await delivered(*events)


async def move(page: Page, point: Point, **held: Any) -> None:
    with anyio.move_on_after(_MOVE_S):
        await _send(page, "mouseMoved", point, **held)


async def drag(page: Page, start: Point, find_end: Callable[[], Awaitable[Point]], is_native: bool) -> None:
    """`is_native`: HTML drag and drop, which the engine would hand to the system unless we take it over."""
    carried: list[Message] = []
    try:
        await page.channel.send("Input.setInterceptDrags", enabled=True)
    except ProtocolError:
        if is_native:
            cause = "This panel's engine is too old to be sent HTML drag and drop."
            raise SceneportError("unsupported", cause, "Call what the drop does, with call_api.") from None
    page.channel.on("Input.dragIntercepted", lambda event: carried.append(event["data"]))
    end = start
    try:
        await _send(page, "mousePressed", start, button="left", buttons=1, clickCount=1)
        await move(page, Point(start.x + _DRAG_THRESHOLD, start.y), button="left", buttons=1)
        end = await find_end()  # only now, since it may scroll the start out of sight
        for step in range(1, _DRAG_STEPS + 1):
            share = step / _DRAG_STEPS
            point = Point(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)
            if not carried:
                await move(page, point, button="left", buttons=1)
        for kind in ("dragEnter", "dragOver", "drop") if carried else ():
            await page.channel.send("Input.dispatchDragEvent", type=kind, data=carried[0], **end._asdict())
    finally:
        release = {"type": "mouseReleased", "button": "left", "clickCount": 1, **end._asdict()}
        page.channel.post("Input.dispatchMouseEvent", **release)  # the button is never left down
        page.channel.handlers.pop("Input.dragIntercepted", None)
        page.channel.post("Input.setInterceptDrags", enabled=False)
    await move(page, end)


async def delivered(*events: Awaitable[Message]) -> None:
    """Wait for input events to be acknowledged. Input that closes the page or navigates it counts as delivered."""
    with contextlib.suppress(Gone, ContextLost):
        await asyncio.gather(*events)


def _send(page: Page, kind: str, point: Point, **details: Any) -> Awaitable[Message]:
    return page.channel.send("Input.dispatchMouseEvent", type=kind, **point._asdict(), **details)
