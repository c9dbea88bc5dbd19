"""The editor of Unreal Engine 5. Experimental."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from .. import About

if TYPE_CHECKING:
    from ..interfaces.host import Host

ABOUT = About("Unreal", experimental=True)


def detect() -> Host | None:
    library = getattr(sys.modules.get("unreal"), "SystemLibrary", None)
    if library is None or not isinstance(library.get_engine_version(), str):
        return None
    from .host import UnrealHost

    return UnrealHost()
