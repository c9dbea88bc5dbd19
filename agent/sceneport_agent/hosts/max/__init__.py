"""3ds Max 2022 and later. Experimental."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from .. import About

if TYPE_CHECKING:
    from ..interfaces.host import Host

ABOUT = About("3ds Max", experimental=True)


def detect() -> Host | None:
    if not callable(getattr(getattr(sys.modules.get("pymxs"), "runtime", None), "maxVersion", None)):
        return None
    from .host import MaxHost

    return MaxHost()
