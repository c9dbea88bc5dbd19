"""The agent's declarations as pydantic types. The agent cannot have pydantic, and the MCP server is built on it."""

from __future__ import annotations

import functools
import operator
import typing
from collections.abc import Collection, Mapping
from typing import Any, Literal, get_args, get_origin

from pydantic import Field, create_model
from typing_extensions import NotRequired, TypedDict, get_type_hints

from sceneport_agent.declarations import fields

from ..core.tools import Arguments

_PLAIN_TYPES = {"string": str, "boolean": bool, "integer": int, "number": float, "object": dict[str, Any], None: Any}

# A picture travels beside the result, as an image block.
PICTURE_KEY = "image"


def arguments_model(name: str, declared: Mapping[str, fields.Field], base: type[Arguments]) -> type[Arguments]:
    properties = {
        key: {**field.type.schema, "description": field.summary, "default": field.default}
        for key, field in declared.items()
    }
    return _model(name, properties, [key for key, field in declared.items() if field.is_required], base)


def _model(
    name: str, properties: Mapping[str, Any], required: Collection[str], base: type[Arguments]
) -> type[Arguments]:
    members: dict[str, Any] = {}
    for key, schema in properties.items():
        annotation, description = _annotation(key, schema), schema["description"]
        if key in required:
            members[key] = annotation, Field(description=description)
        else:
            extra: Any = {"nullable": True} if schema.get("nullable") else None
            field = Field(schema.get("default"), description=description, json_schema_extra=extra)
            members[key] = annotation | None, field
    return create_model(name, __base__=base, **members)


def _annotation(name: str, schema: Mapping[str, Any]) -> Any:
    if "enum" in schema:
        return Literal[tuple(schema["enum"])]
    if "anyOf" in schema:
        return functools.reduce(operator.or_, [_annotation(name, each) for each in schema["anyOf"]])
    if "items" in schema:
        return list[_annotation(name, schema["items"])]  # type: ignore[misc]
    if "properties" in schema:
        return _model(name, schema["properties"], schema.get("required", ()), Arguments)
    return _PLAIN_TYPES[schema.get("type")]


@functools.cache
def result_type(declared: Any) -> Any:
    """Before Python 3.12, pydantic takes only the TypedDict of typing_extensions, so each is made again with that."""
    if not typing.is_typeddict(declared):
        members = get_args(declared)
        converted = members if get_origin(declared) is Literal else tuple(map(result_type, members))
        if converted == members:
            return declared
        origin: Any = get_origin(declared)
        return origin[converted[0]] if origin is NotRequired else _remade(origin, converted)
    hints = get_type_hints(declared, localns={"Literal": Literal, "NotRequired": NotRequired}, include_extras=True)
    keys = {key: result_type(hint) for key, hint in hints.items() if key != PICTURE_KEY}
    keys |= {key: NotRequired[keys[key]] for key in declared.__optional_keys__ & keys.keys()}
    remade: Any = TypedDict(declared.__name__, keys)  # type: ignore[misc]
    remade.__module__, remade.__doc__ = declared.__module__, declared.__doc__
    return remade


def _remade(origin: Any, members: tuple[Any, ...]) -> Any:
    return origin[members] if origin in (list, dict) else typing.Union[members]  # noqa: UP007
