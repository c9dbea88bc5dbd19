"""Running a caller's Python in the host."""

from __future__ import annotations

import ast
import linecache
import traceback
from typing import Any, Callable, cast

from ..access import Access
from ..declarations.fields import optional, required
from ..declarations.values import FLAG, TEXT
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..errors import SceneportError
from ..results.writing import Write
from ..runtime.user_code import run_as_read
from ..transactions.invocation import WriteTraits

_FILE_NAME = "<script>"


@operation(
    Access.CODE,
    write=True,
    example='dcc.execute_dcc_script("len(bpy.data.objects)", read_only=True)["result"]',
)
def execute_dcc_script(
    call: Call,
    code: str = required(TEXT, "Python, with the host's modules imported."),
    read_only: bool = optional(FLAG, "Your word that it changes nothing. It then runs outside a transaction.", False),
) -> Write:
    """Run Python in the host, where no other tool serves. Gives the last expression's value, or else `result`."""
    host = call.host
    compiled = _compile(code, {"__name__": "__main__", **host.script_globals()})

    def script() -> Any:
        with host.script_context():
            return compiled()

    if not read_only:
        return call.transactions.run(call, "script", script, WriteTraits.of_code(host, code))
    if call.options.dry_run:
        raise SceneportError(
            "invalid_argument", "A read_only script runs outside any transaction, so it has no dry run.", "Drop one."
        )
    call.tracker.look_thoroughly_next()
    call.transactions.recovery.note_unwatched_code()
    with call.audit.recording(call, "read-only script"):
        return cast(Write, run_as_read(call.job, call.host.simplify, script))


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
