"""One thing that a clause asks for, with an account of the words that its steps have used so far."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterable
from itertools import pairwise

from .content import Content
from .instructions import GENERAL_VERBS, VERBS, blanked, is_a_remark
from .quantities import in_digits
from .rewordings import with_full_keys
from .rows import select
from .words import FILLERS, NEGATIONS, QUOTED, UNIVERSALS, Sentence, number, stems, vocabulary, words

OFF = NEGATIONS | vocabulary(
    "off untick uncheck disable deactivate deselect exclude skip stop drop remove omit hide ignore mute rid out "
    "suppress block prevent silence"
)

FACTORS = {"double": 2, "twice": 2, "triple": 3, "quadruple": 4, "halve": 0.5, "half": 0.5, "quarter": 0.25}
DESTINATION = re.compile(r"(?<!belongs)(?<!belong)(?<!belonging)(?<!ed)(?<!\bset)(?<!\bup) (?:to|as|into) ")
PRONOUNS = vocabulary("it them those these")
EXCEPTING = vocabulary("except but apart besides")
GIVING = vocabulary("put mark make set give change move turn flag assign")
CREATING = vocabulary("add create new make start save name call")

_LINKING = vocabulary("any above below over under after before than more less")
_BEFORE_A_VALUE = vocabulary("to as named called titled with for saying because reason into")
_SMALL_TALK = vocabulary(
    "it them this these those i me my we us our you so on off up down out from by into and also too just only all "
    "every each both want need would like can could should be get let sure again item button field box option "
    "checkbox setting value dropdown tab row menu section instead back or not saying"
)
_POLITE = re.compile(
    r"^(?:(?:please|first|now|then|also|just|so|(?:can|could|would) you"
    r"|(?:i|we)(?:'d| would)? (?:want|need|like) to),? )+",
    re.IGNORECASE,
)
_RESTRAINT = re.compile(
    r",? (?:(?:but|and) (?:do not|don't) (?:click|press|touch|change|\w+(?=(?: it| them| anything)?(?: yet)?$))"
    r"|without \w+ing\b|(?:but|and|while) (?:leav|keep)\w* (?=.*(?:alone|as (?:it is|they are|is)|unchanged|untouched))"
    r"|leaving |but not yet\b).*",
    re.IGNORECASE,
)
_SPARING = re.compile(r"\b(touch|chang|leav|keep|affect)\w* (?!.*\b(open|unsaved|draft)\b)", re.IGNORECASE)
_JOINT = re.compile(r"(?<!hundred)(?<!thousand),? (?:and|but|as well as|plus) (?!a half)(?:also )?|, ", re.IGNORECASE)
_PATH = re.compile(r"(?<!\S)(?!and/or|on/off)\S*\w?[/\\@]\w\S*")
_SHARED_END = re.compile(r" (?:(?:to|by) \S+(?: \w+)?|on|off)$", re.IGNORECASE)
_STARTS_A_THOUGHT = vocabulary("have let get give keep leave skip drop do no without i we it")


class Request:
    def __init__(self, said: str, restraint: str = "") -> None:
        self.said = said  # as the model is shown it
        self.restraint = restraint  # such as "but do not submit"
        pieces = re.split("(_{3,})", blanked(said))
        starts = [sum(map(len, pieces[:n])) for n in range(len(pieces) + 1)]
        spans = [said[start:end] for start, end in pairwise(starts)]
        self.text = "".join(span if n % 2 else in_digits(span) for n, span in enumerate(spans))
        self.text = re.sub("^[Mm]ake(?= an? )", "create", self.text)
        self.quotations = ["".join(groups) for groups in QUOTED.findall(said)]
        self.unquoted = QUOTED.sub(" ", self.text)
        self.words = words(self.unquoted)
        # "not" would pass for the stem of "note".
        self.stems = stems(" ".join(word for word in self.words if word != "not"))
        self.used: set[str] = set()

    @property
    def verb(self) -> str:
        return self.words[0] if self.words else ""

    @property
    def is_negated(self) -> bool:
        return not NEGATIONS.isdisjoint(self.words[:2])

    @property
    def holds_back(self) -> bool:
        return holds_back(self.restraint)

    @property
    def is_english(self) -> bool:
        """In another language, code cannot tell how many things it asks for."""
        known = [word for word in self.words if any(word in each for each in (*_MEANINGLESS, VERBS, OFF, _LINKING))]
        is_short = len(self.words) < 6 and self.unquoted.isascii()
        return is_short or 8 * len(known) >= len(self.words)

    @property
    def about_its_rows(self) -> str:
        """The task for a question about rows. A small model is misled by what is to be done with them."""
        rows = re.search(r"\b(the|all(?! the| of)|every\w*|any\w*|whatever|\w+'s)\b.*", self.said)
        return f"pick {rows[0] if rows else self.said.partition(' ')[2]}"

    @property
    def asks_for_less(self) -> bool:
        return self.has(OFF)

    def copy(self) -> Request:
        other = copy.copy(self)
        other.used = set(self.used)
        return other

    def is_a_value(self, fact: str) -> bool:
        """Whether it is a number, a quotation or a path, and not a name."""
        return number(fact) is not None or tuple(fact.split()) in map(
            words, [*self.quotations, *_PATH.findall(self.text)]
        )

    def is_new(self, fact: str) -> bool:
        """Whether it is a value to be entered, and not the name of something that should be there."""
        before = re.split(rf"\b{re.escape(fact)}\b", " ".join(words(self.text)))[0].split()
        return self.verb in CREATING or fact[0].isdigit() or fact in FACTORS or not _BEFORE_A_VALUE.isdisjoint(before)

    def has(self, wanted: Iterable[str]) -> bool:
        return not set(self.words).isdisjoint(wanted)

    def use(self, text: str) -> None:
        related = stems(text)
        self.used.update(words(text), (word for word in self.words if stems(word) and stems(word) <= related))

    def is_used(self, text: str) -> bool:
        return self.used.issuperset(words(text))

    def open_words(self) -> list[str]:
        """Those that mean something, and that no step has used."""
        return [word for word in words(self.text) if not any(word in each for each in (self.used, *_MEANINGLESS))]

    def open_facts(self, page: Content) -> list[str]:
        """The quotations, numbers, paths and names that no step has used, apart from the page's own labels."""
        labels = {word for item in page.items if item.kind != "choice" for word in words(item.name)}
        labels.update(word for table in page.tables for word in words(" ".join([table.name, *table.headers])))
        literals = [each for each in Sentence(self.text).literals if each != ("i",)]
        quoted = list(map(words, self.quotations))
        facts = [each for each in literals if each in quoted or not labels.issuperset(each)]
        facts += map(words, _PATH.findall(self.unquoted))
        facts += [(word,) for word in self.words if number(word) is not None or word in FACTORS]
        return [" ".join(each) for each in facts if not self.used.issuperset(each)]


