"""What edit_scene refuses to do, because no rollback could make up for it."""

from __future__ import annotations

import re

from ....errors import SceneportError

_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_HOLDS_CODE = re.compile(r"\b(drivers?|expression|script|use_module|bl_\w+|rna_type|id_data|original)\b")
_BEYOND_UNDO = re.compile(r"\b(tool_settings|pixels)\b")


def require_safe_path(attribute: str) -> None:
    if _HOLDS_CODE.search(_QUOTED.sub("", attribute)):
        raise SceneportError("denied", f"'{attribute}' can hold code, which edit_scene never sets.", "Use a script.")
    if _BEYOND_UNDO.search(_QUOTED.sub("", attribute)):
        raise SceneportError("denied", f"Blender's undo would not take back '{attribute}'.", "Use a script.")
