"""Ops on animation keys, and what they need of a host."""

from __future__ import annotations

import abc
import bisect
from typing import Any, Mapping, Sequence

from .. import limits
from ..declarations.fields import optional, required
from ..declarations.values import ANY, FLAG, NAME, NUMBER, list_of, one_of
from ..errors import SceneportError
from ..hosts import has_domain
from ..hosts.interfaces.abilities import Domain
from ..hosts.interfaces.editor import Editor, Handle
from .attributes import ATTRIBUTE_TEXT
from .registry import edit_op, invalid
from .session import Targets

SAME_FRAME = 0.01  # keys that are closer than this count as one


class Curve(abc.ABC):
    """The keys of one number. They are told by their place in `frames`."""

    label: str  # such as "'location[2]' of 'Ball'"
    frames: Sequence[float]  # ascending

    @abc.abstractmethod
    def retime(self, keys: range, scale: float, offset: float) -> None:
        """Each goes to `frame * scale + offset`, and so do its handles. A negative scale mirrors the motion."""

    @abc.abstractmethod
    def interpolate(self, keys: range, interpolation: str) -> None: ...

    @abc.abstractmethod
    def delete(self, keys: range) -> None: ...

    def between(self, first: float, last: float) -> range:
        margin = SAME_FRAME / 2
        return range(bisect.bisect_left(self.frames, first - margin), bisect.bisect_right(self.frames, last + margin))


class Keys(Domain):
    """`editor` is the one of the items' kind."""

    module = "keys"

    @abc.abstractmethod
    def insert(
        self, editor: Editor, item: Handle, attribute: str, value: Any, frame: float, interpolation: str | None
    ) -> None:
        """As Editor.keyframe. When the list ends, the item stands as its keys have it at the current frame."""

    @abc.abstractmethod
    def curves(self, editor: Editor, items: Sequence[Handle], attribute: str | None) -> Sequence[Curve]:
        """Each once, however many of the items share it. Changing one leaves all other items as they are."""

    @abc.abstractmethod
    def hint_without_keys(self, editor: Editor, item: Handle) -> str:
        """Where the item does have keys, if it has any."""


_INTERPOLATION = optional(
    one_of("constant", "linear", "bezier"),
    "To the next key. Constant holds the value, linear keeps an even speed, and bezier eases in and out.",
)
_FRAME = NUMBER.narrowed(f"a number within {limits.LAST_KEY_FRAME:,} of 0", lambda at: abs(at) <= limits.LAST_KEY_FRAME)
_RANGE = list_of(NUMBER).narrowed("[first, last]", lambda ends: len(ends) == 2 and ends[0] <= ends[1])
_TURN = [
    {
        "op": "keyframe",
        "name": "Cube",
        "attribute": "rotation",
        "value": [0, 0, 0],
        "frame": 1,
        "interpolation": "linear",
    },
    {"op": "keyframe", "name": "Cube", "attribute": "rotation", "value": [0, 0, 360], "frame": 49},
]


@edit_op("keyframe", open_ended=True, example=_TURN)
def keyframe(
    targets: Targets,
    attribute: str = required(NAME, ATTRIBUTE_TEXT),
    value: Any = optional(ANY, "New value. Without it, the present value is keyed."),
    frame: float | None = optional(_FRAME, "Default: now."),
    interpolation: str | None = _INTERPOLATION,
) -> None:
    """Set a key on an attribute. The current frame stays as it is.

    `rotation` is in degrees, and a key at 360 is a whole turn from one at 0. `location.z` keys one axis alone.
    """
    session = targets.session
    at = session.host.timeline().current_frame if frame is None else frame
    has_keys = has_domain(session.host.dcc_type, Keys.module)
    if interpolation and not has_keys:
        raise session.host.unsupported("choice of interpolation")
    for item in targets.items:
        if has_keys:
            session.domain(Keys).insert(targets.editor, item, attribute, value, at, interpolation)
        else:
            targets.editor.keyframe(item, attribute, value, at)


def _check_edit_keys(fields: Mapping[str, Any]) -> None:
    changes = any(fields[name] is not None for name in ("shift", "time_scale", "interpolation"))
    if changes == bool(fields["delete"]):
        raise invalid("edit_keys needs either 'delete', or some of 'shift', 'time_scale' and 'interpolation'.")
    if fields["pivot"] is not None and fields["time_scale"] is None:
        raise invalid("'pivot' goes with 'time_scale'.")


