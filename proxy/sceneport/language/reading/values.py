"""What a request wants a control to hold. All of it comes from the sentence, and the arithmetic is done here."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from .content import Item
from .quantities import NUMBER, moment, unit
from .requests import FACTORS, OFF, Request
from .rewordings import with_synonyms
from .words import FILLERS, contains, stems, vocabulary, words

SHORTHAND = re.compile(r"\b(?:\d+[a-zA-Z]|[A-Z]{2,5})\b")  # such as 4K or HD, which an option may spell out

_ON = vocabulary("on tick check enable activate include select with use add keep allow want show")
_CLEARING = vocabulary("clear empty blank erase wipe remove delete reset")
_NAMING = vocabulary("call called name named rename retitle titled saying")
_SEEKING = vocabulary("search find filter look")
_UP = vocabulary("more extra additional another add raise increase bump boost extend lengthen up higher longer later")
_DOWN = vocabulary("less fewer lower reduce decrease cut drop shorten trim subtract down shorter earlier off")
_COMPARATIVE = r"(?:\w+ )?(?:more|extra|additional|less|fewer|(?:high|low|long|short|lat|earli|bigg|small|larg)i?er)\b"
_EXTREMES = {
    "End": re.compile(r"\b(all the way up|max(imum)?|highest|full|as high as it goes)\b"),
    "Home": re.compile(r"\b(all the way down|min(imum)?|lowest|as low as it goes)\b"),
}
_SPANS = vocabulary("start first from in min minimum begin"), vocabulary("end last to out max maximum")
_SIZES = vocabulary("width x"), vocabulary("height y")
_AMOUNT = re.compile(rf"(?<![\w./-])({NUMBER})(?![\d_/]|\.\w|-\d\d-)( ?%| percent| ?[a-zA-Z]+)?")
_RANGE = re.compile(rf"(?<![\w.-])({NUMBER})(?: (?:to|through|until|and|by) | ?[-x\u2013\u00d7] ?)({NUMBER})(?![\w-])")
_UNREAD_AMOUNT = re.compile(
    r"\b(factor|third|[mb]illion|minus|plus|and a half|point \d|percent of|than (the|\w+'s))\b|\d,\d\d?\b|\d[eE]-?\d"
    r"|\+\d|% of\b"
)
_SHRINKING = re.compile(r"\bdivide|\b(times|twice|\dx) (as )?(small|few|less|low|short|slow|weak|dim|little)")
_DAY = re.compile(r"\d{4}-\d\d-\d\d|\d+\w* (?:of )?[A-Z][a-z]+(?:,? \d{4})?|[A-Z][a-z]+ \d+\w*(?:,? \d{4})?")
_DICTATED = re.compile(r"(?:\bsaying|\bthat says|:) (\S.*)", re.IGNORECASE)
_KINDS_OF_TEXT = [re.compile(each, re.I) for each in (r"[/\\]|\b(folder|path|directory)\b", r"@|\be?-?mail\b")]
_ENDED = re.compile(r" (?:with|in|into|on|to|for|at|as|under|from|instead) .*")


class Value(NamedTuple):
    wanted: str | bool
    source: str = ""  # the words that it comes from
    is_relative: bool = False  # to what the control holds, or to its range
    is_apt: bool = False  # a time for a field that counts seconds, or a path for one that holds a path

    @property
    def text(self) -> str:
        if isinstance(self.wanted, bool):
            return "on" if self.wanted else "off"
        return " ".join(dict.fromkeys(self.source.split())) if self.is_relative else self.wanted or "(empty)"


def values(request: Request, item: Item) -> list[Value]:
    """Those that the request may mean, the likeliest first. None fits a control that it cannot be about."""
    if item.kind == "toggle":
        return [Value(item.node.role.endswith("radio") or _state(request, item))]
    if item.kind == "choice" and item.options:
        named = [each for each in item.options if is_said(each, request)]
        named = [each for each in named if not any(each != other and each in other for other in named)]
        changes = [each for each in named if each != item.value] or ([] if request.has(OFF) else named)
        found = [Value(each, " ".join(named)) for each in changes]
        others = [each for each in item.options if each != item.value]
        for word in FACTORS.keys() & set(request.words) if not found else ():  # "half speed" is 0.5x
            found += [Value(each, word) for each in others if re.fullmatch(rf"{FACTORS[word]}\D?", each)]
        found = found or [Value(each, each) for each in others]
        return found if "editable" not in item.node.states or named else [*found, *_texts(request, item)]
    ends = [
        Value(key, said[0], is_relative=True)
        for key, pattern in _EXTREMES.items()
        if (said := pattern.search(request.text))
    ]
    if item.node.role == "slider" and ends and not stems(ends[0].source) & stems(item.name):
        return ends[:1]  # a snapshot does not give a slider's range, but these keys go to its ends
    is_numeric = item.node.role in ("spinbutton", "slider") or re.fullmatch(NUMBER, item.value)
    unique = {each.wanted: each for each in (_numbers if is_numeric else _texts)(request, item)}
    return list(unique.values())


def is_said(name: str, request: Request) -> bool:
    """Whether the words that are not used yet have the name: in any order and form, or as its abbreviation."""
    unused = [word for word in words(request.text) if word not in request.used and word != "not"]
    is_there = contains(words(request.text), words(name)) and not request.is_used(name)
    is_there |= stems(" ".join(unused)) >= stems(name) > frozenset()
    return (is_there and not FILLERS.issuperset(words(name))) or bool(abbreviations(name, request))


def abbreviations(name: str, request: Request) -> set[str]:
    """AO for Ambient occlusion, and EXR for OpenEXR."""
    initials = "".join(word[0] for word in name.upper().split())
    found = [each for each in SHORTHAND.findall(request.unquoted) if each == initials or each in name]
    return {each.casefold() for each in found if each.casefold() not in words(name)} - request.used


def _state(request: Request, item: Item) -> bool:
    """`Turn off the grid` ticks Hide grid. Where the words do not tell, a change is what is asked for."""
    name = set(words(item.name))
    if any(f"un{stem}" in request.stems for stem in stems(item.name)):
        return False
    is_related = bool(with_synonyms(stems(item.name)) & request.stems)
    if re.search(r"\b(tick|check|cross)( +\S+){0,4} +off\b", request.unquoted):
        return True
    is_against = not OFF.isdisjoint(word for word in request.words if word not in name)
    if item.row:  # rows differ, so that a change would mean nothing
        return not (is_against if is_related or item.name == "Tick" else request.verb in OFF or request.has({"off"}))
    if not is_related or not (request.has(_ON | OFF) or request.verb in name):
        return not item.is_on
    is_inverted = not (name & OFF).issubset(request.words)
    return is_against == is_inverted


def _numbers(request: Request, item: Item) -> Iterator[Value]:
    held = re.search(NUMBER, item.value)
    present = float(held[0].replace(",", "")) if held else None
    text, name = request.text, set(words(item.name))
    if _UNREAD_AMOUNT.search(request.unquoted):
        return
    sign = -1 if request.has(_DOWN) else 1 if request.has(_UP) else 0

    def times(factor: float, source: str) -> Value:
        return value((present or 0) * factor ** (-1 if _SHRINKING.search(text) and factor else 1), source)

    def value(amount: float, source: str) -> Value:
        is_whole = held and "." not in held[0] and "." not in source and abs(amount) >= 2 and round(amount) != present
        how = " ".join(word for word in request.words if word in _UP | _DOWN)
        return Value(f"{round(amount) if is_whole else amount:.15g}", f"{source} {how}", is_relative=True)

    if pair := _RANGE.search(text):
        first, second = (each.replace(",", "") for each in pair.groups())
        starts, ends = _SIZES if re.search("by|x|\u00d7", pair[0]) else _SPANS
        if float(first) == present and text[: pair.start()].endswith("from ") and name.isdisjoint(starts):
            yield Value(second, pair[0])
            return
        if name & (starts | ends) and not (" by " in pair[0] and request.has(_UP | _DOWN)):
            if name & starts and not request.is_used(first):
                yield Value(first, first, is_apt=True)
            elif name & ends and request.is_used(first) and not request.is_used(pair[0]):
                yield Value(second, f"{second} {pair[0]}", is_apt=True)
            return
    amounts = [found for found in _AMOUNT.finditer(text) if not request.is_used(found[1])]
    amounts = [found for found in amounts if not re.fullmatch("[kKpD]", found[2] or "")]  # 4K and 720p are names
    for found in _nearest(amounts, item):
        amount, after = float(found[1].replace(",", "")), (found[2] or "").strip()
        source = f"{found[1]} {found[0] if unit(after) or after in ('x', 'times') or ' ' not in found[0] else ''}"
        factor = _conversion(after, item)
        amount *= factor or 1
        is_a_step = text[: found.start()].endswith(("by ", "another ", " up ", " down "))
        is_a_step |= request.verb in ("add", "subtract", "take")
        is_a_step |= bool(re.match(_COMPARATIVE, text[found.end(1) :].lstrip(" %")))
        is_a_share = after in ("%", "percent") and "%" not in item.name + item.value
        if present is not None and (after in ("x", "times") or request.verb in ("multiply", "divide")):
            yield times(amount, source)
        elif present is not None and is_a_step and sign:
            yield value(present + sign * amount * (present / 100 if is_a_share else 1), source)
        elif text[: found.start()].endswith("by ") and not _RANGE.search(text):
            continue  # a step, but which way?
        elif not (is_a_share and "." in item.value):  # 50% may be 0.5 there
            yield Value(f"{amount:.15g}", source, is_apt=bool(factor))
    for word in FACTORS.keys() & set(request.words) - request.used if present is not None and not amounts else ():
        is_a_step = bool(sign and FACTORS[word] < 1 and re.search(rf"\bby (a )?{word}", text))
        yield times(1 + sign * FACTORS[word] if is_a_step else FACTORS[word], word)


def _nearest(amounts: list[re.Match[str]], item: Item) -> list[re.Match[str]]:
    """Of several numbers, those that stand next to a word of the field's name."""
    return [
        found
        for found in amounts
        if _follows_its_name(found.start(), found.string, item) or stems(item.name) & stems(found[2] or "")
    ] or amounts


