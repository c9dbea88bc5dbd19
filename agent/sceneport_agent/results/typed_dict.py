"""`TypedDict` for Python 3.7, which lacks it. Only a type checker ever reads the keys."""

from __future__ import annotations

import typing
from typing import TYPE_CHECKING

__all__ = ["Literal", "NotRequired", "TypedDict"]

if TYPE_CHECKING:
    from typing_extensions import Literal, NotRequired, TypedDict
else:

    class _PlainDict(dict):
        def __init_subclass__(cls, total=True):
            pass

        def __new__(cls, *args, **keys):
            is_declaration = cls is _PlainDict  # the functional form, for keys that are no identifiers
            return type(args[0], (cls,), {"__annotations__": args[1]}) if is_declaration else dict(*args, **keys)

    TypedDict = getattr(typing, "TypedDict", _PlainDict)
    Literal = NotRequired = None  # they stand only in annotations, which are never evaluated in the agent
