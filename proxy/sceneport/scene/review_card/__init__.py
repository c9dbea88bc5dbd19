"""The card in which a client with MCP Apps shows a proposal, for the person to apply or discard."""

import functools
from pathlib import Path
from string import Template

from sceneport_agent import __version__

from ...core.tools import Card

_SCRIPTS = ("client.js", "tools.js", "wording.js", "card.js")  # joined into one module, in this order


@functools.cache
def _html() -> str:
    script = "\n".join(map(_read, _SCRIPTS))
    return Template(_read("card.html")).substitute(style=_read("card.css"), script=script, version=__version__)


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


REVIEW_CARD = Card("ui://sceneport/review.html", _html)
