"""Running a caller's Python in the host."""

from __future__ import annotations

import ast
import linecache
import traceback
from typing import Any, Callable

from ..access import Access
from ..errors import SceneportError
from ..runtime.user_code import run_as_read
from ..transactions import audit
from .registry import Call, operation

_FILE_NAME = "<script>"


@operation(Access.CODE, write=True)
def execute_dcc_script(call: Call, code: str, read_only: bool = False) -> dict[str, Any]:
    script = _compile(code, {"__name__": "__main__", **call.host.script_globals()})
    if not read_only:
        return call.agent.transactions.run(call, "script", script)
    if call.options.dry_run:
        raise SceneportError(
            "invalid_argument", "A read_only script runs outside any transaction, so it has no dry run.", "Drop one."
        )
    call.agent.tracker.look_thoroughly_next()
    with audit.recording(call, "read-only script"):
        return run_as_read(call, script)


def _compile(code: str, namespace: dict[str, Any]) -> Callable[[], Any]:
    """A function that runs `code` and gives its last expression's value, or else its variable `result`."""
    code = code.lstrip("\ufeff")
    try:
        module = ast.parse(code, _FILE_NAME)
        last = module.body[-1] if module.body else None
        value = None
        if isinstance(last, ast.Expr):
            module.body.pop()
            value = compile(ast.Expression(last.value), _FILE_NAME, "eval", dont_inherit=True)
        statements = compile(module, _FILE_NAME, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise SceneportError(
            "invalid_argument",
            f"The script is not valid Python: {error}. It did not run.",
            "Correct it and send it again.",
            traceback="".join(traceback.format_exception_only(type(error), error)),
        ) from None

    def run() -> Any:
        # So that tracebacks show the script's own lines.
        linecache.cache[_FILE_NAME] = (len(code), None, code.replace("\r\n", "\n").split("\n"), _FILE_NAME)
        exec(statements, namespace)
        answer = eval(value, namespace) if value else None
        return namespace.get("result") if answer is None else answer

    return run
