"""A native Qt window, through its host's agent. The agent makes every check; this only translates."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sceneport_agent import SceneportError
from sceneport_agent.limits import WIDGET_ACTION_S
from sceneport_agent.transport.records import Record
from sceneport_agent.widgets.input.events import MODIFIERS

from ...core.session import Session
from ...instances import Instances
from .. import limits
from ..input.scrolling import Edge
from ..page.dialogs import Dialog
from ..page.elements import ElementQuery, Point
from ..page.logs import LogEntry
from ..page.outcome import Outcome
from ..page.page import Page
from ..page.screenshots import Picture
from ..page.snapshots import Node, Partial, matching
from .interface import Press, Surface

PAGE_ID = re.compile(r"(?P<instance>.+):(?P<window>w\d+)")

_AGENTS_NAME_OF_A_WINDOW = re.compile(r", window (w\d+)")


class WidgetSurface(Surface):
    """`window` is a row of the agent's list_windows."""

    def __init__(self, session: Session, host: Record, window: Mapping[str, Any]) -> None:
        self.host = host
        self.window = window
        self.id = self._page_id(window["id"])
        self.title: str = window["title"]
        self.url = f"qt://{host.id}/{window['name']}/{self.title}"
        self._session = session

    @property
    def web_page(self) -> Page:
        cause = f"'{self.title or self.id}' is a native Qt window, and this tool works only on web pages."
        hint = "Use get_snapshot, click and fill here, or choose a page of kind `web` from list_pages."
        raise SceneportError("unsupported", cause, hint)

    async def state(self) -> dict[str, Any]:
        return {"title": self.title, "url": self.url, "state": None}

    async def bridge_info(self) -> dict[str, Any]:
        return {"title": self.title, "url": self.url, "ready": False, "methods": [], "commands": []}

    async def snapshot(self, selector: str | None, seconds: float | None, query: str | None = None) -> list[Node]:
        lines = (await self._ask("get_window_outline", seconds, selector=selector, query=query))["lines"]
        nodes = [Node(*line) if len(line) == 6 and "header" not in line[4] else _special_node(*line) for line in lines]
        return matching(nodes, query) if query else nodes

    async def screenshot(self, wanted: ElementQuery, full_page: bool) -> Picture:
        taken = await self._ask("capture_window", limits.SCRIPT_S, **wanted._asdict(), whole=full_page)
        return Picture(taken["base64"], taken["cut"])

    async def has(self, selector: str | None, text: str | None, state: str, seconds: float) -> bool:
        try:
            return bool((await self._ask("get_widget_states", seconds, selector=selector, text=text))[state])
        except SceneportError as error:
            if error.details.get("window_closed"):
                return False
            raise

    async def logs(self) -> Sequence[LogEntry]:
        errors = (await self._session.part(Instances).ask("get_window_errors", instance=self.host))["errors"]
        return [
            {"level": "error", "text": each["text"], "time": round(each["time"], 3), "source": None} for each in errors
        ]

    async def click(self, wanted: ElementQuery, how: Press, seconds: float) -> Outcome:
        return self._outcome(await self._act("click_widget", wanted, seconds, **vars(how)))

    async def fill(self, wanted: ElementQuery, text: str, accept_dialog: bool, seconds: float) -> dict[str, Any]:
        done = await self._act("fill_widget", wanted, seconds, value=text, accept_dialog=accept_dialog)
        return {**self._outcome(done), "value": done.get("value")}

    async def commit_typing(self, wanted: ElementQuery) -> Outcome:
        return {"dialogs": [], "navigated_to": None, "console_errors": []}  # a widget's fill does it

    async def press_key(self, events: list[dict[str, Any]], accept_dialog: bool) -> dict[str, Any]:
        last_down = events[len(events) // 2 - 1]
        held = [name for name, bit in MODIFIERS.items() if last_down["modifiers"] & bit]
        arguments = {"key": last_down["key"], "modifiers": held, "accept_dialog": accept_dialog}
        return {**self._outcome(await self._ask("press_window_key", WIDGET_ACTION_S, **arguments))}

    async def hover(self, wanted: ElementQuery, seconds: float) -> Outcome:
        return self._outcome(await self._act("hover_widget", wanted, seconds))

    async def drag(
        self, wanted: ElementQuery, goal: ElementQuery, by: Point, accept_dialog: bool, seconds: float
    ) -> Outcome:
        end = {"to_selector": goal.selector, "to_uid": goal.uid, "dx": by.x, "dy": by.y}
        return self._outcome(await self._act("drag_widget", wanted, seconds, **end, accept_dialog=accept_dialog))

    async def scroll(self, wanted: ElementQuery, by: Point, to: Edge | int | None, seconds: float) -> dict[str, Any]:
        done = await self._act("scroll_widget", wanted, seconds, dx=by.x, dy=by.y, to=to)
        return {**self._outcome(done), **done.get("value", {"moved": False})}

    async def upload(self, wanted: ElementQuery, files: list[Path], accept_dialog: bool, seconds: float) -> Outcome:
        arguments = {"paths": list(map(str, files)), "accept_dialog": accept_dialog}
        return self._outcome(await self._act("choose_window_files", wanted, seconds, **arguments))

    async def resize(self, width: int, height: int) -> dict[str, Any]:
        if not width:
            cause = "A native window is really resized, so it has no size of its own to go back to."
            raise SceneportError("unsupported", cause, "Give a width and a height.")
        done = await self._ask("resize_window", WIDGET_ACTION_S, width=width, height=height)
        return {**self._outcome(done), **done.get("value", {"width": width, "height": height})}

    async def _act(self, operation: str, wanted: ElementQuery, seconds: float, **arguments: Any) -> dict[str, Any]:
        return await self._ask(operation, seconds + limits.INPUT_S, **wanted._asdict(), wait=seconds, **arguments)

    async def _ask(self, operation: str, seconds: float | None, **arguments: Any) -> dict[str, Any]:
        instances, arguments["window"] = self._session.part(Instances), self.window["id"]
        try:
            return await instances.ask(operation, arguments, instance=self.host, timeout=seconds or limits.LOOK_S)
        except SceneportError as error:
            cause = _AGENTS_NAME_OF_A_WINDOW.sub(lambda name: f", page_id {self._page_id(name[1])}", error.message)
            raise SceneportError(error.code, cause, error.hint, **error.details) from None

    def _outcome(self, done: Mapping[str, Any]) -> Outcome:
        errors = done["errors"][: limits.ERRORS_PER_ACTION]
        outcome: Outcome = {
            "dialogs": list(map(self._dialog, done["dialogs"])),
            "navigated_to": None,
            "console_errors": errors,
        }
        if done["opened"]:
            outcome["opened_window"] = WidgetSurface(self._session, self.host, done["opened"][-1]).url
        if done["closed"]:
            outcome["page_closed"] = True
        warnings = list(done["warnings"])
        if done["still_running"]:
            outcome["still_loading"] = True
            warnings.append("The tool is still working on this. Do not send it again; use wait_for.")
        if warnings:
            outcome["warnings"] = warnings
        return outcome

    def _dialog(self, native: Mapping[str, Any]) -> Dialog:
        dialog: Dialog = {"type": native["type"], "message": native["message"], "accepted": native["accepted"]}
        dialog.update({"title": native["title"], "buttons": native["buttons"]})
        if icon := native.get("icon"):
            dialog["icon"] = icon
        return {**dialog, "page_id": self._page_id(native["window"])} if native["window"] else dialog

    def _page_id(self, window_id: str) -> str:
        return f"{self.host.id}:{window_id}"


def _special_node(
    depth: int,
    uid: str,
    role: str,
    name: str,
    states: list[str],
    value: str | None,
    part: list[Any] | None = None,
    column: int | None = None,
    cells: list[str] | None = None,
) -> Node:
    shown = [each for each in states if each != "header"]
    partial = Partial(*part) if part else None
    return Node(depth, uid, role, name, shown, value, partial, is_header=shown != states, column=column, cells=cells)
