"""Finding panels: every candidate port is asked at once, and a silent one costs no more than the deadline."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import anyio

from sceneport_agent import SceneportError
from sceneport_agent.transport.records import Record, live_records

from .. import limits
from ..cdp import NotCdp, listens, load_libraries
from ..page.browser import Browser, Target
from . import owners
from .records import WindowRecord, window_records


@dataclass
class ProbeResult:
    """What listens on one port."""

    port: int
    window: WindowRecord | None = None
    engine: str | None = None  # None: it did not answer as CDP
    pid: int | None = None
    host: Record | None = None
    panels: list[Target] = field(default_factory=list)
    stalled: bool = False

    @property
    def dcc_type(self) -> str | None:
        return self.host.dcc_type if self.host else self.window.dcc_type if self.window else None

    @property
    def has_only_panels(self) -> bool:
        """False for plain Chromium with no window record, which may be the user's own browser."""
        return self.engine != "chromium" or self.window is not None

    @property
    def is_busy_panel(self) -> bool:
        return self.stalled and bool(self.host or self.window)

    @property
    def why_no_panel(self) -> str:
        if self.is_busy_panel:
            return "its host is busy"
        if self.engine is None:
            return "it does not answer" if self.stalled else "it does not speak CDP"
        return "an ordinary browser, used only if connect names it" if self.engine == "chromium" else "no panel is open"


async def scan(
    ports: Iterable[int],
    connected: Mapping[int, Browser],
    seconds: float,
    hosted_only: bool,
    busy_hosts: Iterable[Record],
) -> list[ProbeResult]:
    """The ports of `busy_hosts` are not asked: that would only use up the deadline."""
    windows, blocked = window_records(), owners.hosts_by_port(busy_hosts)

    async def ask(port: int) -> ProbeResult | None:
        if port in blocked:
            return ProbeResult(port, windows.get(port), host=blocked[port], stalled=True)
        return await probe(port, windows.get(port), connected.get(port), seconds, hosted_only)

    return [each for each in await asyncio.gather(*map(ask, dict.fromkeys([*ports, *windows]))) if each]


async def probe(
    port: int, window: WindowRecord | None, browser: Browser | None, seconds: float, hosted_only: bool = False
) -> ProbeResult | None:
    """What listens on the port, if anything.

    With `hosted_only`, pages of a browser that no host owns are not examined.
    """
    seen = ProbeResult(port, window, stalled=True)
    borrowed = browser is not None and not browser.closed
    if not (borrowed or await listens(port)):
        return None
    if not hosted_only:
        await load_libraries()  # before the deadline starts, so that slow imports do not make the port look stalled
    with anyio.move_on_after(seconds) as wait:
        await load_libraries()
        try:
            browser = browser if browser and borrowed else await Browser.open(port)
            if not (borrowed or hosted_only):
                wait.deadline += seconds  # a port that has answered gets more time than a silent one
            await _inspect(browser, seen, hosted_only)
        except (NotCdp, SceneportError, LookupError, TypeError):
            return ProbeResult(port)
        finally:
            if browser and not borrowed:
                browser.close()
    if seen.pid is None or seen.stalled:
        seen.host = seen.host or owners.host_of_process([seen.window and seen.window.pid])
        seen.host = seen.host or owners.hosts_by_port(live_records()).get(port)
    return seen


async def _inspect(browser: Browser, seen: ProbeResult, hosted_only: bool) -> None:
    """Fills `seen` as it learns, since the deadline may pass at any await."""
    seen.engine, seen.pid = browser.engine, browser.pid
    if seen.window and browser.engine == "chromium" and seen.window.pid not in owners.lineage(browser.pid):
        seen.window = None  # the record names a port that another process holds, perhaps the user's own browser
    seen.host = owners.host_of_process([browser.pid, seen.window and seen.window.pid])
    targets = await browser.targets()
    seen.stalled = False
    if seen.has_only_panels:
        seen.panels = targets
    if seen.has_only_panels or (hosted_only and seen.host is None):
        return

    async def add_if_panel(target: Target) -> None:
        if await browser.has_bridge(target):
            seen.panels = [each for each in targets if each == target or each in seen.panels]

    await asyncio.gather(*map(add_if_panel, targets[: limits.PAGES_ASKED]))
