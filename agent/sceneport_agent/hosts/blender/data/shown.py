"""The geometry that an object shows: its own after modifiers, and what it instances."""

from __future__ import annotations

import contextlib
import itertools
from typing import Any, Iterator, NamedTuple, Sequence

import bpy
from mathutils import Matrix

from . import mesh_columns, mesh_counts
from .points import Points
from .rna import column

WITHOUT_SHAPE = ("EMPTY", "CAMERA", "LIGHT", "LIGHT_PROBE", "SPEAKER")

_BECOMES_A_MESH = ("CURVE", "SURFACE", "FONT", "META")
_NOT_SOLID = ("ARMATURE", "LATTICE", "VOLUME", "GPENCIL", "GREASEPENCIL")
_DRAWN_AS_A_HELPER = ("WIRE", "BOUNDS")  # as the cutter of a boolean is
_DEEPEST_INSTANCE = 8


class Shape:
    """Geometry in its own space. Each value is read when it is first asked for."""

    def __init__(self, block: Any) -> None:
        self._type, self._data = block.type, block.data
        self._corners = None if block.type == "MESH" else [corner[:] for corner in block.bound_box]
        self._points: Points | None = None
        self._surface: tuple[Sequence[float], Sequence[int]] | None = None
        self._face_count = 0
        # These give a mesh only for a moment, and an instance's object is gone at the next step of the walk.
        if block.type in _BECOMES_A_MESH or (block.type == "MESH" and block.data.is_editmode):
            with _as_mesh(block) as mesh:
                self._surface = _surface_of(mesh) if mesh else ((), ())
                self._face_count = len(mesh.polygons) if mesh else 0

    @property
    def face_count(self) -> int:
        return len(self._data.polygons) if self._type == "MESH" and self._surface is None else self._face_count

    def points(self) -> Points | None:
        if self._points is None:
            flat = self.positions()
            self._points = Points(flat[0::3], flat[1::3], flat[2::3]) if flat else None
        return self._points

    def positions(self) -> Sequence[float]:
        """x, y, z of each point in turn."""
        if self._surface is not None:
            return self._surface[0]
        if self._type == "MESH":
            return mesh_columns.positions(self._data)
        if self._type in ("CURVES", "POINTCLOUD"):
            attribute = self._data.attributes.get("position")
            return column(attribute.data, "vector", 3) if attribute else ()
        return list(itertools.chain.from_iterable(self._corners or ()))

    def triangles(self) -> Sequence[int]:
        """Three indices of points for each triangle in turn."""
        if self._surface is not None:
            return self._surface[1]
        return _triangles_of(self._data) if self._type == "MESH" else ()


class Piece(NamedTuple):
    shape: Shape
    matrix: Matrix  # to world space
    is_instance: bool = False


