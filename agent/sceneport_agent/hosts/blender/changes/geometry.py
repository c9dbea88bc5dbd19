"""Fingerprints of what has too many parts to be read as settings: meshes, their weights, and drawings."""

from __future__ import annotations

from typing import Any, Iterator

import bpy

from .fingerprints import of_column, of_struct, of_values

# In vertices. Of a larger mesh only a sample is read.
LARGEST_MESH_READ_WHOLE = 500_000
MOST_WEIGHTS_READ_WHOLE = 5_000  # Blender gives weights only one by one
_SAMPLE = 1000
_VERTICES_PER_BLOCK = 200
_WEIGHTED_VERTICES_PER_BLOCK = 20

_ATTRIBUTE_COLUMNS = {
    "BOOLEAN": ("value", 1, "i"),
    "INT": ("value", 1, "i"),
    "INT8": ("value", 1, "i"),
    "FLOAT": ("value", 1, "f"),
    "FLOAT2": ("vector", 2, "f"),
    "FLOAT_VECTOR": ("vector", 3, "f"),
    "FLOAT_COLOR": ("color", 4, "f"),
    "BYTE_COLOR": ("color", 4, "f"),
}
_READ_AS_COLUMNS = ("position", "material_index", "sharp_face", "sharp_edge", "uv_seam")
# From 4.0 the last two are attributes.
_EDGE_COLUMNS = [
    column
    for column in (
        ("vertices", 2, "i"),
        ("use_seam", 1, "i"),
        ("use_edge_sharp", 1, "i"),
        ("crease", 1, "f"),
        ("bevel_weight", 1, "f"),
    )
    if column[0] in bpy.types.MeshEdge.bl_rna.properties
]
_SHADING = [
    name
    for name in ("has_custom_normals", "use_auto_smooth", "auto_smooth_angle")
    if name in bpy.types.Mesh.bl_rna.properties
]


def reading_cost() -> float:
    """The time that it takes to fingerprint every mesh, as the number of ordinary data-blocks that take as long."""
    vertices = sum(min(len(mesh.vertices), LARGEST_MESH_READ_WHOLE) for mesh in bpy.data.meshes)
    weighted = (len(each.data.vertices) for each in bpy.data.objects if has_weights(each))
    weights = sum(_SAMPLE if count > MOST_WEIGHTS_READ_WHOLE else count for count in weighted)
    return float(vertices / _VERTICES_PER_BLOCK + weights / _WEIGHTED_VERTICES_PER_BLOCK)


def has_weights(block: bpy.types.Object) -> bool:
    return bool(block.vertex_groups) and block.type == "MESH"


def of_mesh(mesh: bpy.types.Mesh) -> int:
    vertices = mesh.vertices
    outline = len(vertices), len(mesh.edges), len(mesh.polygons), *(getattr(mesh, name) for name in _SHADING)
    if len(vertices) > LARGEST_MESH_READ_WHOLE:
        return of_values((outline, [vertex.co[:] for vertex in _sample(vertices)]))
    columns = [
        of_column(vertices, "co", 3),
        of_column(mesh.loops, "vertex_index", 1, "i"),
        of_column(mesh.polygons, "material_index", 1, "i"),
        of_column(mesh.polygons, "use_smooth", 1, "i"),
        *(of_column(mesh.edges, *column) for column in _EDGE_COLUMNS),
        *(of_column(layer.data, "uv", 2) for layer in mesh.uv_layers),
        *_attributes(mesh, without=_READ_AS_COLUMNS),
    ]
    return hash((outline, *columns))


def of_weights(mesh: bpy.types.Mesh) -> int:
    vertices = _sample(mesh.vertices) if len(mesh.vertices) > MOST_WEIGHTS_READ_WHOLE else mesh.vertices
    return hash(tuple(tuple((each.group, each.weight) for each in vertex.groups) for vertex in vertices))


def of_drawing(grease_pencil: bpy.types.GreasePencil | bpy.types.GreasePencilv3) -> int:
    layers = grease_pencil.layers
    return of_values([(of_struct(layer), [_frame(frame) for frame in layer.frames]) for layer in layers])


def of_points(block: bpy.types.Curves | bpy.types.PointCloud) -> int:
    return hash(tuple(_attributes(block)))


def _frame(frame: Any) -> tuple[int, list[Any]]:
    if hasattr(frame, "drawing"):  # from 4.3
        return frame.frame_number, list(_attributes(frame.drawing)) if frame.drawing else []
    points = [(of_column(each.points, "co", 3), of_column(each.points, "pressure")) for each in frame.strokes]
    return frame.frame_number, [points, of_column(frame.strokes, "material_index", 1, "i")]


def _attributes(owner: Any, without: tuple[str, ...] = ()) -> Iterator[tuple[str, int]]:
    for each in owner.attributes:
        shape = _ATTRIBUTE_COLUMNS.get(each.data_type)
        if shape and not each.name.startswith(".") and each.name not in without:  # a dot marks selection and the like
            yield each.name, of_column(each.data, *shape)


def _sample(vertices: bpy.types.MeshVertices) -> list[bpy.types.MeshVertex]:
    return [vertices[index] for index in range(0, len(vertices), len(vertices) // _SAMPLE)]
