"""One adapter per application, behind the Host interface."""

from __future__ import annotations

import importlib
import pkgutil
from typing import TYPE_CHECKING

from ..errors import SceneportError

if TYPE_CHECKING:
    from .interfaces.host import Host


def detect() -> Host:
    """The application that this process is. Each adapter package offers `detect()`, which imports no host module."""
    for adapter in pkgutil.iter_modules(__path__):
        if adapter.ispkg:
            find = getattr(importlib.import_module(f"{__name__}.{adapter.name}"), "detect", None)
            host: Host | None = find() if find else None
            if host:
                return host
    raise SceneportError(
        "unsupported", "This process is not a supported application.", "With the bpy wheel, import bpy first."
    )
