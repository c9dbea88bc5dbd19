"""Keeping a headless host as it started, while one script runs over many files."""

from __future__ import annotations

import ast
import traceback
import weakref
from typing import Any

from ..access import Access
from ..declarations.fields import required
from ..declarations.values import TEXT
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..errors import SceneportError
from ..hosts.interfaces.host import Host
from ..results.reading import Internal
from ..rules import rulebook
from ..runtime.interpreter_state import InterpreterState

_as_started: weakref.WeakKeyDictionary[Host, tuple[InterpreterState, dict[str, Any]]] = weakref.WeakKeyDictionary()


@operation(Access.CODE, is_tool=False)
def prepare_batch_worker(call: Call, code: str = required(TEXT, "The batch's script.")) -> Internal:
    """Check the script with this host's own Python, and note the state to go back to."""
    if not call.instance.record.hidden:
        raise SceneportError("denied", "This host is no batch worker.", "Use `sceneport batch`.")
    try:
        ast.parse(code, "<script>")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        lines = "".join(traceback.format_exception_only(type(error), error))
        cause = f"The script is not valid Python: {error}. It did not run."
        raise SceneportError("invalid_argument", cause, "Correct it.", traceback=lines) from None
    in_host = call.host.process_state()
    _as_started[call.host] = InterpreterState(), in_host
    return {"has_rules": rulebook.in_force() is not None}


@operation(Access.CODE, is_tool=False)
def reset_batch_worker(call: Call) -> Internal:
    """`left_over` names what a script changed for good, so that the host should be replaced."""
    if call.host not in _as_started:
        raise SceneportError("denied", "This host is no batch worker.", "Use `sceneport batch`.")
    interpreter, in_host = _as_started[call.host]
    changed = [name for name, value in call.host.process_state().items() if value != in_host[name]]
    return {"left_over": [*changed, *interpreter.restore()]}
