"""Fields, which are declared as the defaults of a handler's parameters:

    def set_dcc_frame(call: Call, frame: float = required(NUMBER, "The frame to go to.")) -> Frame:

The first sentence of a description goes into the MCP schema, where every byte is paid for in each conversation.
The rest is for get_help, the reference and the Python client.
"""

from __future__ import annotations

import inspect
import re
from typing import Any, Callable, Mapping, NamedTuple, Sequence, TypeVar, cast, overload

from ..errors import SceneportError, suggest
from .values import ValueType

T = TypeVar("T")


class Field(NamedTuple):
    type: ValueType[Any]
    description: str
    default: Any = None
    is_required: bool = False
    takes_null: bool = False  # null has a meaning of its own; elsewhere it means that the field was left out

    @property
    def summary(self) -> str:
        return re.split(r"(?<=\.) (?=[A-Z`])", self.description, maxsplit=1)[0].rstrip(".")


def required(type: ValueType[T], description: str) -> T:
    return cast(T, Field(type, description, is_required=True))


def nullable(type: ValueType[T], description: str) -> T | None:
    """Required, and null is one of its values."""
    return cast(T, Field(type, description, is_required=True, takes_null=True))


@overload
def optional(type: ValueType[T], description: str) -> T | None: ...
@overload
def optional(type: ValueType[T], description: str, default: T) -> T: ...
def optional(type: ValueType[T], description: str, default: T | None = None) -> T | None:
    return cast(T, Field(type, description, default))


def fields_of(handler: Callable[..., Any]) -> dict[str, Field]:
    parameters = inspect.signature(handler).parameters.values()
    return {each.name: each.default for each in parameters if isinstance(each.default, Field)}


def paragraphs_of(handler: Callable[..., Any]) -> list[str]:
    """Of its docstring, each on one line."""
    return [" ".join(each.split()) for each in (inspect.getdoc(handler) or "").split("\n\n")]


def by_name(owner: str, fields: Mapping[str, Field], args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of a Python call, with a name for those that came by position."""
    if len(args) > len(fields):
        raise SceneportError("invalid_argument", f"{owner} takes at most {len(fields)} arguments, not {len(args)}.")
    named = dict(zip(fields, args))
    for name in named.keys() & kwargs.keys():
        raise SceneportError("invalid_argument", f"'{name}' is given twice.")
    return {**named, **kwargs}


def parse(owner: str, fields: Mapping[str, Field], given: Mapping[str, Any]) -> dict[str, Any]:
    """A checked value for every field, or an `invalid_argument` error."""
    for name in given:
        if name not in fields:
            hint = suggest(name, fields)
            raise SceneportError("invalid_argument", f"{owner} takes no '{name}'.", hint, unknown_name=name)
    values = {}
    for name, field in fields.items():
        value = given.get(name)
        if value is not None:
            values[name] = field.type.parse(name, value)
        elif field.is_required and not (field.takes_null and name in given):
            hint = "Use null for none." if field.takes_null else ""
            raise SceneportError("invalid_argument", f"{owner} needs '{name}'.", hint)
        else:
            values[name] = field.default
    return values


def usage(fields: Mapping[str, Field]) -> str:
    return ", ".join(name if field.is_required else f"{name}?" for name, field in fields.items())
