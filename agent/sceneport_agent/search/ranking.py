"""Ranking API entries against plain words."""

from __future__ import annotations

import collections
import difflib
import heapq
import math
import re
from typing import Iterable

from ..hosts.interfaces.api_index import ApiEntry
from .vocabulary import synonyms, terms

# What a term counts for, by where an entry has it.
_IN_NAME, _IN_TITLE, _IN_OWNER, _IN_SUMMARY, _IN_KEYWORDS = 1.0, 0.9, 0.75, 0.55, 0.35
_AS_SYNONYM, _AS_NEAR_MISS = 0.7, 0.6
_SHORTLIST = 300
_MOST_TERMS = 24


class Ranking:
    def __init__(self, entries: Iterable[ApiEntry]) -> None:
        self._entries = list(entries)
        self._postings: dict[str, dict[int, float]] = collections.defaultdict(dict)
        for number, entry in enumerate(self._entries):
            owner, own = _parts(entry.name)
            places = (entry.keywords, _IN_KEYWORDS), (entry.summary, _IN_SUMMARY), (owner, _IN_OWNER)
            for text, worth in (*places, (entry.title, _IN_TITLE), (own, _IN_NAME)):
                for term in terms(text):
                    self._postings[term][number] = worth

    def best(self, query: str, limit: int, kind: str | None = None) -> list[ApiEntry]:
        asked = [self._readings(term) for term in list(dict.fromkeys(terms(query)))[:_MOST_TERMS]]
        scores = self._scores(asked)
        known = {term: trust for readings in asked for term, trust in readings.items()}
        fitting = [number for number in scores if kind in (None, self._entries[number].kind)]
        spelled = query.strip().lower()

        def rank(number: int) -> tuple[bool, float]:
            entry = self._entries[number]
            is_spelled_out = bool(re.search(r"[._]", spelled)) and f".{entry.name.lower()}".endswith(f".{spelled}")
            return is_spelled_out, scores[number] * _focus(entry, known)

        shortlist = heapq.nlargest(_SHORTLIST, fitting, key=scores.__getitem__)
        return [self._entries[number] for number in heapq.nlargest(limit, shortlist, key=rank)]

    def _readings(self, term: str) -> dict[str, float]:
        """The terms that a word of the query may mean, and how far each is trusted."""
        readings = dict.fromkeys(synonyms(term), _AS_SYNONYM)
        if term not in self._postings and not readings:
            readings = dict.fromkeys(difflib.get_close_matches(term, self._postings, 2, 0.78), _AS_NEAR_MISS)
        return {each: trust for each, trust in {**readings, term: 1.0}.items() if each in self._postings}

    def _scores(self, asked: list[dict[str, float]]) -> dict[int, float]:
        """Rare words count for more, and an entry that has all the words beats one that is strong on a few."""
        sums: dict[int, float] = collections.defaultdict(float)
        hits: dict[int, int] = collections.Counter()
        for readings in filter(None, asked):
            worths: dict[int, float] = {}
            for term, trust in readings.items():
                for number, worth in self._postings[term].items():
                    worths[number] = max(worths.get(number, 0), worth * trust)
            rarity = math.log(2 + len(self._entries) / len(worths))
            for number, worth in worths.items():
                sums[number] += worth * rarity
                hits[number] += 1
        return {
            number: total * math.sqrt(hits[number]) * self._entries[number].weight for number, total in sums.items()
        }


def _parts(name: str) -> tuple[str, str]:
    owner, _, own = name.rpartition(".")
    return owner.rpartition(".")[2], own


def _focus(entry: ApiEntry, known: dict[str, float]) -> float:
    """Higher for an entry that is about what was asked and little else."""

    def share(text: str) -> float:
        own = terms(text)
        return sum(known.get(term, 0) for term in own) / len(own) if own else 0

    owner, own = _parts(entry.name)
    return 1 + 0.5 * max(share(own), share(entry.title)) + 0.15 * share(owner) + 0.25 * share(entry.summary)
