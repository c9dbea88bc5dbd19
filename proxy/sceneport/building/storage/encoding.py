"""The encodings of building files: Unicode, or the Shift_JIS that Japanese design tools write."""

from __future__ import annotations

import codecs
import contextlib
import re
from typing import NamedTuple

from sceneport_agent import SceneportError
from sceneport_agent.text import unicode_encoding

SHIFT_JIS = "cp932"  # as Windows writes it

# Western text often decodes as Shift_JIS too, but only to rare kanji, or to one for the apostrophe inside a word.
_JAPANESE_BYTES = re.compile(rb"[\x81-\x9f](?!(?<=[a-z]\x92)[a-z])|[\xa1-\xdf]{2}")


class Decoded(NamedTuple):
    text: str  # a byte-order mark stays, as U+FEFF
    encoding: str


def decode(raw: bytes, name: str, declared: str | None = None) -> Decoded:
    """`declared` is what the file says of itself. Editors change the bytes and leave that, so it comes second."""
    encoding = unicode_encoding(raw)
    try:
        return Decoded(raw.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
    if encoding == "utf-8" and not raw.startswith(codecs.BOM_UTF8):
        for other in filter(None, (declared, SHIFT_JIS if _JAPANESE_BYTES.search(raw) else None)):
            with contextlib.suppress(ValueError, LookupError):
                return Decoded(raw.decode(other), other)
    raise SceneportError(
        "invalid_argument",
        f"The encoding of {name} is not UTF-8, UTF-16 or Shift_JIS, or it is damaged: see line {line}.",
        "Save it as UTF-8.",
    )
