"""Which rows a request means. Code filters, compares and ranks; the model only says what an unknown word stands for."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from .. import limits
from ..reading.content import Row, Table
from ..reading.instructions import blanked
from ..reading.requests import DESTINATION, Request
from ..reading.rewordings import in_the_tables_words
from ..reading.rows import Condition, Selection, select_in
from ..reading.words import UNIVERSALS, stems, vocabulary, words
from .picks import Picker
from .ranked_rows import BOUND, amounts_in, rank_word, ranked, within_bounds

_EXCEPTION = re.compile(
    r",? (?:except(?: for)?|but(?: not)?|apart from|other than|besides"
    r"|(?:that|which|who) (?:is|are|was|were|has|have|does|do)(?:n't| not)|not(?= by| yet| in| from| \w+ed\b)) "
)
_NEIGHBOUR = re.compile(r"\b(after|below|under|following|before|above) (?:the )?(\S+)")
_WHATEVER = vocabulary("everything anything whatever")
_PREPOSITIONS = vocabulary("to of for on in from with about")
_GIVING = vocabulary("put mark make set give change move turn flag assign")
_RELATIVES = vocabulary("that which where whose with without nobody no not from by of about since before after")
_TYPICAL = vocabulary("still already currently been being yet other remaining whole entire whose where about")


def mentions(request: Request, table: Table) -> bool:
    """Whether it may be about some of the table's rows."""
    selection = _selection(request, table)
    is_described = selection.is_named or any(each.rows for each in selection.conditions)
    return is_described or request.has(UNIVERSALS) or bool(rank_word(request) or _resembling(request, table.rows))


def named_rows(request: Request, table: Table) -> list[Row]:
    """Those that it calls by their names."""
    named = {row for key in _selection(request, table).keys if key.column is not None for row in key.rows}
    return [row for row in table.rows if row in named]


def picks_rows(request: Request, table: Table) -> bool:
    is_counted = _selection(request, table).is_named and (request.has(UNIVERSALS) or is_ranked(request))
    alike = _resembling(request, table.rows)
    is_described = bool(alike) and (request.has(UNIVERSALS) or len(stems(alike[0].key) & request.stems) > 1)
    return is_counted or is_described or bool(conditions(request, table))


def describes(request: Request, table: Table) -> bool:
    """Whether it speaks of rows in other words than their own."""
    return bool(_resembling(request, table.rows) or _describing_words(request, table))


def asks_for_a_new_row(request: Request, table: Table) -> bool:
    found = re.match(r"(?:create|add|make|start) (?:an?|another|new) ", request.text)
    opening = takewhile(lambda word: word not in _PREPOSITIONS, request.words)
    return bool(found) and any(_is_a_noun(word, table) for word in opening)


def is_ranked(request: Request) -> bool:
    return rank_word(request) is not None


def likely_rows(request: Request, table: Table) -> list[Row]:
    """As far as names tell, with no question."""
    return named_rows(request, table) or _resembling(request, table.rows) or table.rows


def conditions(request: Request, table: Table) -> list[Condition]:
    return [each for each in _selection(request, table).conditions if each.rows]


async def meant_rows(request: Request, table: Table, picker: Picker, can_take: Callable[[Row], bool]) -> list[Row]:
    """The words that say which are marked as used. Empty if the request does not tell, or if there are none."""
    text, *exception = _EXCEPTION.split(request.text, maxsplit=1)
    wanted = Request(text)
    wanted.used = request.used
    rows = _neighbours(wanted, table)
    if rows is None:
        rows = await _described(wanted, table, picker, can_take)
    if exception:
        spared = Request(f"spare every item that is {exception[0]}")
        spared.used = request.used
        left_out = await _described(spared, table, picker, lambda row: True)
        rows = [row for row in rows if row not in left_out] if 0 < len(left_out) < len(table.rows) else []
    return rows


