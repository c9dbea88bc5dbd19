"""Maya 2022 and later: with a window, and in mayapy."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from .. import About

if TYPE_CHECKING:
    from ..interfaces.host import Host

ABOUT = About("Maya", (".ma", ".mb"), ("object", "material"))


def detect() -> Host | None:
    about = getattr(sys.modules.get("maya.cmds"), "about", None)  # the module is empty until Maya is initialized
    if not callable(about) or not isinstance(about(version=True), str):
        return None
    from .host import MayaHost

    return MayaHost()
