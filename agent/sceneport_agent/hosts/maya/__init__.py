"""Maya 2022 and later: with a window, and in mayapy."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from .. import About

if TYPE_CHECKING:
    from ..interfaces.host import Host

ABOUT = About(
    "Maya",
    (".ma", ".mb"),
    ("object", "material"),
    limits=(
        "Queries also list the kinds image (file nodes) and collection (sets).",
        "`create` takes no `collection`, `duplicate` no `linked`, and `keyframe` no `interpolation`.",
        "Pictures have no `frames`, and no wireframe or material shading.",
        "`set` refuses a constrained channel. On a keyed one it lasts only until the frame changes.",
        "Its commands are those of maya.cmds. USD prims can be selected, but not queried or edited.",
        "A proposal starts a mayapy, which may take a licence. Maya has no panel for it: use apply_proposal.",
    ),
)


def detect() -> Host | None:
    about = getattr(sys.modules.get("maya.cmds"), "about", None)  # the module is empty until Maya is initialized
    if not callable(about) or not isinstance(about(version=True), str):
        return None
    from .host import MayaHost

    return MayaHost()
