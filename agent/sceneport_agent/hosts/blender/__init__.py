"""Blender 3.0 and later: in a window, under `blender -b`, and as the bpy wheel."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from .. import About

if TYPE_CHECKING:
    from ..interfaces.host import Host

ABOUT = About(
    "Blender",
    (".blend",),
    ("object", "material", "collection", "image", "mesh", "scene", "world", "node_group"),
    tested=True,
)


def detect() -> Host | None:
    version = getattr(getattr(sys.modules.get("bpy"), "app", None), "version", None)
    if not isinstance(version, tuple):  # the stub packages have no value here
        return None
    from .host import BlenderHost

    return BlenderHost()
