"""The tight box around a cloud of points, seen through any matrix."""

from __future__ import annotations

import heapq
import itertools
import operator
from typing import Any, Sequence

from ...interfaces.capture import Box

_SMALLEST_CELL = 64  # points
_SCANS_BEFORE_CELLS = 24  # dividing the cloud costs about as much as this many passes over it


class Points:
    """A cloud that is measured often, as a shared or instanced mesh is, divides itself into cells to skip most."""

    def __init__(self, xs: Sequence[float], ys: Sequence[float], zs: Sequence[float]) -> None:
        self._axes = xs, ys, zs
        self._spans = [(min(axis), max(axis)) for axis in self._axes]
        self._scans = 0
        self._halves: list[Points] = []

    def box(self, matrix: Any) -> Box:
        rows = [row[:] for row in matrix[:3]]
        (x0, x1), (y0, y1), (z0, z1) = (self._span(*row) for row in rows)
        return (x0, y0, z0), (x1, y1, z1)

    def loose_box(self, matrix: Any) -> Box:
        """Quick, and never smaller than `box`."""
        rows = [row[:] for row in matrix[:3]]
        x0, y0, z0 = (shift - self._reach_at_most(-a, -b, -c) for a, b, c, shift in rows)
        x1, y1, z1 = (shift + self._reach_at_most(a, b, c) for a, b, c, shift in rows)
        return (x0, y0, z0), (x1, y1, z1)

    def _span(self, a: float, b: float, c: float, shift: float) -> tuple[float, float]:
        """The least and the greatest of ax + by + cz + shift."""
        if (a, b, c).count(0) >= 2:
            return shift - self._reach_at_most(-a, -b, -c), shift + self._reach_at_most(a, b, c)
        self._scans += 1
        if self._scans > _SCANS_BEFORE_CELLS and len(self._axes[0]) > 8 * _SMALLEST_CELL:
            return shift - self._reach(-a, -b, -c), shift + self._reach(a, b, c)
        values = self._along(a, b, c)
        return shift + min(values), shift + max(values)

    def _along(self, a: float, b: float, c: float) -> list[float]:
        return [a * x + b * y + c * z for x, y, z in zip(*self._axes)]

    def _reach_at_most(self, a: float, b: float, c: float) -> float:
        xs, ys, zs = self._spans
        return a * xs[a > 0] + b * ys[b > 0] + c * zs[c > 0]

    def _reach(self, a: float, b: float, c: float) -> float:
        """Opens the most promising cell first, until no cell's box reaches past the best point."""
        best, order = -float("inf"), itertools.count()
        cells = [(best, next(order), self)]
        while cells and -cells[0][0] > best:
            cell = heapq.heappop(cells)[2]
            if len(cell._axes[0]) <= _SMALLEST_CELL:
                best = max(best, *cell._along(a, b, c))
                continue
            for half in cell._divided():
                heapq.heappush(cells, (-half._reach_at_most(a, b, c), next(order), half))
        return best

    def _divided(self) -> list[Points]:
        if not self._halves:
            widths = [high - low for low, high in self._spans]
            longest = self._axes[widths.index(max(widths))]
            ranked = sorted(range(len(longest)), key=longest.__getitem__)
            for half in ranked[: len(ranked) // 2], ranked[len(ranked) // 2 :]:
                self._halves.append(Points(*map(operator.itemgetter(*half), self._axes)))
        return self._halves
