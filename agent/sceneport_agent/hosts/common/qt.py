"""What hosts with a Qt window have in common. Only the binding that the host ships is used."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from typing import TYPE_CHECKING, Any, Callable

if TYPE_CHECKING:
    from .pump import Post

_BINDINGS = ("PySide6", "PySide2")


def busy_reason() -> str | None:
    application = _module("QtWidgets").QApplication
    if application.activeModalWidget():
        return "a dialog is open"
    return "the artist is dragging" if application.mouseButtons() != _module("QtCore").Qt.NoButton else None


def poster() -> Post:
    """Made on the main thread. Any thread can then have a function called there."""
    core = _module("QtCore")

    class Relay(core.QObject):  # type: ignore[name-defined, misc]
        posted = core.Signal(object)

        def deliver(self, function: Callable[[], None]) -> None:
            function()

    relay = Relay()
    relay.posted.connect(relay.deliver, core.Qt.QueuedConnection)
    return lambda function: relay.posted.emit(function)


def _module(name: str) -> Any:
    loaded = [each for each in _BINDINGS if f"{each}.QtCore" in sys.modules]  # a second Qt would crash the host
    binding = (loaded or [each for each in _BINDINGS if importlib.util.find_spec(each)] or _BINDINGS)[0]
    return importlib.import_module(f"{binding}.{name}")
