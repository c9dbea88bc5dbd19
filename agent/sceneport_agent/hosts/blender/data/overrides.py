"""Settings and data-blocks that a picture needs for a moment."""

from __future__ import annotations

import contextlib
from typing import Any, Mapping


class TemporaryOverrides(contextlib.ExitStack):  # type: ignore[type-arg,unused-ignore]
    """Leaving the `with` block puts every setting back, and removes the data-blocks."""

    def settings(self, struct: Any, **values: Any) -> None:
        """Those that this version has. They are put back in the order given, since one can limit the next."""
        known = {name: value for name, value in values.items() if hasattr(struct, name)}
        self.callback(_assign, struct, {name: getattr(struct, name) for name in known})
        _assign(struct, known)

    def block(self, blocks: Any, *arguments: Any) -> Any:
        made = blocks.new(".sceneport picture", *arguments)
        self.callback(blocks.remove, made)
        return made


def _assign(struct: Any, values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        if getattr(struct, name) != value:
            setattr(struct, name, value)
