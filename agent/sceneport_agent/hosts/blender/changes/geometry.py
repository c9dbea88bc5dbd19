"""Records of what has too many parts to be read as settings: meshes, their weights, and shape keys."""

from __future__ import annotations

from typing import Any, Iterator

import bpy

from . import records
from .records import BULK
from .stored import Entry, quoted

# In vertices. Of a larger mesh only a sample is read.
LARGEST_MESH_READ_WHOLE = 500_000
MOST_WEIGHTS_READ_WHOLE = 5_000  # Blender gives weights only one by one
SAMPLE = 1000

_ELEMENTS = ("vertices", "edges", "polygons", "loops")


def has_weights(block: bpy.types.Object) -> bool:
    return bool(block.vertex_groups) and block.type == "MESH"


def of_mesh(mesh: bpy.types.Mesh) -> Iterator[Entry]:
    is_sampled = len(mesh.vertices) > LARGEST_MESH_READ_WHOLE
    for name in _ELEMENTS:
        items = getattr(mesh, name)
        if is_sampled:
            sample = [vertex.co[:] for vertex in _sample(items)] if name == "vertices" else []
            yield Entry(name, name, (BULK, len(items), records.checksum(sample)))
        else:
            yield Entry(name, name, records.of_bulk(items))
    if not is_sampled:
        yield from records.attribute_layers(mesh)
        if mesh.has_custom_normals:
            yield Entry("custom_normals", "custom_normals", (BULK, len(mesh.loops), _custom_normals(mesh)))


def of_weights(mesh: bpy.types.Mesh) -> Entry:
    vertices = _sample(mesh.vertices) if len(mesh.vertices) > MOST_WEIGHTS_READ_WHOLE else mesh.vertices
    weights = [[(each.group, each.weight) for each in vertex.groups] for vertex in vertices]
    return Entry("weights", "weights", (BULK, sum(map(len, weights)), records.checksum(weights)))


def of_shapes(key: bpy.types.Key) -> Iterator[Entry]:
    for shape in key.key_blocks:
        path = f"key_blocks{quoted(shape.name)}.data"
        if isinstance(key.user, bpy.types.Curve):  # its points may be of several types
            points = [records.of_struct(each) for each in shape.data]
            yield Entry(path, path, (BULK, len(points), records.checksum(points)))
        else:
            yield Entry(path, path, records.of_bulk(shape.data))


def _custom_normals(mesh: Any) -> int:
    if not hasattr(mesh, "calc_normals_split"):  # from 4.1
        return records.checksum(records.column(mesh.corner_normals, "vector", 3))
    # Before, they can be read only from a temporary layer. One that a script has made is left for it.
    had_layer = bool(mesh.loops) and any(mesh.loops[0].normal)
    mesh.calc_normals_split()
    normals = records.column(mesh.loops, "normal", 3)
    if not had_layer:
        mesh.free_normals_split()
    return records.checksum(normals)


def _sample(vertices: bpy.types.MeshVertices) -> list[bpy.types.MeshVertex]:
    return [vertices[index] for index in range(0, len(vertices), len(vertices) // SAMPLE)]
