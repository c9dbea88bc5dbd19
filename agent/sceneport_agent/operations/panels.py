"""The methods that panels have offered with `expose_api`."""

from __future__ import annotations

import inspect
from typing import Any

from ..access import Access
from ..errors import SceneportError, suggest
from ..panels import panel_api, qt_keys
from ..runtime import user_code
from .registry import Call, operation


@operation(Access.READ, needs_main_thread=False)
def list_panel_api(call: Call) -> dict[str, Any]:
    return {
        "methods": [
            {"name": name, "signature": str(inspect.signature(method)), "docstring": inspect.getdoc(method)}
            for name, method in panel_api.methods().items()
        ]
    }


@operation(Access.EDIT)
def call_panel_api(
    call: Call, method: str, args: list[Any] | None = None, kwargs: dict[str, Any] | None = None
) -> dict[str, Any]:
    """No transaction: it is what a click in the panel would have done."""
    known = panel_api.methods()
    if method not in known:
        raise SceneportError("not_found", f"No panel exposes '{method}'.", suggest(method, known))
    signature = inspect.signature(known[method])
    try:
        bound = signature.bind(*(args or ()), **(kwargs or {}))
    except TypeError as error:
        raise SceneportError("invalid_argument", f"{method}: {error}.", f"Call it as {method}{signature}.") from None
    call.agent.transactions.wait_for_artist()
    result = user_code.run(call, lambda: _finished(known[method](*bound.args, **bound.kwargs)))
    return {"result": result, "output": call.job.output.text()}


@operation(Access.EDIT)
def press_panel_key(call: Call, url: str, key: str, text: str = "", modifiers: int = 0) -> dict[str, Any]:
    """For engines that take no keys over CDP. `key` and `modifiers` are as CDP has them."""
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
