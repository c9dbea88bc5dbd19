"""The methods that panels have offered with `expose_api`."""

from __future__ import annotations

import inspect
from typing import Any

from ..access import Access
from ..declarations.fields import optional, required
from ..declarations.values import ANY, INTEGER, OBJECT, TEXT, list_of
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..errors import SceneportError, suggest
from ..panels import panel_api, qt_keys
from ..results.reading import Internal
from ..runtime import user_code


@operation(Access.READ, is_tool=False, needs_main_thread=False)
def list_panel_api(call: Call) -> Internal:
    """The methods that panels have exposed, with their signatures."""
    return {
        "methods": [
            {"name": name, "signature": str(inspect.signature(method)), "docstring": inspect.getdoc(method)}
            for name, method in panel_api.methods().items()
        ]
    }


@operation(Access.EDIT, is_tool=False)
def call_panel_api(
    call: Call,
    method: str = required(TEXT, "As `<namespace>.<method>`."),
    args: list[Any] | None = optional(list_of(ANY, "a list"), "By position."),
    kwargs: dict[str, Any] | None = optional(OBJECT, "By name."),
) -> Internal:
    """Call a method that a panel has exposed. It is no transaction: it is what a click in the panel would do."""
    known = panel_api.methods()
    if method not in known:
        raise SceneportError("not_found", f"No panel exposes '{method}'.", suggest(method, known))
    signature = inspect.signature(known[method])
    try:
        bound = signature.bind(*(args or ()), **(kwargs or {}))
    except TypeError as error:
        raise SceneportError("invalid_argument", f"{method}: {error}.", f"Call it as {method}{signature}.") from None
    call.transactions.wait_for_artist()
    result = user_code.run(call.job, call.host.simplify, lambda: _finished(known[method](*bound.args, **bound.kwargs)))
    return {"result": result, "output": call.job.output.text()}


@operation(Access.EDIT, is_tool=False)
def press_panel_key(
    call: Call,
    url: str = required(TEXT, "Of the page that gets the key."),
    key: str = required(TEXT, "Its name in CDP."),
    text: str = optional(TEXT, "What it types.", ""),
    modifiers: int = optional(INTEGER, "The keys that are held, as CDP's bits.", 0),
) -> Internal:
    """Press a key in a web view whose engine takes no keys over CDP."""
    return {"pressed": qt_keys.press(url, key, text, modifiers)}


def _finished(value: Any) -> Any:
    if not inspect.iscoroutine(value):
        return value
    import asyncio

    loop = asyncio.new_event_loop()  # unlike asyncio.run, this leaves the host's own loop in place
    try:
        return loop.run_until_complete(value)
    finally:
        loop.close()
