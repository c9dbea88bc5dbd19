"""The port that a client is connected to, and the page there that its calls go to."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urldefrag

import anyio

from sceneport_agent import SceneportError
from sceneport_agent.errors import list_choices

from . import limits
from .cdp import Gone, NotCdp
from .discovery import probing
from .discovery.probing import ProbeResult
from .discovery.records import window_records
from .page.browser import Browser, Target
from .page.page import Page


@dataclass
class PanelConnection:
    """A client's connection to one port. It outlives the socket, so that a panel which is reopened is found again."""

    seen: ProbeResult
    named: bool  # the user gave this port, so pages that are not panels may be used too
    browser: Browser | None = None
    page: Page | None = None

    async def targets(self) -> list[Target]:
        port = self.seen.port
        if self.browser is None or self.browser.closed:
            try:
                self.browser = await Browser.open(port)
            except NotCdp:
                raise Gone(f"The panel on port {port}") from None
        sees_every_page = self.named or self.seen.has_only_panels
        if not sees_every_page or self.browser.pid != self.seen.pid:
            seen = await probing.probe(port, window_records().get(port), self.browser, limits.PROBE_S)
            if seen is None or seen.engine is None:
                raise Gone(f"The panel on port {port}")
            self.seen = seen
        targets = await self.browser.targets() if self.named or self.seen.has_only_panels else self.seen.panels
        panels = {each.id for each in self.seen.panels}
        return sorted(targets, key=lambda each: (each.id not in panels, each.url in ("", "about:blank")))

    async def open(self, page_id: str | None, may_interrupt: bool) -> Page:
        targets = await self.targets()
        if page_id is not None:
            fitting = [each for each in targets if each.id == page_id]
            if not fitting:
                raise no_such_page(page_id, targets)
        else:
            fitting = _successors(self.page, targets) if self.page else targets
            if not fitting:
                hint = f"Open it again, or use select_page. {_choices(targets)}"
                raise SceneportError("instance_gone", f"The page on port {self.seen.port} has closed.", hint)
        assert self.browser
        page = await self.browser.page(fitting[0], may_interrupt)
        if page_id is None or self.page is None:
            self.page = page
        return page


def _successors(page: Page, targets: Sequence[Target]) -> list[Target]:
    """The page itself or, if it has closed, the only page with the same URL: the same panel, opened again."""
    same_address = [each for each in targets if urldefrag(each.url).url == urldefrag(page.url).url]
    return [each for each in targets if each.id == page.id] or (same_address if len(same_address) == 1 else [])


@contextlib.contextmanager
def connect_deadline(seen: ProbeResult) -> Iterator[None]:
    try:
        with anyio.fail_after(limits.CONNECT_S):
            yield
    except TimeoutError:
        raise busy(seen) from None


def busy(seen: ProbeResult) -> SceneportError:
    cause = f"The panel on port {seen.port} does not answer: its host's main thread is busy. The call did not run."
    return SceneportError("busy", cause, "Retry when the host has finished, or its dialog has been closed.")


def _choices(targets: Sequence[Target]) -> str:
    return list_choices(f"{each.id} ('{each.title[:80]}')" for each in targets)


def no_such_page(page_id: str | None, targets: Sequence[Target]) -> SceneportError:
    return SceneportError("not_found", f"There is no page '{page_id}'.", _choices(targets))
