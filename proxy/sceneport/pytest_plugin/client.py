"""sceneport's tools as plain methods, for tests that are not async."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from anyio.from_thread import BlockingPortal

from sceneport_agent import SceneportError
from sceneport_agent.errors import suggest

from ..core import gate
from ..core.results import error_text
from ..core.session import Session
from ..core.tools import Call, Tool

# Where the tool's own order would surprise: `click("#import")`, `fill("#search", "hero")`.
_POSITIONAL = {
    "click": ["selector"],
    "hover": ["selector"],
    "fill": ["selector", "value"],
    "scroll": ["selector"],
    "upload_file": ["selector", "paths"],
    "drag": ["selector", "to_selector"],
    # As first released. The tool's own order is now that of the Python client.
    "query_scene": ["kind", "name", "type", "parent", "under", "material", "collection", "selected", "scene", "having",
                    "fields", "sort", "limit", "cursor"],
}  # fmt: skip
_TAKE_SPARE_KEYWORDS = ("execute_dcc_command", "query_dcc")  # as in sceneport_agent's client
_ASK_ABOUT_JOBS = ("get_job", "cancel_job")
_BY_NAME_ONLY = ("instance", "page_id", "timeout", "dry_run", "label", "expect_revision", "leave_mode")


class Tools:
    """`tools.query_scene(type="mesh")` gives the tool's whole answer, with any pictures under `images`.

    A failure raises SceneportError, except that a false `ai_assert` raises AssertionError.
    """

    def __init__(self, portal: BlockingPortal, session: Session) -> None:
        self._portal = portal
        self._session = session

    def __dir__(self) -> Iterable[str]:
        return sorted(self._session.tools)

    def __repr__(self) -> str:
        return "<sceneport tools>"

    def __getattr__(self, name: str) -> Callable[..., dict[str, Any]]:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._session.tools:
            raise AttributeError(
                f"This test has no tool '{name}'. {suggest(name, self._session.tools)} "
                "Scene tools come with the fixture sceneport_dcc, and panel tools with sceneport_panel."
            )

        def method(*values: Any, **named: Any) -> dict[str, Any]:
            __tracebackhide__ = True
            arguments = _arguments(self._session.tools[name], values, named)
            outcome: dict[str, Any] | Exception = self._portal.call(self._outcome, name, arguments)
            if isinstance(outcome, Exception):
                raise outcome
            return outcome

        return method

    async def _outcome(self, name: str, arguments: dict[str, Any]) -> dict[str, Any] | Exception:
        """An error is handed over as a value, so that the test's traceback holds none of our frames."""
        try:
            answer = await gate.invoke(Call(self._session), name, arguments)
            _require_finished(name, answer.data)
        except SceneportError as error:
            if error.code == "assertion_failed":
                hint = f"\nHint: {error.hint}" if error.details.get("undecided") else ""
                return AssertionError(error.message + hint)
            return ToolFailed(error, error_text(self._session, error)[1])
        return {**answer.data, **({"images": [image._asdict() for image in answer.images]} if answer.images else {})}


class ToolFailed(SceneportError):
    """Prints with its evidence, such as a script's traceback or the steps that ran."""

    def __init__(self, error: SceneportError, text: str) -> None:
        super().__init__(error.code, error.message, error.hint, **error.details)
        self._text = text

    def __str__(self) -> str:
        return self._text


def _require_finished(name: str, answer: Mapping[str, Any]) -> None:
    """Raise for a write that is still running. A test would not check `status`, and would go on as if it were done."""
    if answer.get("status") == "running" and "job_id" in answer and name not in _ASK_ABOUT_JOBS:
        hint = "Pass a longer timeout, or wait for it with get_job."
        raise SceneportError("timeout", f"{name} was still running at its timeout.", hint, job_id=answer["job_id"])


def _arguments(tool: Tool, values: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
    __tracebackhide__ = True
    declared = [name for name in tool.input_schema["properties"] if name not in _BY_NAME_ONLY]
    order = _POSITIONAL.get(tool.name, declared)
    if len(values) > len(order) or named.keys() & order[: len(values)]:
        raise TypeError(f"{tool.name} takes ({', '.join(order)}) by position, and each argument only once.")
    arguments = {**dict(zip(order, values, strict=False)), **named}
    if tool.name in _TAKE_SPARE_KEYWORDS:
        spare = {name: arguments.pop(name) for name in named if name not in tool.input_schema["properties"]}
        arguments["kwargs"] = {**(arguments.get("kwargs") or {}), **spare} or None
    return arguments
