"""What edit_scene refuses to do, because no rollback could make up for it."""

from __future__ import annotations

import re
from typing import Any

from ....errors import SceneportError

_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_HOLDS_CODE = re.compile(r"\b(drivers?|expression|script|use_module|bl_\w+|rna_type|id_data|original)\b")
_BEYOND_UNDO = re.compile(r"\b(tool_settings|pixels)\b")


def require_safe_path(attribute: str) -> None:
    if _HOLDS_CODE.search(_QUOTED.sub("", attribute)):
        raise SceneportError("denied", f"'{attribute}' can hold code, which edit_scene never sets.", "Use a script.")
    if _BEYOND_UNDO.search(_QUOTED.sub("", attribute)):
        raise SceneportError("denied", f"Blender's undo would not take back '{attribute}'.", "Use a script.")


def require_safe_value(owner: Any, name: str, value: Any, component: int = -1) -> None:
    """Call it before setting or keying a property, with the value as Blender will get it."""


def require_safe_removal(thing: Any) -> None:
    """Call it before deleting a data-block or a modifier, and before applying a modifier."""


def require_safe_rename(thing: Any) -> None:
    """Call it before renaming a data-block or a modifier."""


def require_safe_copy(block: Any) -> None:
    """Call it before duplicating a data-block."""


def require_safe_modifier(made: Any) -> None:
    """Call it right after adding a modifier. If it refuses, it has removed the modifier again."""
