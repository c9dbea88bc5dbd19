"""Our handlers and timers in Blender, kept so that they can be taken out again, or put back if others remove them."""

from __future__ import annotations

import contextlib
import logging
from typing import Any, Callable

import bpy

from ..interfaces.host import AgentLink

log = logging.getLogger("sceneport")

# Blender cannot be woken from another thread, so a timer polls: at every tick of Blender's own loop while someone
# is connected, and rarely otherwise.
_CONNECTED_POLL_S = 0.001
_ALONE_POLL_S = 0.02
_TICKS_FOR_NOTIFIERS = 3

_in_use: list[Hooks] = []


class Hooks:
    def __init__(self) -> None:
        self._handlers: list[tuple[str, Callable[..., None]]] = []
        self._timers: list[Callable[[], float | None]] = []

    def on(self, event: str, action: Callable[[], None]) -> None:
        self.on_with_arguments(event, lambda *_: action())

    def on_with_arguments(self, event: str, action: Callable[..., None]) -> None:
        def handler(*arguments: Any) -> None:
            action(*arguments)

        getattr(bpy.app.handlers, event).append(bpy.app.handlers.persistent(handler))
        self._handlers.append((event, handler))
        if self not in _in_use:
            _in_use.append(self)

    def every(self, seconds: float, action: Callable[[], None]) -> None:
        def tick() -> float:
            try:
                action()
            except Exception:
                log.exception("sceneport failed between calls")
            return seconds

        self._timers.append(tick)
        self.restore_timers()

    def for_a_few_ticks(self) -> None:
        """Remove these handlers once Blender has handled the notifiers that are now waiting."""
        ticks = iter(range(_TICKS_FOR_NOTIFIERS))

        def count_down() -> float | None:
            if next(ticks, None) is not None:
                return 0.001
            self.remove_all()
            return None

        bpy.app.timers.register(count_down, persistent=True)

    def pump(self, agent: AgentLink) -> None:
        was_connected = False

        def tick() -> float | None:
            nonlocal was_connected
            try:
                had_work = agent.queue.has_work
                agent.queue.drain(linger=True)
                if was_connected != agent.has_connections() or (had_work and not agent.queue.has_work):
                    was_connected = agent.has_connections()
                    _redraw_sidebars()
            except BaseException:  # Blender drops a timer that raises, and the agent would go deaf
                log.exception("sceneport failed between calls")
            if agent.queue.closed:
                return None
            return _CONNECTED_POLL_S if was_connected else _ALONE_POLL_S

        self._timers.append(tick)
        self.restore_timers()

    def restore_timers(self) -> None:
        for timer in self._timers:
            if not bpy.app.timers.is_registered(timer):
                bpy.app.timers.register(timer, persistent=True)

    def restore_handlers(self) -> set[str]:
        """Put back those that were removed, and give their events."""
        missing = [(event, each) for event, each in self._handlers if each not in getattr(bpy.app.handlers, event)]
        for event, handler in missing:
            getattr(bpy.app.handlers, event).append(handler)
        return {event for event, _ in missing}

    def remove_all(self) -> None:
        for event, handler in self._handlers:
            with contextlib.suppress(ValueError):
                getattr(bpy.app.handlers, event).remove(handler)
        for timer in filter(bpy.app.timers.is_registered, self._timers):
            bpy.app.timers.unregister(timer)
        self._handlers, self._timers = [], []
        if self in _in_use:
            _in_use.remove(self)


def restore_all() -> set[str]:
    """Some add-ons and scripts clear a whole list of handlers. Gives the events that we may have missed."""
    missed: set[str] = set()
    for hooks in _in_use:
        hooks.restore_timers()
        missed |= hooks.restore_handlers()
    return missed


def _redraw_sidebars() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            for region in area.regions if area.type == "VIEW_3D" else ():
                if region.type == "UI" and region.width > 1:
                    region.tag_redraw()