def _follows_its_name(place: int, text: str, item: Item) -> bool:
    before = [word for word in words(text[:place]) if word not in FILLERS][-1:]
    return bool(with_synonyms(stems(item.name)) & stems(" ".join(before)))


def _conversion(said: str, item: Item) -> float | None:
    """`2 minutes`, for a field that counts seconds."""
    given = unit(said)
    own = [each for word in re.findall(r"[a-zA-Z]+", f"{item.name} {item.value}") if (each := unit(word))]
    return given.amount / own[-1].amount if given and own and given.dimension == own[-1].dimension else None


def _texts(request: Request, item: Item) -> Iterator[Value]:
    if "date" in item.node.states:
        days = ((found[0], moment(found[0])) for found in _DAY.finditer(request.text))
        yield from (Value(day.date().isoformat(), said) for said, day in days if day and not request.is_used(said))
        return
    quotations = [each for each in request.quotations if not request.is_used(each)]
    texts = [each for each in quotations if each != item.value] or quotations
    texts = [each for each in texts if _follows_its_name(request.text.index(each), request.text, item)] or texts
    if not texts and request.verb in _CLEARING and item.value:
        yield Value("", f"{request.verb} {item.value}")
        return
    for text in texts or _unquoted_texts(request, item):
        kinds = (kind for kind in _KINDS_OF_TEXT if kind.search(text))
        yield Value(text, text, is_apt=any(kind.search(f"{item.name} {item.value}") for kind in kinds))


