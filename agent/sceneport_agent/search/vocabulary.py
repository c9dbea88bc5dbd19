"""From plain words and identifiers to the terms that the API search compares."""

from __future__ import annotations

import functools
import re

_WORD = re.compile(r"[A-Z]+s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\da-zA-Z_]+")
_FILLER = re.compile(
    "a|an|the|of|to|in|on|for|from|into|onto|with|by|at|as|is|are|be|it|its|s|this|that|these|those|and|or|i|my|we|how"
    "|do|does|can|what|which|want|please|some|several|another|under"
)
_ENDINGS = (
    *(("ices", "ex"), ("ies", "y"), ("ically", "ic"), ("ations", "at"), ("ation", "at"), ("ctions", "ct")),
    *(("ction", "ct"), ("sion", "d"), ("ency", "ent"), ("ing", ""), ("ed", ""), ("ss", "ss"), ("s", "")),
)
_SHORTEST_STEM = 3

# Words that people and the hosts use for the same thing.
_SYNONYMS = (
    "add create new make insert",
    "delete remove erase purge",
    "clear reset remove",
    "duplicate copy clone double",
    "join merge combine weld",
    "separate split",
    "move translate",
    "location position translate",
    "scale resize",
    "size dimensions",
    "set change switch assign",
    "load open import",
    "save write",
    "hide invisible visibility",
    "all everything",
    "light lamp",
    "brightness power energy intensity strength",
    "polygon face poly",
    "triangle tris triangulate",
    "vertex vert",
    "texture image",
    "keyframe key",
    "unused orphan",
    "reduce decimate simplify",
    "last end",
    "first start",
    "count number many",
    "width horizontal",
    "height vertical",
    "path filepath",
    "center centre",
    "color colour",
    "connect link",
    "enable use",
    "material shader",
    "box cube",
    "ball sphere",
)


def terms(text: str) -> list[str]:
    return list(filter(None, map(_term, _WORD.findall(text))))


def synonyms(term: str) -> set[str]:
    return {other for group in _synonym_groups() if term in group for other in group} - {term}


@functools.lru_cache(maxsize=None)
def _synonym_groups() -> list[set[str]]:
    return [set(terms(group)) for group in _SYNONYMS]


@functools.lru_cache(maxsize=50_000)
def _term(word: str) -> str:
    """A rough stem, the same for 'rotate', 'rotated' and 'rotation'. Empty for a filler word."""
    word = word.lower()
    if _FILLER.fullmatch(word):
        return ""
    for ending, replacement in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= (2 if ending == "s" else _SHORTEST_STEM):
            word = word[: -len(ending)] + replacement
            break
    if len(word) > _SHORTEST_STEM and (word[-1] == "e" or word[-1] == word[-2]):
        return word[:-1]
    return word
