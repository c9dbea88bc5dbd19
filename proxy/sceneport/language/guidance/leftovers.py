"""Whether the words that no step has used could change what a request means. If so, none of its steps may run.

An unknown verb or noun is usually a paraphrase, which the model has judged by its pick. Words such as `not`, `except`
and `than` are never one, and the model is not shown which rows code has made of them.
"""

from __future__ import annotations

import re
from itertools import pairwise

from ..reading.content import Row, Table
from ..reading.instructions import is_a_range, is_a_remark
from ..reading.requests import EXCEPTING, GIVING, Request
from ..reading.values import is_said
from ..reading.words import FILLERS, NEGATIONS, UNIVERSALS, stems, vocabulary, words
from . import row_mentions
from .choices import Choice, Intent
from .controls import GETTING_RID
from .selecting import is_selected

# Parts of a sentence that look like a denial or a condition, and are none.
_IDIOMS = re.compile(r"\bany ?more|\bfor later|\bonce (?:more|again)|\b(?:it|that|let)'s")
_UNWANTED = re.compile(r"(?:n't| not|\bno longer) (?:need|want|requir|use)\w*\b(?! to\b)")
_REASON = re.compile(
    r",? (?:because|saying|with (?:the )?reason|so that|(?:as|since) (?:it|they|we))\b.*|, (?:it|they|we)\b.*"
)

# Words that must not be left unused: beside a press or rows, where there are no rows, anywhere, and beside rows.
_CONDITIONS = re.compile(r"\b(if|when|once|while|before|after|tomorrow|tonight|later|except\w*|exclud\w+|either)\b")
_EXCEPTIONS = re.compile(r"\b(except\w*|exclud\w+|but|besides|apart|aside|other(?= than)|either|or)\b")
_REPLACING = re.compile(r"\b(instead(?= of)|rather)\b")
_ABOUT_ROWS = re.compile(
    r"\b(but|besides|aside|apart|minus|non|unrelated|unlike|other|(?<=\s)(?:save|keep\w*|spar(?:e|ing)|leaving)"
    r"|than|same|between|since|through(?= \S*\d)|(?:over|under|above|below)(?= \d| an? | half)"
    r"|(?<=\bor )(?:more|less|\w+er)|some|few|several|couple|half|per|today|yesterday|\w+(?='s))\b"
)
_SOME_OF_THEM = re.compile(r"\b(item|any|most|\d+) of (the|them|\w+'s)\b|\b(of|for|from) each\b|\bmy\b")

# Words that may be left unused, as in "throw it away for good".
_PARTICLES = vocabulary("away another more once together straight over aside along through")
_HARMLESS = GETTING_RID | _PARTICLES | vocabulary("good completely entirely permanently forever whatever anything")


def has_leftovers(request: Request, intents: list[Intent]) -> bool:
    """`request` has the words of `intents` marked as used."""
    rows = next((each.rows for each in intents if each.rows), [])
    press = next((each.choice for each in intents if each.choice.is_a_press), None)
    text = _demand(request, rows, press)
    unknown = [word for word in request.open_words() if word in words(text)[1:]]
    if (NEGATIONS & {*words(text)}) - request.used and not any(map(_is_a_denial, intents)):
        return True
    if (press or rows) and _has_unused(_CONDITIONS, text, request):
        return True
    is_one_of_several = not (press or rows) and all(each.choice.item.node.role != "checkbox" for each in intents)
    if _has_unused(_REPLACING, text, request) and not is_one_of_several:  # a new option replaces the old by itself
        return True
    if not rows and _may_mean_other_controls(request, text, intents[0]):
        return True
    if rows and _may_mean_other_rows(request, text, rows, intents[0].choice):
        return True
    if press and rows:
        return press.destroys and _may_mean_a_part(request, text, unknown, rows)
    if press and request.verb in words(press.name) and not (press.may_ask or press.is_an_opener):
        return _lacks_a_setting(text, unknown, press, len(intents) > 1) or _has_another_object(text, unknown, press)
    return False


def _demand(request: Request, rows: list[Row], press: Choice | None) -> str:
    """Without its idioms and its reasons: `sh010 is no good, delete it` denies nothing."""
    text = request.unquoted.replace("\u2019", "'")
    if all(_is_called_by_name(row, request) for row in rows):
        text = _REASON.sub("", text.partition(", ")[2] if is_a_remark(text) and ", " in text else text)
        text = _UNWANTED.sub(" ", text) if press else text.replace("no more than", "")
    return _IDIOMS.sub(" ", text.casefold())


def _is_called_by_name(row: Row, request: Request) -> bool:
    return bool(stems(row.key) & stems(request.text))


def _has_unused(pattern: re.Pattern[str], text: str, request: Request) -> bool:
    return not all(map(request.is_used, pattern.findall(text)))


