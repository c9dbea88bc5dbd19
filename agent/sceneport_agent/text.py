"""Turning the bytes of a user's file into text. Nothing is guessed from letter frequencies: short files defeat that."""

from __future__ import annotations

import importlib.util
import json


def unicode_encoding(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, as the first four bytes show.

    The codec names its byte order, so a byte-order mark decodes to U+FEFF, and the text encodes to the same bytes.
    """
    found = json.detect_encoding(data)
    order = "le" if data.startswith(b"\xff") else "be"
    return {"utf-8-sig": "utf-8", "utf-16": f"utf-16-{order}", "utf-32": f"utf-32-{order}"}.get(found, found)


def compilable(data: bytes) -> str | bytes:
    """A Python file, for `compile`. That follows a coding line itself, but cannot read the UTF-16 of PowerShell."""
    encoding = unicode_encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding).lstrip("\ufeff")


def python_text(data: bytes) -> str:
    """A Python file as text. Raises SyntaxError or UnicodeError where the bytes do not fit their encoding."""
    source = compilable(data)
    return source if isinstance(source, str) else importlib.util.decode_source(source)
