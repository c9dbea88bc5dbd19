"""The context of a script in a window. A timer's own has no editor, and after a file is opened not even a window."""

from __future__ import annotations

import contextlib
import sys
from types import FrameType
from typing import Any, Callable, Iterator

import bpy

from .data.overrides import view_context
from .hooks import Hooks


@contextlib.contextmanager
def in_3d_view() -> Iterator[None]:
    if bpy.app.background or bpy.app.version < (3, 2):  # older releases cannot override the context of a block
        yield
        return
    with contextlib.ExitStack() as stack:

        def enter() -> None:
            windows = bpy.context.window_manager.windows
            if windows:
                stack.enter_context(bpy.context.temp_override(**(view_context() or {"window": windows[0]})))

        enter()
        hooks = Hooks()
        stack.callback(hooks.remove_all)
        # Blender clears the context after the last handler of a load, so the handler itself is too early.
        hooks.on("load_post", lambda: _when_caller_resumes(enter))
        yield


def _when_caller_resumes(action: Callable[[], None]) -> None:
    """From a handler: run `action` once, as soon as the operator has returned to the Python that called it."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    if frame is None:
        return
    caller, tracer = frame, sys.gettrace()  # a debugger or a coverage tool may be tracing
    local_tracer = caller.f_trace, caller.f_trace_opcodes

    def resume(*_: Any) -> Any:
        sys.settrace(tracer)
        caller.f_trace, caller.f_trace_opcodes = local_tracer
        action()
        return local_tracer[0]

    caller.f_trace, caller.f_trace_opcodes = resume, True
    sys.settrace(lambda *_: None)
