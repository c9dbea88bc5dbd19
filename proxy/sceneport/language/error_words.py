"""Whether a message tells of an error, judged by its English words. Many that say `failed` only describe a job."""

from __future__ import annotations

import re

from .reading.words import QUOTED

_OPENING = re.compile(
    r"\W*(error\b|invalid |incorrect |wrong (pass|user)|failed to |unable to |could ?n[o']t |can(no|')t "
    r"|([a-z]+ ){1,2}failed\b)"
)
_BROKEN_RULE = re.compile(
    r"\b(must (be|not|have|contain)|(is|are) (required|invalid|incorrect|not valid)|already (exists|taken|in use))\b"
)
_TROUBLE = re.compile(
    r"\b(\w*errors?|exception|fail(ed|ure)|invalid|incorrect|wrong|denied|refused|forbidden|unauthori[sz]ed|unable"
    r"|could ?n[o']t|can(no|')t|must|required|timed out|out of range|too (long|short|large|big|low|high|many|few)"
    r"|(not|\w+n't) (allowed|permitted|found|valid|saved|match|exist)|please (select|choose|enter|fill|fix)"
    r"|(select|choose|enter) .* first|duplicate (name|entry|key|value|id)|is a duplicate)\b"
)
_HARMLESS = re.compile(
    r"\b(no|0|zero|without( any)?) (\w+ )?(errors?|failures?|failed|required)\b|\b(errors?|failures?):? ?0\b"
    r"|can(no|')t be (undone|reversed|restored)"
    r"|\b(as|to|only|is|are|showing|status:?|filter:?) failed\b"  # "Marked sh010 as failed"
    r"|\bfailed:? \d+\b|\bfailed (?!(to|with|because|for|on|at|in|after|due|while|and|but)\b)\w+"  # "2 failed jobs"
)
_ALREADY = re.compile(r"\balready\b(?! (up.to.date|in sync|saved|the latest))")
_TALLY = re.compile(r"\b\d+ (\w+ )?failed\b")


def opens_with_an_error(text: str) -> bool:
    """The strictest test: `Could not save`, `Login failed`."""
    return bool(_OPENING.match(_telling_part(text)))


def states_an_error(text: str) -> bool:
    """For a text that could be anything. A question states none."""
    return "?" not in text and (opens_with_an_error(text) or bool(_BROKEN_RULE.search(_telling_part(text))))


def mentions_trouble(text: str) -> bool:
    """The widest test, for what a page announces."""
    return any(pattern.search(_telling_part(text)) for pattern in (_TROUBLE, _BROKEN_RULE))


def tells_of_a_duplicate(text: str) -> bool:
    """`sh010 is already in the queue`. Only in an alert is that a refusal: a status may say so in passing."""
    return bool(_ALREADY.search(_telling_part(text)))


def without_tallies(text: str) -> str:
    """In a status line, `5 done, 1 failed` sums up a list."""
    return _TALLY.sub("", text)


def _telling_part(text: str) -> str:
    return _HARMLESS.sub("", QUOTED.sub("it", text).casefold().replace("\u2019", "'"))
