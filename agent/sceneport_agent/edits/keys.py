"""Ops on animation keys."""

from __future__ import annotations

from typing import Any

from ..declarations.fields import optional, required
from ..declarations.values import ANY, NAME, NUMBER
from .attributes import ATTRIBUTE_TEXT
from .registry import edit_op
from .session import Targets


@edit_op(
    "keyframe",
    open_ended=True,
    example=[{"op": "keyframe", "name": "Cube", "attribute": "location", "value": [0, 0, 3], "frame": 24}],
)
def keyframe(
    targets: Targets,
    attribute: str = required(NAME, ATTRIBUTE_TEXT),
    value: Any = optional(ANY, "The new value. Without it, the present value is keyed."),
    frame: float | None = optional(NUMBER, "Default: the current one."),
) -> None:
    """Set a key on an attribute."""
    at = targets.session.host.timeline().current_frame if frame is None else frame
    for item in targets.items:
        targets.editor.keyframe(item, attribute, value, at)
