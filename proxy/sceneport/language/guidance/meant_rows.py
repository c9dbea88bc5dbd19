"""Which rows a request means. Code filters, compares and ranks; the model only says what an unknown word stands for."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, takewhile

from .. import limits
from ..reading.content import Row, Table
from ..reading.requests import GIVING, Request
from ..reading.rewordings import in_the_tables_words
from ..reading.rows import Condition, Selection
from ..reading.words import NEGATIONS, UNIVERSALS, stems, words
from .picks import OutOfDepth, Picker
from .ranked_rows import BOUND, amounts_in, rank_word, ranked, within_bounds
from .row_mentions import WHATEVER, conditions, describing_words, is_a_noun, named_rows, resembling, selection_in

_EXCEPTION = re.compile(
    r",? (?:except(?: for)?|but(?: not)?|apart from|other than|besides"
    r"|(?:that|which|who) (?:is|are|was|were|has|have|does|do)(?:n't| not)|not(?= by| yet| in| from| \w+ed\b)) "
)
_NEIGHBOUR = re.compile(r"\b(after|below|under|following|before|above) (?:the )?(\S+)")


async def meant_rows(request: Request, table: Table, picker: Picker, can_take: Callable[[Row], bool]) -> list[Row]:
    """The words that say which are marked as used. Empty if the request does not tell, or if there are none."""
    text, *exception = _EXCEPTION.split(request.text, maxsplit=1)
    wanted = Request(text)
    wanted.used = request.used
    rows = _neighbours(wanted, table)
    if rows is None:
        rows = await _described(wanted, table, picker, can_take)
    if exception:
        request.use(" ".join(_EXCEPTION.findall(request.text)[:1]))
        spared = Request(f"spare every item that is {exception[0]}")
        spared.used = request.used
        left_out = await _described(spared, table, picker, lambda row: True)
        rows = [row for row in rows if row not in left_out] if 0 < len(left_out) < len(table.rows) else []
    return rows


async def _described(request: Request, table: Table, picker: Picker, can_take: Callable[[Row], bool]) -> list[Row]:
    if branch := await _branch(request, table, picker):
        table = branch
    selection = selection_in(request, table)
    missing = [each for each in selection.conditions if each.is_value and not (each.rows or request.is_used(each.text))]
    if missing and not conditions(request, table):
        return []  # no other row may stand in for one that is not there
    is_compared = bool(BOUND.search(request.unquoted))
    found = _filters(selection, is_compared, has_a_value=request.verb in GIVING)
    if selection.is_a_union(found):
        raise OutOfDepth
    rows = selection.meeting(found)
    for each in found:
        request.use(each.text)
    request.use(" ".join(table.nouns))
    request.used |= {*request.words} - {*words(in_the_tables_words(request.unquoted, table))}  # "crashed" for failed
    is_named = any(each in selection.keys for each in found)
    if is_named and len(rows) <= len(selection.keys):
        return rows
    if is_compared:
        rows = await within_bounds(request, table, rows, picker)
    if alike := resembling(request, rows):
        is_in_doubt = _is_half_a_name(request, alike[0])
        request.use(" ".join(word for word in request.open_words() if stems(word) & stems(" ".join(alike[0].cells))))
        rows = [await _one_of([*alike, *rows], request, picker)] if is_in_doubt and len(alike) == 1 else alike
    elif len(rows) > 1 and describing_words(request, table):
        rows = await _by_value(request, table, rows, picker, known=[each.column for each in found])
    if rank_word(request):
        return await ranked(request, table, rows, picker)
    if found and len(rows) > 1 and re.search(rf"\b(the|all) {len(rows)} ", request.unquoted):  # "the 2 failed jobs"
        request.use(str(len(rows)))
        return rows
    is_plural = _is_plural(request, table)
    is_narrowed = len(rows) < len(table.rows) or bool(found)
    rows = list(filter(can_take, rows))
    if request.has(UNIVERSALS | WHATEVER | {"both", "any"}) or (is_plural and is_narrowed) or len(rows) < 2:
        return rows
    unknown = [word for word in request.open_words() if word != request.verb]
    if unknown and len(rows) <= limits.ROWS_SHOWN and not is_plural:
        return [await _one_of(rows, request, picker)]
    return []


async def _one_of(rows: list[Row], request: Request, picker: Picker) -> Row:
    labels = {", ".join(filter(None, row.cells)): row for row in rows[: limits.ROWS_SHOWN]}
    return await picker.settle(request.said, labels)


def _is_half_a_name(request: Request, row: Row) -> bool:
    """`The villain rig` shares a word with hero_rig, but the word beside it tells of another row."""
    own, unknown = stems(" ".join(row.cells)), set(request.open_words()) - {request.verb}
    pairs = (pair for pair in pairwise(request.words) if unknown.issuperset(pair))
    return any(bool(stems(first) & own) != bool(stems(second) & own) for first, second in pairs)


async def _branch(request: Request, table: Table, picker: Picker) -> Table | None:
    """Several rows of a tree, or the greatest, are among its leaves: those of one branch, if the request names one."""
    below = {row: _descendants(row, table) for row in table.rows if "expanded" in row.node.states}
    if not below or not (request.has(UNIVERSALS) or rank_word(request) or _is_plural(request, table)):
        return None
    named = [row for row in named_rows(request, table) if row in below]
    unknown = " ".join(describing_words(request, table))
    if unknown and not named and not conditions(request, table) and len(table.columns) < 3:
        named = [await picker.settle(request.about_its_rows, {row.key: row for row in below})]
        request.use(unknown)
    request.use(" ".join(row.key for row in named))
    rows = [each for row in named for each in below[row]] or table.rows
    return replace(table, rows=[row for row in rows if row not in below])


def _descendants(branch: Row, table: Table) -> list[Row]:
    following = table.rows[table.rows.index(branch) + 1 :]
    return list(takewhile(lambda row: row.node.depth > branch.node.depth, following))


def _is_plural(request: Request, table: Table) -> bool:
    return any(word.endswith("s") and is_a_noun(word, table) for word in request.text.split())


def _filters(selection: Selection, is_compared: bool, has_a_value: bool) -> list[Condition]:
    """The conditions that pick rows. Others are values, as in `give sh010 a priority of 80`."""
    said = selection.sentence.words
    plain = [each for each in selection.conditions if not each.text.startswith("the ")]  # ranks come later
    plain = [each for each in plain if not (is_compared and re.search(" [<>]", each.text))]
    kept: list[Condition] = []
    for each in sorted(plain, key=lambda each: (each not in selection.keys or each.column is None, each.place)):
        is_listed = any(word in ("and", "or") for word in said[: each.place + 3]) or each in selection.keys
        is_a_second_value = not is_listed and any(other.column == each.column for other in kept)
        is_part_of_a_name = each.column is None and any(other.column == selection.table.key_column for other in kept)
        # "Ana's failed jobs" may be none. After the noun, what no row meets is a value.
        is_before_the_noun = not selection.table.nouns.isdisjoint(said[each.place + 1 :]) and each.column is not None
        is_a_filter = is_before_the_noun or (not has_a_value and each.column is not None)
        is_binding = is_a_filter and not {*kept} & {*selection.keys}
        if not (is_a_second_value or is_part_of_a_name) and (is_binding or selection.meeting([*kept, each])):
            kept.append(each)
    return kept


def _neighbours(request: Request, table: Table) -> list[Row] | None:
    for side, name in _NEIGHBOUR.findall(request.text):
        for place in (n for n, row in enumerate(table.rows) if words(row.key) == words(name)):
            if len(conditions(request, table)) > 1:
                raise OutOfDepth  # "the failed shot after sh010"
            request.use(" ".join([side, name, *table.nouns]))
            others = table.rows[:place][::-1] if side in ("before", "above") else table.rows[place + 1 :]
            return others if request.has(UNIVERSALS) else others[:1]
    return None


async def _by_value(
    request: Request, table: Table, rows: list[Row], picker: Picker, known: list[int | None]
) -> list[Row]:
    choices: dict[str, list[Row]] = {}
    is_negated = request.has({"not", "no", "without"}) or any(word.startswith("un") for word in request.open_words())
    for column in range(len(table.columns)):
        cells = list(dict.fromkeys(row.cell(column) for row in rows))
        if column not in known and 1 < len(cells) <= limits.ROWS_SHOWN and not amounts_in(table, column):
            for cell in cells if column != table.key_column or len(table.columns) == 1 else ():
                title = table.header(column) or table.noun
                choices[f"{title}: {cell or '(empty)'}"] = [row for row in rows if row.cell(column) == cell]
                if is_negated and len(cells) > 2 and stems(cell) & {stem.removeprefix("un") for stem in request.stems}:
                    request.use(f"not no without un{cell}")
                    return [row for row in rows if row.cell(column) != cell]
    unknown = " ".join(describing_words(request, table))
    request.use(unknown)
    request.used |= set() if known else NEGATIONS  # the model reads "that did not finish" as a whole
    return await picker.settle(request.about_its_rows, choices)
