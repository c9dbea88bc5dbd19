"""Colours as callers write them: linear RGB from 0 to 1, or "#rrggbb" in sRGB."""

from __future__ import annotations

import re
import reprlib
from typing import Any

from ..errors import SceneportError
from .values import NUMBER, TEXT, ValueType, any_of, list_of

_HEX = re.compile(r"#(?:[0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})", re.IGNORECASE)
_NUMBERS = list_of(NUMBER)


def srgb_of(value: Any) -> list[float] | None:
    """The channels of "#rgb", "#rrggbb" or "#rrggbbaa", from 0 to 1. None for any other value."""
    if not isinstance(value, str) or not _HEX.fullmatch(value):
        return None
    digits = value[1:] if len(value) > 4 else "".join(2 * digit for digit in value[1:])
    return [byte / 255 for byte in bytes.fromhex(digits)]


def linear_color(name: str, value: Any, highest: float = 1) -> list[float]:
    """Red, green, blue and perhaps alpha, or an error that names the field."""
    srgb = srgb_of(value)
    if srgb:
        return [*map(_linear, srgb[:3]), *srgb[3:]]
    if _is_in_range(value, highest):
        return list(value)
    hint = 'Such as [0.8, 0.1, 0.1] or "#e75959". For more brightness, raise a strength or an energy.'
    if _is_in_range(value, 255) and all(part == int(part) for part in value):
        hint = f'If those count to 255, write "#{bytes(map(int, value[:3])).hex()}".'
    cause = f"'{name}' must be three numbers from 0 to {highest:g} or \"#rrggbb\", not {reprlib.repr(value)}."
    raise SceneportError("invalid_argument", cause, hint)


def _is_in_range(value: Any, highest: float) -> bool:
    return _NUMBERS.accepts(value) and len(value) in (3, 4) and all(0 <= part <= highest for part in value)


def _linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else float(((channel + 0.055) / 1.055) ** 2.4)


class _Color(ValueType["list[float]"]):
    def parse(self, name: str, value: Any) -> list[float]:
        return linear_color(name, value)


COLOR = _Color(
    'three numbers from 0 to 1, or "#rrggbb"',
    lambda value: _is_in_range(value, 1) or srgb_of(value) is not None,
    any_of([_NUMBERS.schema, TEXT.schema]),
    "Sequence[float] | str",
)
