"""The vertical gap between two sets of triangles.

They first touch where a corner of one meets a face of the other, or where two edges cross. All three are tried.
"""

from __future__ import annotations

from typing import Any, Callable, Iterator, Sequence

from mathutils import Matrix, Vector, geometry
from mathutils.bvhtree import BVHTree
from mathutils.kdtree import KDTree

from ....edits.resting import Body
from ...interfaces.capture import Box
from .shown import Piece

_DOWN, _UP = Vector((0, 0, -1)), Vector((0, 0, 1))
_UPRIGHT = 1e-3  # a face whose normal has less z than this is a wall, on which nothing rests

tree_of: Any = BVHTree.FromPolygons  # the stubs say that it returns nothing


class _Surface:
    """Triangles in world space, with the indexes that find them. Each index is built when it is first needed."""

    def __init__(self, points: list[Vector], triangles: list[tuple[int, int, int]]) -> None:
        self.points, self.triangles = points, triangles
        self.tree = tree_of(points, triangles, all_triangles=True)
        self._corners: Any = None

    def height_below(self, x: float, y: float, z: float) -> float | None:
        hit = self.tree.ray_cast((x, y, z), _DOWN)[0]
        return None if hit is None else hit.z

    def height_above(self, x: float, y: float, z: float) -> float | None:
        hit = self.tree.ray_cast((x, y, z), _UP)[0]
        return None if hit is None else hit.z

    def corners_over(self, body: Body) -> list[Vector]:
        if self._corners is None:
            used = {index for triangle in self.triangles for index in triangle}
            self._corners = KDTree(len(used))
            for index in used:
                self._corners.insert((*self.points[index].xy, 0), index)
            self._corners.balance()
        low, high = Vector((body.x0, body.y0, 0)), Vector((body.x1, body.y1, 0))
        return [
            self.points[index] for _, index, _ in self._corners.find_range((low + high) / 2, (high - low).length / 2)
        ]


class MeshBody(Body):
    def __init__(self, box: Box, pieces: Callable[[], Sequence[Piece]]) -> None:
        """Its geometry is read on first use, since most bodies are never near what is dropped."""
        super().__init__(box)
        self._pieces = pieces
        self._read: tuple[list[Vector], list[Any], list[Any]] | None = None
        self._surfaces: dict[bool, _Surface] = {}
        self._narrowed: _Surface | None = None
        self._lowest_first: list[Vector] = []

    def gap_to(self, other: Any, limit: float, *, tops_only: bool, sunk: bool) -> float:
        theirs, mine = other.surface(tops_only), self._falling_surface()
        shift = self.lift - other.lift  # from a height in `mine` to one in `theirs`
        slack, their_top = self.tolerance, other.top - other.lift
        bottom, top = self.bottom - self.lift, self.top - self.lift
        least = bottom + shift - their_top + slack / 10  # no gap can be smaller

        def counts(x: float, y: float, gap: float, height: float) -> bool:
            """Whether their surface at that height is under this body, or else inside it."""
            if gap >= -slack or not sunk:
                return gap >= -slack
            upper = mine.height_below(x, y, top + 1)
            return upper is not None and height <= upper + shift + slack

        for x, y, z in self._lowest_first:
            if z + shift - their_top >= limit or limit <= least:
                break
            start = mine.height_below(x, y, top + 1) if sunk else None
            height = theirs.height_below(x, y, max(z, z if start is None else start) + shift + slack)
            limit = limit if height is None else min(limit, z + shift - height)
        for x, y, height in theirs.corners_over(self) if limit > least else ():
            z = mine.height_above(x, y, bottom - 1) if bottom + shift - height < limit else None
            if z is not None and z + shift - height < limit and counts(x, y, z + shift - height, height):
                limit = z + shift - height
        if limit > least:
            fall = min(limit, top + shift - (other.bottom - other.lift) + slack)
            for x, y, z, height in _crossings(
                mine, theirs, shift - fall, shift + (top - bottom if sunk else 0) + slack
            ):
                if z + shift - height < limit and counts(x, y, z + shift - height, height):
                    limit = z + shift - height
        return limit

    def holds_inside(self, x: float, y: float, z: float) -> bool:
        index = self.surface(tops_only=False).tree.ray_cast((x, y, z - self.lift), _UP)[2]
        _, ups, downs = self.read()
        return bool(index is not None and index < len(ups) and downs)

    def surface(self, tops_only: bool) -> _Surface:
        if tops_only not in self._surfaces:
            points, ups, downs = self.read()
            self._surfaces[tops_only] = _Surface(points, (ups or downs) if tops_only else ups + downs)
        return self._surfaces[tops_only]

    def _falling_surface(self) -> _Surface:
        """A little narrower than it is, so that it slides past what it only touches at the side."""
        if self._narrowed is None:
            points, ups, downs = self.read()
            middle = Matrix.Translation(((self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2, 0))
            factors = [max(0, 1 - 4 * self.tolerance / (side or 1)) for side in (self.x1 - self.x0, self.y1 - self.y0)]
            narrow = middle @ Matrix.Diagonal((*factors, 1, 1)) @ middle.inverted()
            self._narrowed = _Surface([narrow @ point for point in points], ups + downs)
            self._lowest_first = sorted(self._narrowed.points, key=lambda point: point.z)
        return self._narrowed

    def read(self) -> tuple[list[Vector], list[Any], list[Any]]:
        """Its points, the triangles that face up, and those that face down."""
        if self._read is None:
            points: list[Vector] = []
            ups: list[Any] = []
            downs: list[Any] = []
            for shape, matrix, _ in self._pieces():
                first, mirror = len(points), -1 if matrix.is_negative else 1
                points += [matrix @ Vector(point) for point in _threes(shape.positions())]
                for a, b, c in _threes([first + index for index in shape.triangles()]):
                    z = mirror * (points[b] - points[a]).cross(points[c] - points[a]).normalized().z
                    if abs(z) > _UPRIGHT:
                        (ups if z > 0 else downs).append((a, b, c))
            self._read = points or [Vector((self.x0, self.y0, self.bottom - self.lift))], ups, downs
        return self._read


def _crossings(mine: _Surface, theirs: _Surface, low: float, high: float) -> Iterator[tuple[float, ...]]:
    """Where their edges cross mine, seen from above: x, y, my height and theirs.

    Each of my edges is swept from `low` to `high` above itself. Only the triangles that this cuts are looked at.
    """
    edges = list({(min(pair), max(pair)) for a, b, c in mine.triangles for pair in ((a, b), (b, c), (c, a))})
    count = len(mine.points)
    swept = [point + _UP * height for height in (low, high) for point in mine.points]
    curtains = tree_of(swept, [(a, b, b + count, a + count) for a, b in edges])
    for edge, triangle in set(curtains.overlap(theirs.tree)) if edges and theirs.triangles else ():
        start, end = (mine.points[index] for index in edges[edge])
        a, b, c = (theirs.points[index] for index in theirs.triangles[triangle])
        for one, other in (a, b), (b, c), (c, a):
            crossing = geometry.intersect_line_line_2d(start.xy, end.xy, one.xy, other.xy)
            if crossing is not None:
                yield crossing.x, crossing.y, _height_at(crossing, start, end), _height_at(crossing, one, other)


def _height_at(place: Vector, start: Vector, end: Vector) -> float:
    return start.z + (end.z - start.z) * (place - start.xy).length / ((end.xy - start.xy).length or 1)


def _threes(flat: Sequence[Any]) -> Iterator[tuple[Any, Any, Any]]:
    return zip(flat[0::3], flat[1::3], flat[2::3])