class Shown:
    """It caches, so make a new one for each call, and after each edit.

    Blender evaluates only what the view layer shows. Any other object counts as it is stored, without its modifiers.
    """

    def __init__(self) -> None:
        self._graph: Any = None
        self._shapes: dict[int, Shape] = {}
        self._instances: dict[Any, list[Piece]] | None = None
        self._of_collection: dict[Any, list[Piece]] = {}
        self._is_generated: dict[Any, bool] = {}

    def world_matrix(self, block: bpy.types.Object) -> Matrix:
        if self._evaluated(block):
            return block.matrix_world
        if not block.parent:
            return block.matrix_basis
        return self.world_matrix(block.parent) @ block.matrix_parent_inverse @ block.matrix_basis

    def pieces(self, block: bpy.types.Object, depth: int = 0) -> list[Piece]:
        evaluated, matrix = self._evaluated(block), self.world_matrix(block).copy()
        own = [] if block.type in WITHOUT_SHAPE else [Piece(self._shape(evaluated or block), matrix)]
        collection = instanced_collection(block)
        if evaluated and self._needs_the_walk(block) and block in self._instances_by_maker():
            return own + self._instances_by_maker()[block]
        if collection and depth < _DEEPEST_INSTANCE:
            matrix = matrix @ Matrix.Translation(-collection.instance_offset)
            own += [Piece(shape, matrix @ inner, True) for shape, inner, _ in self._members(collection, depth + 1)]
        return own

    def face_count(self, block: bpy.types.Object) -> int | None:
        if block.type == "MESH" and not block.modifiers and not makes_instances(block):
            return mesh_counts.faces(block.data)
        return sum(piece.shape.face_count for piece in self.pieces(block)) if has_shape(block) else None

    def instance_count(self, block: bpy.types.Object) -> int | None:
        return sum(piece.is_instance for piece in self.pieces(block)) if makes_instances(block) else None

    def _members(self, collection: bpy.types.Collection, depth: int) -> list[Piece]:
        if collection not in self._of_collection:
            shown = (each for each in collection.all_objects if not each.hide_viewport)
            self._of_collection[collection] = [piece for each in shown for piece in self.pieces(each, depth)]
        return self._of_collection[collection]

    def _needs_the_walk(self, block: bpy.types.Object) -> bool:
        """Blender lists instances only for the whole scene at once. Those of plain collections are worked out here."""
        collection = instanced_collection(block)
        if collection is None:
            return makes_instances(block)
        if collection not in self._is_generated:
            self._is_generated[collection] = False  # ends a circle of collections
            self._is_generated[collection] = any(map(self._needs_the_walk, collection.all_objects))
        return self._is_generated[collection]

    def _evaluated(self, block: bpy.types.Object) -> Any:
        self._graph = self._graph or bpy.context.evaluated_depsgraph_get()
        evaluated = block.evaluated_get(self._graph)
        return evaluated if evaluated.is_evaluated and not block.hide_viewport else None

    def _shape(self, block: Any) -> Shape:
        """Objects that show the same data share one."""
        key = (block if block.type in _BECOMES_A_MESH else block.data).as_pointer()
        if key not in self._shapes:
            self._shapes[key] = Shape(block)
        return self._shapes[key]

    def _instances_by_maker(self) -> dict[Any, list[Piece]]:
        if self._instances is None:
            self._instances = {}
            for instance in self._graph.object_instances:
                shape = self._shape_of(instance) if instance.is_instance else None
                if shape:
                    piece = Piece(shape, instance.matrix_world.copy(), True)
                    self._instances.setdefault(instance.parent.original, []).append(piece)
        return self._instances

    def _shape_of(self, instance: Any) -> Shape | None:
        """Blender lists a curve, and also its surface as an instance of the type mesh. That must count only once."""
        block = instance.object
        kind = block.type
        if kind in WITHOUT_SHAPE:
            return None
        if kind in _BECOMES_A_MESH:
            source = block.original
            shape = self._shape(source.evaluated_get(self._graph)) if source.type == kind else None
            return shape if shape and not shape.face_count else None
        maker = instance.parent
        if kind == "MESH" and maker.type in _BECOMES_A_MESH and instance.matrix_world == maker.matrix_world:
            return None if block.original == maker.original and self._shape(maker).face_count else self._shape(block)
        return self._shape(block)


def instanced_collection(block: bpy.types.Object) -> bpy.types.Collection | None:
    return block.instance_collection if block.instance_type == "COLLECTION" else None


def has_shape(block: bpy.types.Object) -> bool:
    return block.type not in WITHOUT_SHAPE or bool(instanced_collection(block))


def is_solid(block: bpy.types.Object) -> bool:
    return has_shape(block) and block.type not in _NOT_SOLID and block.display_type not in _DRAWN_AS_A_HELPER


def makes_instances(block: bpy.types.Object) -> bool:
    return block.instance_type != "NONE" or any(each.type in ("NODES", "PARTICLE_SYSTEM") for each in block.modifiers)


@contextlib.contextmanager
def _as_mesh(block: Any) -> Iterator[Any]:
    try:
        yield block.to_mesh()
    finally:
        block.to_mesh_clear()


def _surface_of(mesh: bpy.types.Mesh) -> tuple[Sequence[float], Sequence[int]]:
    return mesh_columns.positions(mesh), _triangles_of(mesh)


def _triangles_of(mesh: bpy.types.Mesh) -> Sequence[int]:
    mesh.calc_loop_triangles()
    return column(mesh.loop_triangles, "vertices", 3, "i")
