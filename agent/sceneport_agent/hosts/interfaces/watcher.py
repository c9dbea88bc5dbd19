"""Reading the state of a scene's items, from which revisions and diffs are made."""

from __future__ import annotations

import enum
from typing import Any, Hashable, Mapping, NamedTuple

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


class Watcher:
    """Reads the scene's items for diffs and revisions. This one sees nothing, and says so."""

    def start(self) -> Mapping[Hashable, State]:
        """Every item. From now on, listen for the host's notifications."""
        return {}

    def scan(self, known: Mapping[Hashable, State], depth: Depth) -> Scan:
        """At least the items that differ from `known`."""
        return Scan({}, complete=False)

    def stop(self) -> None:
        """Stop listening."""

    def touches(self) -> Mapping[Hashable, Touch]:
        """For the items that still exist, even from before `start`, if the host tells of them that cheaply."""
        return {}
