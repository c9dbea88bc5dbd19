"""The one gate of every tool call: access, arguments and errors are handled here, so no tool can forget them."""

from __future__ import annotations

import logging
import time
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from sceneport_agent import SceneportError
from sceneport_agent.declarations.values import respelt
from sceneport_agent.errors import suggest
from sceneport_agent.transactions import audit

from .arguments import as_meant
from .session import Session, SessionPart
from .tools import Answer, Arguments, Call, Tool

log = logging.getLogger("sceneport")

_FAULTS_SHOWN = 5
_TIMINGS_KEPT = 1000


class Timings(SessionPart):
    """The seconds that each tool's latest calls took."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.by_tool: dict[str, deque[float]] = {}


async def invoke(call: Call, name: str, arguments: Mapping[str, Any] | None = None) -> Answer:
    """The whole answer, uncut. Whatever goes wrong is a SceneportError."""
    tool = _find(call.session, name)
    parsed = _parse(tool, arguments or {})
    if (asked := getattr(parsed, "timeout", None)) and (wait := call.session.profile.wait(asked)) < asked:
        parsed = parsed.model_copy(update={"timeout": wait})
    started = time.perf_counter()
    try:
        answer = await tool.run(call, parsed)
    except SceneportError:
        raise
    except Exception as error:
        log.exception("%s failed", name)
        raise SceneportError(
            "internal_error",
            f"{name} failed: {error!r}.",
            "This is a fault in sceneport. Please report it with the log.",
        ) from error
    finally:
        timings = call.session.part(Timings).by_tool
        timings.setdefault(name, deque(maxlen=_TIMINGS_KEPT)).append(time.perf_counter() - started)
    return answer if isinstance(answer, Answer) else Answer(answer)


def _find(session: Session, name: str) -> Tool:
    if name not in session.tools:
        hint = f"{suggest(name, session.tools)} Further toolsets come on with --toolsets."
        raise SceneportError("not_found", f"There is no tool '{name[:100]}'.", hint)
    try:
        session.require(session.tools[name].level, name)
    except SceneportError as denial:
        audit.note(None, session.caller, name, name, "denied", error=denial.message)
        raise
    return session.tools[name]


def _parse(tool: Tool, given: Mapping[str, Any]) -> Arguments:
    properties = tool.input_schema["properties"]
    required = tool.input_schema.get("required", ())
    try:
        return tool.arguments.model_validate(respelt(as_meant(given, tool.input_schema), tool.input_schema))
    except ValidationError as error:
        faults = error.errors(include_url=False)
        causes = [_cause(fault) for fault in faults[:_FAULTS_SHOWN]]
        hints = [_near_miss(fault["loc"], tool) for fault in faults[:1] if fault["type"] == "extra_forbidden"]
        usage = ", ".join(name if name in required else f"{name}?" for name in properties)
        raise SceneportError(
            "invalid_argument", "; ".join(causes) + ".", " ".join([*hints, f"Call it as {tool.name}({usage})."])
        ) from None


def _cause(fault: Any) -> str:
    place = ".".join(map(str, fault["loc"]))[:200]
    if fault["type"] == "extra_forbidden":
        return f"unknown argument '{place}'"
    if fault["type"] == "missing":
        return f"'{place}' is missing"
    message = str(fault["msg"]).removeprefix("Value error, ").rstrip(".")
    return f"'{place}': {message}" if place else message


def _near_miss(place: Sequence[str | int], tool: Tool) -> str:
    schema = tool.input_schema
    for step in place[:-1]:
        schema = schema.get("items", {}) if isinstance(step, int) else schema.get("properties", {}).get(step, {})
    known = schema.get("properties")
    return suggest(str(place[-1]), known) if known else "It takes no such argument."
