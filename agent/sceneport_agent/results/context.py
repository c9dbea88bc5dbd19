"""Where the artist is: file, selection and time."""

from __future__ import annotations

from typing import Any

from .typed_dict import NotRequired, TypedDict


class Selection(TypedDict):
    selected_objects: list[str]
    selected_count: int


class Warned(TypedDict, total=False):
    warnings: list[str]


class Context(Selection, Warned):
    instance: str
    dcc_type: str
    dcc_version: str
    scene_path: str | None
    project_path: str | None
    modified: bool
    mode: str
    current_frame: float
    revision: str
    rules: NotRequired[dict[str, Any]]  # the studio's, as written; or only `error`, if they cannot be read


class Frame(TypedDict):
    current_frame: float
    warnings: NotRequired[list[str]]


class Timeline(Frame):
    start_frame: float
    end_frame: float
    fps: float
    playing: bool


class Status(TypedDict):
    scene_path: str | None
    warnings: list[str]


class Revision(TypedDict):
    revision: str
