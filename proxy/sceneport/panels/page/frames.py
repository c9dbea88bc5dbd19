"""The documents of a page. In each, our helper (js/) lives in a world of its own, out of the page's sight."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import json
import re
import string
from collections.abc import AsyncGenerator, AsyncIterator
from typing import Any

from sceneport_agent import SceneportError

from .. import limits
from ..cdp import Channel, ContextLost, Gone, Message
from ..cdp.runtime import call_function, source

_HELPER_PARTS = (
    *("elements", "roles", "skins", "partial", "cells", "snapshot"),
    *("pointing", "scrolling", "filling", "choosing", "sliders", "keys", "first_paint", "downloads"),
)
_HELPER_CALL = "async function (name, args) { return JSON.stringify([await this[name](...args)]) }"

# Each document ever seen has its own letters, so a uid can never come to mean another element.
_LETTERS = (
    "".join(each) for size in itertools.count(1) for each in itertools.product(string.ascii_lowercase, repeat=size)
)


class Document:
    def __init__(self, frames: Frames, channel: Channel, frame_id: str, context: int, helper: str) -> None:
        self.frames = frames
        self.channel = channel
        self.frame_id = frame_id
        self.context = context
        self.letters = next(_LETTERS)
        self.owner: tuple[Document, int] | None = None  # the parent document, and our iframe's number there
        self.takes_input = False  # true once the page is known to accept input; see input/first_paint.py
        self._helper = helper

    @property
    def depth(self) -> int:
        return self.owner[0].depth + 1 if self.owner else 0

    async def call(self, name: str, *arguments: Any) -> Any:
        """A function of the helper. Elements go by their numbers. It refuses by returning `refused`."""
        try:
            result = await call_function(self.channel, _HELPER_CALL, name, arguments, objectId=self._helper)
        except (ContextLost, Gone):
            self.frames.forget(self)
            if self.frames.channel.closed:
                raise Gone("The page") from None
            raise ContextLost from None
        value = json.loads(result["value"])[0]
        if isinstance(value, dict) and "refused" in value:
            raise SceneportError(*value["refused"])
        return value

    @contextlib.asynccontextmanager
    async def handle(self, number: int) -> AsyncIterator[str]:
        """An element's id for CDP's own methods."""
        function = "function (number) { return this.elementOf(number) }"
        handle = await call_function(self.channel, function, number, objectId=self._helper, returnByValue=False)
        try:
            yield handle["objectId"]
        finally:
            self.channel.post("Runtime.releaseObject", objectId=handle["objectId"])

    async def child(self, number: int) -> Document | None:
        """The document inside an iframe element."""
        if self.depth >= limits.FRAME_DEPTH:
            return None
        with contextlib.suppress(ContextLost, KeyError):
            async with self.handle(number) as object_id:
                described = self.channel.send("DOM.describeNode", objectId=object_id)
            child = await self.frames.document((await described)["node"]["frameId"], self.channel)
            child.owner = self, number
            return child
        return None

    async def with_descendants(self) -> AsyncGenerator[Document, None]:
        yield self
        for number in await self.call("iframes"):
            if child := await self.child(number):
                async for document in child.with_descendants():
                    yield document


class Frames:
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.page_worlds: dict[str, tuple[Channel, int]] = {}  # by frame: where the page's own scripts run
        self._remote: dict[str, Channel] = {}  # iframes that have a process of their own
        self._documents: dict[str, Document] = {}
        self._making = asyncio.Lock()

    def listen(self, channel: Channel, remote_frame: str | None) -> None:
        if remote_frame:
            self._remote = {id: each for id, each in self._remote.items() if not each.closed} | {remote_frame: channel}
        channel.on("Runtime.executionContextCreated", lambda event: self._created(channel, event["context"]))
        channel.on("Runtime.executionContextDestroyed", lambda event: self._ended(channel, event["executionContextId"]))
        channel.on("Runtime.executionContextsCleared", lambda event: self._ended(channel, None))

    async def document(self, frame_id: str, parent_channel: Channel) -> Document:
        async with self._making:
            remote = self._remote.get(frame_id)
            channel = remote if remote and not remote.closed else parent_channel
            known = self._documents.get(frame_id)
            if known and known.channel is channel:
                return known
            world = await channel.send("Page.createIsolatedWorld", frameId=frame_id, worldName="sceneport")
            context = world["executionContextId"]
            program = "function () { const helper = {};\n" + "".join(map(source, _HELPER_PARTS)) + "return helper }"
            helper = await call_function(channel, program, executionContextId=context, returnByValue=False)
            self._documents[frame_id] = Document(self, channel, frame_id, context, helper["objectId"])
            return self._documents[frame_id]

    @property
    def known(self) -> list[Document]:
        """The documents that have our helper already."""
        return list(self._documents.values())

    def forget(self, document: Document) -> None:
        if self._documents.get(document.frame_id) is document:
            del self._documents[document.frame_id]

    def locate(self, uid: str) -> tuple[Document, int]:
        parts = re.fullmatch(r"(?:uid=)?([a-z]+)(\d{1,9})", uid.strip())
        if not parts:
            raise SceneportError("invalid_argument", f"'{uid[:50]}' is no uid.", "Take one from get_snapshot.")
        for document in self._documents.values():
            if document.letters == parts[1]:
                return document, int(parts[2])
        raise stale_uid(uid)

    def _created(self, channel: Channel, context: Message) -> None:
        if context.get("auxData", {}).get("isDefault"):
            self.page_worlds[context["auxData"]["frameId"]] = channel, context["id"]

    def _ended(self, channel: Channel, context: int | None) -> None:
        def lives(its_channel: Channel, its_context: int) -> bool:
            return not its_channel.closed and not (its_channel is channel and context in (None, its_context))

        self.page_worlds = {id: world for id, world in self.page_worlds.items() if lives(*world)}
        self._documents = {id: each for id, each in self._documents.items() if lives(each.channel, each.context)}


def stale_uid(uid: str) -> SceneportError:
    return SceneportError("stale", f"uid {uid} is not in this page, or no longer.", "Take a new get_snapshot.")
