"""Whether two changes to one item concern the same thing.

A list that gained or lost names is changed only at those names. So adding one modifier overlaps with a change to its
width, but not with adding another.
"""

from __future__ import annotations

import collections
import json
from typing import Any, Iterable

from ..hosts.interfaces.watcher import ValueChange


def added_names(change: ValueChange) -> list[Any]:
    """What a list of names gained, if that is all that happened to it."""
    if not _is_of_names(change):
        return []
    remaining = iter(change.after)
    keeps_the_rest = all(name in remaining for name in change.before)
    return _without(change.after, change.before) if keeps_the_rest else []


class Footprint:
    """All that some changes touched, indexed so that a graph of many nodes costs no more for each than a small one."""

    def __init__(self, changes: Iterable[ValueChange]) -> None:
        self._replaced: set[str] = set()
        self._paths: set[str] = set()
        for change in changes:
            self._paths.update(_paths(change))
            if not added_names(change):
                self._replaced.add(change.attribute)
        self._containers = {outer for path in self._paths for outer in _containers(path)}

    def overlaps(self, change: ValueChange) -> bool:
        return change.attribute in self._replaced or any(
            path in self._containers or not self._paths.isdisjoint(_containers(path)) for path in _paths(change)
        )


def _paths(change: ValueChange) -> list[str]:
    if not _is_of_names(change):
        return [change.attribute]
    names = _without(change.after, change.before) + _without(change.before, change.after)
    return [f"{change.attribute}[{json.dumps(name, ensure_ascii=False)}]" for name in names]


def _containers(path: str) -> list[str]:
    """The path itself, and each one that it is within."""
    return [path, *(path[:end] for end, letter in enumerate(path) if letter in ".[")]


def _is_of_names(change: ValueChange) -> bool:
    lists = change.before, change.after
    return all(isinstance(each, list) and all(name is None or isinstance(name, str) for name in each) for each in lists)


def _without(names: list[Any], others: list[Any]) -> list[Any]:
    return list((collections.Counter(names) - collections.Counter(others)).elements())
