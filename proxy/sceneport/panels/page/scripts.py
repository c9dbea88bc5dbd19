"""Running the user's JavaScript as a console would."""

from __future__ import annotations

import itertools
import json
import re
from typing import Any

from ..cdp import Message
from ..cdp.runtime import call_function, checked, source
from .page import Page

_REPL_IS_SAFE_FROM = 90  # Chromium
_groups = itertools.count()


async def run(page: Page, script: str) -> Any:
    script = script.strip()
    if script.startswith("{") and await _compiles(page, f"void ({script}\n)"):
        script = f"({script}\n)"  # an object, not a block
    group = f"sceneport-{next(_groups)}"
    answer = await _evaluate(page, script, group)
    # Both are found before any of the script runs, so it is never run twice.
    if _thrown(answer) == "SyntaxError: Illegal return statement":
        answer = await _evaluate(page, f"(async () => {{{script}\n}})()", group)
    elif re.fullmatch(r"SyntaxError: Identifier '\w+' has already been declared", _thrown(answer)):
        answer = await _evaluate(page, f"{{{script}\n}}", group)
    try:
        result = checked(answer)
        if "objectId" not in result:
            return result.get("value", result.get("unserializableValue"))
        is_literal = result["type"] == "function" and result.get("description") == script.rstrip(";")
        plain = await call_function(page.channel, source("plain"), is_literal, objectId=result["objectId"])
        return json.loads(plain["value"])
    finally:
        if "objectId" in answer["result"]:
            page.channel.post("Runtime.releaseObjectGroup", objectGroup=group)


async def _evaluate(page: Page, script: str, group: str) -> Message:
    """`replMode` allows a top-level `await`, and declaring the same `const` in a later call.

    It also leaves a promise for us to await afterwards, which crashes Qt 5 if that one was rejected in between.
    """
    repl = page.endpoint.chromium >= _REPL_IS_SAFE_FROM or "await" in script
    return await page.channel.send(
        "Runtime.evaluate", expression=script, replMode=repl, awaitPromise=True, userGesture=True, objectGroup=group
    )


async def _compiles(page: Page, script: str) -> bool:
    """Never pass the text that is to run: Qt 5 would run it from its cache, and lose its value."""
    answer = await page.channel.send("Runtime.compileScript", expression=script, sourceURL="", persistScript=False)
    return "exceptionDetails" not in answer


def _thrown(answer: Message) -> str:
    return str(answer.get("exceptionDetails", {}).get("exception", {}).get("description"))
