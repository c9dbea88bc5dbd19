"""Records of keys, and which values merely follow the frame."""

from __future__ import annotations

from typing import Any, Iterable, Iterator

import bpy

from . import differences, layouts, records
from .records import BULK
from .stored import Entry, quoted

MOST_KEYS_READ_WHOLE = 100_000  # in one action. Past this, only the keys' frames and values are read.


class Undriven:
    """A field less its keyed and driven values. It is worked out only if two frames are ever compared."""

    __slots__ = ("field", "paths")

    def __init__(self, field: bytes, paths: frozenset[str]) -> None:
        self.field = field
        self.paths = paths

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Undriven):
            return NotImplemented
        if self.field == other.field:
            return True
        found = differences.between(self.field, other.field)
        return all(self.drives(each.path) or other.drives(each.path) for each in found)

    def __hash__(self) -> int:
        return 0

    def drives(self, path: str) -> bool:
        return path in self.paths


def curves_by_slot(action: Any) -> dict[int, list[bpy.types.FCurve]]:
    """By the slot's handle. Before 4.4 an action has no slots, and its curves are under 0."""
    if not getattr(action, "is_action_layered", False):
        return {0: list(getattr(action, "fcurves", ()))}
    found: dict[int, list[bpy.types.FCurve]] = {}
    for bag in (bag for layer in action.layers for strip in layer.strips for bag in strip.channelbags):
        found.setdefault(bag.slot_handle, []).extend(bag.fcurves)
    return found


def key_count(action: bpy.types.Action) -> int:
    return sum(len(curve.keyframe_points) for curves in curves_by_slot(action).values() for curve in curves)


def of_curves(curves: Iterable[bpy.types.FCurve], whole: bool) -> Iterator[Entry]:
    for curve in curves:
        path = f"fcurves{quoted(f'{curve.data_path}[{curve.array_index}]')}"
        keys = curve.keyframe_points
        yield Entry(
            f"{path}.keyframe_points", f"{path}.keyframe_points", records.of_bulk(keys, () if whole else ["co"])
        )
        settings = [each for each in layouts.of_struct(curve).properties if each.name != "keyframe_points"]
        layout = layouts.of_properties(settings)
        yield Entry(path, path, (layout.number, records.values_of(curve, layout), ()))


def slots_used(animation: Any) -> Iterator[tuple[bpy.types.Action, int]]:
    """Each action that plays, with the handle of the slot that this block takes from it."""
    users = [animation, *(strip for track in animation.nla_tracks for strip in track.strips)]
    for user in users:
        users += getattr(user, "strips", ())  # a meta strip's own
        if user.action:
            yield user.action, user.action_slot_handle if getattr(user.action, "is_action_layered", False) else 0


def of_keys_used(count: int, slot_fields: list[Any]) -> Entry:
    return Entry("keys", "keys", (BULK, count, records.checksum(slot_fields)))