def _is_a_denial(intent: Intent) -> bool:
    """`No shadows` unticks a box or picks the option None. `Don't turn it off` and `don't use 8` ask for nothing."""
    item, request = intent.choice.item, intent.request
    if item.kind == "toggle" and not item.node.role.endswith("radio"):
        is_twice = request.has({"off", "untick", "uncheck", "disable", "deactivate", "change", "touch"})
        return len(intent.rows) < 2 and not is_twice
    wanted = item.name if item.kind == "toggle" else intent.value.text if intent.value and item.options else None
    return wanted is not None and not is_said(wanted, request)


def _may_mean_other_controls(request: Request, text: str, intent: Intent) -> bool:
    """`All passes excluding Mist` is neither Mist nor all of them."""
    choice = intent.choice
    if choice.together:
        return any(is_said(each.name, intent.request) for each in choice.together) and not request.has(EXCEPTING)
    is_of_its_group = choice.item.node.role == "checkbox" and is_said(choice.item.group, intent.request)
    return _has_unused(_EXCEPTIONS, text, request) or (
        is_of_its_group and bool((UNIVERSALS & {*words(text)}) - request.used)
    )


def _may_mean_other_rows(request: Request, text: str, rows: list[Row], choice: Choice) -> bool:
    table = rows[0].table
    named = row_mentions.named_rows(request, table)
    if _has_unused(_ABOUT_ROWS, text, request) or _is_spared(request, rows, table):
        return True
    if is_a_range(text, named) or (len(named) > 1 and any(f"{row.key.casefold()} or " in text for row in named)):
        return True
    if len(rows) > 1 and not named and (_SOME_OF_THEM.search(text) or _is_qualified(request, text, rows, choice)):
        return True
    if not choice.is_a_press or choice.may_ask or request.verb in GIVING:
        return False
    unused = (each.text.rpartition("= ")[2] for each in row_mentions.conditions(request, table) if each.is_value)
    return any(not request.is_used(each) and each.casefold() in text for each in unused)


def _is_spared(request: Request, rows: list[Row], table: Table) -> bool:
    """`Delete all shots, but leave sh010 alone`."""
    if not request.restraint:
        return False
    spared = row_mentions.conditions(Request(f"spare {request.restraint}"), table)
    keys = {row.key for each in spared for row in each.rows}
    return any(row.key in keys for row in rows) if keys else len(rows) > 1 and not request.holds_back


def _is_qualified(request: Request, text: str, rows: list[Row], choice: Choice) -> bool:
    """Whether an unknown word may narrow several rows: `all shots starting with sh`, `everything old`."""
    said, unknown, table = words(text), set(request.open_words()) - _PARTICLES - UNIVERSALS, rows[0].table
    shown = stems(" ".join([*(item.name for item in choice.place.page.items), table.name, *(row.key for row in rows)]))
    for place, (first, second) in enumerate(pairwise(said)):
        if second not in unknown or request.verb in GIVING or request.used.intersection(said[place + 2 :]) - FILLERS:
            continue  # in "all shots assigned to Ana", it leads to a word that was understood
        if first in ("all", "every", "each"):
            if len(rows) == len(table.rows) and not stems(second) <= shown:  # or else it is what the rows are called
                return True
        elif first in row_mentions.WHATEVER or row_mentions.is_a_noun(first, table):
            return True
    return False


def _may_mean_a_part(request: Request, text: str, unknown: list[str], rows: list[Row]) -> bool:
    """`Delete the cache of sh010` must not delete sh010. One unknown word may be what the rows are called."""
    unknown = [re.escape(word) for word in unknown if word not in _HARMLESS | UNIVERSALS]
    if not all(_is_called_by_name(row, request) for row in rows):
        return any(re.search(rf"\b{word}\w* (of|from|on|in) (all|every|each)\b", text) for word in unknown)
    is_a_column = bool(stems(" ".join(unknown)) & stems(" ".join(rows[0].table.headers)))
    is_owned = any(re.search(rf"\b{word}\w* (of|from|on|in) |'s {word}", text) for word in unknown)
    return len(unknown) > 1 or is_a_column or is_owned


def _lacks_a_setting(text: str, unknown: list[str], press: Choice, has_set_others: bool) -> bool:
    """`Submit at high priority`, where no control has taken the priority."""
    found = re.search(r"\b(with|at|using|as) .*" if has_set_others else r"\b(with|at|using) .*", text)
    return bool(found and (press.is_final or has_set_others) and not set(unknown).isdisjoint(words(found[0])))


def _has_another_object(text: str, unknown: list[str], press: Choice) -> bool:
    """`Publish the intro` has found no row, so the button would take those that happen to be selected."""
    tables = [table for table in press.place.page.tables if any(map(is_selected, table.rows))]
    nouns = stems(" ".join(["selected selection ticked checked", *(noun for each in tables for noun in each.nouns)]))
    before_the_rest = words(re.split(r" (?:to|in|into|on|as|for|with|from) ", text)[0])
    is_unknown = any(word in before_the_rest and not stems(word) & nouns for word in unknown)
    return bool(tables) and is_unknown and len(words(press.name)) == 1
