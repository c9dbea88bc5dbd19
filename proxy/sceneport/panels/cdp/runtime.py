"""Running our JavaScript in a page, and reading what CDP says about values and exceptions."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import Any

from sceneport_agent import SceneportError

from .. import limits
from . import Channel, Message


@functools.cache
def source(name: str) -> str:
    return (Path(__file__).parents[1] / "js" / f"{name}.js").read_text(encoding="utf-8")


async def call_function(channel: Channel, function: str, *arguments: Any, **where: Any) -> Message:
    """`arguments` travel as data. `where` names the context or the object that the function is called on."""
    answer = await channel.send(
        "Runtime.callFunctionOn",
        functionDeclaration=function,
        arguments=[{"value": each} for each in arguments],
        **{"awaitPromise": True, "returnByValue": True, **where},
    )
    return checked(answer)


def checked(answer: Message) -> Message:
    if "exceptionDetails" in answer:
        cause, _, stack = exception_text(answer["exceptionDetails"]).partition("\n")
        evidence = {"traceback": stack} if stack else {}
        raise SceneportError("page_error", cause, "Correct the script, or see get_console_logs.", **evidence)
    result: Message = answer["result"]
    return result


def exception_text(details: Message) -> str:
    thrown = details.get("exception")
    return (describe(thrown) if thrown else str(details.get("text")))[: limits.ENTRY_CHARS]


def describe(value: Message) -> str:
    """A remote value much as a console shows it."""
    if "value" in value:
        plain = value["value"]
        return "null" if plain is None else str(plain).lower() if isinstance(plain, bool) else str(plain)
    preview = value.get("preview")
    if not preview or value.get("subtype") not in (None, "array"):
        return str(value.get("description", value["type"]))
    is_list = value.get("subtype") == "array"
    members = [("" if is_list else f"{each['name']}: ") + _previewed(each) for each in preview["properties"]]
    inside = ", ".join([*members, "…"] if preview.get("overflow") else members)
    return f"[{inside}]" if is_list else f"{{{inside}}}"


def _previewed(member: Message) -> str:
    return repr(member["value"]) if member["type"] == "string" else str(member.get("value") or member["type"])
