"""A tool as a client's list shows it."""

from __future__ import annotations

from mcp import types

from sceneport_agent.limits import DEFAULT_TIMEOUT_S

from ..core.profiles import Profile
from ..core.schema import listed_schema
from ..core.tools import Tool

_ANY_CLIENT = Profile()

# What the server's instructions and get_help say about the arguments that many scene tools share.
_EXPLAINED = {
    "instance": "Host id, name or pid; needed only with several",
    "timeout": f"Seconds to wait; {DEFAULT_TIMEOUT_S:g} by default",
    "dry_run": "Only preview: the write runs, answers with its changes, and is taken back",
    "expect_revision": "The `revision` of an earlier answer. If the scene has changed since, nothing is written",
}
_IF_RUNNING = ". After that it answers `running` and goes on: use get_job, and never send it again"


def describe(tool: Tool, profile: Profile = _ANY_CLIENT) -> types.Tool:
    schema = listed_schema(tool.input_schema, type_lists=profile.coerces_arguments)
    if profile.is_model and tool.in_host:
        for name in _EXPLAINED.keys() & schema["properties"].keys():
            is_write_timeout = name == "timeout" and "dry_run" in schema["properties"]
            schema["properties"][name]["description"] = _EXPLAINED[name] + (_IF_RUNNING if is_write_timeout else "")
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=schema,
        annotations=types.ToolAnnotations(
            read_only_hint=tool.read_only, destructive_hint=tool.destructive, open_world_hint=tool.open_world
        ),
        _meta={"ui": {"resourceUri": tool.card.uri}} if tool.card else None,
    )
