"""Nuke 13 and later. Experimental."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from .. import About

if TYPE_CHECKING:
    from ..interfaces.host import Host

ABOUT = About("Nuke", experimental=True)


def detect() -> Host | None:
    if not isinstance(getattr(sys.modules.get("nuke"), "NUKE_VERSION_STRING", None), str):
        return None
    from .host import NukeHost

    return NukeHost()
