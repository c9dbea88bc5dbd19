"""Keeping answers small enough for a model, without losing any of them."""

from __future__ import annotations

import json
import uuid
from collections.abc import Mapping
from typing import Any

from pydantic import Field
from typing_extensions import TypedDict

from sceneport_agent import SceneportError
from sceneport_agent.access import Access
from sceneport_agent.plain import to_plain

from . import limits
from .session import Session, SessionPart
from .tools import Answer, Arguments, Call, Handler, tool

_NOTICE_BYTES = 500  # for the keys that say an answer was cut
_SMALLEST_SHARE = 200
_EVIDENCE_CHARS = 4000


class CutAnswers(SessionPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.texts: dict[str, str] = {}

    def keep(self, text: str) -> str:
        result_id = f"result-{uuid.uuid4().hex[:8]}"
        self.texts[result_id] = text
        while len(self.texts) > limits.KEPT_RESULTS or (
            len(self.texts) > 1 and sum(map(len, self.texts.values())) > limits.KEPT_RESULT_CHARS
        ):
            del self.texts[next(iter(self.texts))]
        return result_id


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def room_in_answer(session: Session) -> int:
    return session.profile.answer_bytes - _NOTICE_BYTES


def with_pages_that_fit(whole_page: Handler) -> Handler:
    """A page too large for a model is asked for again with a lower `limit`, so that paging skips nothing."""

    async def run(call: Call, arguments: Arguments) -> Mapping[str, Any] | Answer:
        while True:
            page = await whole_page(call, arguments)
            assert not isinstance(page, Answer)
            excess = _size(page) - call.session.profile.answer_bytes
            items = page["findings" if "findings" in page else "items"]
            count = len(items)
            if excess <= 0 or count <= 1:
                return page
            excess += _size(items[-1]) * 2 + 200  # room for a cursor
            while excess > 0 and count > 1:
                count -= 1
                excess -= _size(items[count]) + 1
            arguments = arguments.model_copy(update={"limit": count})

    return run


def bound(session: Session, data: Mapping[str, Any]) -> tuple[dict[str, Any], str]:
    """An answer as structured content and as text. One that is too large keeps its shape, with long parts cut."""
    try:
        text = compact(data)
        size = len(text.encode())
    except (TypeError, ValueError):  # NaN, or half a surrogate pair, which no client could read
        return bound(session, json.loads(compact(to_plain(data)).encode(errors="replace")))
    if size <= session.profile.answer_bytes:
        return dict(data), text
    cut = {
        **_shrink(data, room_in_answer(session)),
        "truncated": True,
        "result_id": session.part(CutAnswers).keep(text),
        "truncation": f"The whole answer has {size:,} bytes. Ask for less, or page through it with get_result.",
    }
    return cut, compact(cut)


def error_text(session: Session, error: SceneportError) -> tuple[dict[str, Any], str]:
    """An error as structured content, and as `<code>: <cause>`, its evidence, and `Hint: <what to do>`."""
    data, _ = bound(session, error.to_dict())
    lines = [f"{error.code}: {_ends(data.get('message', ''))}"]
    for key, value in data.items():
        if key not in ("code", "message", "hint", "unknown_name", "reason") and value not in (None, ""):
            shown = _ends(value if isinstance(value, str) else compact(value))
            lines.append(f"{key}:\n{shown.rstrip()}" if "\n" in shown else f"{key}: {shown}")
    lines.append(f"Hint: {_ends(data.get('hint') or 'Check the cause above.')}")
    return data, "\n".join(lines)


def _ends(text: str) -> str:
    half = _EVIDENCE_CHARS // 2
    return text if len(text) <= _EVIDENCE_CHARS else f"{text[:half]}\n[…]\n{text[-half:]}"


def _size(value: Any) -> int:
    return len(compact(value).encode(errors="replace"))


def _shrink(value: Any, room: int) -> Any:
    if isinstance(value, str):
        return value if len(value) < room and _size(value) <= room else _fitting_start(value, room - 3) + "…"
    if isinstance(value, Mapping):
        return _shrink_object(value, room)
    if isinstance(value, list | tuple):
        kept = value[: _count_fitting(value, room)]
        return kept if kept or not value or room < _SMALLEST_SHARE else [_shrink(value[0], room - 2)]
    return value


def _shrink_object(value: Mapping[str, Any], room: int) -> dict[str, Any]:
    """Small members stay whole, and the large ones share what is left."""
    if len(value) * 8 > room or sum(_size(key) + 24 for key in value) > room:
        pairs = list(value.items())
        return dict(pairs[: _count_fitting(pairs, room)])
    room -= 2 + sum(_size(key) + 2 for key in value)
    sizes = {key: _size(member) for key, member in value.items()}
    kept = {}
    for done, key in enumerate(sorted(value, key=sizes.__getitem__)):
        share = room // (len(value) - done)
        kept[key] = value[key] if sizes[key] <= share else _shrink(value[key], share)
        room -= _size(kept[key])
    return {key: kept[key] for key in value}


def _count_fitting(items: list[Any] | tuple[Any, ...], room: int) -> int:
    room -= 2
    for count, item in enumerate(items):
        room -= _size(item) + 1
        if room < 0:
            return count
    return len(items)


def _fitting_start(text: str, room: int) -> str:
    start = text[: max(0, room)]
    while start and (size := _size(start)) > room:
        start = start[: min(len(start) - 1, len(start) * room // size)]
    return start


class GetResult(Arguments):
    result_id: str = Field(description="From that answer")
    cursor: str | None = Field(None, description="Last next_cursor")


class ResultPage(TypedDict):
    text: str
    total: int
    next_cursor: str | None


@tool(Access.READ, ResultPage, needs_session=True)
async def get_result(call: Call, arguments: GetResult) -> ResultPage:
    """Page through a truncated answer."""
    text = call.session.part(CutAnswers).texts.get(arguments.result_id)
    if text is None:
        raise SceneportError("not_found", f"'{arguments.result_id}' is not kept, or no longer.", "Repeat the read.")
    cursor = arguments.cursor or "0"
    if not (cursor.isdecimal() and len(cursor) < 12 and int(cursor) < len(text)):
        raise SceneportError("invalid_argument", f"'{cursor}' is no cursor of it.", "Pass the last next_cursor.")
    start = int(cursor)
    room = room_in_answer(call.session)
    page = _fitting_start(text[start : start + room], room)
    end = start + len(page)
    return {"text": page, "total": len(text), "next_cursor": str(end) if end < len(text) else None}
