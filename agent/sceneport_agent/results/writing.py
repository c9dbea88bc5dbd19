"""The answer to a write, and the diff in it."""

from __future__ import annotations

from typing import Any

from .typed_dict import Literal, NotRequired, TypedDict

Renamed = TypedDict("Renamed", {"from": str, "to": str})
ChangedValue = TypedDict("ChangedValue", {"from": Any, "to": Any})
OtherChange = TypedDict(
    "OtherChange",
    {
        "kind": str,
        "name": str,
        "change": str,
        "fields": "NotRequired[list[str]]",
        "values": "NotRequired[dict[str, ChangedValue]]",
        "from": "NotRequired[str]",
    },
)


class Modified(TypedDict):
    name: str
    fields: list[str]
    values: NotRequired[dict[str, ChangedValue]]


class Changes(TypedDict):
    created: list[str]
    deleted: list[str]
    renamed: list[Renamed]
    modified: list[Modified]
    other: list[OtherChange]
    counts: dict[str, int]
    complete: bool
    summary: NotRequired[str]  # an agent of an earlier release gives none


class WriteOutcome(TypedDict, total=False):
    result: Any
    result_dropped: str
    output: str
    dry_run: bool
    transaction_id: str | None
    undoable: bool
    revision: str
    changes: Changes
    warnings: list[str]
    checkpoint_id: str


class Write(WriteOutcome):
    status: Literal["done", "running"]
    job_id: NotRequired[str]
    hint: NotRequired[str]
