"""What check_scene answers."""

from __future__ import annotations

from typing import Any

from .typed_dict import Literal, NotRequired, TypedDict


class SceneFinding(TypedDict):
    check: str
    severity: Literal["error", "warning"]
    kind: str
    name: str
    message: str
    fix: list[dict[str, Any]] | None  # operations for edit_scene or propose_edit


class Findings(TypedDict):
    total: int
    counts: dict[str, int]  # for each check that ran, over all pages
    findings: list[SceneFinding]
    skipped: dict[str, str]  # the checks that could not run, and why
    next_cursor: str | None
    rules: NotRequired[dict[str, Any]]  # the studio's rules that are in force
    warnings: NotRequired[list[str]]
