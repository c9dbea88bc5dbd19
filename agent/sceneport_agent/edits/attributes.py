"""Ops that set and key attributes."""

from __future__ import annotations

from typing import Any, Mapping

from ..declarations.fields import optional, required
from ..declarations.values import ANY, NAME, NUMBER, OBJECT
from ..hosts.interfaces.editor import Editor, Handle
from .registry import edit_op, invalid
from .session import Targets

SETTINGS = optional(OBJECT, "Attribute to value. They are set in the order given.")

_ATTRIBUTE_TEXT = (
    "Such as visible, color, data.energy. In every host, location, rotation (degrees), scale, visible and color mean "
    "the same. Any other name is the host's own, and custom.<key> is a property of yours."
)


def set_all(editor: Editor, item: Handle, settings: Mapping[str, Any] | None) -> None:
    for attribute, value in (settings or {}).items():
        editor.set(item, NAME.parse("attribute", attribute), value)


def _check_set(fields: Mapping[str, Any]) -> None:
    if (fields["attribute"] is None) == (fields["settings"] is None):
        raise invalid("set needs either 'attribute' and 'value', or 'settings'.")
    if fields["attribute"] is not None and "value" not in fields:
        raise invalid("set needs 'value'.", "Use null for none.")
    if fields["settings"] is not None and fields["value"] is not None:
        raise invalid("'value' goes with 'attribute', not with 'settings'.")


@edit_op(
    "set",
    check=_check_set,
    open_ended=True,
    example=[
        {"op": "set", "name": "Light", "attribute": "data.energy", "value": 500},
        {"op": "set", "name": "Camera", "settings": {"data.lens": 85, "custom.shot": "sh010"}},
    ],
)
def set_attribute(
    targets: Targets,
    attribute: str | None = optional(NAME, _ATTRIBUTE_TEXT),
    value: Any = optional(ANY, "The new value. An attribute that takes an item takes its name, or null for none."),
    settings: dict[str, Any] | None = SETTINGS,
) -> None:
    """Set one attribute, or several. One that holds code, such as a driver's expression, is refused."""
    for item in targets.items:
        set_all(targets.editor, item, {attribute: value} if attribute else settings)


@edit_op(
    "keyframe",
    open_ended=True,
    example=[{"op": "keyframe", "name": "Cube", "attribute": "location", "value": [0, 0, 3], "frame": 24}],
)
def keyframe(
    targets: Targets,
    attribute: str = required(NAME, _ATTRIBUTE_TEXT),
    value: Any = optional(ANY, "The new value. Without it, the present value is keyed."),
    frame: float | None = optional(NUMBER, "Default: the current one."),
) -> None:
    """Set a key on an attribute."""
    at = targets.session.host.timeline().current_frame if frame is None else frame
    for item in targets.items:
        targets.editor.keyframe(item, attribute, value, at)
