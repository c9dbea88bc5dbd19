"""Drawing a wireframe, for hosts whose renderers cannot."""

from __future__ import annotations

from typing import Iterable, Tuple

from ..hosts.interfaces.capture import Raster
from . import rasters

# A point in clip space, where what is in view has x, y and z between -w and w. Then its distance in front of the eye.
Point = Tuple[float, ...]
Edge = Tuple[Point, Point]

_BACKGROUND = (40, 42, 46)
_NEAREST = (240, 244, 250)
_FURTHEST_LEVEL = 80  # of 255: distant edges are fainter, which shows what is in front


def draw(edges: Iterable[Edge], width: int, height: int) -> Raster:
    seen = [each for each in (_clipped(*edge) for edge in edges) if each]
    seen.sort(key=lambda edge: -edge[0][4] - edge[1][4])
    levels = bytearray(width * height)
    depths = [one[4] + other[4] for one, other in seen] or [0.0]
    fading = (255 - _FURTHEST_LEVEL) / (depths[0] - depths[-1] or 1)
    half_x, half_y = (width - 0.01) / 2, (height - 0.01) / 2
    for (one, other), depth in zip(seen, depths):
        _line(
            levels,
            width,
            (int(half_x + half_x * one[0] / one[3]), int(half_y - half_y * one[1] / one[3])),
            (int(half_x + half_x * other[0] / other[3]), int(half_y - half_y * other[1] / other[3])),
            255 - int((depth - depths[-1]) * fading),
        )
    tints = (
        bytes(low + (high - low) * level // 255 for level in range(256)) for low, high in zip(_BACKGROUND, _NEAREST)
    )
    return rasters.from_channels(width, height, *(bytes(levels.translate(tint)) for tint in tints))


def _clipped(one: Point, other: Point) -> Edge | None:
    """The part of the edge that is in view."""
    if max(map(abs, one[:3])) < one[3] and max(map(abs, other[:3])) < other[3]:
        return one, other
    start, end = 0.0, 1.0
    for axis in range(3):
        for sign in (1, -1):
            first, second = one[3] + sign * one[axis], other[3] + sign * other[axis]  # negative outside that side
            if not (first >= 0 or second >= 0):
                return None
            if first < 0:
                start = max(start, first / (first - second))
            elif second < 0:
                end = min(end, first / (first - second))
    one, other = (tuple(a + (b - a) * along for a, b in zip(one, other)) for along in (start, end))
    return (one, other) if start < end and one[3] > 0 and other[3] > 0 else None


def _line(levels: bytearray, width: int, start: tuple[int, int], end: tuple[int, int], level: int) -> None:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    half = steps // 2
    for step in range(steps + 1):
        levels[(y + (down * step + half) // steps) * width + x + (across * step + half) // steps] = level
