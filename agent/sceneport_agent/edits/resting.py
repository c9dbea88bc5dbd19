"""Where a body comes to rest among others, if it moves only up or down."""

from __future__ import annotations

import abc
import itertools
import math
from typing import Iterable, Sequence

from ..hosts.interfaces.capture import Box
from ..hosts.interfaces.editor import Handle

_MOST_CELLS = 64  # a body that covers more is tried against everything
_MOST_RISES = 1000


class Body(abc.ABC):
    """Surfaces that move as one. `lift` is how far up they are from where they were read."""

    def __init__(self, box: Box) -> None:
        (self.x0, self.y0, self._bottom), (self.x1, self.y1, self._top) = box
        self.footprint = (self.x1 - self.x0) * (self.y1 - self.y0)
        self.lift = 0.0
        self.rise = 0.0  # how far this drop has raised it
        size = max(high - low for low, high in zip(*box))
        # Hosts keep single precision, so the further from the origin, the coarser.
        self.tolerance = 1e-5 * min(size, 10) + 1e-6 * max(1, *map(abs, box[0]), *map(abs, box[1]))

    @property
    def bottom(self) -> float:
        return self._bottom + self.lift

    @property
    def top(self) -> float:
        return self._top + self.lift

    @abc.abstractmethod
    def gap_to(self, other: Body, limit: float, *, tops_only: bool, sunk: bool) -> float:
        """How far it can fall before it touches the other, or `limit` if that is less.

        tops_only  only the other's surfaces that face up count
        sunk       surfaces that pass through this body count too, with a negative gap. Those above it never do
        """

    @abc.abstractmethod
    def holds_inside(self, x: float, y: float, z: float) -> bool:
        """Whether the nearest surface above that point is seen from behind."""


class Supports:
    """Bodies, in a grid by their footprints."""

    def __init__(self, cell: float) -> None:
        self._cell = cell
        self._cells: dict[tuple[int, int], list[Body]] = {}
        self._wide: list[Body] = []
        self._members: dict[Body, Sequence[Handle]] = {}
        self._by_member: dict[Handle, list[Body]] = {}
        self._risen: list[Body] = []

    def add(self, body: Body, members: Sequence[Handle]) -> None:
        self._members[body] = members
        for member in members:
            self._by_member.setdefault(member, []).append(body)
        if body.rise:
            self._risen.append(body)
        cells = self._cells_of(body)
        for held in [self._wide] if cells is None else (self._cells.setdefault(cell, []) for cell in cells):
            held.append(body)

    def remove(self, members: Iterable[Handle]) -> None:
        for member in members:
            for body in self._by_member.pop(member, ()):
                self._members.pop(body, None)

    def forget_rises(self) -> None:
        while self._risen:
            self._risen.pop().rise = 0.0

    def around(self, body: Body) -> list[Body]:
        """Those whose footprint overlaps its own, the highest first."""
        cells = self._cells_of(body)
        near: Iterable[Body] = self._members
        if cells is not None:
            near = dict.fromkeys(itertools.chain(self._wide, *(self._cells.get(cell, ()) for cell in cells)))
        x0, x1, y0, y1 = body.x0, body.x1, body.y0, body.y1
        found = [each for each in near if each.x0 <= x1 and x0 <= each.x1 and each.y0 <= y1 and y0 <= each.y1]
        return sorted(filter(self._members.__contains__, found), key=lambda each: -each.top)

    def enclosing(self, body: Body) -> Handle | None:
        """The object in whose solid the body is hidden."""
        x, y = (body.x0 + body.x1) / 2, (body.y0 + body.y1) / 2
        for each in self.around(body):
            if each.bottom < body.top < each.top - body.tolerance and each.holds_inside(
                x, y, body.top - body.tolerance
            ):
                return self._members[each][0]
        return None

    def _cells_of(self, body: Body) -> list[tuple[int, int]] | None:
        x0, x1, y0, y1 = (math.floor(each / self._cell) for each in (body.x0, body.x1, body.y0, body.y1))
        if (x1 - x0 + 1) * (y1 - y0 + 1) > _MOST_CELLS:
            return None
        return list(itertools.product(range(x0, x1 + 1), range(y0, y1 + 1)))


def settle(body: Body, supports: Supports, has_ground: bool) -> bool:
    """Set its `lift`. False if there is no ground, and nothing else holds it."""
    others = supports.around(body)
    # What was above another stays above it, also if that one has just been raised.
    body.lift += max((each.rise for each in others), default=0.0)
    _rise_out(body, others)
    fall = _fall(body, others, tops_only=not has_ground)
    if fall == math.inf and has_ground:
        fall = body.bottom
    elif fall == math.inf and others:
        body.lift += others[0].top - body.bottom
        fall = _fall(body, others, tops_only=False)
    if fall == math.inf:
        return False
    body.lift -= fall
    if has_ground and fall < 0:  # the ground has raised it, perhaps into something that lies there
        _rise_out(body, others)
    body.rise = max(body.lift, 0.0)
    return True


def _rise_out(body: Body, others: Sequence[Body]) -> None:
    """Out of what it is sunk into. Something smaller that is sunk into it, as a cup in a table, does not lift it."""
    for _ in range(_MOST_RISES):
        gap = -body.tolerance
        for other in others:
            if body.bottom - other.top >= gap:
                break
            is_support = other.bottom <= body.bottom + body.tolerance or other.footprint >= 0.999 * body.footprint
            if is_support and other.bottom <= body.top:
                gap = body.gap_to(other, gap, tops_only=True, sunk=True)
        if gap == -body.tolerance:
            return
        body.lift -= gap


def _fall(body: Body, others: Sequence[Body], tops_only: bool) -> float:
    gap = math.inf
    for other in others:
        if max(body.bottom - other.top, 0) >= gap - body.tolerance:
            break
        if other.bottom <= body.top + body.tolerance:
            gap = body.gap_to(other, gap, tops_only=tops_only, sunk=False)
    return gap
