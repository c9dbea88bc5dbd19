"""A host's commands, each classed by what it can do."""

from __future__ import annotations

import enum
from typing import Any, Callable, NamedTuple


class Effect(enum.Enum):
    READ = "read"
    UNDOABLE = "undoable"
    WRITES_FILES = "writes_files"  # undoable, but for the files that its declared arguments name
    IRREVERSIBLE = "irreversible"


class Command(NamedTuple):
    """A command bound to its arguments, since in some hosts they decide the effect."""

    effect: Effect
    run: Callable[[], Any]
    reason: str = ""  # why it is irreversible in this scene, if it is not always, such as "can delete a cache"
