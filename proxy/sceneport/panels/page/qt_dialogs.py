"""Qt shows a dialog in an event loop that serves no CDP, so nobody could close it. It must never open."""

from __future__ import annotations

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Iterator

from .. import limits
from ..cdp import Message
from ..cdp.runtime import call_function, source
from .page import Page


@contextlib.asynccontextmanager
async def replaced(page: Page, seconds: float, accept: bool) -> AsyncIterator[None]:
    """Replace alert, confirm and prompt in the page's present documents, until a moment after the block."""
    arguments = page.dialogs.replacement_arguments(accept, seconds)
    try:
        # The answer also shows that the host is free. An action that is sent to a busy host would run after its
        # timeout.
        async with page.working(min(seconds, limits.ELEMENT_S)):
            calls = [
                call_function(channel, source("dialogs"), *arguments, executionContextId=context)
                for channel, context in page.frames.page_worlds.values()
            ]
            await asyncio.gather(*calls, return_exceptions=True)
        yield
    finally:
        for_a_moment = [{"value": each} for each in page.dialogs.replacement_arguments(accept, limits.DIALOG_GRACE_S)]
        for channel, context in page.frames.page_worlds.values():
            call = {"functionDeclaration": source("dialogs"), "arguments": for_a_moment, "executionContextId": context}
            channel.post("Runtime.callFunctionOn", **call)


@contextlib.contextmanager
def replaced_in_new_documents(page: Page, seconds: float, accept: bool) -> Iterator[None]:
    def remove(added: asyncio.Future[Message]) -> None:
        if not added.cancelled() and not added.exception():
            page.channel.post("Page.removeScriptToEvaluateOnNewDocument", identifier=added.result()["identifier"])

    script = f"({source('dialogs')})(...{json.dumps(page.dialogs.replacement_arguments(accept, seconds))})"
    added = page.channel.send("Page.addScriptToEvaluateOnNewDocument", source=script)
    try:
        yield
    finally:
        added.add_done_callback(remove)
