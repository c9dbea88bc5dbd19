"""Our handlers and timer in Blender, kept so that all of them can be taken out again."""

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


class Hooks:
    def __init__(self) -> None:
        self._handlers: list[tuple[Any, Callable[..., None]]] = []
        self._timer: Callable[[], float | None] | None = None

    def on(self, event: str, action: Callable[[], None]) -> None:
        self.on_with_arguments(event, lambda *_: action())

    def on_with_arguments(self, event: str, action: Callable[..., None]) -> None:
        def handler(*arguments: Any) -> None:
            action(*arguments)

        handlers = getattr(bpy.app.handlers, event)
        handlers.append(bpy.app.handlers.persistent(handler))
        self._handlers.append((handlers, handler))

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

        self._timer = tick
        bpy.app.timers.register(tick, persistent=True)

    def remove_all(self) -> None:
        for handlers, handler in self._handlers:
            with contextlib.suppress(ValueError):
                handlers.remove(handler)
        self._handlers.clear()
        if self._timer and bpy.app.timers.is_registered(self._timer):
            bpy.app.timers.unregister(self._timer)


def _redraw_sidebars() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            for region in area.regions if area.type == "VIEW_3D" else ():
                if region.type == "UI" and region.width > 1:
                    region.tag_redraw()
