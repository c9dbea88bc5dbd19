"""The lines of a page that bear on a sentence, with the counting done. Their number does not grow with the page."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeVar

from .. import limits
from .content import Content, Item, Row, Table
from .quantities import quantity, unit
from .rows import Selection, select
from .words import stems, vocabulary, words

T = TypeVar("T")

_EXTREMES = vocabulary("most least fewest highest lowest largest smallest biggest longest shortest maximum minimum")
_SUMS = vocabulary("total sum altogether together combined average")


class Excerpt(NamedTuple):
    lines: list[str]
    is_whole: bool
    has_all_matches: bool  # the rows that the sentence selects are all there, or all named
    has_all_values: bool  # what is left out is only the names and numbers of rows
    sources: dict[str, Item | Row]  # by line


def excerpt(text: str, content: Content) -> Excerpt:
    selection = select(text, content)
    items = best(text, content.items, lambda item: item.line, limits.LINES_SHOWN)
    lines = [item.line for item in items]
    shown: list[Item | Row] = [*items]
    is_whole = has_all_values = len(items) == len(content.items)
    tables = best(text, content.tables, lambda table: f"{table.name} {' '.join(table.headers)}", limits.TABLES_SHOWN)
    if selection and selection.table not in tables:
        tables.append(selection.table)
    for table in tables:
        own = selection if selection and selection.table is table else None
        rows = rows_shown(text, table, own)
        shown += rows
        lines += [size_line(table), *(row.line for row in rows)]
        if len(rows) < len(table.rows):
            tallies = _tallies(table)
            lines += [f"({len(table.rows) - len(rows)} other {table.noun}s are left out)", *filter(None, tallies)]
            is_whole, has_all_values = False, has_all_values and bool(tallies) and all(tallies)
        lines += _computed(own) if own else []
    has_all_tables = len(tables) == len(content.tables)
    has_all_matches = bool(selection and selection.conditions and len(selection.rows) <= limits.NAMES_SHOWN)
    is_whole = is_whole and has_all_tables and all(len(line) <= limits.LINE_CHARS for line in lines)
    sources = {_quotable(each.line): each for each in shown}
    return Excerpt(list(map(_quotable, lines)), is_whole, has_all_matches, has_all_values and has_all_tables, sources)


def _quotable(line: str) -> str:
    """OpenAI's strict mode takes no quotation mark or line break in an enum."""
    return line[: limits.LINE_CHARS].replace('"', "'").replace("\n", " ")


def best(text: str, candidates: Sequence[T], line: Callable[[T], str], count: int) -> list[T]:
    """Those that share the most with the sentence, in their own order. A rare word counts for more."""
    if len(candidates) <= count:
        return list(candidates)
    wanted = stems(text)
    shared = [wanted & stems(line(each)) for each in candidates]
    frequency = Counter(stem for each in shared for stem in each)
    scores = [sum(math.log(1 + len(candidates) / frequency[stem]) for stem in sorted(each)) for each in shared]
    places = sorted(range(len(candidates)), key=lambda place: -scores[place])[:count]
    return [candidates[place] for place in sorted(places)]


def rows_shown(text: str, table: Table, selection: Selection | None) -> list[Row]:
    if len(table.rows) <= limits.ROWS_SHOWN:
        return table.rows
    if selection and selection.conditions:
        named = {row for key in selection.keys for row in key.rows}
        if rows := [row for row in table.rows if row in named] or selection.rows:
            return rows[: limits.ROWS_SHOWN]
    related = best(text, table.rows, lambda row: " ".join([*row.cells, *row.node.states]), limits.FEW_ROWS)
    return related if table.rows[-1] in related or "last" not in words(text) else [*related, table.rows[-1]]


def size_line(table: Table) -> str:
    if part := table.node.partial:
        return f"{table.name}: only {len(table.rows)} of its {part.total or 'many'} {table.noun}s are loaded"
    return (
        f"{table.name}: {len(table.rows)} {table.noun}{'s' * (len(table.rows) != 1)}{'' if table.rows else ', empty'}"
    )


def count_line(selection: Selection) -> str:
    table, rows = selection.table, selection.rows
    if not selection.conditions:
        return size_line(table)
    names = f" ({', '.join(row.key for row in rows)})" if 0 < len(rows) <= limits.NAMES_SHOWN else ""
    return f"number of {'loaded ' if table.node.partial else ''}{table.noun}s with {selection.text}: {len(rows)}{names}"


def _tallies(table: Table) -> list[str]:
    """For each column of words but the names, how often each value occurs; empty if there are too many values."""
    tallies = []
    for column, cells in enumerate(table.columns):
        if column != table.key_column and any(cells) and table.numbers(column) is None:
            counts = Counter(filter(None, cells))
            listed = ", ".join(f"{value} ({count})" for value, count in counts.items())
            tallies.append(
                f"all values of {table.header(column)}: {listed}" if len(counts) <= limits.ROWS_SHOWN else ""
            )
    return tallies


def _computed(selection: Selection) -> list[str]:
    table, said = selection.table, selection.sentence.words
    lines = [count_line(selection)] if len(selection.keys) < len(selection.conditions) else []
    filters = [each for each in selection.conditions if each not in selection.keys]
    rows = set(selection.meeting(filters))
    among = f" with {' and '.join(each.text for each in filters)}" if filters else ""
    numeric = {n: amounts for n in range(len(table.columns)) if (amounts := _amounts(table, n))}
    for column in [n for n in numeric if n in selection.asked] or numeric if rows else ():
        values, suffix = numeric[column]
        pairs = [(value, row.key) for value, row in zip(values, table.rows, strict=True) if row in rows]
        if not _EXTREMES.isdisjoint(said):
            for word, extreme in (("highest", max(pairs)[0]), ("lowest", min(pairs)[0])):
                names = ", ".join([key for value, key in pairs if value == extreme][: limits.FEW_ROWS])
                lines.append(f"{word} {table.header(column)}{among}: {extreme:.10g}{suffix} ({names})")
        if not _SUMS.isdisjoint(said):
            total = sum(value for value, _ in pairs)
            lines.append(f"total {table.header(column)}{among}: {total:.10g}{suffix}, average {total / len(pairs):.6g}")
    return lines


def _amounts(table: Table, column: int) -> tuple[list[float], str] | None:
    """The column as numbers. If its units differ, as in 900 MB and 38 GB, all are given in the largest cell's."""
    if (numbers := table.numbers(column)) is not None:
        return numbers, ""
    cells = table.columns[column]
    found = takewhile(bool, map(quantity, cells))  # most columns are text, which their first cell shows
    measures = [each for each in found if each and each.dimension in ("size", "duration")]
    if len(measures) < len(cells) or len({each.dimension for each in measures}) != 1:
        return None
    name = [*re.findall("[a-zA-Z]+", cells[measures.index(max(measures))]), "s"][0]  # 1:30 is in seconds
    scale = unit(name)
    return ([round(each.amount / scale.amount, 6) for each in measures], f" {name}") if scale else None
