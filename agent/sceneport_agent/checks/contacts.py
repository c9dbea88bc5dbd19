"""Which objects pass through each other, and which hang in the air. Boxes only choose the surfaces to compare."""

from __future__ import annotations

import itertools
import math
from typing import Iterable, Iterator, Sequence

from ..query.filters import descendants
from ..query.names import whole_table
from ..runtime.slices import Steps
from .examiner import Item, Solid
from .survey import Fault, Survey, count_of, fixable

_MARGIN = 5  # times a solid's tolerance: a gap this small counts as touching
_OTHERS_NAMED = 5


class Grid:
    """Solids in cells of many sizes. Each goes into cells at least as large as itself, so it fills only a few."""

    def __init__(self, axes: int) -> None:
        self._axes = axes  # 2 looks from above
        self._levels: dict[float, dict[tuple[int, ...], list[tuple[Solid, list[tuple[float, float]]]]]] = {}

    def add(self, solid: Solid) -> None:
        spans = self._spans(solid)
        size = _cell_size(spans)
        for cell in _cells(spans, size):
            self._levels.setdefault(size, {}).setdefault(cell, []).append((solid, spans))

    def around(self, solid: Solid) -> list[Solid]:
        """Other objects' solids whose boxes meet its own. It finds only those of about its size, or larger."""
        spans = self._spans(solid)
        least = _cell_size(spans)
        near = {
            other: theirs
            for size, level in self._levels.items()
            if size >= least
            for cell in _cells(spans, size)
            for other, theirs in level.get(cell, ())
        }
        return [
            other
            for other, theirs in near.items()
            if other.owner != solid.owner and all(a <= d and c <= b for (a, b), (c, d) in zip(spans, theirs))
        ]

    def size_of(self, solid: Solid) -> float:
        return _cell_size(self._spans(solid))

    def _spans(self, solid: Solid) -> list[tuple[float, float]]:
        margin = _MARGIN * solid.tolerance
        return [(low - margin, high + margin) for low, high in zip(*solid.box)][: self._axes]


def _cell_size(spans: Iterable[tuple[float, float]]) -> float:
    return 2.0 ** math.ceil(math.log2(max(high - low for low, high in spans)))


def _cells(spans: Iterable[tuple[float, float]], size: float) -> Iterator[tuple[int, ...]]:
    return itertools.product(*(range(int(low // size), int(high // size) + 1) for low, high in spans))


def _solids(survey: Survey) -> Steps[list[Solid]]:
    """Of the whole scene, since what a filter leaves out is still in the way."""
    survey.require_examiner()
    solids: list[Solid] = []
    for _, item in survey.each("object", survey.names("object")):
        solids += survey.examiner.solids(item)
        yield None
    return solids


def _neighbours(solids: Sequence[Solid]) -> Iterator[tuple[Solid, list[Solid]]]:
    """Each pair of solids whose boxes meet comes once."""
    grid = Grid(axes=3)
    for solid in sorted(solids, key=grid.size_of, reverse=True):
        yield solid, grid.around(solid)
        grid.add(solid)


def intersecting(survey: Survey) -> Steps[list[Fault]]:
    wanted = set(survey.objects)
    cut: dict[str, set[str]] = {}
    for solid, others in _neighbours((yield from _solids(survey))):
        for other in others:
            is_open = other.owner not in cut.get(solid.owner, ()) and not wanted.isdisjoint((solid.owner, other.owner))
            if is_open and solid.cuts(other):
                cut.setdefault(solid.owner, set()).add(other.owner)
                cut.setdefault(other.owner, set()).add(solid.owner)
            yield None
        yield None
    return [Fault("object", name, f"It passes through {_listed(cut[name])}.") for name in cut.keys() & wanted]


def floating(survey: Survey) -> Steps[list[Fault]]:
    """Objects that touch hold each other, so a picture on a wall is not floating. A group is reported by its lowest."""
    solids = yield from _solids(survey)
    groups = yield from _touching_groups(solids)
    from_above, wanted = Grid(axes=2), set(survey.objects)
    for solid in solids:
        from_above.add(solid)
        yield None
    faults = []
    for group in groups:
        owners = {solid.owner for solid in group}
        lowest = min(group, key=lambda solid: (solid.box[0][2], solid.owner))
        height = lowest.box[0][2]
        is_aloft = height > _MARGIN * lowest.tolerance or _is_over_a_floor(lowest, from_above, owners)
        if is_aloft and not wanted.isdisjoint(owners):
            name = lowest.owner if lowest.owner in wanted else min(owners & wanted)
            faults += [fault._replace(rank=height) for fault in _floating(survey, name, owners - {name})]
        yield None
    return faults


def _is_over_a_floor(solid: Solid, from_above: Grid, group: set[str]) -> bool:
    """For one that reaches the ground plane, which holds it only if nothing wider lies below."""
    below = (other for other in from_above.around(solid) if other.owner not in group)
    return any(_footprint(other) >= _footprint(solid) and solid.is_over(other) for other in below)


def _footprint(solid: Solid) -> float:
    (x0, y0, _), (x1, y1, _) = solid.box
    return (x1 - x0) * (y1 - y0)


def _floating(survey: Survey, name: str, attached: set[str]) -> Iterator[Fault]:
    for _, item in survey.each("object", [name]):
        message, hazard = "It rests on nothing.", survey.examiner.move_hazard(item)
        if attached:
            message = f"It rests on nothing, and neither does what touches it: {_listed(attached)}."
            if not attached <= descendants(whole_table(survey.host, "object", None), name):
                hazard = "what touches it would stay behind"
        effect = "The fix drops it, with its children."
        yield fixable(Item("object", name), message, {"op": "drop", "name": name}, effect, hazard)


def _touching_groups(solids: Sequence[Solid]) -> Steps[list[list[Solid]]]:
    """All the solids of one object are in the same group."""
    group_of: dict[str, list[Solid]] = {}
    for solid in solids:
        group_of.setdefault(solid.owner, []).append(solid)
    for solid, others in _neighbours(solids):
        for other in others:
            small, large = sorted((group_of[solid.owner], group_of[other.owner]), key=len)
            if small is not large and solid.touches(other):
                large += small
                group_of.update((each.owner, large) for each in small)
            yield None
        yield None
    return list({id(group): group for group in group_of.values()}.values())


def _listed(names: Iterable[str]) -> str:
    ordered = sorted(names)
    rest = f" and {count_of(len(ordered) - _OTHERS_NAMED, 'other')}" if ordered[_OTHERS_NAMED:] else ""
    return ", ".join(f"'{name}'" for name in ordered[:_OTHERS_NAMED]) + rest
