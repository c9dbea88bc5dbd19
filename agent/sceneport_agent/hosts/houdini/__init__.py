"""Houdini 19 and later: with a window, and in hython."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from .. import About

if TYPE_CHECKING:
    from ..interfaces.host import Host

ABOUT = About("Houdini", (".hip", ".hiplc", ".hipnc"), ("object", "material"))


def detect() -> Host | None:
    version = getattr(sys.modules.get("hou"), "applicationVersion", None)  # importing hou would take a licence
    if not callable(version) or not isinstance(version(), tuple):
        return None
    from .host import HoudiniHost

    return HoudiniHost()
