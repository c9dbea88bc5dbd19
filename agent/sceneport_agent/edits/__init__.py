"""The ops of `edit_scene`, each declared once and written over the host interfaces. A file holds one domain."""

from __future__ import annotations

import functools
import importlib
import pkgutil

from .registry import EDIT_OPS, EditOp


@functools.lru_cache(maxsize=None)
def all_ops() -> dict[str, list[EditOp]]:
    """By name. A name has several declarations where it takes other fields for other kinds."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    # Sorted, so that schemas and help do not depend on which module happened to be imported first.
    return {
        name: sorted(declared, key=lambda op: ("object" not in op.kinds, -len(op.kinds), op.kinds))
        for name, declared in sorted(EDIT_OPS.items())
    }
