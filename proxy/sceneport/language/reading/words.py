"""A sentence as words that can be compared with a page's, and ticked off as they are understood."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

QUOTED = re.compile(r"""(?<!\w)(?:'(.+?)'|"(.+?)"|\u2018(.+?)\u2019|\u201c(.+?)\u201d)(?!\w)""")

_WORD = re.compile(r"(?:(?<!\w)-)?\d+(?:,\d{3})*(?:\.\d+)?(?![\w]|\.\w)|\w+(?:\.\w+)*|[<>\u2264\u2265\u2260]|!=")
_NUMBER = re.compile(r"-?\d+(,\d{3})*(\.\d+)?")
_NUMBER_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
# Plurals that the usual endings get wrong: `caches` is not formed like `patches`, nor `movies` like `copies`.
_ENDS_IN_E = re.compile(r"(cache|niche|movie|cookie|zombie|[ao]use|diffuse|^(re|f)?use|^[dlpt]ie)s$")
_ENDS_IN_S = re.compile(r"(alias|atlas|bias|canvas|lens)(?:es)?")


def _normal(word: str) -> str:
    word = word.casefold()
    if _NUMBER.fullmatch(word):
        return word.replace(",", "").rstrip("0").rstrip(".") if "." in word else word.replace(",", "")
    if word in _NUMBER_WORDS:
        return str(_NUMBER_WORDS.index(word))
    if not word.isalpha() or len(word) < 4 or word.endswith(("ss", "us", "is")):
        return word
    if _ENDS_IN_E.search(word):
        return word[:-1]
    if found := _ENDS_IN_S.fullmatch(word):
        return found[1]
    return re.sub(r"(?<=ss|sh|ch|us)es$|(?<=x)es$|s$", "", re.sub("ies$", "y", word))


def _as_written(text: str) -> list[str]:
    spelled_out = re.sub(r"n['\u2019]t\b", " not", re.sub(r"\bcan(no|['\u2019])t\b", "can not", text))
    return _WORD.findall(re.sub(r"(?<=\w)['\u2019]s\b", "", spelled_out))


def words(text: str) -> tuple[str, ...]:
    """In lower case and in the singular. `rendering` and `rendered` stay apart, as they do in a status column."""
    return tuple(map(_normal, _as_written(text)))


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(words(text))


FILLERS = vocabulary(
    "a an the is are was were be been has have of in at to for with as that which there its their currently now "
    "right exactly set show shows shown showing display displays displayed visible present listed lists says reads "
    "named called does do page panel window please"
)
NEGATIONS = vocabulary("no not none nothing nobody never neither nor without")
UNIVERSALS = vocabulary("all every each everything everyone everybody")


def stems(text: str) -> frozenset[str]:
    """Looser than `words`, to tell what is related: `approve` meets `approved`, and `hero` meets `hero_v2`."""
    whole = [word for word in words(text) if word not in FILLERS]
    parts = [part for word in whole if "_" in word or "." in word for part in re.split(r"[_.]", word)]
    return frozenset(re.sub(r"(?<=\w{3})(ing|ed|al|e|ion)$", "", word) for word in [*whole, *parts] if word)


def number(word: str) -> float | None:
    return float(word.replace(",", "")) if _NUMBER.fullmatch(word) else None


class Comparison(NamedTuple):
    test: Callable[[float, float], bool]
    bound: float

    def holds(self, value: float) -> bool:
        return self.test(value, self.bound)


_COMPARISONS = [
    (words(phrase), test)
    for phrases, test in [
        ("at least,no fewer than,no less than", operator.ge),
        ("at most,no more than,up to", operator.le),
        ("more than,greater than,higher than,larger than,bigger than,longer than,over,above,exceeds,>", operator.gt),
        ("less than,fewer than,lower than,smaller than,shorter than,under,below,<", operator.lt),
    ]
    for phrase in phrases.split(",")
]


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = words(text)
        self._taken: set[int] = set()

    @property
    def literals(self) -> list[tuple[str, ...]]:
        """What is meant to the letter: quotations, names with a capital, and ids such as sh010."""
        quotations = [words("".join(groups)) for groups in QUOTED.findall(self.text)]
        names = [
            (_normal(word),)
            for place, word in enumerate(_as_written(QUOTED.sub(" a ", self.text)))
            if (place and word[0].isupper()) or (number(word) is None and re.search(r"[\d_]", word))
        ]
        return [each for each in [*quotations, *names] if each]

    def find(self, phrase: Sequence[str]) -> range | None:
        """Where the phrase is, among the words that are not taken yet."""
        for start in range(len(self.words) - len(phrase) + 1 if phrase else 0):
            span = range(start, start + len(phrase))
            if self.words[start : span.stop] == tuple(phrase) and self._taken.isdisjoint(span):
                return span
        return None

    def take(self, phrase: Sequence[str]) -> range | None:
        span = self.find(phrase)
        self._taken.update(span or ())
        return span

    def take_any(self, wanted: Iterable[str]) -> list[str]:
        known = frozenset(wanted)
        places = [place for place, word in self.open() if word in known]
        self._taken.update(places)
        return [self.words[place] for place in places]

    def take_comparison(self, place: int) -> Comparison:
        """The number at this place, with any words such as `more than` before it."""
        self._taken.add(place)
        bound = float(self.words[place])
        for phrase, test in _COMPARISONS:
            if self.words[max(place - len(phrase), 0) : place] == phrase:
                self._taken.update(range(place - len(phrase), place))
                return Comparison(test, bound)
        return Comparison(operator.eq, bound)

    def open(self) -> list[tuple[int, str]]:
        return [(place, word) for place, word in enumerate(self.words) if place not in self._taken]

    def numbers(self) -> list[int]:
        return [place for place, word in self.open() if number(word) is not None]

    def rest(self, known: Iterable[str] = ()) -> list[str]:
        """The words that carry meaning and are not understood yet."""
        understood = FILLERS.union(known)
        return [word for _, word in self.open() if word not in understood]


def contains(whole: Sequence[str], phrase: Sequence[str]) -> bool:
    return bool(phrase) and f" {' '.join(phrase)} " in f" {' '.join(whole)} "
