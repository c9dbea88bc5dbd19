"""Ops that set and key attributes."""

from __future__ import annotations

from typing import Any

from ..declarations.fields import nullable, optional, required
from ..declarations.values import ANY, NAME, NUMBER
from .registry import edit_op
from .session import Targets

_ATTRIBUTE = required(
    NAME,
    "Such as visible, color, data.energy. In every host, location, rotation (degrees), scale, visible and color mean "
    "the same. Any other name is the host's own, and custom.<key> is a property of yours.",
)


@edit_op("set", open_ended=True, example=[{"op": "set", "name": "Light", "attribute": "data.energy", "value": 500}])
def set_attribute(
    targets: Targets,
    attribute: str = _ATTRIBUTE,
    value: Any = nullable(ANY, "The new value. An attribute that takes an item takes its name, or null for none."),
) -> None:
    """Set an attribute. One that holds code, such as a driver's expression, is refused."""
    for item in targets.items:
        targets.editor.set(item, attribute, value)


@edit_op(
    "keyframe",
    open_ended=True,
    example=[{"op": "keyframe", "name": "Cube", "attribute": "location", "value": [0, 0, 3], "frame": 24}],
)
def keyframe(
    targets: Targets,
    attribute: str = _ATTRIBUTE,
    value: Any = optional(ANY, "The new value. Without it, the present value is keyed."),
    frame: float | None = optional(NUMBER, "Default: the current one."),
) -> None:
    """Set a key on an attribute."""
    at = targets.session.host.timeline().current_frame if frame is None else frame
    for item in targets.items:
        targets.editor.keyframe(item, attribute, value, at)
