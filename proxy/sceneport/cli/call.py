"""`sceneport call`."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sceneport_agent import SceneportError

from .options import AccessOption, LaunchOption, SceneOption, ToolsetsOption, open_catalog, split_pair
from .output import JsonFlag, print_error, print_json

if TYPE_CHECKING:
    from ..core.tools import Answer
    from ..server.catalog import Catalog

# One identity for every run, so that `sceneport call undo_dcc` can take back what an earlier run did.
_CLIENT = "sceneport call"


def call(
    tool: Annotated[str | None, typer.Argument(metavar="TOOL", help="Leave it out to see the names.")] = None,
    arguments: Annotated[list[str] | None, typer.Argument(metavar="KEY=VALUE", help="JSON, or else text.")] = None,
    access: AccessOption = None,
    toolsets: ToolsetsOption = None,
    launch: LaunchOption = None,
    scene: SceneOption = None,
    as_json: JsonFlag = True,
) -> None:
    """Call any tool and print its whole answer as JSON."""
    catalog = open_catalog(access, toolsets, launch, scene)
    if tool is None:
        raise typer.BadParameter(f"Name a tool: {', '.join(catalog.tools)}.")
    try:
        catalog.refuse_if_turned_off(tool)
        values = _values(
            arguments or (), catalog.tools[tool].input_schema["properties"] if tool in catalog.tools else {}
        )
        answer = call_once(catalog, tool, values, launch, scene)
    except SceneportError as error:
        print_error(error, as_json)
        raise typer.Exit(1) from None
    pictures = {"images": [image._asdict() for image in answer.images]} if answer.images else {}
    print_json({**answer.data, **pictures})


def call_once(
    catalog: Catalog, tool: str, values: dict[str, Any], launch: str | None = None, scene: str | None = None
) -> Answer:
    from ..core import gate
    from ..core.interrupts import run_until_ctrl_c
    from ..core.tools import Call
    from ..server.startup import launching

    async def in_a_session() -> Answer:
        async with catalog.new_session(_CLIENT, _CLIENT) as session, launching(session, launch, scene) as connect:
            connect(session)
            return await gate.invoke(Call(session), tool, values)

    return run_until_ctrl_c(in_a_session)


def _values(pairs: Iterable[str], properties: Mapping[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, text in map(split_pair, pairs):
        value = _value(key, text, properties.get(key, {}))
        if key not in values:
            values[key] = value
        elif isinstance(value, list) and isinstance(values[key], list):
            values[key] += value
        else:
            raise typer.BadParameter(f"'{key}' is given twice.")
    return values


def _value(key: str, text: str, schema: Mapping[str, Any]) -> Any:
    """Shells make JSON hard to type, so where a list of names is wanted, one name will do."""
    wanted = schema.get("type")
    if schema.get("items", {}).get("type") == "string" and not text.lstrip().startswith("[") and text != "null":
        return [_value(key, text, schema["items"])] if text else []
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        if wanted not in ("array", "object"):
            return text
        hint = "Names and text go in double quotes, and the whole in quotes that your shell takes off."
        raise SceneportError("invalid_argument", f"'{key}' is not JSON ({error}): {text[:200]}", hint) from None
    return text if wanted == "string" and not isinstance(value, str) else value
