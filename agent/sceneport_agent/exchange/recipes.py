"""Recipes: the operations of some edits, as a file that a batch can run on other scenes."""

from __future__ import annotations

import json
from typing import Any, Mapping, NamedTuple, Sequence

from .. import json_files

FORMAT = 1
SUFFIX = ".json"


class Step(NamedTuple):
    label: str
    operations: Sequence[Mapping[str, Any]]


def encode(steps: Sequence[Step]) -> bytes:
    """An operation on each line, so that a person can read it, change it, and keep it under version control."""

    def line(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def block(step: Step) -> str:
        operations = ",\n".join(f"      {line(each)}" for each in step.operations)
        return f'    {{"label": {line(step.label)}, "operations": [\n{operations}\n    ]}}'

    blocks = ",\n".join(map(block, steps))
    return f'{{\n  "format": {FORMAT},\n  "steps": [\n{blocks}\n  ]\n}}\n'.encode(errors="backslashreplace")


def decode(data: bytes) -> list[Step]:
    """A ValueError says what is wrong. The operations themselves are for `edit_scene` to check."""
    given = json_files.parse(data)
    json_files.require_format(given, FORMAT)
    steps = json_files.object_with(given, ("format", "steps"), "it").get("steps")
    if not isinstance(steps, list) or not steps:
        raise ValueError('"steps" must be a list that is not empty.')
    return [_step(each, f"step {number}") for number, each in enumerate(steps, 1)]


def _step(given: Any, what: str) -> Step:
    step = json_files.object_with(given, ("label", "operations"), what)
    operations = step.get("operations")
    if not isinstance(operations, list) or not operations or not all(isinstance(each, dict) for each in operations):
        raise ValueError(f'{what} must have "operations": a list of objects, as edit_scene takes them.')
    return Step(str(step.get("label") or ""), operations)
