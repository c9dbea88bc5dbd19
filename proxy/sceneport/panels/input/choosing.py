"""Choosing in a list that a page draws itself: open it, find the option, and click that."""

from __future__ import annotations

import contextlib
import json
from typing import Any

import anyio

from sceneport_agent import SceneportError
from sceneport_agent.errors import list_choices

from .. import limits
from ..cdp import ContextLost, Gone
from ..page.elements import Element, ElementQuery
from ..page.page import Page
from . import mouse


async def choose(page: Page, field: Element, text: str, seconds: float) -> None:
    """`text` names one option, or is a JSON list of all that are to be selected."""
    names = _as_list(text)
    deadline = anyio.current_time() + seconds
    try:
        await _open(page, field, deadline)
        if names is not None:
            await _select_only(page, field, names, deadline)
        elif not (option := await _find(page, field, text, deadline))["selected"]:
            await _click(page, field, option["number"])
    finally:
        with contextlib.suppress(ContextLost, Gone):
            await field.call("closeList")


async def search(page: Page, field: Element, text: str) -> bool:
    """Type in a field that suggests options, and take the one of exactly that name. Returns whether there was one."""
    if _as_list(text) is not None:
        await choose(page, field, text, limits.ELEMENT_S)
        return True
    await mouse.delivered(page.channel.send("Input.insertText", text=text))
    deadline = anyio.current_time() + limits.SUGGESTIONS_S
    with contextlib.suppress(ContextLost, Gone):
        while not (option := await field.call("optionNamed", text)) and anyio.current_time() < deadline:
            await anyio.sleep(limits.POLL_S)
        if option and not option["disabled"]:
            if not option["selected"]:
                await _click(page, field, option["number"])
            await field.call("closeList")
            return True
    return False


async def _select_only(page: Page, field: Element, names: list[str], deadline: float) -> None:
    for name in names:  # so that one wrong name changes nothing
        await _find(page, field, name, deadline)
    selected = [each["name"] for each in await _all_options(field, deadline) if each["selected"]]
    kept = {name.casefold() for name in names}
    changes = [(name, False) for name in selected if name.casefold() not in kept] + [(name, True) for name in names]
    for name, wanted in changes:
        await _open(page, field, deadline + limits.INPUT_S)  # some lists close after each choice
        option = await _find(page, field, name, deadline)
        if option["selected"] != wanted:
            await _click(page, field, option["number"])


async def _open(page: Page, field: Element, deadline: float) -> None:
    if not await field.call("isListOpen"):
        await click_field(page, field)
    while not await field.call("isListReady"):
        if anyio.current_time() >= deadline:
            hint = "Click it, and see with get_snapshot what it opens."
            raise SceneportError("not_actionable", "The list showed no options when it was clicked.", hint)
        await anyio.sleep(limits.POLL_S)


async def _find(page: Page, field: Element, name: str, deadline: float) -> dict[str, Any]:
    option: dict[str, Any] | None = await field.call("optionNamed", name)
    seen = [] if option else await _all_options(field, deadline, until=name)
    if not (option or seen):  # the list had options, but may vanish for a moment while it is put in its place
        await _open(page, field, deadline)
        seen = await _all_options(field, deadline, until=name)
    option = option or await field.call("optionNamed", name)
    if option is None:
        choices = list_choices(each["name"] for each in seen if not each["disabled"])
        raise SceneportError("not_found", f"The list has no option '{name[:200]}'.", choices)
    if option["disabled"]:
        raise SceneportError("not_actionable", f"The option '{name[:200]}' is disabled.", "Choose another.")
    return option


async def _all_options(field: Element, deadline: float, until: str | None = None) -> list[dict[str, Any]]:
    """A long list draws only the options in view, so it is scrolled through from its top."""
    seen: dict[str, dict[str, Any]] = {}
    while await field.call("scrollList", "top") and anyio.current_time() < deadline:
        pass  # a list that has just opened may scroll back to its selected option
    while True:
        seen |= {each["name"]: each for each in await field.call("options")}
        if (until and await field.call("optionNamed", until)) or not await field.call("scrollList", "on"):
            return list(seen.values())
        if anyio.current_time() >= deadline:
            cause = f"Time ran out after {len(seen)} of the list's options."
            raise SceneportError("timeout", cause, "Allow a longer timeout.")


async def click_field(page: Page, field: Element) -> None:
    """The control itself, though the call may have named a wrapper around it."""
    await _click(page, field, await field.call("fieldNumber"))


async def _click(page: Page, field: Element, number: int) -> None:
    wanted = ElementQuery(None, f"{field.document.letters}{number}")
    await mouse.click(page, *await mouse.reach(page, wanted, limits.INPUT_S))


def _as_list(text: str) -> list[str] | None:
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(names := json.loads(text), list):
            return [str(name) for name in names]
    return None
