"""Searching the running host's own API and the studio's commands together."""

from __future__ import annotations

import weakref
from typing import Hashable

from .. import limits
from ..errors import SceneportError
from ..hosts.interfaces.api_index import ApiDetail, ApiEntry, ApiIndex
from ..hosts.interfaces.host import Host
from ..results.reading import Match
from ..studio.commands import StudioCommands
from .ranking import Ranking

_STUDIO_WEIGHT = 1.3  # a studio wrote its command to be used in place of the host's
_SUMMARY_CHARS = 400

_rankings: weakref.WeakKeyDictionary[Host, tuple[Hashable, Ranking]] = weakref.WeakKeyDictionary()


class ApiSearch:
    def __init__(self, host: Host, studio: StudioCommands) -> None:
        self._host = host
        self._studio = studio.by_name

    def matches(self, query: str, limit: int) -> list[Match]:
        return [self._match(entry) for entry in self._ranking().best(query, limit)]

    def similar_commands(self, name: str) -> list[str]:
        """For a hint about a command that does not exist."""
        words = " ".join(name[: limits.API_QUERY_CHARS].split(".")[-2:])
        return [entry.name for entry in self._ranking().best(words, 3, kind="command")]

    def usage(self, name: str) -> str | None:
        """For a hint about an argument that does not exist."""
        found = [entry for entry in self._ranking().best(name, 5) if entry.name == name]
        return self._detail(found[0]).signature if found else None

    def _match(self, entry: ApiEntry) -> Match:
        detail = self._detail(entry)
        summary = (detail.summary or entry.summary or entry.title)[:_SUMMARY_CHARS]
        match = Match(
            name=entry.name, kind=entry.kind, signature=detail.signature, summary=summary, effect=detail.effect.value
        )
        if detail.enums:
            match["enums"] = dict(detail.enums)
        if detail.advice:
            match["advice"] = detail.advice
        return match

    def _detail(self, entry: ApiEntry) -> ApiDetail:
        own = self._studio.get(entry.name)
        return ApiDetail(f"{own.name}{own.signature}", own.effect) if own else self._host.api_index.detail(entry)

    def _ranking(self) -> Ranking:
        index = self._index_if_any()
        stamp = index and index.stamp()
        if self._host not in _rankings or _rankings[self._host][0] != stamp:
            entries = [entry for entry in (index.entries() if index else ()) if entry.name not in self._studio]
            entries += [
                ApiEntry(name, summary=each.summary, keywords=" ".join(each.signature.names), weight=_STUDIO_WEIGHT)
                for name, each in self._studio.items()
            ]
            _rankings[self._host] = stamp, Ranking(entries)
        return _rankings[self._host][1]

    def _index_if_any(self) -> ApiIndex | None:
        try:
            return self._host.api_index
        except SceneportError:
            return None
