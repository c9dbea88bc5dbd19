"""The op that renames items."""

from __future__ import annotations

import functools
import os
import re
from typing import Any, Callable, Mapping

from ..declarations.fields import optional
from ..declarations.values import NAME, TEXT
from .patterns import BoundedPattern
from .registry import edit_op, invalid
from .session import Targets

_NAME_OR_NOTHING = TEXT.narrowed("text", lambda text: not text or NAME.accepts(text))


@functools.lru_cache(maxsize=32)
def _bounded(pattern: str) -> BoundedPattern:
    bounded = BoundedPattern(pattern)
    bounded.require_quick_in_general()
    return bounded


def _check(fields: Mapping[str, Any]) -> None:
    searches = [name for name in ("find", "pattern") if fields[name] is not None]
    changes_parts = bool(searches or fields["prefix"] or fields["suffix"])
    if (fields["new_name"] is not None) == changes_parts or len(searches) != (fields["replacement"] is not None):
        raise invalid(
            "rename needs either 'new_name', or 'prefix' or 'suffix', or 'replacement' with 'find' or 'pattern'."
        )
    if fields["pattern"] is not None:
        try:
            _bounded(fields["pattern"]).sub(fields["replacement"], "")
        except (re.error, IndexError, OverflowError, RecursionError) as error:
            hint = r"Groups are \1 or \g<name>. 'find' takes plain text."
            raise invalid(f"The pattern or replacement is not valid: {error}.", hint) from None


@edit_op(
    "rename",
    check=_check,
    example=[
        {"op": "rename", "name": "Light", "new_name": "Key"},
        {"op": "rename", "where": {"type": "mesh"}, "prefix": "geo_"},
    ],
)
def rename(
    targets: Targets,
    new_name: str | None = optional(NAME, "New name."),
    prefix: str | None = optional(_NAME_OR_NOTHING, "Text. It is put before the name."),
    suffix: str | None = optional(_NAME_OR_NOTHING, "Text. It is put after the name."),
    find: str | None = optional(NAME, "Plain text. Letter case counts."),
    pattern: str | None = optional(NAME, "Regex."),
    replacement: str | None = optional(_NAME_OR_NOTHING, r"For each match. A pattern's groups are \1 or \g<name>."),
) -> list[str]:
    """Give an item a new name, or change a part of many names. Items may swap names.

    The result lists only the names that changed. A pattern that could take very long to match is refused.
    """
    scope, editor = targets.scope, targets.editor
    replaced = _replacer(find, pattern, replacement or "")
    old = {item: editor.short_name_of(item) for item in targets.items}
    new = {item: new_name or f"{prefix or ''}{replaced(name)}{suffix or ''}" for item, name in old.items()}
    changing = {item: name for item, name in new.items() if name != old[item]}
    for item, name in changing.items():
        if not name or "\0" in name:
            raise invalid(f"'{old[item]}' would be named {name!r}.", "Change the replacement.")
        holder = editor.holder_of(scope.kind, name, editor.parent_of(item))
        if holder in changing and holder != item:  # it is about to give that name up
            editor.rename(holder, f"sceneport_{os.urandom(6).hex()}")
    for item, name in changing.items():
        scope.require_free(name, editor.parent_of(item), item)
        editor.rename(item, name)
        scope.remember(item, name)
    return scope.names_of(changing)


def _replacer(find: str | None, pattern: str | None, replacement: str) -> Callable[[str], str]:
    if pattern:
        return functools.partial(_bounded(pattern).sub, replacement)
    return lambda name: name.replace(find, replacement) if find else name
