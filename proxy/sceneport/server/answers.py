"""A tool's answer or error, as the protocol's result in the form that this client can take."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import anyio.to_thread
from mcp import types

from sceneport_agent import SceneportError

from ..core import gate, limits, pictures, results
from ..core.tools import Call, ProgressReporter
from .catalog import Catalog

_SMALLEST_PROGRESS = 0.01


async def answer_to(catalog: Catalog, call: Call, name: str, arguments: Mapping[str, Any]) -> types.CallToolResult:
    profile = call.session.profile
    try:
        catalog.refuse_if_turned_off(name)
        answer = await gate.invoke(call, name, arguments)
    except SceneportError as error:
        if error.code in ("timeout", "busy") and math.isfinite(profile.gives_up_s):
            error.hint = f"{error.hint} With this client, no call waits longer than {profile.wait(math.inf):g} s."
        data, text = results.error_text(call.session, error)
        return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=data, is_error=True)
    data, text = results.bound(call.session, answer.data)
    if not answer.images:
        return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=data)
    room = limits.PICTURE_BYTES // len(answer.images)
    fitted = [
        pictures.Fitted(each) if profile.whole_pictures else await anyio.to_thread.run_sync(pictures.fit, each, room)
        for each in answer.images
    ]
    shown = [types.ImageContent(data=each.image.base64, mime_type=each.image.mime_type) for each in fitted]
    notes = [types.TextContent(text=each.note) for each in fitted if each.note]
    if profile.hides_pictures:
        return types.CallToolResult(content=[*shown, types.TextContent(text=text), *notes])
    return types.CallToolResult(content=[types.TextContent(text=text), *shown, *notes], structured_content=data)


def only_forwards(report: ProgressReporter) -> ProgressReporter:
    """MCP wants a number that grows with each report, but one call may count its steps and each step's seconds."""
    last = -math.inf

    async def report_next(progress: float, total: float | None, message: str | None) -> None:
        nonlocal last
        last = max(progress, round(last + _SMALLEST_PROGRESS, 2))
        await report(last, total, message)

    return report_next
