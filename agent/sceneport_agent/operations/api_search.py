"""Searching the running host's own API and the studio's commands."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Any, Hashable

from .. import limits
from ..access import Access
from ..errors import SceneportError
from ..hosts.interfaces.api_index import ApiDetail, ApiEntry, ApiIndex
from ..search.ranking import Ranking
from ..search.vocabulary import terms
from .registry import Call, operation

if TYPE_CHECKING:
    from ..agent import Agent

_STUDIO_WEIGHT = 1.3  # a studio wrote its command to be used in place of the host's
_SUMMARY_CHARS = 400

_rankings: weakref.WeakKeyDictionary[Agent, tuple[Hashable, Ranking]] = weakref.WeakKeyDictionary()


@operation(Access.READ)
def search_dcc_api(call: Call, query: str, limit: int = limits.API_MATCHES) -> dict[str, Any]:
    if not 1 <= limit <= limits.MOST_API_MATCHES:
        hint = f"Ask for 1 to {limits.MOST_API_MATCHES}."
        raise SceneportError("invalid_argument", f"A limit of {limit} is out of range.", hint)
    if len(query) > limits.API_QUERY_CHARS or not terms(query):
        hint = "Say in a few words what you want to do, such as 'bevel edges'."
        raise SceneportError("invalid_argument", "The query has no word to search for, or is too long.", hint)
    if not call.agent.studio.by_name:
        call.host.api_index  # noqa: B018 (with neither, the answer is `unsupported`)
    return {"matches": [_match(call.agent, entry) for entry in _ranking(call.agent).best(query, limit)]}


def similar_commands(agent: Agent, name: str) -> list[str]:
    """For a hint about a command that does not exist."""
    words = " ".join(name[: limits.API_QUERY_CHARS].split(".")[-2:])
    return [entry.name for entry in _ranking(agent).best(words, 3, kind="command")]


def usage(agent: Agent, name: str) -> str | None:
    """For a hint about an argument that does not exist."""
    found = [entry for entry in _ranking(agent).best(name, 5) if entry.name == name]
    return _detail(agent, found[0]).signature if found else None


def _match(agent: Agent, entry: ApiEntry) -> dict[str, Any]:
    detail = _detail(agent, entry)
    return {
        "name": entry.name,
        "kind": entry.kind,
        "signature": detail.signature,
        "summary": (detail.summary or entry.summary or entry.title)[:_SUMMARY_CHARS],
        "effect": detail.effect.value,
        **({"enums": dict(detail.enums)} if detail.enums else {}),
    }


def _detail(agent: Agent, entry: ApiEntry) -> ApiDetail:
    own = agent.studio.by_name.get(entry.name)
    return ApiDetail(f"{own.name}{own.signature}", own.effect) if own else agent.host.api_index.detail(entry)


def _ranking(agent: Agent) -> Ranking:
    index = _index_if_any(agent)
    stamp = index and index.stamp()
    if agent not in _rankings or _rankings[agent][0] != stamp:
        studio = agent.studio.by_name
        entries = [entry for entry in (index.entries() if index else ()) if entry.name not in studio]
        entries += [
            ApiEntry(name, summary=each.summary, keywords=" ".join(each.signature.names), weight=_STUDIO_WEIGHT)
            for name, each in studio.items()
        ]
        _rankings[agent] = stamp, Ranking(entries)
    return _rankings[agent][1]


def _index_if_any(agent: Agent) -> ApiIndex | None:
    try:
        return agent.host.api_index
    except SceneportError:
        return None