async def _described(request: Request, table: Table, picker: Picker, can_take: Callable[[Row], bool]) -> list[Row]:
    if branch := await _branch(request, table, picker):
        table = branch
    selection = _selection(request, table)
    missing = [each for each in selection.conditions if each.is_value and not (each.rows or request.is_used(each.text))]
    if missing and not conditions(request, table):
        return []  # no other row may stand in for one that is not there
    is_compared = bool(BOUND.search(request.unquoted))
    found = _filters(selection, is_compared, has_a_value=request.verb in _GIVING)
    rows = selection.meeting(found)
    for each in found:
        request.use(each.text)
    request.use(" ".join(table.nouns))
    is_named = any(each in selection.keys for each in found)
    if is_named and len(rows) <= len(selection.keys):
        return rows
    if is_compared:
        rows = await within_bounds(request, table, rows, picker)
    if alike := _resembling(request, rows):
        request.use(" ".join(word for word in request.open_words() if stems(word) & stems(" ".join(alike[0].cells))))
        rows = alike
    elif len(rows) > 1 and _describing_words(request, table):
        rows = await _by_value(request, table, rows, picker, known=[each.column for each in found])
    if rank_word(request):
        return await ranked(request, table, rows, picker)
    is_plural = _is_plural(request, table)
    is_narrowed = len(rows) < len(table.rows) or bool(found)
    rows = list(filter(can_take, rows))
    if request.has(UNIVERSALS | _WHATEVER | {"both", "any"}) or (is_plural and is_narrowed) or len(rows) < 2:
        return rows
    unknown = [word for word in request.open_words() if word != request.verb]
    if unknown and len(rows) <= limits.ROWS_SHOWN and not is_plural:
        return [await picker.settle(request.said, {", ".join(filter(None, row.cells)): row for row in rows})]
    return []


async def _branch(request: Request, table: Table, picker: Picker) -> Table | None:
    """Several rows of a tree, or the greatest, are among its leaves: those of one branch, if the request names one."""
    below = {row: _descendants(row, table) for row in table.rows if "expanded" in row.node.states}
    if not below or not (request.has(UNIVERSALS) or rank_word(request) or _is_plural(request, table)):
        return None
    named = [row for row in named_rows(request, table) if row in below]
    unknown = " ".join(_describing_words(request, table))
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
    return any(word.endswith("s") and _is_a_noun(word, table) for word in request.text.split())


def _is_a_noun(word: str, table: Table) -> bool:
    return bool(stems(word) & stems(" ".join(table.nouns)))


def _selection(request: Request, table: Table) -> Selection:
    """Without the verb, and without what the rows are to become: in `assign sh010 to Ana`, Ana picks no row."""
    text = "do " + in_the_tables_words(request.text, table).partition(" ")[2]
    for found in reversed(list(DESTINATION.finditer(blanked(text)))):
        head = select_in(text[: found.start()], table)
        if any(each.rows for each in head.conditions) or (head.is_named and rank_word(request)):
            return head
    return select_in(text, table)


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
            request.use(name)
            others = table.rows[:place][::-1] if side in ("before", "above") else table.rows[place + 1 :]
            return others if request.has(UNIVERSALS) else others[:1]
    return None


def _resembling(request: Request, rows: list[Row]) -> list[Row]:
    """`the hero rig` is hero_rig_v2, and `the note about the shadow` is Fix the shadow."""
    wanted = stems(" ".join(word for word in request.open_words() if word != request.verb and word.isalpha()))
    shared = {row: len(wanted & stems(" ".join(row.cells).replace("/", " "))) for row in rows}
    most = max(shared.values(), default=0)
    return [row for row in rows if shared[row] == most] if most > min(shared.values(), default=0) else []


def _describing_words(request: Request, table: Table) -> list[str]:
    """Unknown words that stand where a description does: `the broken jobs`, `the jobs that went wrong`."""
    said = request.words
    noun = next((n for n, word in enumerate(said) if n and (_is_a_noun(word, table) or word in _WHATEVER)), None)
    if noun is None:
        return []
    start = max(
        (n for n in range(noun) if said[n] in UNIVERSALS | {"the", "any"} or said[n] in request.used), default=0
    )
    openers = _RELATIVES if request.verb in _GIVING else _RELATIVES | {"in", "on", "at"}
    is_followed = "than" in said[noun:] or not openers.isdisjoint(said[noun + 1 : noun + 2])
    following = takewhile(lambda word: word not in ("to", "as"), said[noun + 1 :] if is_followed else ())
    last = {said[-1]} & {"up", "down", "on", "off", "out"} if is_followed else set()  # "the nodes that are down"
    meaningful = {*request.open_words(), *last} - request.used
    unknown = [word for word in [*said[start + 1 : noun], *following] if word in meaningful and word.isalpha()]
    titles = stems(" ".join(table.headers)) if rank_word(request) or BOUND.search(request.unquoted) else frozenset()
    titles |= stems(table.name)
    unknown = [word for word in unknown if word not in _TYPICAL and word != rank_word(request)]
    return [word for word in unknown if not stems(word) & titles]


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
                    return [row for row in rows if row.cell(column) != cell]
    unknown = " ".join(_describing_words(request, table))
    request.use(unknown)
    return await picker.settle(request.about_its_rows, choices)
