"""Input schemas in the plain subset that every MCP client takes, and in as few bytes as stay clear."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel

_ANY_VALUE = ["string", "number", "boolean", "object", "null"]
# Bounds are enforced, and their errors state them; a model gains little by reading them first.
_DROPPED = ("title", "$defs", "minLength", "maxLength", "exclusiveMinimum", "exclusiveMaximum")


def plain_schema(model: type[BaseModel]) -> dict[str, Any]:
    """No references, no titles, no `null` for what is merely optional, and typed `items` on every array."""
    schema = model.model_json_schema()
    plain = _simplify(schema, schema.get("$defs", {}))
    plain.pop("description", None)
    plain.setdefault("properties", {})
    return plain


def listed_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """As clients get it, without `additionalProperties: false`. The gate refuses an unknown argument by itself.

    Said in every tool, it would take a sixteenth of the tool list, and Google's SDK cannot convert a schema with it.
    """
    listed = {key: value for key, value in schema.items() if (key, value) != ("additionalProperties", False)}
    if "properties" in listed:
        listed["properties"] = {name: listed_schema(each) for name, each in listed["properties"].items()}
    if "items" in listed:
        listed["items"] = listed_schema(listed["items"])
    return listed


def _simplify(node: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    node = {key: value for key, value in node.items() if key not in _DROPPED}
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
