"""Grouping files by what came of them, so that the odd ones stand out in a summary."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from . import limits

_OTHERS = "(other results)"
_IN_BRACKETS = re.compile(r'\[(?:"(?:[^"\\]|\\.)*"|\d+)\]')


@dataclass
class Group:
    outcome: str  # a script's result as JSON, or the shape of a recipe's diff
    count: int = 0
    files: list[str] = field(default_factory=list)  # the first few


class Groups:
    def __init__(self) -> None:
        self._by_outcome: dict[str, Group] = {}

    def __iter__(self) -> Iterator[Group]:
        """The largest first."""
        return iter(sorted(self._by_outcome.values(), key=lambda group: (-group.count, group.outcome)))

    def add(self, row: Mapping[str, Any]) -> None:
        changes = row.get("changes")
        outcome = shape_of(changes) if changes else json.dumps(row.get("result"), ensure_ascii=False, sort_keys=True)
        if len(outcome) > limits.OUTCOME_CHARS:
            outcome = f"{outcome[: limits.OUTCOME_CHARS]}…"
        if outcome not in self._by_outcome and len(self._by_outcome) >= limits.GROUPS:
            outcome = _OTHERS
        group = self._by_outcome.setdefault(outcome, Group(outcome))
        group.count += 1
        if len(group.files) < limits.FILES_IN_A_GROUP:
            group.files.append(row["file"])


def shape_of(changes: Mapping[str, Any]) -> str:
    """How many items of each kind changed in which way, without the names and values that differ from shot to shot."""
    shapes: Counter[tuple[str, str]] = Counter()
    for change in ("created", "deleted", "renamed"):
        shapes["object", change] += len(changes[change])
    for entry in changes["modified"]:
        shapes["object", f"modified ({', '.join(sorted(entry['fields']))})"] += 1
    for entry in changes["other"]:
        attributes = {_IN_BRACKETS.sub("[…]", each) for each in entry.get("values") or entry.get("fields", ())}
        shapes[entry["kind"], entry["change"] + (f" ({', '.join(sorted(attributes))})" if attributes else "")] += 1
    ordered = sorted((+shapes).items(), key=lambda each: (each[0][0] != "object", each[0]))
    return "; ".join(f"{count} {_plural(kind, count)} {change}" for (kind, change), count in ordered) or "no changes"


def _plural(kind: str, count: int) -> str:
    word = kind.replace("_", " ")
    return word if count == 1 or word.endswith("s") else re.sub("(?<=sh)$", "e", re.sub("(?<=r)y$", "ie", word)) + "s"
