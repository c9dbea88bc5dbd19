"""A studio's own checks: the decorator."""

from __future__ import annotations

import inspect
import re
import types
from pathlib import Path
from typing import Any, Callable, NamedTuple, TypeVar

from ..errors import list_choices

F = TypeVar("F", bound=Callable[..., Any])

SEVERITIES = ("error", "warning")

_MARK = "_sceneport_check"


class StudioCheck(NamedTuple):
    name: str
    severity: str
    function: Callable[..., Any]
    file: Path

    @property
    def takes_objects(self) -> bool:
        return bool(inspect.signature(self.function).parameters)


def check(name: str, severity: str = "error") -> Callable[[F], F]:
    """Offer a function as a check of `check_scene`. It must only read, and is itself unchanged.

    It may take one argument, the names of the objects to check. It returns or yields a dict for each finding, with
    `name` and `message`, and perhaps `kind`, `severity` and `fix`.

    Example::

        @sceneport_agent.check("studio.no_spaces", severity="warning")
        def no_spaces(objects):
            for name in objects:
                if " " in name:
                    yield {"name": name, "message": "Its name has a space."}
    """
    if not isinstance(name, str) or not re.fullmatch(r"\w+(\.\w+)+", name):
        raise ValueError('A check needs a dotted name, as in @check("studio.no_spaces").')
    if severity not in SEVERITIES:
        raise ValueError(f"'{severity}' is not a severity. {list_choices(SEVERITIES)}")

    def declare(function: F) -> F:
        if inspect.iscoroutinefunction(function) or len(inspect.signature(function).parameters) > 1:
            raise ValueError(f"{name} must be a plain function that takes nothing, or the names of the objects.")
        setattr(function, _MARK, (name, severity))
        return function

    return declare


def checks_in(module: types.ModuleType, file: Path) -> list[StudioCheck]:
    marks = [(each, inspect.getattr_static(each, _MARK, None)) for each in vars(module).values()]
    return [StudioCheck(mark[0], mark[1], each, file) for each, mark in marks if mark]
