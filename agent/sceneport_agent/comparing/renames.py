"""Recognising renamed items. Files keep no identity but the name, so it goes by content and by who refers to whom."""

from __future__ import annotations

import collections
from typing import Callable, Hashable, Iterable, Mapping

from ..hosts.interfaces.comparing import Anatomy
from ..hosts.interfaces.watcher import OBJECT, State

_UNKNOWN = -1
_TELLING_PIECES = {OBJECT: "data", "scene": "children"}  # what it holds tells it, even if it was also changed


class _Side:
    """Those items of one file that differ from the other's, or that the other has no name for."""

    def __init__(self, own: Mapping[int, State], other: Mapping[int, State], anatomy: Callable[[State], Anatomy]):
        self.states = own
        self.parts = {key: anatomy(state) for key, state in own.items() if differs(state, other.get(key))}
        self.unpaired = {key for key in self.parts if key not in other and own[key].fields}
        self.known_as: dict[int, int] = {}  # their numbers in the earlier file

    def likeness(self, key: int) -> Hashable:
        return self.states[key].kind, self.parts[key].content

    def signature(self, key: int) -> Hashable:
        references = self.parts[key].references.items()
        return self.likeness(key), frozenset((piece, self._known(keys)) for piece, keys in references)

    def holdings(self, key: int) -> Hashable:
        kind = self.states[key].kind
        known = self._known(self.parts[key].references.get(_TELLING_PIECES.get(kind, ""), ()))
        return (kind, known) if known and _UNKNOWN not in known else None

    def candidates(self) -> list[int]:
        """By name. Not the data of unpaired items alone: a new cube's mesh is not that of a deleted cube."""
        bound = self._referred_to(self.unpaired) - self._referred_to(self.parts.keys() - self.unpaired)
        free = [key for key in self.unpaired if key not in bound or self.states[key].kind == OBJECT]
        return sorted(free, key=lambda key: self.states[key].name)

    def _known(self, keys: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted(_UNKNOWN if key in self.unpaired else self.known_as.get(key, key) for key in keys))

    def _referred_to(self, users: Iterable[int]) -> set[int]:
        return {key for user in users for keys in self.parts[user].references.values() for key in keys}


def find(
    before: Mapping[int, State], after: Mapping[int, State], anatomy: Callable[[State], Anatomy]
) -> dict[int, int]:
    """For each renamed item, its number in `before` by its number in `after`."""
    if before.keys() <= after.keys() or after.keys() <= before.keys():
        return {}
    old, new = _Side(before, after, anatomy), _Side(after, before, anatomy)
    for key in sorted(old.parts.keys() & new.parts.keys()):
        _follow(old, new, key, key)
    while (  # the surest way first
        _pair_by(_Side.signature, old, new)
        or _pair_by(_Side.holdings, old, new)
        or _pair_by(_Side.signature, old, new, twins_too=True)
    ):
        pass
    return new.known_as


def _pair_by(mark: Callable[[_Side, int], Hashable], old: _Side, new: _Side, twins_too: bool = False) -> bool:
    """Whether any were paired."""
    groups: dict[Hashable, tuple[list[int], list[int]]] = collections.defaultdict(lambda: ([], []))
    for index, side in enumerate((old, new)):
        for key in side.candidates():
            groups[mark(side, key)][index].append(key)
    groups.pop(None, None)
    count = len(new.known_as)
    for ones, others in groups.values():
        for one, other in zip(ones, others) if twins_too or len(ones) == len(others) == 1 else ():
            if one in old.unpaired and other in new.unpaired:
                _pair(old, new, one, other)
                _follow(old, new, one, other)
    return len(new.known_as) > count


def _follow(old: _Side, new: _Side, before: int, after: int) -> None:
    """These two are one item. Where they refer to unpaired items that are alike, so are those."""
    waiting = [(before, after)]
    while waiting:
        before, after = waiting.pop()
        for piece, keys in old.parts[before].references.items():
            ones = [key for key in keys if key in old.unpaired]
            others = [key for key in new.parts[after].references.get(piece, ()) if key in new.unpaired]
            for one, other in zip(ones, others) if len(ones) == len(others) else ():
                if one in old.unpaired and other in new.unpaired and old.likeness(one) == new.likeness(other):
                    _pair(old, new, one, other)
                    waiting.append((one, other))


def _pair(old: _Side, new: _Side, before: int, after: int) -> None:
    old.unpaired.remove(before)
    new.unpaired.remove(after)
    new.known_as[after] = before


def differs(state: State, other: State | None) -> bool:
    return other is None or state.fields != other.fields
