"""Input schemas in the plain subset that every MCP client takes, and in as few bytes as stay clear."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel

_ANY_VALUE = ["string", "number", "boolean", "object", "null"]
_ITEMS = [{"type": "number"}, {"type": "string"}]
_SCALARS = [*_ITEMS, {"type": "boolean"}]
_OBJECT, _NUMBERS = {"type": "object"}, {"type": "array", "items": {"type": "number"}}
# "Any value", for clients that need its types spelled out. The gate itself takes any depth.
_LISTED_VALUE = {"anyOf": [*_SCALARS, _OBJECT, {"type": "array", "items": {"anyOf": [*_ITEMS, _OBJECT, _NUMBERS]}}]}
_LISTED_ITEM = {"anyOf": [*_SCALARS, _OBJECT, {"type": "array", "items": {"anyOf": _ITEMS}}]}
# Bounds are enforced, and their errors state them; a model gains little by reading them first.
_DROPPED = ("title", "$defs", "minLength", "maxLength", "exclusiveMinimum", "exclusiveMaximum")


def plain_schema(model: type[BaseModel]) -> dict[str, Any]:
    """No references, no titles, no `null` for what is merely optional, and typed `items` on every array."""
    schema = model.model_json_schema()
    plain = _simplify(schema, schema.get("$defs", {}))
    plain.pop("description", None)
    plain.setdefault("properties", {})
    return plain


def listed_schema(schema: dict[str, Any], type_lists: bool = False) -> dict[str, Any]:
    """As clients get it: each value has one `type` or an `anyOf`, since Gemini takes neither a list of types nor none.

    `type_lists` is for a client that would coerce a value to the first type of an `anyOf`. No client gets
    `additionalProperties: false`, which Google's SDK cannot convert. The gate refuses an unknown argument by itself.
    """
    listed = {key: value for key, value in schema.items() if (key, value) != ("additionalProperties", False)}
    if "anyOf" not in listed and not isinstance(listed.get("type"), str):
        spelled_out = _LISTED_ITEM if "type" in listed else _LISTED_VALUE
        return listed if type_lists else {**_without(listed, "type", "items"), **spelled_out}
    if "properties" in listed:
        listed["properties"] = {name: listed_schema(each, type_lists) for name, each in listed["properties"].items()}
    if "items" in listed:
        listed["items"] = listed_schema(listed["items"], type_lists)
    if listed.pop("nullable", False):
        listed["anyOf"] = [*(listed.get("anyOf") or [{"type": listed.pop("type")}]), {"type": "null"}]
    if "anyOf" in listed:
        listed["anyOf"] = [listed_schema(each, type_lists) for each in listed["anyOf"]]
        types = [each.get("type") for each in listed["anyOf"]]
        if type_lists and all(isinstance(each, str) and types.count(each) == 1 for each in types):
            merged = {key: value for each in listed.pop("anyOf") for key, value in each.items()}
            return {**merged, **listed, "type": types}
    return listed


def _without(node: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in node.items() if key not in keys}


def _simplify(node: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    node = _without(node, *_DROPPED)
    if "$ref" in node:
        target = dict(definitions[node.pop("$ref").rpartition("/")[2]])
        target.pop("description", None)  # a class's docstring is for us
        return {**_simplify(target, definitions), **_simplify(node, definitions)}
    if "anyOf" in node:
        choices = [_simplify(each, definitions) for each in node.pop("anyOf") if each.get("type") != "null"]
        node = {**(choices[0] if len(choices) == 1 else {"anyOf": choices}), **node}
    elif "properties" in node:
        node["properties"] = {name: _simplify(each, definitions) for name, each in node["properties"].items()}
    elif node.get("type") == "array":
        items: dict[str, Any] = node.get("items") or next(iter(node.pop("prefixItems", ())), {})
        node["items"] = _simplify(items, definitions) or _any_item()
    if isinstance(node.get("additionalProperties"), dict):
        node["additionalProperties"] = _simplify(node["additionalProperties"], definitions)
    if node.get("additionalProperties") is True:
        del node["additionalProperties"]
    if node.get("default") is None or node["default"] is False:
        node.pop("default", None)
    return node


def _any_item() -> dict[str, Any]:
    return {"type": [*_ANY_VALUE, "array"], "items": {"type": _ANY_VALUE}}
