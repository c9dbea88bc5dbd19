"""JSON, plain or with comments and trailing commas, edited in place.

Comments are blanked out, not removed. The standard parser then reads the rest, and its offsets fit the original.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .syntax import LINE_END, BadSyntax, Keys, line_end_of, nested

# An unclosed string or comment runs to the end, which keeps the scan linear; the parser then reports it.
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"?'
_COMMENT = re.compile(_STRING + r"|(?P<blank>//[^\r\n]*|/\*.*?\*/)|/\*.*", re.DOTALL)
_TRAILING_COMMA = re.compile(_STRING + r"|[{\[]\s*,|(?P<blank>,)(?=\s*[}\]])", re.DOTALL)
_TOKEN = re.compile(r"[^\s,:]")
_INDENT = re.compile(r'[\r\n]([ \t]+)"')
_DECODER = json.JSONDecoder()


class _Member(NamedTuple):
    key: str
    start: int
    value_start: int
    end: int


class Jsonc:
    @staticmethod
    def read(text: str) -> dict[str, Any]:
        bare = _blank(_TRAILING_COMMA, _blank(_COMMENT, text))
        if not bare.strip():
            return {}
        try:
            data = json.loads(bare)
        except json.JSONDecodeError as error:
            raise BadSyntax.at(error.msg.removesuffix(" at"), text, error.pos) from None
        if not isinstance(data, dict):
            raise BadSyntax.at("Expecting an object in braces", text, _next_token(bare, 0))
        return data

    @staticmethod
    def put(text: str, keys: Keys, value: Any) -> str:
        if not _blank(_COMMENT, text).strip():
            line_end = line_end_of(text)
            text = (text.rstrip() + line_end + "{}").lstrip() + line_end
        editor = _Editor(text)
        return editor.put(_next_token(editor.bare, 0), keys, value)


class Json(Jsonc):
    """For a client that would fail on the whole file, and so never see our entry."""

    @staticmethod
    def read(text: str) -> dict[str, Any]:
        data = Jsonc.read(text)
        bare = _blank(_TRAILING_COMMA, _blank(_COMMENT, text))
        if bare != text:
            offset = next(offset for offset, (one, other) in enumerate(zip(bare, text, strict=True)) if one != other)
            what = "a trailing comma" if text[offset] == "," else "a comment"
            raise BadSyntax.at(f"The client reads plain JSON, which cannot have {what}", text, offset)
        return data


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.with_commas = _blank(_COMMENT, text)
        self.bare = _blank(_TRAILING_COMMA, self.with_commas)
        self.line_end = line_end_of(text)
        first_indent = _INDENT.search(self.bare)
        self.step = first_indent.group(1) if first_indent else "  "

    def put(self, opening: int, keys: Keys, value: Any) -> str:
        members = list(self._members(opening))
        # Of two members with one key, clients use the last.
        member = next((member for member in reversed(members) if member.key == keys[0]), None)
        if member is None:
            return self._append(opening, members[-1] if members else None, keys[0], nested(keys[1:], value))
        if keys[1:]:
            return self.put(member.value_start, keys[1:], value)
        spelled = self._spell(value, self._indent_at(member.start))
        return self.text[: member.value_start] + spelled + self.text[member.end :]

    def _members(self, opening: int) -> Iterator[_Member]:
        start = _next_token(self.bare, opening + 1)
        while self.bare[start] != "}":
            key, key_end = _DECODER.raw_decode(self.bare, start)
            value_start = _next_token(self.bare, key_end)
            _, end = _DECODER.raw_decode(self.bare, value_start)
            yield _Member(key, start, value_start, end)
            start = _next_token(self.bare, end)

    def _append(self, opening: int, last: _Member | None, key: str, value: Any) -> str:
        """The new member goes after any comments, so that they stay beside what they describe."""
        end = last.end if last else opening + 1
        closing = _next_token(self.bare, end)
        comments = self.text[end:closing].rstrip(" \t\r\n")
        margin = self.text[end + len(comments) : closing]
        outer = self._indent_at(opening)
        if not LINE_END.search(margin):
            margin = self.line_end + outer
        on_own_line = last and LINE_END.search(self.text, opening, last.start)
        indent = self._indent_at(last.start) if last and on_own_line else outer + self.step
        added = f"{self.line_end}{indent}{json.dumps(key)}: {self._spell(value, indent)}"
        comma = "," if last and "," not in self.with_commas[end:closing] else ""
        return self.text[:end] + comma + comments + added + margin + self.text[closing:]

    def _indent_at(self, offset: int) -> str:
        line = self.text[max(self.text.rfind("\n", 0, offset), self.text.rfind("\r", 0, offset)) + 1 : offset]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _spell(self, value: Any, indent: str) -> str:
        return json.dumps(value, indent=self.step, ensure_ascii=False).replace("\n", self.line_end + indent)


def _blank(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: " " * len(found.group()) if found["blank"] else found.group(), text)


def _next_token(bare: str, offset: int) -> int:
    found = _TOKEN.search(bare, offset)
    return found.start() if found else len(bare)
