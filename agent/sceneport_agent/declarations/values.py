"""The types that a field can have. Each knows its check, its JSON Schema and its Python annotation."""

from __future__ import annotations

import json
import math
import re
import reprlib
from typing import Any, Callable, Generic, Mapping, Sequence, TypeVar

from ..errors import SceneportError, suggest

T = TypeVar("T")

_LARGEST_NUMBER = 1e30  # hosts keep single-precision floats
_NAME_CHARS = 1024
_NO_HOST_TAKES = re.compile("[\0\ud800-\udfff]")


class ValueType(Generic[T]):
    """`T` is what a handler gets, so mypy holds the handler's annotation to its field."""

    def __init__(self, expected: str, accepts: Callable[[Any], bool], schema: Mapping[str, Any], annotation: str):
        self.expected = expected  # completes "it must be ..."
        self.accepts = accepts
        self.schema = schema
        self.annotation = annotation  # in the Python client

    def parse(self, name: str, value: Any) -> T:
        """The value as a handler gets it, or an error that names the field."""
        if not self.accepts(value):
            meant: T = respelt(value, self.schema)
            if self.accepts(meant):
                return meant
            hint = suggest(str(value), self.schema["enum"]) if "enum" in self.schema else ""
            cause = f"'{name}' must be {self.expected}, not {reprlib.repr(value)}."
            raise SceneportError("invalid_argument", cause, hint)
        checked: T = value
        return checked

    def narrowed(self, expected: str, holds: Callable[[T], bool]) -> ValueType[T]:
        return ValueType(expected, lambda value: self.accepts(value) and holds(value), self.schema, self.annotation)


def respelt(value: Any, schema: Mapping[str, Any]) -> Any:
    """The value with each choice in it as the schema spells it. Hosts write `CONSTANT`, and menus `Shade Smooth`."""
    if isinstance(value, str) and "enum" in schema and value not in schema["enum"]:
        fitting = [each for each in schema["enum"] if _letters(str(each)) == _letters(value)]
        return fitting[0] if len(fitting) == 1 else value
    if isinstance(value, list) and {"enum", "properties"} & set(schema.get("items", ())):
        return [respelt(each, schema["items"]) for each in value]
    if isinstance(value, dict) and "properties" in schema:
        return {key: respelt(each, schema["properties"].get(key, {})) for key, each in value.items()}
    return value


def _letters(text: str) -> str:
    return re.sub(r"[ _]", "", text).casefold()


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < _LARGEST_NUMBER and math.isfinite(value)


ANY: ValueType[Any] = ValueType("any value", lambda value: True, {}, "Any")
TEXT: ValueType[str] = ValueType("text", lambda value: isinstance(value, str), {"type": "string"}, "str")
FLAG: ValueType[bool] = ValueType("true or false", lambda value: isinstance(value, bool), {"type": "boolean"}, "bool")
NUMBER: ValueType[float] = ValueType("a number", _is_number, {"type": "number"}, "float")
INTEGER: ValueType[int] = ValueType("a whole number", lambda value: type(value) is int, {"type": "integer"}, "int")
OBJECT: ValueType[dict[str, Any]] = ValueType(
    "an object", lambda value: isinstance(value, dict), {"type": "object"}, "Mapping[str, Any]"
)


def list_of(item: ValueType[T], expected: str = "") -> ValueType[list[T]]:
    # A text is a sequence of texts too, so for those only `list` makes a type checker see a missing bracket.
    container = "list" if item.annotation == "str" else "Sequence"
    return ValueType(
        expected or f"a list, each item {item.expected}",
        lambda value: isinstance(value, list) and all(map(item.accepts, value)),
        {"type": "array", "items": item.schema},
        f"{container}[{item.annotation}]",
    )


def one_of(*choices: str) -> ValueType[str]:
    return ValueType(
        f"one of {', '.join(choices)}",
        lambda value: isinstance(value, str) and value in choices,
        {"type": "string", "enum": list(choices)},
        f"Literal[{', '.join(map(json.dumps, choices))}]",
    )


def either(*types: ValueType[Any]) -> ValueType[Any]:
    return ValueType(
        " or ".join(each.expected for each in types),
        lambda value: any(each.accepts(value) for each in types),
        any_of([each.schema for each in types]),
        " | ".join(each.annotation for each in types),
    )


def any_of(schemas: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
    """One schema for a value that fits any of these. Lists of choices are joined, and give way to free text."""
    flat = [each for schema in schemas for each in schema.get("anyOf", [schema])]
    choices = list(dict.fromkeys(choice for each in flat for choice in each.get("enum", ())))
    joined = TEXT.schema if TEXT.schema in flat else one_of(*choices).schema
    flat = [joined if "enum" in each else each for each in flat]
    distinct = [each for place, each in enumerate(flat) if each not in flat[:place]]
    if ANY.schema in distinct:
        return ANY.schema
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


class _Range(ValueType[int]):
    def parse(self, name: str, value: Any) -> int:
        if INTEGER.accepts(value) and not self.accepts(value):
            cause = f"A {name} of {reprlib.repr(value)} is out of range."
            raise SceneportError("invalid_argument", cause, f"Give {self.expected}.")
        return super().parse(name, value)


def integer_in(lowest: int, highest: int) -> ValueType[int]:
    expected = f"a whole number from {lowest:,} to {highest:,}"
    return _Range(expected, lambda value: type(value) is int and lowest <= value <= highest, INTEGER.schema, "int")


NAME = TEXT.narrowed(
    "text that is not empty", lambda text: 0 < len(text) <= _NAME_CHARS and not _NO_HOST_TAKES.search(text)
)
INDEX = INTEGER.narrowed("a whole number from 0", lambda value: value >= 0)
VECTOR = list_of(NUMBER).narrowed("three numbers", lambda parts: len(parts) == 3)
