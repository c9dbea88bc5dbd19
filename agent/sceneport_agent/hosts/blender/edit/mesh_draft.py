"""A mesh while one action of `edit_mesh` works on it."""

from __future__ import annotations

import contextlib
from typing import Any, Callable, Iterator

from mathutils import Matrix, Vector

from ..data.extents import around


@contextlib.contextmanager
def freed(bm: Any) -> Iterator[Any]:
    try:
        yield bm
    finally:
        bm.free()


class Draft:
    def __init__(self, bm: Any, name: str, world: Matrix, warn: Callable[[str], None]) -> None:
        self.bm = bm
        self.name = name
        self.world = world
        self.warn = warn
        self.faces: list[Any] = []  # those that the action works on
        self.is_whole = True
        scale = [axis.length for axis in world.to_3x3().col]
        self.scale = Vector(scale if min(scale) > 1e-9 else (1, 1, 1))

    def choose(self, faces: list[Any]) -> None:
        self.faces, self.is_whole = faces, len(faces) == len(self.bm.faces)

    def edges(self) -> list[Any]:
        """Of the chosen faces. Like `vertices`, it keeps an order, so that the same edit gives the same mesh."""
        return list(dict.fromkeys(edge for face in self.faces for edge in face.edges))

    def vertices(self) -> list[Any]:
        return list(dict.fromkeys(vertex for face in self.faces for vertex in face.verts))

    def size(self) -> float:
        """The longest side of the box around the chosen faces."""
        box = around(vertex.co for vertex in self.vertices())
        return max(high - low for low, high in zip(*box)) if box else 0.0

    def from_world(self, offset: Any) -> Vector:
        """An offset in the world, as one inside `at_real_size`."""
        return self.scale * (self.world.to_3x3().inverted_safe() @ Vector(offset))

    @contextlib.contextmanager
    def at_real_size(self) -> Iterator[None]:
        """Inside, the object's scale is applied, and shape keys are offsets, which follow a vertex wherever it goes."""
        keys, scaling = self.bm.verts.layers.shape.values(), Matrix.Diagonal(self.scale).to_4x4()
        for key in keys:
            for vertex in self.bm.verts:
                vertex[key] -= vertex.co
        self.bm.transform(scaling)
        self.bm.normal_update()
        yield
        self.bm.transform(scaling.inverted())
        for key in self.bm.verts.layers.shape.values():
            for vertex in self.bm.verts:
                vertex[key] += vertex.co
