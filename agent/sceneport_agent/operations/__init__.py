"""What can be asked of a host, written once for all hosts. Each module here declares its operations."""

from __future__ import annotations

import functools
import importlib
import pkgutil

from ..dispatch.registry import OPERATIONS, Operation
from ..errors import SceneportError, suggest


def find(name: str) -> Operation:
    known = all_operations()
    if name not in known:
        raise SceneportError("not_found", f"There is no operation '{name}'.", suggest(name, known), unknown_name=name)
    return known[name]


@functools.lru_cache(maxsize=None)
def all_operations() -> dict[str, Operation]:
    """Loaded for the first call, so that the host's start does not pay for it."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return OPERATIONS
