"""A statement in the page's own words, so that the rules can decide it. A fixed list says what means the same."""

from __future__ import annotations

import re

from .content import Content, Table
from .words import QUOTED, contains, stems, vocabulary, words

_USED = "(?:pressed|clicked|used)"
_PHRASES = {
    rf"(?:cannot|can not|can't) be {_USED}|is (?:gr[ea]yed(?: out)?|dimmed)": "is disabled",
    rf"can be {_USED}": "is enabled",
    r"(?<=button )is unavailable": "is disabled",
    r"(?<=button )is available": "is enabled",
    r"deactivated": "off",
    r"activated": "on",
    r"is mandatory": "is required",
    r"has been left|is left|is still|remains|equals|is equal to": "is",
    r"(\d+) or (?:more|higher)": r"at least \1",
    r"(\d+) or (?:less|fewer|lower)": r"at most \1",
    r"a single": "one",
    r"at the moment|altogether": "",
}
_SAME_VALUES = [
    ["failed", "crashed", "errored"],
    ["done", "finished", "complete", "completed"],
    ["queued", "waiting", "pending", "in the queue"],
    ["approved", "signed off", "accepted"],
    ["rejected", "declined", "turned down"],
    ["on hold", "paused", "suspended"],
    ["wip", "in progress", "being worked on"],
    ["in review", "under review", "being reviewed", "awaiting review"],
    ["cancelled", "canceled", "aborted"],
    ["outdated", "out of date", "stale"],
]
_SAME_ACTIONS = [
    stems(group)
    for group in (
        "save apply commit",
        "delete remove trash discard erase rid",
        "rename call",
        "new create add",
        "search find filter",
        "reload refresh",
        "restart reboot",
        "fix repair",
        "restore revert",
        "describe description",
        "retry rerun requeue resubmit",
        "duplicate copy clone",
        "assign reassign",
        "pause hold suspend",
        "approve accept sign",
        "reject decline",
        "comment note remark",
        "audio sound",
        "folder directory",
    )
]
_AUTHORS = vocabulary("user owner artist author assignee creator submitter")
_AUTHORSHIP = r"(?:submitted|created|made|written|sent|started|handled) by|works on|is (?:working on|responsible for)"
_WHOLE = re.compile(r"^(?:it|the (\w+)) (?:has|uses|will use|renders with|is set to use)\b", re.IGNORECASE)
_BOUNDS = vocabulary("max maximum min minimum default last previous next old new no not")
_TOOLS = vocabulary("manager browser list library monitor tracker")


def reworded(statement: str, content: Content) -> str:
    """Words that the page itself uses, and quotations, stay as they are."""
    names = [item.name for item in content.items] + [each for table in content.tables for each in table.headers]
    values = {words(cell) for table in content.tables for column in table.columns for cell in set(column)}
    values |= {words(each) for item in content.items for each in (item.value, *item.options)}
    kept = [*values, *map(words, names), *(words("".join(each)) for each in QUOTED.findall(statement))]

    def replace(pattern: str, by: str) -> None:
        nonlocal statement
        found = re.search(rf"\b(?:{pattern})\b", statement, re.IGNORECASE)
        if found and not any(contains(each, words(found[0])) for each in kept):
            statement = statement[: found.start()] + found.expand(by) + statement[found.end() :]

    for pattern, plain in _PHRASES.items():
        replace(pattern, plain)
    for group in _SAME_VALUES:
        if len(used := [each for each in group if words(each) in values]) == 1:
            replace("|".join(each for each in group if each not in used), used[0])
    headers = [words(each) for table in content.tables for each in table.headers]
    if sum(not _AUTHORS.isdisjoint(each) for each in headers) == 1 and not any("by" in each for each in headers):
        [author] = [each for each in headers if not _AUTHORS.isdisjoint(each)]
        replace(_AUTHORSHIP, f"has {' '.join(author)}")
    for name in [*(item.name for item in content.items if item.kind != "text"), *map(" ".join, headers)]:
        if name.isalpha() and len(name) > 4:  # "denoising" for Denoise, "reviewed by" for Reviewer
            replace(f"{re.sub('er?$', '', name.lower())}(?:ing|ed by)", name.lower())
    for in_full in (_with_full_names, _with_full_checkbox_names, _with_rows, _without_the_whole):
        statement = in_full(statement, content)
    return statement