@edit_op(
    "edit_keys",
    domain=Keys.module,
    check=_check_edit_keys,
    open_ended=True,
    example=[*_TURN, {"op": "edit_keys", "name": "Cube", "attribute": "rotation", "time_scale": 2, "shift": 10}],
)
def edit_keys(
    targets: Targets,
    attribute: str | None = optional(NAME, ATTRIBUTE_TEXT),
    range: list[float] | None = optional(
        _RANGE, "First, last. They are frames. Only the keys from one to the other change."
    ),
    shift: float | None = optional(NUMBER, "Frames later. A negative number is earlier. It comes after time_scale."),
    time_scale: float | None = optional(
        NUMBER.narrowed("a number other than 0", bool),
        "2 is slower. It makes the motion twice as slow, and 0.5 twice as fast. A negative one plays it backwards: "
        "to keep the same frames, give -1 with a pivot halfway between the first key and the last.",
    ),
    pivot: float | None = optional(NUMBER, "Fixed frame. It goes with time_scale. Default: the first key."),
    interpolation: str | None = _INTERPOLATION,
    delete: bool = optional(FLAG, "Remove them.", False),
) -> None:
    """Move, stretch or delete keys, or change their interpolation. Curves keep their shape.

    Without `attribute` it takes all the keys of the item. For an object these include the keys of its data, shape
    keys, modifiers, constraints and bones, but not those of its materials. A key that would land on another is a
    conflict. An item that shares its keys with others gets its own copy first, unless they all are targets.
    """
    keys, editor = targets.session.domain(Keys), targets.editor
    curves = keys.curves(editor, targets.items, attribute)
    first, last = range or (float("-inf"), float("inf"))
    chosen = {curve: within for curve, within in ((each, each.between(first, last)) for each in curves) if within}
    if not chosen:
        return _report_no_keys(targets, keys, curves, attribute, delete)
    for curve, within in chosen.items():
        if delete:
            curve.delete(within)
        elif interpolation:
            curve.interpolate(within, interpolation)
    if shift is not None or time_scale is not None:
        scale = time_scale or 1
        still = min(curve.frames[within[0]] for curve, within in chosen.items()) if pivot is None else pivot
        _retime(targets, chosen, scale, still * (1 - scale) + (shift or 0))
    return None


def _retime(targets: Targets, chosen: Mapping[Curve, range], scale: float, offset: float) -> None:
    start = min(curve.frames[within[0]] for curve, within in chosen.items())
    end = max(curve.frames[within[-1]] for curve, within in chosen.items())
    for curve, within in chosen.items():
        frames = [frame * scale + offset if key in within else frame for key, frame in enumerate(curve.frames)]
        ordered = sorted(frames)
        if max(-ordered[0], ordered[-1]) > limits.LAST_KEY_FRAME:
            cause = f"Keys of {curve.label} would be more than {limits.LAST_KEY_FRAME:,} frames from 0."
            raise invalid(cause, "Give a smaller shift or time_scale.")
        if len(_collisions(ordered)) > len(_collisions(curve.frames)):
            cause = f"Two keys of {curve.label} would be on frame {_collisions(ordered)[0]:g}, and one would be lost."
            raise SceneportError("conflict", cause, "Widen the range, or first move or delete the key that is there.")
        in_turn = frames[within.start : within.stop][:: 1 if scale > 0 else -1]
        if ordered != [*frames[: within.start], *in_turn, *frames[within.stop :]]:
            targets.editor.warn(f"Keys of {curve.label} moved past others, so they now come in another order.")
        curve.retime(within, scale, offset)
    timeline = targets.session.host.timeline()
    first, last = sorted(frame * scale + offset for frame in (start, end))
    if end <= timeline.end_frame < last:
        targets.editor.warn(f"Keys now reach frame {last:g}, and the scene ends at {timeline.end_frame:g}.")
    if scale < 0 and first < timeline.start_frame <= start:
        targets.editor.warn(f"Keys now begin at frame {first:g}, and the scene starts at {timeline.start_frame:g}.")


def _collisions(frames: Sequence[float]) -> list[float]:
    return [frame for frame, later in zip(frames, frames[1:]) if later - frame < SAME_FRAME]


def _report_no_keys(targets: Targets, keys: Keys, curves: Sequence[Curve], attribute: str | None, delete: bool) -> None:
    """A filter may well match items without keys, and keys that are not there need no deleting. Those only warn."""
    if not targets.items:
        return
    frames = [frame for curve in curves for frame in (*curve.frames[:1], *curve.frames[-1:])]
    which = (f" on '{attribute}'" if attribute else "") + (" in that range" if frames else " to edit")
    if targets.name is None:
        targets.editor.warn(f"Some {targets.scope.kind}s that edit_keys matched have no keys{which}.")
        return
    hint = f"They run from frame {min(frames):g} to {max(frames):g}." if frames else ""
    hint = hint or keys.hint_without_keys(targets.editor, targets.items[0])
    cause = f"'{targets.name}' has no keys{which}."
    if not delete:
        raise SceneportError("not_found", cause, hint)
    targets.editor.warn(f"{cause} {hint}")
