"""Native Qt windows, and what came of using one."""

from __future__ import annotations

from typing import Any

from .typed_dict import NotRequired, TypedDict


class NativeWindow(TypedDict):
    id: str
    title: str
    name: str  # its objectName, or else its class
    modal: bool
    blocked_by: str | None  # the id of a modal dialog
    is_tool: bool  # false for the host's main window, and for sceneport's own panel


class NativeWindows(TypedDict):
    windows: list[NativeWindow]


class NativeDialog(TypedDict):
    type: str
    title: str
    message: str
    buttons: list[str]
    icon: str | None  # of a message box, if it is "warning" or "critical"
    accepted: bool
    window: str | None  # while it is open


class WindowOutline(TypedDict):
    lines: list[list[Any]]


class WidgetStates(TypedDict):
    attached: bool
    visible: bool
    enabled: bool


class WindowPicture(TypedDict):
    base64: str  # of a PNG
    width: int
    height: int
    cut: bool


class WindowError(TypedDict):
    text: str
    time: float


class WindowErrors(TypedDict):
    errors: list[WindowError]


class InputOutcome(TypedDict):
    dialogs: list[NativeDialog]
    errors: list[str]
    warnings: list[str]
    opened: list[NativeWindow]
    closed: bool
    still_running: bool
    value: NotRequired[Any]  # a field's after fill_widget, a position after scroll_widget, a size after resize_window
