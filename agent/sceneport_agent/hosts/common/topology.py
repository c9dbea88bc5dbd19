"""How a mesh's faces hang together, and which of them are flipped. It works on flat arrays, for speed."""

from __future__ import annotations

import array
import itertools
import math
import operator
from typing import Iterator, NamedTuple, Sequence

# A piece has an inside if its faces' normals mostly cancel. What is left of them is 0 for a closed piece or a tube,
# 0.2 for a box without its lid, 0.5 for half a sphere, and 1 for a flat sheet.
_MOST_OPEN_SHELL = 0.4
_NO_VOLUME = 1e-6  # of the cube of its size


class Corners(NamedTuple):
    """For each corner of each face: its vertex, the edge that leaves it, and its face."""

    vertices: Sequence[int]
    edges: Sequence[int]
    faces: Sequence[int]


class Faces(NamedTuple):
    """`normals` and `centres` have x, y and z of each face in turn."""

    normals: Sequence[float]
    centres: Sequence[float]
    areas: Sequence[float]


class Topology:
    def __init__(self, corners: Corners, edge_count: int) -> None:
        self._corners = corners
        # The corners on the two sides of each edge. An edge that has more or fewer than two has no second.
        first, second = array.array("i", [-1]) * edge_count, array.array("i", [-1]) * edge_count
        crowded = set()
        for corner, edge in enumerate(corners.edges):
            if first[edge] < 0:
                first[edge] = corner
            elif second[edge] < 0:
                second[edge] = corner
            else:
                crowded.add(edge)
        for edge in crowded:
            second[edge] = -1
        self._first, self._second = first, second
        self.wire_count = first.count(-1)
        self.non_manifold_count = second.count(-1)

    def flipped(self, faces: Faces) -> list[int]:
        """The faces that point into a shell, or against most others of an open sheet such as a terrain."""
        if not faces.areas or (_look_to_one_side(faces.normals) and not self._has_a_seam()):
            return []
        patch_of, seams = self._patches(len(faces.areas))
        members: dict[int, list[int]] = {patch: [] for patch in dict.fromkeys(patch_of)}
        for face, patch in enumerate(patch_of):
            members[patch].append(face)
        flipped: list[int] = []
        for sides in _pieces(list(members), [(patch_of[one], patch_of[other]) for one, other in seams]):
            front, back = (list(itertools.chain.from_iterable(map(members.__getitem__, side))) for side in sides)
            flipped += _wrong_side(front, back, faces)
        return sorted(flipped)

    def _has_a_seam(self) -> bool:
        """Two faces agree on which side is the front if they run along their edge in opposite directions."""
        vertices = self._corners.vertices
        return any(
            True for one, other in zip(self._first, self._second) if vertices[one] == vertices[other] and other >= 0
        )

    def _patches(self, face_count: int) -> tuple[list[int], list[tuple[int, int]]]:
        """For each face, the lowest one that it is joined to by faces that agree. Also the neighbours that disagree."""
        vertices, _, face_of = self._corners
        root, seams = list(range(face_count)), []
        for one, other in zip(self._first, self._second):
            if other < 0:
                continue
            mine, theirs = face_of[one], face_of[other]
            if vertices[one] == vertices[other]:
                seams.append((mine, theirs))
                continue
            a, b = root[mine], root[theirs]
            if a != b:  # a union-find with path halving, written out because this runs for every edge
                while root[a] != a:
                    root[a] = root[root[a]]
                    a = root[a]
                while root[b] != b:
                    root[b] = root[root[b]]
                    b = root[b]
                root[a] = root[b] = root[mine] = root[theirs] = min(a, b)
        for face, parent in enumerate(root):
            root[face] = root[parent]
        return root, seams


def _look_to_one_side(normals: Sequence[float]) -> bool:
    """Then they enclose nothing."""
    return any(min(normals[axis::3]) > 0 or max(normals[axis::3]) < 0 for axis in (2, 1, 0))


def _pieces(patches: Sequence[int], seams: Sequence[tuple[int, int]]) -> Iterator[tuple[list[int], list[int]]]:
    """The patches of each connected piece, in two groups that face opposite ways."""
    across: dict[int, set[int]] = {}
    for one, other in seams:
        across.setdefault(one, set()).add(other)
        across.setdefault(other, set()).add(one)
    is_back: dict[int, bool] = {}
    for start in itertools.filterfalse(is_back.__contains__, patches):
        is_back[start], piece = False, [start]
        for patch in piece:
            for neighbour in across.get(patch, set()).difference(is_back):
                is_back[neighbour] = not is_back[patch]
                piece.append(neighbour)
        yield [each for each in piece if not is_back[each]], [each for each in piece if is_back[each]]


def _wrong_side(front: list[int], back: list[int], faces: Faces) -> list[int]:
    normals, centres, areas = faces
    area = flux = x = y = z = middle_x = middle_y = middle_z = 0.0
    for side, sign in (front, 1.0), (back, -1.0):
        for face in side:
            at, size = 3 * face, areas[face]
            signed = sign * size
            a, b, c = signed * normals[at], signed * normals[at + 1], signed * normals[at + 2]
            u, v, w = centres[at], centres[at + 1], centres[at + 2]
            area += size
            flux += a * u + b * v + c * w
            x, y, z = x + a, y + b, z + c
            middle_x, middle_y, middle_z = middle_x + size * u, middle_y + size * v, middle_z + size * w
    # Three times the volume, if `front` points out. It is taken about the middle, which matters where there are holes.
    volume = flux - sum(map(operator.mul, (x, y, z), (middle_x, middle_y, middle_z))) / (area or 1)
    if math.sqrt(x * x + y * y + z * z) <= _MOST_OPEN_SHELL * area and abs(volume) > _NO_VOLUME * area**1.5:
        return back if volume > 0 else front
    return min(back, front, key=len)
