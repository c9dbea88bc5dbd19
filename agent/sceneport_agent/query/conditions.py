"""Tests of one field, written like `face_count > 10000` or `scale != 1`. They are parsed, never evaluated."""

from __future__ import annotations

import contextlib
import json
import math
import operator
import re
from typing import Any, Callable, Collection

from ..errors import SceneportError, suggest

_FORM = re.compile(r"\s*(\w+)\s*(==|!=|<=|>=|=|<|>)\s*(\S.*?)\s*\Z", re.DOTALL)
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_WORDS = {"true": True, "false": False, "null": None, "none": None}
_TOLERANCE = 1e-5  # hosts keep transforms in single precision
_LONGEST = 1000


def parse(text: str, fields: Collection[str]) -> tuple[str, Callable[[Any], bool]]:
    """The field, and its test. A vector equals a number if all its parts do, and is above it if any part is."""
    form = _FORM.match(text) if len(text) <= _LONGEST else None
    if not form:
        hint = "Write a field, one of == != < <= > >=, and a value: 'face_count > 1000', 'visible == false'."
        raise SceneportError("invalid_argument", f"'{text[:100]}' is not a condition.", hint)
    field, sign, wanted = require_field(form[1], fields), form[2], _value(form[3])
    if sign not in _ORDERINGS:
        negate = sign == "!="
        return field, lambda value: (value is not None or wanted is None) and _equal(value, wanted) is not negate
    if not _is_number(wanted):
        raise SceneportError("invalid_argument", f"'{sign}' needs a number, not {form[3]}.", "Use == or != for text.")
    compare = _ORDERINGS[sign]
    return field, lambda value: any(_is_number(part) and compare(part, wanted) for part in _parts(value))


def require_field(name: str, fields: Collection[str]) -> str:
    if name not in fields:
        raise SceneportError("invalid_argument", f"There is no field '{name}' here.", suggest(name, fields))
    return name


def _value(text: str) -> Any:
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text, parse_int=float)
    return _WORDS.get(text.lower(), text.strip("'"))


def _equal(value: Any, wanted: Any) -> bool:
    if isinstance(value, (list, tuple)):
        if isinstance(wanted, list):
            return len(value) == len(wanted) and all(map(_equal, value, wanted))
        if isinstance(wanted, str):
            return wanted in value
        return bool(value) and all(_equal(part, wanted) for part in value)
    if _is_number(value) and _is_number(wanted):
        return value == wanted or (isinstance(value, float) and math.isclose(value, wanted, abs_tol=_TOLERANCE))
    return bool(value == wanted)


def _parts(value: Any) -> Any:
    return value if isinstance(value, (list, tuple)) else (value,)


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)
