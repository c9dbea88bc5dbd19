"""Finding the errors that a step has brought up in a page, and telling them from data such as a log."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from sceneport_agent import SceneportError

from ..core.session import Session
from ..panels import Node, page_has
from . import error_words, nesting

_FIELDS = ("textbox", "searchbox", "spinbutton", "combobox", "listbox", "slider", "checkbox", "radio", "switch")
_DATA = ("row", "listitem", "option", "treeitem", "article", "log")
_TEXTS = ("text", "heading", "alert", "status", "listitem")
_ONLY_SHOWS = re.compile(
    r"\W*(show|view|open|details?|more|logs?|help|about|info|search|filter|refresh|reload|older|newer|prev(ious)?)\b",
    re.IGNORECASE,
)
_MESSAGE_CHARS = 300  # a longer text is a log or a report, unless it is an alert
_LOG_LINES = 3  # and so are this many texts in a row


class _Message(NamedTuple):
    kind: str  # alert, status, dialog, question, heading or text
    text: str


def brought_up(before: Sequence[Node], after: Sequence[Node], target: Node | None, typed: Sequence[str]) -> list[str]:
    """The errors that a step on `target` has added. What the action has `typed`, such as a note, is none."""
    if before == after or (target and (target.role in ("tab", *_DATA) or "collapsed" in target.states)):
        return []  # what those show was there already
    fields = {node.name for node in before if node.role in _FIELDS}
    marked = [_invalid(node) for node in _marked(after) if node.name in fields]
    errors = [text for text in marked if text not in map(_invalid, _marked(before))]
    new = _new_messages(before, after, target)
    has_new_fields = any(node.role in _FIELDS and node.name not in fields for _, node in _outside_data(after))
    is_another_view = has_new_fields or any(each.kind == "heading" for each in new)
    only_shows = target and (target.role == "searchbox" or _ONLY_SHOWS.match(target.name))
    is_one_text = sum(each.kind == "text" for each in new) == 1  # several are the details of something
    for kind, text in new:
        said = _without(text, typed)
        if is_another_view:  # which comes with hints, such as "The path must be absolute"
            is_an_error = kind == "alert" and error_words.opens_with_an_error(said)
        elif kind == "alert":
            is_an_error = error_words.mentions_trouble(said) or error_words.tells_of_a_duplicate(said)
        elif only_shows or len(text) > _MESSAGE_CHARS:
            is_an_error = False
        elif kind in ("status", "dialog"):
            is_an_error = error_words.mentions_trouble(error_words.without_tallies(said))
        else:
            is_an_error = (kind == "question" or is_one_text) and error_words.states_an_error(said)
        if is_an_error:
            errors.append(text)
    return errors


def still_shown(errors: Sequence[str], nodes: Sequence[Node], target: Node | None) -> list[str]:
    shown = {*map(_invalid, _marked(nodes)), *(each.text for each in _messages(nodes, target))}
    return [text for text in errors if text in shown]


def in_message_boxes(dialogs: Sequence[Mapping[str, Any]]) -> list[str]:
    """The browser's and Qt's. A warning with several buttons only asks."""
    found = []
    for dialog in dialogs:
        text, icon = _joined([dialog.get("title", ""), dialog["message"]]), dialog.get("icon")
        is_a_refusal = error_words.mentions_trouble(text) or error_words.tells_of_a_duplicate(text)
        if icon == "critical" or (dialog["type"] == "alert" and (icon or is_a_refusal)):
            found.append(text)
    return found


async def from_validation(session: Session, before: Sequence[Node], after: Sequence[Node]) -> list[str]:
    """The browser's own check of a form leaves no text in the page. It only puts the focus on the field at fault."""
    field = next((node for node in after if node.role in _FIELDS and "focused" in node.states), None)
    if field is None or all(node.role != "form" for node in after):
        return []
    if not any((node.uid, node.value) == (field.uid, field.value) for node in before):
        return []  # a form that was sent has been emptied for the next entry
    for state in (":user-invalid", ":invalid"):  # an older engine knows only the second
        try:
            is_at_fault = await page_has(session, f"form:not([novalidate]) :focus{state}")
        except SceneportError:
            continue
        return [f"{_invalid(field)}, so the browser did not send the form"] if is_at_fault else []
    return []


def _new_messages(before: Sequence[Node], after: Sequence[Node], target: Node | None) -> list[_Message]:
    """`3 errors` that become `2 errors` are nothing new, and nor is a log that has grown."""
    old = list(_messages(before, target))
    known = {_without_counts(each.text) for each in old}
    logs = tuple(f"{each.text} " for each in old if each.kind in ("status", "text") and " " in each.text)
    new = (each for each in _messages(after, target) if _without_counts(each.text) not in known)
    return [each for each in new if each.kind == "alert" or not each.text.startswith(logs)]


def _messages(page: Sequence[Node], target: Node | None) -> Iterator[_Message]:
    quoted_until = 0
    for index, node in _outside_data(page, target):
        if index < quoted_until:
            continue
        if node.role in ("alert", "status", "dialog", "alertdialog"):
            inside = list(nesting.inside(page, index))
            if node.role != "alert" and any(each.role in (*_FIELDS, "row", "log") for each in inside):
                continue  # a form or a list, whose texts are judged one by one
            quoted_until = index + 1 + len(inside)
            texts = [node.name, *(each.name for each in inside if each.role in _TEXTS)]
            yield _Message(_kind(node, inside), _joined(texts))
        elif node.role == "heading" or (node.role == "text" and not _is_a_line_of_a_log(page, index)):
            yield _Message(node.role, node.name)


def _kind(node: Node, inside: Sequence[Node]) -> str:
    if node.role in ("alert", "status"):
        return node.role
    asks = sum(each.role == "button" for each in inside) > 1 or any("?" in each.name for each in inside)
    return "question" if asks else "dialog"


def _outside_data(nodes: Sequence[Node], target: Node | None = None) -> Iterator[tuple[int, Node]]:
    """Each with its place. Leaves out the rows of lists, but for an alert that follows the target in its row."""
    row_depth: int | None = None
    is_targets_row = False
    for index, node in enumerate(nodes):
        if row_depth is None or node.depth <= row_depth:
            row_depth, is_targets_row = node.depth if node.role in _DATA else None, False
        is_targets_row |= target is not None and node.uid == target.uid
        if row_depth is None or (is_targets_row and node.role == "alert"):
            yield index, node


def _is_a_line_of_a_log(nodes: Sequence[Node], index: int) -> bool:
    around = nodes[max(index - _LOG_LINES + 1, 0) : index + _LOG_LINES]
    return any(role == "text" and len(list(run)) >= _LOG_LINES for role, run in groupby(n.role for n in around))


def _marked(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if "invalid" in node.states and node.role in _FIELDS]


def _invalid(field: Node) -> str:
    return f"{field.name.rstrip(': *') or 'A field'} is invalid"


def _without(text: str, typed: Sequence[str]) -> str:
    """Only phrases: a wrong password may well be `wrong`."""
    for phrase in typed:
        text = text.replace(phrase, "it") if " " in phrase.strip() else text
    return text


def _without_counts(text: str) -> str:
    return re.sub(r"\b[1-9]\d*\b|(?<=error)s", "", text)


def _joined(parts: Sequence[str]) -> str:
    title, *rest = [part for part in dict.fromkeys(parts) if part] or [""]
    return f"{title.rstrip(':')}: {' '.join(rest)}" if rest else title
