"""What a request says about a table's rows, as far as its words tell with no question to the model."""

from __future__ import annotations

import re
from itertools import takewhile

from ..reading.content import Row, Table
from ..reading.instructions import blanked
from ..reading.requests import DESTINATION, GIVING, Request
from ..reading.rewordings import in_the_tables_words
from ..reading.rows import Condition, Selection, select_in
from ..reading.words import UNIVERSALS, stems, vocabulary
from .ranked_rows import BOUND, rank_word

WHATEVER = vocabulary("everything anything whatever")
_PREPOSITIONS = vocabulary("to of for on in from with about")
_RELATIVES = vocabulary("that which where whose with without nobody no not from by of about since before after")
_TYPICAL = vocabulary("still already currently been being yet other remaining whole entire whose where about")


def mentions(request: Request, table: Table) -> bool:
    """Whether it may be about some of the table's rows."""
    selection = selection_in(request, table)
    is_described = selection.is_named or any(each.rows for each in selection.conditions)
    return is_described or request.has(UNIVERSALS) or bool(rank_word(request) or resembling(request, table.rows))


def named_rows(request: Request, table: Table) -> list[Row]:
    """Those that it calls by their names."""
    named = {row for key in selection_in(request, table).keys if key.column is not None for row in key.rows}
    return [row for row in table.rows if row in named]


def picks_rows(request: Request, table: Table) -> bool:
    is_counted = selection_in(request, table).is_named and (request.has(UNIVERSALS) or is_ranked(request))
    alike = resembling(request, table.rows)
    is_described = bool(alike) and (request.has(UNIVERSALS) or len(stems(alike[0].key) & request.stems) > 1)
    return is_counted or is_described or bool(conditions(request, table))


def describes(request: Request, table: Table) -> bool:
    """Whether it speaks of rows in other words than their own."""
    return bool(resembling(request, table.rows) or describing_words(request, table))


def asks_for_a_new_row(request: Request, table: Table) -> bool:
    found = re.match(r"(?:create|add|make|start) (?:an?|another|new) ", request.text)
    opening = takewhile(lambda word: word not in _PREPOSITIONS, request.words)
    is_named = re.match(r"\w+ (?:an?|another) .*\b(?:called|named)\b", request.unquoted) and not named_rows(
        request, table
    )
    return bool(is_named) or (bool(found) and any(is_a_noun(word, table) for word in opening))


def is_ranked(request: Request) -> bool:
    return rank_word(request) is not None


def likely_rows(request: Request, table: Table) -> list[Row]:
    """As far as names tell, with no question."""
    return named_rows(request, table) or resembling(request, table.rows) or table.rows


def conditions(request: Request, table: Table) -> list[Condition]:
    return [each for each in selection_in(request, table).conditions if each.rows]


def selection_in(request: Request, table: Table) -> Selection:
    """Without the verb, and without what the rows are to become: in `assign sh010 to Ana`, Ana picks no row."""
    text = in_the_tables_words(request.text, table)
    has_no_verb = re.match(r"\S*[\d_]", text)  # "sh010 looks good"
    text = "do " + (text if has_no_verb else text.partition(" ")[2])
    for found in reversed(list(DESTINATION.finditer(blanked(text)))):
        head = select_in(text[: found.start()], table)
        if any(each.rows for each in head.conditions) or (head.is_named and rank_word(request)):
            return head
    return select_in(text, table)


def resembling(request: Request, rows: list[Row]) -> list[Row]:
    """`the hero rig` is hero_rig_v2, and `the note about the shadow` is Fix the shadow."""
    wanted = stems(" ".join(word for word in request.open_words() if word != request.verb and word.isalpha()))
    shared = {row: len(wanted & stems(" ".join(row.cells).replace("/", " "))) for row in rows}
    most = max(shared.values(), default=0)
    return [row for row in rows if shared[row] == most] if most > min(shared.values(), default=0) else []


def describing_words(request: Request, table: Table) -> list[str]:
    """Unknown words that stand where a description does: `the broken jobs`, `the jobs that went wrong`."""
    said = request.words
    noun = next((n for n, word in enumerate(said) if n and (is_a_noun(word, table) or word in WHATEVER)), None)
    if noun is None:
        return []
    start = max(
        (n for n in range(noun) if said[n] in UNIVERSALS | {"the", "any"} or said[n] in request.used), default=0
    )
    openers = _RELATIVES if request.verb in GIVING else _RELATIVES | {"in", "on", "at"}
    is_followed = "than" in said[noun:] or not openers.isdisjoint(said[noun + 1 : noun + 2])
    following = takewhile(lambda word: word not in ("to", "as"), said[noun + 1 :] if is_followed else ())
    last = {said[-1]} & {"up", "down", "on", "off", "out"} if is_followed else set()  # "the nodes that are down"
    meaningful = {*request.open_words(), *last} - request.used
    unknown = [word for word in [*said[start + 1 : noun], *following] if word in meaningful and word.isalpha()]
    titles = stems(" ".join(table.headers)) if rank_word(request) or BOUND.search(request.unquoted) else frozenset()
    titles |= stems(table.name)
    unknown = [word for word in unknown if word not in _TYPICAL and word != rank_word(request)]
    return [word for word in unknown if not stems(word) & titles]


def knows_its_words(request: Request, table: Table) -> bool:
    """Whether these rows explain how it describes rows. Those of a page with no failed job do not explain `failed`."""
    unknown = set(describing_words(request, table)).intersection(selection_in(request, table).rest())
    return not unknown or bool(named_rows(request, table) or resembling(request, table.rows))


def is_a_noun(word: str, table: Table) -> bool:
    return bool(stems(word) & stems(" ".join(table.nouns)))
