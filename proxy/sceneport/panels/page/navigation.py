"""Where a page is, and whether it is on its way somewhere else."""

from __future__ import annotations

import anyio

from .. import limits
from ..cdp import Channel, Message

_START_S = 0.5  # a navigation that was asked for may never start: it can be refused, or go to another program


class Navigation:
    def __init__(self, channel: Channel, frame_id: str, url: str) -> None:
        self.frame_id = frame_id
        self.url = url
        self.arrivals = 0
        self.loads = 0
        self.opened_window: str | None = None  # the address of the latest
        self._channel = channel
        self._expected_until = 0.0
        self._loading = False
        channel.on("Page.frameRequestedNavigation", self._requested)
        channel.on("Page.frameStartedLoading", lambda event: self._set_loading(event, True))
        channel.on("Page.frameStoppedLoading", lambda event: self._set_loading(event, False))
        channel.on("Page.windowOpen", self._opened_window)
        channel.on("Page.frameNavigated", self._navigated)
        channel.on("Page.navigatedWithinDocument", lambda event: self._arrived(event["frameId"], event["url"]))

    @property
    def under_way(self) -> bool:
        return not self._channel.closed and (self._loading or anyio.current_time() < self._expected_until)

    async def finished(self) -> None:
        while self.under_way:
            await anyio.sleep(limits.POLL_S / 3)

    def _requested(self, event: Message) -> None:
        if event["frameId"] == self.frame_id and event.get("disposition", "currentTab") == "currentTab":
            self._expected_until = anyio.current_time() + _START_S

    def _opened_window(self, event: Message) -> None:
        self.opened_window = event["url"]

    def _set_loading(self, event: Message, loading: bool) -> None:
        if event["frameId"] == self.frame_id:
            self._loading, self._expected_until = loading, 0.0

    def _navigated(self, event: Message) -> None:
        frame = event["frame"]
        if "parentId" not in frame:
            self.frame_id = frame["id"]
            self.loads += 1
            self._arrived(frame["id"], frame.get("unreachableUrl") or frame["url"] + frame.get("urlFragment", ""))

    def _arrived(self, frame_id: str, url: str) -> None:
        if frame_id == self.frame_id:
            self.url = url
            self.arrivals += 1
