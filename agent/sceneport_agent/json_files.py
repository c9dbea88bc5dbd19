"""Reading JSON that people write by hand."""

from __future__ import annotations

import json
from typing import Any, Collection, Mapping

from .errors import suggest
from .text import unicode_encoding


def parse(data: bytes) -> Any:
    """In any Unicode encoding, with or without a byte-order mark. A ValueError says what is wrong, and where."""
    try:
        return json.loads(data.decode(unicode_encoding(data)).lstrip("\ufeff"), object_pairs_hook=_without_repeats)
    except UnicodeError:
        raise ValueError("it is not UTF-8 text.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"it is not JSON, at {place}: {_mistake(error)}.") from None
    except RecursionError:
        raise ValueError("it is nested too deeply.") from None


def object_with(value: Any, keys: Collection[str], what: str) -> Mapping[str, Any]:
    """`value`, if it is an object that has no other keys than these."""
    if not isinstance(value, dict):
        raise ValueError(f"{what} must be an object, in braces.")
    for key in value:
        if key not in keys:
            raise ValueError(f"{what} has the unknown key '{key}'. {suggest(key, keys)}")
    return value


def require_format(value: Any, known: int) -> None:
    """Check this first: a later format may have keys that this one lacks."""
    if not isinstance(value, dict) or "format" not in value:
        raise ValueError(f'it must be an object with "format": {known}.')
    if type(value["format"]) is not int or value["format"] != known:
        raise ValueError(f"it has format {json.dumps(value['format'])}, and this release reads format {known}.")


def _mistake(error: json.JSONDecodeError) -> str:
    """The parser says only what it expected, which does not name the mistakes that people make most."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith(("//", "/*", "#")):
        return "comments are not allowed"
    if rest.startswith("```"):
        return "the ``` lines around it must go"
    if before.endswith(",") and rest.startswith(("]", "}")):
        return "the comma before this bracket must go"
    return error.msg if error.doc.strip() else "the file is empty"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key '{key}' is there twice, so one of them would be ignored.")
        found[key] = value
    return found