def with_synonyms(name: frozenset[str]) -> frozenset[str]:
    """The stems of a control's name, and those that people use for the same."""
    return name.union(*(group for group in _SAME_ACTIONS if group & name))


def in_the_tables_words(text: str, table: Table) -> str:
    """`the crashed jobs`, where the table says failed."""
    values = {words(cell) for column in table.columns for cell in set(column)}
    for group in _SAME_VALUES:
        if len(used := [each for each in group if words(each) in values]) == 1:
            text = re.sub(rf"\b(?:{'|'.join(group)})\b", used[0], text)
    return text


def with_full_keys(text: str, table: Table) -> str:
    """`shot 20` is sh020."""
    quotations = ["".join(each) for each in QUOTED.findall(text)]

    def key(found: re.Match[str]) -> str:
        is_a_row = table.nouns.issuperset(words(found[1])) and not any(found[0] in each for each in quotations)
        keys = [row.key for row in table.rows if is_a_row and re.fullmatch(rf"[^\d\s]+0*{found[2]}", row.key)]
        return keys[0] if len(keys) == 1 else found[0]

    return re.sub(r"\b([a-zA-Z]+) (\d+)\b(?!\.\d)", key, text)


def _with_full_names(statement: str, content: Content) -> str:
    """`the folder` is the field Output folder, if no other name has that word. Not so `the grid` and Hide grid."""
    for item in content.items:
        name = words(item.name)
        if item.kind in ("field", "choice") and len(name) > 1 and name[-1].isalpha() and _BOUNDS.isdisjoint(name):
            others = [each.name for each in content.items if each is not item]
            others += [each for table in content.tables for each in table.headers]
            if not contains(words(statement), name) and name[-1] not in words(" ".join(others)):
                statement = re.sub(rf"(?i)^the {name[-1]}s?(?= is | are )", f"the {' '.join(name)}", statement)
    return statement


def _with_full_checkbox_names(statement: str, content: Content) -> str:
    """`the email checkbox` is Email me when done, if that begins so and no other field has those words."""
    found = re.match(r"(?i)the (.+?) (?:checkbox|box|switch|toggle) (?=is )", statement)
    said = words(found[1]) if found else ()
    fitting = [item for item in content.controls if item.kind != "button" and contains(words(item.name), said)]
    if found and len(fitting) == 1 and fitting[0].kind == "toggle" and words(fitting[0].name)[: len(said)] == said:
        return statement[: found.start(1)] + fitting[0].name + statement[found.end(1) :]
    return statement


def row_noun(content: Content) -> str | None:
    """`cache`, for the only table of a Cache Manager, unless it names its rows itself."""
    if len(content.tables) != 1:
        return None
    [table] = content.tables
    title = words(table.node.name or table.title)
    is_unnamed = words(table.header(table.key_column)) == ("name",)
    return title[-2] if is_unnamed and len(title) > 1 and title[-1] in _TOOLS else None


def _with_rows(statement: str, content: Content) -> str:
    """`four caches` are four rows there."""
    if not (noun := row_noun(content)) or QUOTED.search(statement):
        return statement
    [table] = content.tables
    labels = [*table.headers, *(cell for column in table.columns for cell in column)]
    labels += [item.name for item in content.items if contains(words(statement), words(item.name))]
    if noun in words(" ".join(labels)):
        return statement
    return re.sub(r"\w+", lambda word: "rows" if words(word[0]) == (noun,) else word[0], statement)


def _without_the_whole(statement: str, content: Content) -> str:
    """`the job has 64 samples`, on a form that is about one job."""
    headings = [item.name for item in content.items if item.node.role == "heading"]
    subjects = stems(" ".join(["job form", *(headings if len(headings) == 1 else ())]))
    found = _WHOLE.match(statement)
    if found and not content.tables and stems(found[1] or "") <= subjects:
        return f"there is{statement[found.end() :]}"
    return statement
