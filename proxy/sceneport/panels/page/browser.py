"""One engine behind one port, and its pages."""

from __future__ import annotations

import asyncio
import contextlib
from typing import NamedTuple

import anyio
import psutil

from sceneport_agent import SceneportError

from .. import limits
from ..cdp import Channel, Connection, Endpoint, ProtocolError, read_endpoint
from .page import Page

_OWN_PAGES = ("devtools://", "chrome://", "chrome-extension://", "edge://")
_HAS_BRIDGE = "window.hasOwnProperty('auroraview')"  # an element of that id does not count


class Target(NamedTuple):
    id: str
    url: str
    title: str


class Browser:
    def __init__(self, endpoint: Endpoint, connection: Connection, pid: int | None) -> None:
        self.endpoint = endpoint
        self.pid = pid
        self.engine = "qt" if endpoint.is_qt else "webview2" if _is_webview2(pid) else "chromium"
        self._connection = connection
        self._pages: dict[str, Page] = {}
        self._attaching = asyncio.Lock()

    @classmethod
    async def open(cls, port: int) -> Browser:
        endpoint = await read_endpoint(port)
        connection = await Connection.open(endpoint)
        try:
            return cls(endpoint, connection, await _process_id(connection.browser))
        except BaseException:
            connection.close()
            raise

    @property
    def closed(self) -> bool:
        return self._connection.browser.closed

    def close(self) -> None:
        self._connection.close()

    async def targets(self) -> list[Target]:
        listed = await self._connection.browser.send("Target.getTargets")
        return [
            Target(each["targetId"], each["url"], each["title"])
            for each in listed["targetInfos"]
            if each["type"] in ("page", "webview") and not each["url"].startswith(_OWN_PAGES)
        ]

    def attached(self, page_id: str) -> Page | None:
        page = self._pages.get(page_id)
        return page if page and not page.closed else None

    async def page(self, target: Target, may_interrupt: bool) -> Page:
        async with self._attaching:
            self._pages = {id: page for id, page in self._pages.items() if not page.closed}
            if target.id not in self._pages:
                channel = await self._attach(target)
                self._pages[target.id] = Page(channel, target.id, target.url, self.endpoint, may_interrupt)
            return self._pages[target.id]

    async def has_bridge(self, target: Target) -> bool:
        """Whether the page has AuroraView's bridge.

        It may be a private tab, so this enables nothing and runs none of its code.
        """
        with anyio.move_on_after(limits.PROBE_S), contextlib.suppress(SceneportError):  # it may be stuck
            channel = await self._attach(target)
            try:
                answer = await channel.send("Runtime.evaluate", expression=_HAS_BRIDGE, silent=True)
                return answer["result"].get("value") is True
            finally:
                self._connection.browser.post("Target.detachFromTarget", sessionId=channel.id)
        return False

    async def _attach(self, target: Target) -> Channel:
        session = await self._connection.browser.send("Target.attachToTarget", targetId=target.id, flatten=True)
        return self._connection.channel(session["sessionId"])


async def _process_id(browser: Channel) -> int | None:
    try:
        processes = (await browser.send("SystemInfo.getProcessInfo"))["processInfo"]
    except (ProtocolError, KeyError):
        return None
    return next((int(each["id"]) for each in processes if each["type"] == "browser"), None)


def _is_webview2(pid: int | None) -> bool:
    """Judged by the process, since over CDP WebView2 looks just like Edge."""
    try:
        return pid is not None and psutil.Process(pid).name().lower().startswith("msedgewebview2")
    except psutil.Error:
        return False
