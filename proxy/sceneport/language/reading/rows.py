"""The rows of a table that a sentence speaks of."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from .content import Content, Row, Table
from .words import FILLERS, UNIVERSALS, Sentence, contains, number, vocabulary, words

_RELATIONS = vocabulary("belongs belonging assigned owned owns by marked whose who contains includes total column")
_TICKS = vocabulary("selected checked ticked unselected unchecked unticked")
HIGH = vocabulary("most highest largest biggest longest maximum more higher larger bigger longer greater")
LOW = vocabulary("least fewest lowest smallest shortest minimum fewer less lower smaller shorter")


class Condition(NamedTuple):
    place: int  # in the sentence
    column: int | None  # None for a name that is in no row
    text: str
    rows: frozenset[Row]
    is_value: bool = True  # and not a comparison or a negation


@dataclass
class Selection:
    table: Table
    sentence: Sentence  # with what the conditions and columns account for taken
    conditions: list[Condition] = field(default_factory=list)
    asked: list[int] = field(default_factory=list)  # columns that are named, with no condition on them
    is_ambiguous: bool = False
    is_named: bool = False

    @property
    def rows(self) -> list[Row]:
        return self.meeting(self.conditions)

    @property
    def keys(self) -> list[Condition]:
        """The conditions that name a row."""
        return [each for each in self.conditions if each.is_value and each.column in (None, self.table.key_column)]

    @property
    def text(self) -> str:
        columns = dict.fromkeys(each.column for each in self.conditions)
        return " and ".join(" or ".join(each.text for each in self.conditions if each.column == n) for n in columns)

    def meeting(self, conditions: Iterable[Condition]) -> list[Row]:
        """Two values for one column are alternatives."""
        allowed: dict[object, frozenset[Row]] = {}
        for each in conditions:
            group = each.column if each.is_value else each
            allowed[group] = allowed.get(group, frozenset()) | each.rows
        return [row for row in self.table.rows if all(row in rows for rows in allowed.values())]

    def is_a_union(self, conditions: Iterable[Condition]) -> bool:
        """`Ana's shots and all failed shots` are more than the rows that meet both conditions."""
        for first, second in pairwise(sorted(conditions, key=lambda each: each.place)):
            between = set(self.sentence.words[first.place : second.place])
            starts_anew = first in self.keys or second in self.keys or between & (UNIVERSALS | self.table.nouns)
            if first.column != second.column and ("or" in between or ("and" in between and starts_anew)):
                return True
        return False

    def rest(self, known: Iterable[str] = ()) -> list[str]:
        return self.sentence.rest(self.table.nouns.union(_RELATIONS, known))


def select(text: str, content: Content, without: str = "") -> Selection | None:
    """In the table that fits the sentence best. `without` is a phrase that means something else there."""
    found = [select_in(text, table, without) for table in content.tables]
    found = [each for each in found if each.is_named or any(c.column is not None for c in each.conditions)] or (
        found if len(found) == 1 and found[0].conditions else []
    )

    def fit(selection: Selection) -> tuple[int, int]:
        return sum(each.column is not None for each in selection.conditions), -len(selection.rest())

    found.sort(key=fit, reverse=True)
    if len(found) > 1 and fit(found[0]) == fit(found[1]):
        found[0].is_ambiguous = True
    return found[0] if found else None


def select_in(text: str, table: Table, without: str = "") -> Selection:
    sentence = Sentence(text)
    sentence.take(words(without))
    selection = Selection(table, sentence, is_named=not table.nouns.isdisjoint(sentence.words))
    named = [n for n, header in enumerate(table.headers) if contains(sentence.words, words(header))]
    _take_values(selection, named)
    _take_comparisons(selection, named)
    for column in named:
        if sentence.take(words(table.headers[column])) and all(c.column != column for c in selection.conditions):
            selection.asked.append(column)
    _take_ticks(selection)
    _take_extremes(selection)
    for name in (table.node.name, table.title):
        sentence.take(words(name))
    for literal in sentence.literals:
        if not table.nouns.issuperset(literal) and (span := sentence.take(literal)):
            rows = frozenset(row for row in table.rows if contains(words(row.line), literal))
            selection.conditions.append(Condition(span.start, None, " ".join(literal), rows))
            selection.is_ambiguous |= bool(rows)  # it is only a part of a cell
    return selection


def _take_values(selection: Selection, named: list[int]) -> None:
    table, sentence = selection.table, selection.sentence
    said = frozenset(sentence.words)
    columns_of: dict[tuple[str, ...], dict[int, str]] = {}
    for column, cells in enumerate(table.columns):
        for cell in set(cells) if table.numbers(column) is None else ():
            value = words(cell)
            is_word = not FILLERS.issuperset(value) and any(number(word) is None for word in value)
            if is_word and said.issuperset(value) and value not in (("no",), ("on",)):
                columns_of.setdefault(value, {})[column] = cell
    for value in sorted(columns_of, key=lambda value: (-len(value), value)):
        if span := sentence.take(value):
            columns = [column for column in columns_of[value] if column in named] or list(columns_of[value])
            selection.is_ambiguous |= len(columns) > 1
            column = columns[0]
            spellings = {cell for cell in set(table.columns[column]) if words(cell) == value}
            rows = frozenset(row for row in table.rows if row.cell(column) in spellings)
            selection.is_ambiguous |= len(spellings) > 1
            before = sentence.words[: span.start]
            is_negated = before[-1:] in (("not",), ("except",)) and bool(sentence.take(before[-1:]))
            text = f"{table.header(column)} {'is not' if is_negated else '='} {columns_of[value][column]}".lstrip(" =")
            rows = frozenset(table.rows) - rows if is_negated else rows
            selection.conditions.append(Condition(span.start, column, text, rows, not is_negated))


def _take_comparisons(selection: Selection, named: list[int]) -> None:
    """`over 100 frames`, `a priority of 50`, `under 2 GB`; but not the count in `3 shots`."""
    table, sentence = selection.table, selection.sentence
    for place in sentence.numbers():
        following, before = sentence.words[place + 1 : place + 2], sentence.words[max(place - 6, 0) : place]
        fitting = {}
        for column in range(len(table.columns)):
            if (numbers := table.numbers(column)) is not None:
                header, unit = words(table.header(column)), words(table.columns[column][0])[1:]
                is_before = column in named and contains(before, header) and table.nouns.isdisjoint(following)
                is_an_id = column == 0 and not table.nouns.isdisjoint(before[-1:])
                if is_before or is_an_id or (following and following in (header[:1], unit)):
                    fitting[column] = (numbers, unit)
        if len(fitting) == 1:
            [(column, (numbers, unit))] = fitting.items()
            comparison = sentence.take_comparison(place)
            sentence.take(unit)
            rows = frozenset(row for row, value in zip(table.rows, numbers, strict=True) if comparison.holds(value))
            sign = {"eq": "=", "ge": ">=", "le": "<=", "gt": ">", "lt": "<"}[comparison.test.__name__]
            text = f"{table.header(column)} {sign} {comparison.bound:g}"
            selection.conditions.append(Condition(place, column, text, rows, is_value=False))


def _take_ticks(selection: Selection) -> None:
    """`the selected rows`, and `Hero is locked` where Locked is a column of checkboxes."""
    table = selection.table
    for column in [each for each in selection.asked if set(table.columns[each]) <= {"on", "off"}]:
        selection.asked.remove(column)
        place = selection.sentence.words.index(words(table.headers[column])[0])
        rows = frozenset(row for row in table.rows if row.cell(column) == "on")
        selection.conditions.append(Condition(place, column, f"{table.headers[column]} = on", rows, is_value=False))
    for word in _TICKS.intersection(selection.sentence.words):
        boxes = {row: [item for item in row.items if item.kind == "toggle"] for row in table.rows}
        if all(len(each) <= 1 for each in boxes.values()) and (span := selection.sentence.take([word])):
            marked = {row for row in table.rows if word.endswith("selected") and "selected" in row.node.states}
            rows = frozenset(marked or (row for row, own in boxes.items() if own and own[0].is_on))
            selection.is_ambiguous |= not (rows or any(boxes.values()))
            rows = frozenset(table.rows) - rows if word.startswith("un") else rows
            selection.conditions.append(Condition(span.start, None, word, rows, is_value=False))


def _take_extremes(selection: Selection) -> None:
    """`the most frames`, `the first row`."""
    table, sentence = selection.table, selection.sentence
    filters = [each for each in selection.conditions if each not in selection.keys]
    among = selection.meeting(filters)
    measured = [column for column in selection.asked if table.numbers(column) is not None]
    for place, word in sentence.open() if among else ():
        column = None
        if sentence.words[place - 1 : place] != ("the",) or "than" in sentence.words:
            continue
        if word in ("first", "last"):
            rows, text = among[:1] if word == "first" else among[-1:], f"the {word} place"
        elif word in HIGH | LOW and len(measured) == 1:
            selection.asked.remove(column := measured[0])
            values = dict(zip(table.rows, table.numbers(column) or (), strict=True))
            extreme = (max if word in HIGH else min)(values[row] for row in among)
            rows, text = [row for row in among if values[row] == extreme], f"the {word} {table.header(column)}"
        else:
            continue
        sentence.take([word])
        selection.conditions.append(Condition(place, column, text, frozenset(rows), is_value=False))
        # "Mika has the longest shot" is not about the longest of Mika's.
        selection.is_ambiguous |= bool(filters) or table.node.partial is not None
        return
