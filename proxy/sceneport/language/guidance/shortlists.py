"""Which choices a model is shown together. The fewer they are, the less it has to get wrong."""

from __future__ import annotations

from collections.abc import Sequence

from .. import limits
from ..reading.content import Table
from ..reading.instructions import is_a_setting
from ..reading.requests import Request
from ..reading.values import SHORTHAND, is_said
from ..reading.words import stems, words
from . import row_mentions
from .choices import Choice
from .controls import choices, tables_meant, without_its_rows
from .filters import is_a_filter
from .places import Place
from .selecting import can_be_selected


def shortlists(request: Request, places: Sequence[Place]) -> list[list[Choice]]:
    """First those that the request names, if they account for most of its words. Then the others, the nearest first."""
    offered, tables = choices(request, places), list(tables_meant(request, places))
    rest = without_its_rows(request, tables)
    is_about_rows = any(row_mentions.picks_rows(request, table) for table in tables)
    for_rows = len(set(request.open_words()) - set(rest.open_words())) if is_about_rows else 0

    def fit(choice: Choice) -> int:
        is_of_the_rows = bool(choice.item.row) or (choice.is_a_press and not choice.is_an_opener)
        own = rest if is_of_the_rows or not choice.is_named(request) else request
        return len(choice.explained_words(own)) + for_rows * is_of_the_rows if choice.named_words(own) else 0

    fits = {each: fit(each) for each in offered}
    most = max(fits.values(), default=0)
    related = [each for each in offered if fits[each]]
    is_alone = len(related) == 1 and bool(related[0].values) and is_said(related[0].name, request) and not is_about_rows
    is_clear = is_alone or 2 * most > len(set(request.open_words()))
    named = _named([each for each in offered if fits[each] == most], request) if is_clear else []
    others = [each for each in offered if each not in named]
    others.sort(key=lambda each: (-fits[each], -len(each.explained_words(rest))))
    if _has_a_value(rest, places[0]):
        takers = [each for each in others if _may_take_a_value(each, rest)]
        if not (takers or is_a_setting(request.text)):  # then any button may ask for it
            takers = [each for each in others if each.is_a_press]
        others = [each for each in others if fits[each] or each in takers]
    if is_about_rows:
        others = [each for each in others if each.is_named(rest) or _may_act_on_rows(each, tables, rest)]
    # A small model may turn down a lone choice, and then take it from among others.
    wider, size = [*named, *others] if others else [], limits.CHOICES_SHOWN
    return list(filter(None, [named[:size], wider[:size], wider[size : 2 * size]]))


def is_plain(choice: Choice, request: Request, places: Sequence[Place]) -> bool:
    """Whether the request names it, and it accounts for every word, alone or with others that are named."""
    rest = without_its_rows(request, list(tables_meant(request, places)))
    if not choice.is_named(request):
        return False
    left = set(rest.open_words()) - choice.explained_words(request)
    for other in choices(request, places) if left and choice.values else ():
        is_beside = other.item.kind != "field" and not other.item.row and len(other.values) <= 1
        if is_beside and other.is_named(request) and (other.values or words(other.name) == (request.verb,)):
            left -= other.explained_words(request)
    return not left


def is_within_reach(request: Request, place: Place) -> bool:
    """Whether no other place need be opened."""
    return any(is_plain(each, request, [place]) for each in choices(request, [place]))


def labelled(offered: Sequence[Choice]) -> dict[str, Choice]:
    """Those that read alike are told apart by where they are. If that does not help, neither can be picked."""
    plain = [each.label for each in offered]
    labels = [
        label if plain.count(label) == 1 else f"{label} in {_whereabouts(each)}"
        for label, each in zip(plain, offered, strict=True)
    ]
    return {label: each for label, each in zip(labels, offered, strict=True) if labels.count(label) == 1}


def _named(best: list[Choice], request: Request) -> list[Choice]:
    """`Close all` beats `Close`."""
    whole = [each for each in best if is_said(each.name, request)]
    longest = max((len(words(each.name)) for each in whole), default=0)
    if whole:
        return [each for each in whole if len(words(each.name)) == longest]
    return best if all(each.is_named(request) for each in best) else []


def _has_a_value(request: Request, place: Place) -> bool:
    """A number, a quotation or a new name, which must go somewhere."""
    shorthands = [each.casefold() for each in SHORTHAND.findall(request.text)]
    facts = [each for each in request.open_facts(place.page) if each not in shorthands]
    return any(request.is_a_value(each) or request.is_new(each) for each in facts)


def _may_take_a_value(choice: Choice, request: Request) -> bool:
    return choice.may_ask or choice.item.kind == "field" or bool(choice.values and choice.explained_words(request))


def _may_act_on_rows(choice: Choice, tables: Sequence[Table], request: Request) -> bool:
    if choice.item.row or choice.is_a_sorter or choice.is_an_opener or is_a_filter(choice.item):
        return True
    if choice.item.kind == "toggle" and {"show", "hide", "only"} & {*words(choice.name)}:
        return bool(stems(choice.name) & request.stems)
    has_a_value = choice.is_a_press or bool(choice.explained_words(request)) or choice.item.kind == "field"
    return any(map(can_be_selected, tables)) and (has_a_value or "disabled" in choice.item.node.states)


def _whereabouts(choice: Choice) -> str:
    if row := choice.item.row:
        return f"the {row.table.name} {choice.place.name}".strip()
    return choice.item.group or " ".join(each.name for each in choice.place.path) or "the page"
