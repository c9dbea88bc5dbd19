"""A model learns an argument from its description alone, so none may lack one."""

import pytest

from sceneport.core.settings import load_settings
from sceneport.server.catalog import Catalog

TOOLS = Catalog(load_settings(toolsets="all")).tools


def undescribed(schema, path):
    """The paths of the arguments without a description, at any depth."""
    for name, argument in schema.get("properties", {}).items():
        if not argument.get("description", "").strip():
            yield f"{path}.{name}"
        yield from undescribed(argument, f"{path}.{name}")
    for inner in (*schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from undescribed(inner, path)


@pytest.mark.parametrize("name", sorted(TOOLS))
def test_every_argument_has_a_description(name):
    assert list(undescribed(TOOLS[name].input_schema, name)) == []


def test_a_missing_description_is_found_inside_a_list():
    level = {"type": "object", "properties": {"name": {"type": "string"}}}
    schema = {"properties": {"levels": {"description": "The floors.", "type": "array", "items": {"anyOf": [level]}}}}
    assert list(undescribed(schema, "create")) == ["create.levels.name"]