_MEANINGLESS = (FILLERS, GENERAL_VERBS, _SMALL_TALK)


def requests(clause: str, page: Content) -> list[Request]:
    """`turn fog and rain off` asks for two things: `turn fog off` and `turn rain off`."""
    clause, restraint = _POLITE.sub("", clause), ""
    if found := _RESTRAINT.search(blanked(clause)):
        clause, restraint = clause[: found.start()], clause[found.start() :]
    for table in page.tables:
        clause = with_full_keys(clause, table)
    parts, start = [], 0
    joints = list(_JOINT.finditer(blanked(clause, page)))
    for joint, following in zip(joints, [*joints[1:], None], strict=False):
        before, after = clause[start : joint.start()], clause[joint.end() : following.start() if following else None]
        is_an_exception = (
            "but" in joint[0]
            and (UNIVERSALS | {"last", "any", "anything"}) & {*words(before)}
            and not _has_a_verb(after, page)
        )
        if not (is_an_exception or _belong_together(before, after, page)):
            parts.append(before)
            start = joint.end()
    return [Request(part, restraint) for part in _completed([*parts, clause[start:]], page)]


def holds_back(clause: str) -> bool:
    """Whether it ends in words such as `but do not save`. `But leave sh010 alone` only spares a row."""
    found = _RESTRAINT.search(blanked(clause))
    return bool(found and not _SPARING.search(found[0]))


def _belong_together(before: str, after: str, page: Content) -> bool:
    if is_a_remark(before) or is_a_remark(after):
        return True
    if re.search(r"\b(between|except|but|apart from|other than)\b", before) or re.match(r"(not|except)\b", after):
        return True
    if re.search(r"\b(all|every\w*)\b", before) and len(words(after)) <= 2:  # "all but sh010"
        return True
    if re.match(r"(for|in|on|under|with|from)\b", before, re.IGNORECASE) or re.match(r"(so|as|because|since)\b", after):
        return True
    first, second = select(before, page), select(after, page)
    is_about_rows = all(each and any(c.rows for c in each.conditions) for each in (first, second))
    if _has_a_verb(after, page) and first and first.keys:
        return False  # "approve sh010 and archive sh020"
    return is_about_rows and not (" to " in before and " to " in after and first and first.keys)


def _has_a_verb(part: str, page: Content) -> bool:
    """An unknown first word is taken for one if a row's name or `the` follows it."""
    said, selection = words(part), select(part, page)
    if not (VERBS | _STARTS_A_THOUGHT).isdisjoint(said[:1]) or {"it", "them"} & {*said}:
        return True
    is_unknown = bool(selection and said and said[0] in selection.rest(_SMALL_TALK | _LINKING | NEGATIONS))
    return is_unknown and (
        said[1:2] == ("the",) or any(each.place == 1 for each in (selection.conditions if selection else ()))
    )


def _completed(parts: list[str], page: Content) -> list[str]:
    """A part with no verb shares that of the one before it, and may lend its end to that one."""
    whole = parts[:1]
    for part in parts[1:]:
        if _has_a_verb(part, page) or (VERBS | OFF - NEGATIONS).isdisjoint(words(whole[-1])[:1]):
            whole.append(part)
            continue
        verb = re.match(r"\S+(?: (?:on|off|up|down|not|rid of)\b)?", whole[-1])
        end = _SHARED_END.search(blanked(part))
        if end and not re.search(r"\b(on|off|to|by)\b|\d", blanked(whole[-1])):
            whole[-1] += part[end.start() :]
        whole.append(f"{verb[0]} {part}" if verb else part)
    return whole