def _unquoted_texts(request: Request, item: Item) -> list[str]:
    """Names and paths. For a field that the request speaks of, also what follows `called`, or what nothing explains."""

    def is_new(text: str) -> bool:
        return not request.is_used(text) and not stems(text) <= stems(f"{item.name} {item.group}")

    if (dictated := _DICTATED.search(request.unquoted)) and is_new(dictated[1]):
        return [dictated[1]]
    called = re.search(r"\b(?:named|called) (\S*[\d_]\w*) (?:with|in|at|for)\b", request.unquoted)
    if called and is_new(called[1]) and {"name", "title"} & {*words(item.name)}:
        return [called[1]]
    said = [re.sub(r"['\u2019]s$|[,;:]$", "", word) for word in request.unquoted.split()[1:]]
    unexplained = set(request.open_words())
    is_free = [bool(words(word)) and unexplained.issuperset(words(word)) and is_new(word) for word in said]
    is_a_name = [bool(re.search(r"[\d_/\\@]|\.\w|^[A-Z](?!$)", word)) and is_new(word) for word in said]
    for place in range(1, len(said)) if request.has(_NAMING) else ():  # a title may go on in small letters
        is_a_name[place] |= is_a_name[place - 1] and all(is_free[place:])
    head = stems(re.sub(r"\(.*", "", item.name).strip().rpartition(" ")[2])
    is_meant = with_synonyms(head) & request.stems or item.in_dialog or request.has(_NAMING) or request.verb in _SEEKING
    names = _runs(said, is_a_name)
    if names or not is_meant:
        return [each for each in names if is_meant or not re.fullmatch(rf"{SHORTHAND.pattern}|{NUMBER}", each)]
    introduced = rf"\b(?:named|called|titled|to|as|for|it|{re.escape(item.name.rpartition(' ')[2] or 'to')}) (?=(.+))"
    ends = [found[1].strip() for found in re.finditer(introduced, request.unquoted, re.IGNORECASE)][-1:]
    if ends and words(ends[0])[:1] in (("a",), ("an",), ("the",)):  # a description
        return _runs(said, is_free) if stems(item.name) & request.stems or request.verb in _SEEKING else []
    return [each for end in ends for each in (_ENDED.sub("", end), end) if is_new(each)] or _runs(said, is_free)


def _runs(said: list[str], is_wanted: list[bool]) -> list[str]:
    marked = " ".join(word if wanted else "\n" for word, wanted in zip(said, is_wanted, strict=True))
    return [run.strip() for run in marked.split("\n") if run.strip()]
