"""The tools that a model may use, and which of their arguments it may give.

Whatever a page, a scene or a cached plan says, a step runs only if it passes `AllowedTools.check`. None of these
tools runs code, writes a file, or leaves the page and the host that the caller chose.
"""

from __future__ import annotations

import enum
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..core.results import compact
from ..core.session import Session
from .model import Unusable
from .prompts import object_schema

_LISTED_UIDS = 200  # endpoints limit the size of an enum


class Effect(enum.Enum):
    LOOKS = enum.auto()  # only helps the model to see; a replay needs none
    READS = enum.auto()
    PANEL = enum.auto()  # no transaction, so never taken back
    CONTEXT = enum.auto()  # the host's selection or frame
    WRITES = enum.auto()


class AllowedTool(NamedTuple):
    name: str
    effect: Effect
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    usage: str = ""  # if empty, the tool's own description and schema

    @property
    def acts(self) -> bool:
        return self.effect not in (Effect.LOOKS, Effect.READS)


PANEL_TOOLS = (
    AllowedTool("click", Effect.PANEL, ("uid",), ("button", "count", "accept_dialog"),
         '"uid":UID} press a button, link or tab. May have "count":2, "button":"right", "accept_dialog":true'),
    AllowedTool("fill", Effect.PANEL, ("uid", "value"), (),
         '"uid":UID,"value":TEXT} type in a field, choose a combobox\'s option, or set a checkbox to true or false'),
    AllowedTool("press_key", Effect.PANEL, ("key",), ("accept_dialog",), '"key":"Enter"}'),
    AllowedTool("hover", Effect.PANEL, ("uid",), (), '"uid":UID}'),
    AllowedTool("drag", Effect.PANEL, ("uid", "to_uid"), (), '"uid":UID,"to_uid":UID}'),
    AllowedTool("wait_for", Effect.READS, ("text",), ("state",), '"text":TEXT} wait until it appears'),
)  # fmt: skip
CALL_API = AllowedTool(
    "call_api", Effect.PANEL, ("method",), ("kwargs",), '"method":NAME,"kwargs":{}} call an API method'
)
SEARCH_PAGE = AllowedTool(
    "get_snapshot", Effect.LOOKS, ("query",), (), '"query":TEXT} find it in the part that is not shown'
)
SYNC_SELECTION = AllowedTool("sync_selection", Effect.PANEL, ("direction",))
SCENE_TOOLS = (
    AllowedTool(
        "query_scene", Effect.READS, (), ("kind", "name", "type", "parent", "material", "selected", "fields", "limit")
    ),
    AllowedTool("describe_object", Effect.READS, ("name",), ("kind",)),
    AllowedTool("search_dcc_api", Effect.READS, ("query",)),
    AllowedTool("set_dcc_selection", Effect.CONTEXT, ("objects",), ("mode",)),
    AllowedTool("set_dcc_frame", Effect.CONTEXT, ("frame",)),
    AllowedTool("edit_scene", Effect.WRITES, ("operations",)),
    AllowedTool("execute_dcc_command", Effect.WRITES, ("command",), ("args", "kwargs")),
)


def is_element(argument: str) -> bool:
    return argument in ("uid", "to_uid")


class AllowedTools:
    """Those of `offered` that this client has."""

    def __init__(self, session: Session, offered: Iterable[AllowedTool]) -> None:
        self._tools = session.tools
        self._allowed = {allowed.name: allowed for allowed in offered if allowed.name in session.tools}

    def check(self, tool: Any, arguments: Mapping[str, Any]) -> AllowedTool:
        allowed = self._allowed.get(tool) if isinstance(tool, str) else None
        if allowed is None:
            raise Unusable(f"{compact(tool)[:100]} is not one of the tools: {', '.join(self._allowed)}, done, give_up.")
        takes = (*allowed.required, *allowed.optional)
        if not set(allowed.required) <= arguments.keys() <= set(takes):
            usage = ", ".join([*allowed.required, *(f"{name}?" for name in allowed.optional)])
            raise Unusable(f"{tool} takes {usage}; not {', '.join(arguments)[:100] or 'nothing'}.")
        return allowed

    def usages(self) -> list[str]:
        return [
            f'{{"tool":"{allowed.name}",{allowed.usage or self._own_usage(allowed)}'
            for allowed in self._allowed.values()
        ]

    def answer_schema(self, uids: Sequence[str]) -> dict[str, Any]:
        element = {"type": "string", **({"enum": list(uids)} if 0 < len(uids) <= _LISTED_UIDS else {})}
        steps = [
            _step_schema(
                allowed.name,
                {name: element if is_element(name) else each for name, each in self._arguments(allowed).items()},
                allowed.required,
            )
            for allowed in self._allowed.values()
        ]
        endings = [_step_schema("done", {}, ()), _step_schema("give_up", {"reason": {"type": "string"}}, ["reason"])]
        return object_schema({"next": {"anyOf": [*steps, *endings]}})

    def _arguments(self, allowed: AllowedTool) -> dict[str, Any]:
        declared = self._tools[allowed.name].input_schema["properties"]
        return {name: declared[name] for name in (*allowed.required, *allowed.optional)}

    def _own_usage(self, allowed: AllowedTool) -> str:
        return f"...}} {self._tools[allowed.name].description} Its members: {compact(self._arguments(allowed))}"


def _step_schema(tool: str, arguments: dict[str, Any], required: Iterable[str]) -> dict[str, Any]:
    return object_schema({"tool": {"enum": [tool]}, **arguments}, ["tool", *required])
