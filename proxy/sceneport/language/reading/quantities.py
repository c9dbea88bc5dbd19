"""Amounts as they are written: `1.5 GB`, `2 h 10 min`, `v012`, `3 days ago`, `12 Mar 2025`, `twenty-five`."""

from __future__ import annotations

import contextlib
import re
from datetime import date, datetime
from typing import Literal, NamedTuple

Dimension = Literal["number", "size", "duration", "date", "version"]

NUMBER = r"-?(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)"

_UNIT_TABLE: list[tuple[str, float, Dimension]] = [
    ("b byte", 1, "size"),
    ("kb kib kilobyte", 2**10, "size"),
    ("mb mib megabyte", 2**20, "size"),
    ("gb gib gig gigabyte", 2**30, "size"),
    ("tb tib terabyte", 2**40, "size"),
    ("ms millisecond", 0.001, "duration"),
    ("s sec second", 1, "duration"),
    ("m min minute", 60, "duration"),
    ("h hr hour", 3600, "duration"),
    ("d day", 86400, "duration"),
    ("w week", 7 * 86400, "duration"),
    ("month", 30 * 86400, "duration"),
    ("year", 365 * 86400, "duration"),
]
_UNITS = {name: (factor, dimension) for names, factor, dimension in _UNIT_TABLE for name in names.split()}
_DAY_FORMATS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b", "%d %B", "%b %d", "%B %d")

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: n for n, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_SPELLED |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_NUMERAL = "|".join([*_SPELLED, *_MULTIPLES])
_BETWEEN_NUMERALS = r"(?:(?<=hundred) and |(?<=thousand) and |[ -])"
_IN_WORDS = re.compile(
    rf"\b(?:a (?=dozen|hundred|thousand))?(?:{_NUMERAL})\b(?:{_BETWEEN_NUMERALS}(?:{_NUMERAL})\b)*", re.I
)
_NEGATIVE = re.compile(r"(?:(?<=\bto )minus|(?<=\bat )minus|(?<=\bof )minus|\bnegative) (?=\.?\d)", re.I)


class Quantity(NamedTuple):
    amount: float  # in bytes or seconds, where it has a unit
    dimension: Dimension


def unit(word: str) -> Quantity | None:
    word = word.casefold()
    found = _UNITS.get(word) or _UNITS.get(word.removesuffix("s"))
    return Quantity(*found) if found else None


def quantity(text: str) -> Quantity | None:
    """None unless that is all that the text says."""
    text, today = text.strip().casefold(), (date.today() - date.min).total_seconds()
    if when := moment(text):
        return Quantity((when - datetime.min).total_seconds(), "date")
    if text.endswith(" ago") and (age := quantity(re.sub(r"^an? ", "1 ", text.removesuffix(" ago")))):
        return Quantity(today - age.amount, "date")
    if text in ("today", "just now", "yesterday"):
        return Quantity(today - 86400 * (text == "yesterday"), "date")
    if re.fullmatch(r"v\d+(\.\d+)*", text):
        return Quantity(sum(int(part) / 1000**n for n, part in enumerate(text[1:].split("."))), "version")
    if re.fullmatch(r"\d+(:\d\d)+", text):
        return Quantity(sum(int(part) * 60**n for n, part in enumerate(reversed(text.split(":")))), "duration")
    terms = re.findall(rf"({NUMBER}) ?([a-z]*)", text)
    if not re.fullmatch(rf"[$€£#]?(?:{NUMBER} ?[a-z%°]* ?){{1,3}}", text):
        return None
    amounts, units = [float(each.replace(",", "")) for each, _ in terms], [unit(each) for _, each in terms]
    if known := [each for each in units if each] if all(units) else []:
        return Quantity(sum(n * each.amount for n, each in zip(amounts, known, strict=True)), known[0].dimension)
    return Quantity(amounts[0] * (1000 if terms[0][1] == "k" else 1), "number")


def moment(text: str) -> datetime | None:
    """A day with no year is in this year."""
    with contextlib.suppress(ValueError):
        if re.match(r"\d{4}-\d\d-\d\d", text):
            return datetime.fromisoformat(text).replace(tzinfo=None)
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b|,| of", "", text)
    for pattern in _DAY_FORMATS if re.search("[a-zA-Z]{3}", plain) else ():
        with contextlib.suppress(ValueError):
            year = "" if "%Y" in pattern else f" {date.today().year}"
            return datetime.strptime(plain + year, pattern + " %Y" * bool(year))
    return None


def in_digits(text: str) -> str:
    """`two hundred` is 200. `The failed one` counts nothing, and becomes `the failed item`."""

    def digits(found: re.Match[str]) -> str:
        before, after = text[: found.start()].split()[-1:], text[found.end() :].split()[:1]
        is_a_count = before in (
            ["to"],
            ["by"],
            ["of"],
            ["than"],
            ["just"],
            ["only"],
            ["add"],
            ["up"],
            ["down"],
            ["minus"],
        )
        if found[0].casefold() == "one" and not (
            is_a_count or after in (["more"], ["less"], ["fewer"]) or unit("".join(after))
        ):
            return "item" if before else "a"
        thousands = rest = 0
        for word in re.split(" and |[ -]", found[0].casefold().removeprefix("a ")):
            rest = (rest or 1) * _MULTIPLES[word] if word in _MULTIPLES else rest + _SPELLED[word]
            thousands, rest = (rest, 0) if word == "thousand" else (thousands, rest)
        return str(thousands + rest)

    return re.sub(r"\bones\b", "items", _NEGATIVE.sub("-", _IN_WORDS.sub(digits, text)))
