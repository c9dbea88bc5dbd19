"""What the reading operations answer."""

from __future__ import annotations

from typing import Any, Dict

from .typed_dict import Literal, NotRequired, TypedDict
from .writing import Changes


class LinkedFile(TypedDict):
    name: str
    path: str
    missing: bool


class MissingFile(TypedDict):
    kind: str
    name: str
    path: str
    users: list[str]
    user_count: int


class SceneInfo(TypedDict):
    object_count: int
    counts_by_type: dict[str, int]
    units: str
    meters_per_unit: NotRequired[float]
    up_axis: str
    cameras: list[str]
    active_camera: NotRequired[str | None]
    renderer: str | None
    resolution: NotRequired[list[int]]
    scene: NotRequired[str]
    scenes: NotRequired[list[str]]
    counts_in_file: NotRequired[dict[str, int]]
    linked_files: NotRequired[list[LinkedFile]]
    missing_file_count: NotRequired[int]
    missing_files: NotRequired[list[MissingFile]]
    warnings: NotRequired[list[str]]


class Page(TypedDict):
    total: int
    items: list[dict[str, Any]]  # name, type, parent, and the fields asked for, sorted by or tested
    next_cursor: str | None
    warnings: NotRequired[list[str]]


Description = Dict[str, Any]  # every field of its kind, and what the host adds


Internal = Dict[str, Any]  # of an operation that only sceneport itself calls


class Value(TypedDict):
    status: Literal["done"]
    result: Any
    output: str
    warnings: NotRequired[list[str]]


class Touched(TypedDict):
    kind: str
    name: str
    what: list[str]
    seconds_ago: float


class SceneChanges(TypedDict):
    revision: str
    changes: Changes
    authors: list[str]
    may_reach_back_seconds: NotRequired[float]
    watched_seconds: NotRequired[float]
    touched_earlier: NotRequired[list[Touched]]
    note: NotRequired[str]


class EncodedImage(TypedDict):
    base64: str
    mime_type: str


class Tile(TypedDict):
    label: str
    x: int  # of its top left corner on the sheet, in pixels
    y: int
    width: int
    height: int


class Picture(TypedDict):
    width: int
    height: int
    method: str
    view: str
    image: EncodedImage  # over MCP it travels beside the result, as an image block
    tiles: NotRequired[list[Tile]]
    warnings: NotRequired[list[str]]


class Match(TypedDict):
    name: str
    kind: str
    signature: str
    summary: str
    effect: Literal["read", "undoable", "writes_files", "irreversible"]
    enums: NotRequired[dict[str, list[str]]]
    advice: NotRequired[str]


class Matches(TypedDict):
    matches: list[Match]


class Help(TypedDict):
    text: str
