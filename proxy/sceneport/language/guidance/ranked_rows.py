"""Picking rows by their amounts: those over a bound, and the newest, the heaviest or the second."""

from __future__ import annotations

import operator
import re

from ..reading.content import Row, Table
from ..reading.quantities import NUMBER, Dimension, Quantity, quantity, unit
from ..reading.requests import DESTINATION, Request
from ..reading.rows import HIGH, LOW
from ..reading.words import contains, stems, vocabulary, words
from .picks import OutOfDepth, Picker

_ORDINALS = {
    word: n for n, word in enumerate(words("first second third fourth fifth sixth seventh eighth ninth tenth"))
}
_ORDINALS |= {"top": 0, "topmost": 0}
_RANKS: list[tuple[frozenset[str], bool, tuple[Dimension, ...]]] = [  # words, whether highest first, of what
    (vocabulary("newest latest recent recently youngest"), True, ("date", "version")),
    (vocabulary("oldest earliest soonest"), False, ("date", "version")),
    (vocabulary("heaviest biggest largest"), True, ("size",)),
    (vocabulary("lightest smallest"), False, ("size",)),
    (vocabulary("slowest longest"), True, ("duration",)),
    (vocabulary("fastest quickest shortest"), False, ("duration",)),
    (vocabulary("cheapest") | LOW - vocabulary("fewer less lower smaller shorter"), False, ()),
    (HIGH - vocabulary("more higher larger bigger longer greater"), True, ()),
]
BOUND = re.compile(
    r"\b(?:(?P<ge>at least|since)|(?P<le>at most|up to)"
    r"|(?P<lt>under|below|before|(?:less|fewer|lower|smaller|shorter|lighter|faster|cheaper|earlier) than)"
    r"|(?P<gt>over|above|after|exceed\w*|(?:more|\w+er) than))"
    rf" (?P<bound>\d{{4}}-\d\d-\d\d|v\d+|\$?{NUMBER}(?: ?(?:%|[a-zA-Z]+))?)"
)
_NO_SUPERLATIVES = vocabulary("forest request manifest interest contest harvest ingest digest")


async def within_bounds(request: Request, table: Table, rows: list[Row], picker: Picker) -> list[Row]:
    for found in BOUND.finditer(request.unquoted):
        if (bound := quantity(found["bound"])) is None:
            continue
        test = getattr(operator, next(name for name in ("ge", "le", "lt", "gt") if found[name]))
        columns = _columns(request, table, (bound.dimension,))
        column = await picker.settle(request.said, {table.header(n): n for n in columns})
        measures = amounts_in(table, column)
        limit = bound.amount
        if bound.dimension != (dimension := next(iter(measures.values())).dimension):
            units = [each for word in re.findall("[a-zA-Z]+", table.header(column)) if (each := unit(word))]
            if dimension != "number" or bound.dimension not in [each.dimension for each in units[-1:]]:
                raise OutOfDepth
            limit /= units[-1].amount  # the unit is in the column's title
        rows = [row for row in rows if row in measures and test(measures[row].amount, limit)]
        request.use(found[0])
    return rows


def rank_word(request: Request) -> str | None:
    """The word that picks by place or by size."""
    said = words(re.sub(r"\bat (least|most)\b|\btop-\w+", "", request.unquoted))
    ranks = [word for word in said if any(word in each for each, *_ in _RANKS) or _is_a_superlative(word, said)]
    ranks = sorted(ranks, key=lambda word: word in ("most", "least"))
    ranks += [word for word in said if word in (*_ORDINALS, "last", "bottom") and "the" in said[: said.index(word)]]
    return next((word for word in ranks if word not in request.used), None)


def _is_a_superlative(word: str, said: tuple[str, ...]) -> bool:
    is_one = word.endswith("est") and len(word) > 5 and word not in _NO_SUPERLATIVES
    return is_one and contains(said, ["the", word])


async def ranked(request: Request, table: Table, rows: list[Row], picker: Picker) -> list[Row]:
    word = rank_word(request) or ""
    counted = re.search(rf"\b(\d+) (?:most |least |\w+ with the )?{word}|{word} (\d+)\b", request.unquoted)
    count = int(counted[1] or counted[2]) if counted else 1
    place = next((_ORDINALS[each] for each in request.words if each in _ORDINALS), 0)
    request.use(f"{word} {count if counted else ''}")
    if word in ("first", "last") and any(stems(table.header(n)) & request.stems for n in _columns(request, table, ())):
        word = "earliest" if word == "first" else "latest"  # "the one that is due first"
    if word in (*_ORDINALS, "last", "bottom"):
        if rank_word(request) or re.search(r"\bby (?:the )?[a-z]", request.unquoted):
            raise OutOfDepth  # "the second last", or "the top two by size"
        return rows[-count:] if word in ("last", "bottom") else rows[place : place + count]
    column, is_descending = await _ranking(request, word, table, picker)
    measures = amounts_in(table, column)
    rows = sorted((row for row in rows if row in measures), key=measures.__getitem__, reverse=is_descending)
    if len(rows) > place + count and measures[rows[place + count - 1]] == measures[rows[place + count]]:
        raise OutOfDepth  # a tie
    return rows[place : place + count]


async def _ranking(request: Request, word: str, table: Table, picker: Picker) -> tuple[int, bool]:
    """The column that a word such as `newest` is about, and whether it means the highest there."""
    ways, dimensions = next((([way], of) for each, way, of in _RANKS if word in each), ([True, False], ()))
    choices = {}
    for column in _columns(request, table, dimensions):
        is_reversed = "date" in dimensions and "age" in words(table.header(column))
        is_reversed ^= word != "least" and "least" in request.words
        for is_highest in (way != is_reversed for way in ways):
            choices[f"{table.header(column)}: {'highest' if is_highest else 'lowest'}"] = column, is_highest
    picked = await picker.settle(request.about_its_rows, choices)
    request.use(table.header(picked[0]))
    return picked


def _columns(request: Request, table: Table, dimensions: tuple[Dimension, ...]) -> list[int]:
    """Those of amounts that the request names, or else those of the right kind, or else all."""
    kinds = {
        n: next(iter(each.values())).dimension for n in range(len(table.columns)) if (each := amounts_in(table, n))
    }
    head = DESTINATION.split(request.unquoted)[0]
    named = [n for n in kinds if stems(table.header(n)) & stems(head) and not request.is_used(table.header(n))]
    fitting = next(filter(None, ([n for n in kinds if kinds[n] == dimension] for dimension in dimensions)), [])
    return [n for n in named if n in fitting] or named or fitting or list(kinds)


def amounts_in(table: Table, column: int) -> dict[Row, Quantity]:
    """Empty unless every cell that says anything is an amount."""
    filled = [row for row in table.rows if re.search(r"\w", row.cell(column))]
    measures = {row: amount for row in filled if (amount := quantity(row.cell(column)))}
    return measures if len(measures) == len(filled) else {}
