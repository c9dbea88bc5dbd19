"""Checking plain arguments against a function's annotations.

Annotations are read as text, because Python 3.7 cannot evaluate `list[str] | None`. What is not understood passes.
"""

from __future__ import annotations

import ast
import inspect
import math
import reprlib
from typing import Any, Callable, Mapping, Sequence

from ..errors import SceneportError, suggest

Test = Callable[[Any], bool]

_SCALARS: dict[str, Test] = {
    "str": lambda value: isinstance(value, str),
    "bool": lambda value: isinstance(value, bool),
    "int": lambda value: type(value) is int,
    "float": lambda value: (
        (type(value) is int and abs(value) < 2**63) or (type(value) is float and math.isfinite(value))
    ),
    "none": lambda value: value is None,
    "nonetype": lambda value: value is None,
}
_LISTS = ("list", "sequence", "iterable")
_OBJECTS = ("dict", "mapping")
_SPREAD = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


class Signature:
    def __init__(self, function: Callable[..., Any], skip: int = 0) -> None:
        parameters = list(inspect.signature(function).parameters.values())[skip:]
        self._takes_any_keyword = any(each.kind is each.VAR_KEYWORD for each in parameters)
        self._parameters = {each.name: each for each in parameters if each.kind not in _SPREAD}
        self._types = {name: _as_text(each.annotation) for name, each in self._parameters.items()}
        self._tests = {name: _compile(text) for name, text in self._types.items()}
        self.names = list(self._parameters)
        self.defaults = {each.name: each.default for each in parameters if each.default is not each.empty}

    def __str__(self) -> str:
        parts = (
            f"{name}: {self._types[name]}" + ("" if each.default is each.empty else f" = {each.default!r}")
            for name, each in self._parameters.items()
        )
        return f"({', '.join(parts)})"

    def bind(self, owner: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        """All arguments by name, or an `invalid_argument` error that shows the right way."""

        def refuse(cause: str, hint: str = "", **details: Any) -> SceneportError:
            return SceneportError("invalid_argument", cause, f"{hint} Call it as {owner}{self}.".strip(), **details)

        if len(args) > len(self.names):
            raise refuse(f"{owner} takes at most {len(self.names)} arguments, not {len(args)}.")
        bound = dict(zip(self.names, args))
        for name, value in kwargs.items():
            if name in bound:
                raise refuse(f"'{name}' is given twice.")
            if name not in self._parameters and not self._takes_any_keyword:
                raise refuse(f"{owner} has no argument '{name}'.", suggest(name, self.names), unknown_name=name)
            bound[name] = value
        for name, parameter in self._parameters.items():
            if name not in bound:
                if parameter.default is parameter.empty:
                    raise refuse(f"{owner} needs '{name}'.")
            elif not self._tests[name](bound[name]) and not (bound[name] is None and parameter.default is None):
                raise refuse(f"'{name}' must be {self._types[name]}, not {reprlib.repr(bound[name])}.")
        return bound


def _as_text(annotation: Any) -> str:
    if annotation is inspect.Parameter.empty:
        return "Any"
    if isinstance(annotation, type) and not hasattr(annotation, "__origin__"):
        return annotation.__name__
    return str(annotation).replace("typing.", "")


def _compile(text: str) -> Test:
    try:
        return _test_for(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError):
        return _anything


def _anything(value: Any) -> bool:
    return True


def _test_for(node: Any) -> Test:
    if isinstance(node, ast.BinOp):
        return _either([_test_for(node.left), _test_for(node.right)])
    members: list[Any] = []
    if isinstance(node, ast.Subscript):
        inner: Any = node.slice
        inner = inner.value if type(inner).__name__ == "Index" else inner  # before Python 3.9
        node, members = node.value, list(inner.elts) if isinstance(inner, ast.Tuple) else [inner]
    name = str(getattr(node, "id", None) or getattr(node, "attr", None) or ast.literal_eval(node)).lower()
    if name == "literal":
        choices = [ast.literal_eval(member) for member in members]
        return lambda value: value in choices
    tests = [_test_for(member) for member in members]
    item = tests[-1] if tests else _anything
    if name in ("optional", "union"):
        return _either([*tests, _SCALARS["none"]] if name == "optional" else tests)
    if name in _LISTS:
        return lambda value: isinstance(value, list) and all(map(item, value))
    if name in _OBJECTS:
        return lambda value: isinstance(value, dict) and all(map(item, value.values()))
    return _SCALARS.get(name, _anything)


def _either(tests: list[Test]) -> Test:
    return lambda value: any(test(value) for test in tests)
