"""A diff as one line for a person, such as "Key: power 10 W → 500 W, and 2 more"."""

from __future__ import annotations

import math
import re
from typing import Any, NamedTuple, Sequence

from ..hosts.interfaces.watcher import OBJECT, State, ValueChange

_NAMES_SHOWN = 3
_TEXT_CHARS = 40


class Item(NamedTuple):
    before: State | None
    after: State | None
    values: list[ValueChange] | None


def summarize(items: Sequence[Item], complete: bool) -> str:
    """What was created and deleted, or else the first change, and how many changes that leaves unsaid."""
    created = [each.after for each in items if each.after and not each.before]
    deleted = [each.before for each in items if each.before and not each.after]
    phrases, unsaid = [], 0
    for verb, states in (("deleted", deleted), ("created", created)):
        if states:
            named = [each for each in states if each.kind == OBJECT] or states
            phrases.append(f"{verb} {_names(named)}")
            unsaid += len(states) - len(named)
    kept = [(each.before, each.after, each.values) for each in items if each.before and each.after]
    kept.sort(key=lambda each: each[1].kind != OBJECT)
    edits = [(after, edit) for before, after, values in kept for edit in _edits(before, after, values)]
    edits = [each for each in edits if not getattr(each[1], "is_echo", False)] or edits
    if phrases:
        line = "; ".join(phrases)
        line, unsaid = line[0].upper() + line[1:], unsaid + len(edits)
    elif edits:
        state, edit = edits[0]
        line, unsaid = edit if isinstance(edit, str) else f"{_cut(state.name)}: {_phrase(edit)}", len(edits) - 1
    else:
        return "No changes" if complete else "No changes seen, but some may have been missed"
    return f"{line}, and {unsaid:,} more" if unsaid else line


def _edits(before: State, after: State, values: list[ValueChange] | None) -> list[Any]:
    renamed = [f"Renamed {_cut(before.name)} to {_cut(after.name)}"] if before.name != after.name else []
    if values:
        return [*renamed, *values]
    return [*renamed, *(f"{_cut(after.name)}: {field} changed" for field in before.fields_unlike(after))]


def _names(states: Sequence[State]) -> str:
    kinds = {each.kind.replace("_", " ") for each in states}
    if len(states) > _NAMES_SHOWN:
        kind = kinds.pop() if len(kinds) == 1 else "item"
        return f"{len(states):,} {re.sub('(?<=sh)$', 'e', re.sub('(?<=r)y$', 'ie', kind)).rstrip('s')}s"
    names = [
        _cut(each.name) if each.kind == OBJECT else f"{each.kind.replace('_', ' ')} {_cut(each.name)}"
        for each in states
    ]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _phrase(change: ValueChange) -> str:
    label = _cut(change.label or re.sub(r"^(custom|inputs)\.", "", change.attribute).replace("_", " "))
    before, after = (_text(each, "" if change.is_count else change.unit) for each in (change.before, change.after))
    return f"{label} changed" if before == after else f"{label} {before} → {after}"


def _text(value: Any, unit: str) -> str:
    if value is None or value == []:
        return "none"
    if isinstance(value, bool):
        return "on" if value else "off"
    is_list = isinstance(value, list)
    parts = value if is_list else [value]
    if not all(isinstance(each, (int, float)) and not isinstance(each, bool) for each in parts):
        return _cut(", ".join(_text(each, "") for each in parts) if is_list else str(value) or '""')
    numbers = ", ".join(_number(math.degrees(each) if unit == "rad" else each) for each in parts)
    suffix = "°" if unit in ("rad", "°") else f" {unit}".rstrip()
    return (f"({_cut(numbers)})" if is_list else numbers) + suffix


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 and abs(value) < 1e12 else f"{value + 0.0:.4g}"


def _cut(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _TEXT_CHARS else f"{line[: _TEXT_CHARS - 1]}…"
