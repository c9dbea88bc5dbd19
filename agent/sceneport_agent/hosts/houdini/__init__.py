"""Houdini 19 and later: with a window, and in hython."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from .. import About

if TYPE_CHECKING:
    from ..interfaces.host import Host

ABOUT = About(
    "Houdini",
    (".hip", ".hiplc", ".hipnc"),
    ("object", "material"),
    limits=(
        "Every node is an object, named by its path. Queries also list the kinds image and collection (bundles).",
        "`create` takes no `collection`, `duplicate` no `linked`, and `keyframe` no `interpolation`.",
        "Pictures need a window with a Scene View. They have the artist's shading, and no `frames`.",
        "Expressions, VEX and Python need code access. Attributes, groups and USD prims can be read only by a script.",
        "A proposal starts a hython, which takes a licence. It has no picture and no panel: use apply_proposal.",
    ),
)


def detect() -> Host | None:
    version = getattr(sys.modules.get("hou"), "applicationVersion", None)  # importing hou would take a licence
    if not callable(version) or not isinstance(version(), tuple):
        return None
    from .host import HoudiniHost

    return HoudiniHost()
