"""From a command's dotted name to the host's function."""

from __future__ import annotations

from typing import Any, Mapping

from ...errors import SceneportError, list_choices, suggest


def words(text: str) -> frozenset[str]:
    """For long lists of commands."""
    return frozenset(text.split())


def function_named(name: str, roots: Mapping[str, Any]) -> Any:
    """`roots` holds the modules that a name may start with. Nothing private is reached."""
    root = max((each for each in roots if name.startswith(f"{each}.")), key=len, default=None)
    if root is None:
        hint = f"A command is a dotted name that starts with a module. {list_choices(roots)}"
        raise SceneportError("not_found", f"'{name}' is not a command.", hint, unknown_name=name)
    found = roots[root]
    for part in name[len(root) + 1 :].split("."):
        if part.startswith("_") or getattr(found, part, None) is None:
            public = [each for each in dir(found) if not each.startswith("_")]
            cause = f"There is no '{part}' in '{name}'."
            raise SceneportError("not_found", cause, suggest(part, public), unknown_name=name)
        found = getattr(found, part)
    if not callable(found):
        raise SceneportError("invalid_argument", f"'{name}' is a value, not a command.", "Read it with a script.")
    return found
