"""Refusing a regular expression that could freeze the host. Python's matching cannot be interrupted.

A backtracking matcher tries, at worst, every way in which each part of the pattern can reach each position of the
text. Counting those ways is quick even where trying them would take years, so they are counted first.
"""

from __future__ import annotations

import importlib
import re
import sys
from collections import Counter
from typing import Any, Iterable

from .. import limits
from .registry import invalid

_parser, _compiler = map(
    importlib.import_module,
    ("re._parser", "re._compiler") if sys.version_info >= (3, 11) else ("sre_parse", "sre_compile"),
)
_PROBE_CHARS = 32


class BoundedPattern:
    def __init__(self, pattern: str) -> None:
        self._compiled = re.compile(pattern)
        self._tree = _parser.parse(pattern)
        self._atoms: dict[tuple[int, int], Any] = {}
        self._always_quick: dict[int, bool] = {}  # by the length of the text
        self._steps = 0

    def require_quick_in_general(self) -> None:
        """Try the texts on which a careless pattern is slowest: long runs of one character."""
        for character in {*self._compiled.pattern, *"a0 _"}:
            self._require_quick(character * _PROBE_CHARS)

    def sub(self, replacement: str, text: str) -> str:
        self._require_quick(text)
        return self._compiled.sub(replacement, text)

    def _require_quick(self, text: str) -> None:
        if len(text) not in self._always_quick:
            self._always_quick[len(text)] = self._is_quick(None, len(text))
        if not self._always_quick[len(text)] and not self._is_quick(text, len(text)):
            cause = "The pattern can match a name in so many ways that it could freeze the host."
            raise invalid(cause, "Use fewer repeats, and none inside another. 'find' takes plain text.")

    def _is_quick(self, text: str | None, length: int) -> bool:
        self._steps = 0
        try:
            self._follow(self._tree, Counter(range(length + 1)), text, length)
        except OverflowError:
            return False
        return True

    def _follow(self, parts: Any, ways: Counter[int], text: str | None, length: int) -> Counter[int]:
        """From the ways to each position before these parts, to those after. A text of None fits every part."""
        self._spend(ways)
        for index, (code, argument) in enumerate(parts):
            name = str(code)
            if not ways:
                break
            if name.endswith("_REPEAT"):
                ways = self._repeat(*argument, ways=ways, text=text, length=length)
            elif name == "SUBPATTERN":
                has_own_flags = argument[1] or argument[2]
                ways = self._follow(argument[3], ways, None if has_own_flags else text, length)
            elif name == "ATOMIC_GROUP":
                ways = self._follow(argument, ways, text, length)
            elif name in ("BRANCH", "GROUPREF_EXISTS"):
                branches = argument[1] if name == "BRANCH" else argument[1:]
                ways = _total(self._follow(each or (), ways, text, length) for each in branches)
            elif name in ("ASSERT", "ASSERT_NOT"):
                looks_ahead = argument[0] > 0
                start = ways if looks_ahead else Counter({0: sum(ways.values())})
                self._follow(argument[1], start, text if looks_ahead else None, length)
            elif name == "GROUPREF":  # of any length
                ways = _total(Counter(dict.fromkeys(range(at, length + 1), count)) for at, count in ways.items())
            else:
                width = 0 if name in ("AT", "FAILURE") else 1
                fitting = (at for at in ways if text is None or self._atom(parts, index).match(text, at))
                ways = Counter({at + width: ways[at] for at in fitting if at + width <= length})
            self._spend(ways)
        return ways

    def _repeat(
        self, least: int, most: int, body: Any, *, ways: Counter[int], text: str | None, length: int
    ) -> Counter[int]:
        after: Counter[int] = Counter()
        for done in range(min(most, least + length + 1) + 1):
            if done:
                ways = self._follow(body, ways, text, length)
            if not ways:
                break
            if done >= least:
                after.update(ways)
        return after

    def _atom(self, parts: Any, index: int) -> Any:
        if (id(parts), index) not in self._atoms:
            self._atoms[id(parts), index] = _compiler.compile(parts[index : index + 1])
        return self._atoms[id(parts), index]

    def _spend(self, ways: Counter[int]) -> None:
        self._steps += sum(ways.values())
        if self._steps > limits.RENAME_STEPS:
            raise OverflowError


def _total(counts: Iterable[Counter[int]]) -> Counter[int]:
    total: Counter[int] = Counter()
    for each in counts:
        total.update(each)
    return total
