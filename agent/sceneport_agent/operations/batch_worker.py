"""Keeping a headless host as it started, while one script runs over many files."""

from __future__ import annotations

import ast
import traceback
import weakref
from typing import TYPE_CHECKING, Any

from ..access import Access
from ..errors import SceneportError
from ..runtime.interpreter_state import InterpreterState
from .registry import Call, operation

if TYPE_CHECKING:
    from ..agent import Agent

_as_started: weakref.WeakKeyDictionary[Agent, tuple[InterpreterState, dict[str, Any]]] = weakref.WeakKeyDictionary()


@operation(Access.CODE)
def prepare_batch_worker(call: Call, code: str) -> dict[str, Any]:
    """Check the script with this host's own Python, and note the state to go back to."""
    if not call.agent.record.hidden:
        raise SceneportError("denied", "This host is no batch worker.", "Use `sceneport batch`.")
    try:
        ast.parse(code, "<script>")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        lines = "".join(traceback.format_exception_only(type(error), error))
        cause = f"The script is not valid Python: {error}. It did not run."
        raise SceneportError("invalid_argument", cause, "Correct it.", traceback=lines) from None
    in_host = call.host.process_state()
    _as_started[call.agent] = InterpreterState(), in_host
    return {}


@operation(Access.CODE)
def reset_batch_worker(call: Call) -> dict[str, Any]:
    """`left_over` names what a script changed for good, so that the host should be replaced."""
    if call.agent not in _as_started:
        raise SceneportError("denied", "This host is no batch worker.", "Use `sceneport batch`.")
    interpreter, in_host = _as_started[call.agent]
    changed = [name for name, value in call.host.process_state().items() if value != in_host[name]]
    return {"left_over": [*changed, *interpreter.restore()]}
