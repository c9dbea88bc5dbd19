"""The state of a scene's items, and the difference between two states."""

from __future__ import annotations

import enum
from typing import Any, Hashable, Iterator, Mapping, NamedTuple

OBJECT = "object"


class Depth(enum.IntEnum):
    """How hard a watcher looks."""

    GLANCE = 1  # what the host has reported; must cost nothing when nothing happened
    EXACT = 2  # around an edit of ours, which says what it touches
    THOROUGH = 3  # around code that may do anything


class Animated(NamedTuple):
    """A field's value that follows the timeline. Moving to another frame does not count as changing it."""

    frame: float
    value: Hashable


class State(NamedTuple):
    """One item. Each field holds any value that is equal for as long as that aspect of the item is unchanged."""

    kind: str
    name: str
    fields: Mapping[str, Hashable]

    @property
    def follows_the_frame(self) -> bool:
        return Animated in map(type, self.fields.values())

    def fields_unlike(self, other: State) -> list[str]:
        if self.fields == other.fields:
            return []
        names = {**self.fields, **other.fields}
        return [name for name in names if not _same(self.fields.get(name), other.fields.get(name))]


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, Animated) and isinstance(other, Animated) and one.frame != other.frame:
        return True
    return bool(_value(one) == _value(other))


def _value(field: Any) -> Any:
    return field.value if isinstance(field, Animated) else field


class Scan(NamedTuple):
    """Fresh states by the watcher's own keys, which survive renames and undo. None means that the item is gone."""

    states: Mapping[Hashable, State | None]
    complete: bool = True  # false where a change may have gone unseen
    notified: bool = False  # the host reported edits, whether or not a field shows them


class Touch(NamedTuple):
    """The host's latest notification about an item, which says when it changed but hardly how."""

    at: float
    kind: str
    name: str
    what: tuple[str, ...]


class Delta:
    """Items that differ, each with its state before and after."""

    def __init__(self, complete: bool = True, notified: bool = False) -> None:
        self.complete = complete
        self.notified = notified
        self.items: dict[Hashable, tuple[State | None, State | None]] = {}

    def __len__(self) -> int:
        return len(self.items)

    def note(self, key: Hashable, before: State | None, after: State | None) -> None:
        before = self.items[key][0] if key in self.items else before
        if before is after or (before and after and before.name == after.name and not before.fields_unlike(after)):
            self.items.pop(key, None)
        else:
            self.items[key] = (before, after)

    def extend(self, later: Delta) -> None:
        self.complete = self.complete and later.complete
        self.notified = self.notified or later.notified
        for key, (before, after) in later.items.items():
            self.note(key, before, after)

    def describe(self) -> dict[str, Any]:
        """The `changes` of a result."""
        lists: dict[str, list[Any]] = {"created": [], "deleted": [], "renamed": [], "modified": [], "other": []}
        for before, after in sorted(self.items.values(), key=_by_name):
            for key, entry in _entries(before, after):
                lists[key].append(entry)
        return {**lists, "counts": {key: len(entries) for key, entries in lists.items()}, "complete": self.complete}


def _by_name(pair: tuple[State | None, State | None]) -> tuple[str, str]:
    state = pair[1] or pair[0]
    return (state.kind, state.name) if state else ("", "")


def _entries(before: State | None, after: State | None) -> Iterator[tuple[str, Any]]:
    state = after or before
    if state is None:
        return
    changes: list[tuple[str, Any, dict[str, Any]]] = []
    if before is None or after is None:
        changes.append(("deleted" if before else "created", state.name, {}))
    else:
        if before.name != after.name:
            changes.append(("renamed", {"from": before.name, "to": after.name}, {"from": before.name}))
        fields = before.fields_unlike(after)
        if fields:
            changes.append(("modified", {"name": after.name, "fields": fields}, {"fields": fields}))
    for change, entry, detail in changes:
        if state.kind == OBJECT:
            yield change, entry
        else:
            yield "other", {"kind": state.kind, "name": state.name, "change": change, **detail}
