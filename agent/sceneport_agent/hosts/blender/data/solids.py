"""Whether two surfaces cut or only touch. Each is compared with a slightly smaller or larger copy of the other."""

from __future__ import annotations

import math
from typing import Any, Iterator, Sequence

from mathutils import Matrix, Vector

from ....checks.examiner import Solid
from ...interfaces.capture import Box
from .bodies import tree_of
from .shown import Piece, Shape

_DEPTH = 3  # times the tolerance, along the normals
_POINTS_TRIED = 64
_DOWN = Vector((0, 0, -1))


class _Geometry:
    """A copy of a shape's triangles, in its own space."""

    def __init__(self, shape: Shape) -> None:
        self._positions, self._corners = shape.positions(), shape.triangles()
        self._read: tuple[list[Vector], list[Any], list[Vector]] | None = None
        self.is_empty = not self._corners

    def read(self) -> tuple[list[Vector], list[Any], list[Vector]]:
        """Its points, its triangles, and each point's outward normal, even if the mesh is inside out."""
        if self._read is None:
            points, triangles = list(map(Vector, _threes(self._positions))), list(_threes(self._corners))
            normals, volume = [Vector() for _ in points], 0.0
            for a, b, c in triangles:
                normal = (points[b] - points[a]).cross(points[c] - points[a])
                volume += normal.dot(points[a] - points[0])
                normal.normalize()
                for index in a, b, c:
                    normals[index] += normal
            self._read = points, triangles, normals if volume >= 0 else [-each for each in normals]
        return self._read


class Copier:
    """Objects that show the same shape share one copy of it."""

    def __init__(self) -> None:
        self._copies: dict[Shape, _Geometry] = {}

    def of(self, owner: str, pieces: Sequence[Piece]) -> list[Solid]:
        found: list[Solid] = []
        for shape, matrix, _ in pieces:
            if shape not in self._copies:
                self._copies[shape] = _Geometry(shape)
            points = None if self._copies[shape].is_empty else shape.points()
            box = points.box(matrix) if points else None
            if box and all(map(math.isfinite, (*box[0], *box[1]))):
                found.append(MeshSolid(owner, box, self._copies[shape], matrix))
        return found


class MeshSolid(Solid):
    def __init__(self, owner: str, box: Box, geometry: _Geometry, matrix: Matrix) -> None:
        super().__init__(owner, box)
        self._geometry, self._matrix = geometry, matrix
        self._world_points: list[Vector] = []
        self._trees: dict[int, Any] = {}

    def cuts(self, other: MeshSolid) -> bool:
        """Both must hold: a room that is made smaller cuts the chair on its floor, but not the other way round."""
        if self._tree(-1).overlap(other._tree(0)) and other._tree(-1).overlap(self._tree(0)):
            return True
        reach = self.tolerance
        is_same_box = all(abs(a - b) <= reach for ends in zip(self.box, other.box) for a, b in zip(*ends))
        return is_same_box and all(other._is_near(point, reach) for point in self._some_points())

    def touches(self, other: MeshSolid) -> bool:
        if self._tree(1).overlap(other._tree(0)) or other._tree(1).overlap(self._tree(0)):
            return True
        reach = _DEPTH * max(self.tolerance, other.tolerance)  # flat sheets that lie on each other never cross
        return any(two._is_near(point, reach) for one, two in ((self, other), (other, self)) for point in one._points())

    def is_over(self, other: MeshSolid) -> bool:
        lowest = min(self._points(), key=lambda point: point.z)
        return any(other._tree(0).ray_cast(point, _DOWN)[0] is not None for point in (lowest, *self._some_points()))

    def _is_near(self, point: Vector, reach: float) -> bool:
        return self._tree(0).find_nearest(point, reach)[0] is not None

    def _points(self) -> list[Vector]:
        if not self._world_points:
            self._world_points = [self._matrix @ point for point in self._geometry.read()[0]]
        return self._world_points

    def _some_points(self) -> list[Vector]:
        return self._points()[:: len(self._points()) // _POINTS_TRIED + 1]

    def _tree(self, growth: int) -> Any:
        """Of the surface as it is for 0, a little smaller for -1, and a little larger for 1."""
        if growth not in self._trees:
            points, (_, triangles, normals) = self._points(), self._geometry.read()
            if growth:
                step = growth * self.tolerance
                turn = self._matrix.to_3x3().inverted_safe().transposed()
                # Normals do not move the border of an open sheet, so it is also scaled about its middle.
                middle = Matrix.Translation([(low + high) / 2 for low, high in zip(*self.box)])
                factors = [max(0, 1 + 2 * step / max(high - low, self.tolerance)) for low, high in zip(*self.box)]
                scaling = middle @ Matrix.Diagonal((*factors, 1)) @ middle.inverted()
                depth = _DEPTH * step
                points = [scaling @ at + (turn @ out).normalized() * depth for at, out in zip(points, normals)]
            self._trees[growth] = tree_of(points, triangles, all_triangles=True)
        return self._trees[growth]


def _threes(flat: Sequence[Any]) -> Iterator[tuple[Any, Any, Any]]:
    return zip(flat[0::3], flat[1::3], flat[2::3])
