"""The op that renames items."""

from __future__ import annotations

import os
import re
from typing import Any, Mapping

from ..declarations.fields import optional
from ..declarations.values import NAME, TEXT
from .registry import edit_op, invalid
from .session import Targets

# A repeated group with a repeat or a choice inside. Matching one can take years, and cannot be interrupted.
_MAY_EXPLODE = re.compile(r"(?:[*+|}]|(?<!\()\?)[^()]*\)+[*+{]")
_NAME_OR_NOTHING = TEXT.narrowed("text", lambda text: not text or NAME.accepts(text))


def _check(fields: Mapping[str, Any]) -> None:
    pattern, replacement = fields["pattern"], fields["replacement"]
    if (fields["new_name"] is None) == (pattern is None) or (pattern is None) != (replacement is None):
        raise invalid("rename needs either 'new_name', or 'pattern' and 'replacement'.")
    if pattern is None:
        return
    try:
        re.sub(pattern, replacement, "")
    except (re.error, IndexError, OverflowError, RecursionError) as error:
        raise invalid(f"The pattern or replacement is not valid: {error}.", r"Groups are \1 or \g<name>.") from None
    if _MAY_EXPLODE.search(re.sub(r"\\.|\[[^\]]*\]", "x", pattern)):
        raise invalid("The pattern repeats a group that itself repeats or chooses, which could freeze the host.")


@edit_op(
    "rename",
    check=_check,
    example=[
        {"op": "rename", "name": "Light", "new_name": "Key"},
        {"op": "rename", "where": {"type": "mesh"}, "pattern": "^", "replacement": "geo_"},
    ],
)
def rename(
    targets: Targets,
    new_name: str | None = optional(NAME, "The name that it gets."),
    pattern: str | None = optional(NAME, "A regular expression."),
    replacement: str | None = optional(_NAME_OR_NOTHING, r"For each match. Groups are \1 or \g<name>."),
) -> list[str]:
    """Give an item a new name, or change many names by a pattern. Items may swap names."""
    scope, editor = targets.scope, targets.editor
    old = {item: editor.short_name_of(item) for item in targets.items}
    new = {item: new_name or re.sub(pattern or "", replacement or "", name) for item, name in old.items()}
    changing = {item: name for item, name in new.items() if name != old[item]}
    for item, name in changing.items():
        if not name or "\0" in name:
            raise invalid(f"'{old[item]}' would be named {name!r}.", "Change the pattern.")
        holder = editor.holder_of(scope.kind, name, editor.parent_of(item))
        if holder in changing and holder != item:  # it is about to give that name up
            editor.rename(holder, f"sceneport_{os.urandom(6).hex()}")
    for item, name in changing.items():
        scope.require_free(name, editor.parent_of(item), item)
        editor.rename(item, name)
        scope.remember(item, name)
    return scope.names_of(changing)
