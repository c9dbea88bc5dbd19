"""How many faces, particles or cells Blender makes from a set of settings. Each is an estimate of the order of size.

Settings are read through a `Getter`, so that a value can be judged before it is set.
"""

from __future__ import annotations

import math
from typing import Any, Callable

import bpy

Getter = Callable[[Any, str], Any]
present: Getter = getattr

_LARGEST = 1e30  # past any memory, and far from overflowing
_SMALLEST = 1e-9
_SUBDIVIDING_NODES = ("GeometryNodeSubdivideMesh", "GeometryNodeSubdivisionSurface")
_COUNTS = ("Vertices", "Count", "Segments", "Rings", "Resolution", "Amount", "Cuts")  # in the names of sockets


def faces_of(data: Any, get: Getter, render: bool = False) -> float:
    """Before any modifier."""
    if isinstance(data, bpy.types.Mesh):
        return max(len(data.polygons), len(data.vertices) / 2)
    if isinstance(data, bpy.types.MetaBall):
        area = sum(4 * math.pi * each.radius**2 for each in data.elements)
        return float(area / get(data, "render_resolution" if render else "resolution") ** 2)
    if not isinstance(data, bpy.types.Curve):
        return 0
    along = (render and get(data, "render_resolution_u")) or get(data, "resolution_u")
    points = sum(len(each.points) + len(each.bezier_points) for each in data.splines)
    around = 4 + 2 * get(data, "bevel_resolution") if data.bevel_depth else 1
    if isinstance(data, bpy.types.SurfaceCurve):
        around = get(data, "resolution_v")
    return float((points + 20 * len(getattr(data, "body", ""))) * along * around)


def faces_after_modifiers(owner: bpy.types.Object, get: Getter, render: bool = False) -> float:
    """The most that there are at any point of the stack."""
    most = faces = faces_of(owner.data, get, render)
    for modifier in owner.modifiers:
        if get(modifier, "show_render" if render else "show_viewport"):
            faces = min(_faces_after(modifier, faces, get, render), _LARGEST)
            most = max(most, faces)
    return most


def _faces_after(modifier: Any, faces: float, get: Getter, render: bool) -> float:
    def setting(name: str) -> Any:
        return get(modifier, name)

    kind, owner = modifier.type, modifier.id_data
    if kind in ("SUBSURF", "MULTIRES"):
        levels = setting("render_levels" if render else "levels")
        return float(faces * 4 ** min(levels, getattr(modifier, "total_levels", levels)))
    if kind == "ARRAY":
        return faces * _copies(modifier, get)
    if kind == "MIRROR":
        return float(faces * 2 ** sum(modifier.use_axis))
    if kind == "SCREW":
        return float(2 * faces * setting("render_steps" if render else "steps") * setting("iterations"))
    if kind == "BEVEL":  # on a dense mesh, few edges are sharp enough
        return float(faces + min(faces, 1000) * (setting("segments") + 1) ** 2)
    if kind in ("SOLIDIFY", "TRIANGULATE"):
        return faces * 2
    if kind == "DECIMATE":
        return float(faces * setting("ratio"))
    if kind == "REMESH":
        cell = max(_size(owner)) / 2 ** setting("octree_depth")
        return voxel_faces(owner, setting("voxel_size") if setting("mode") == "VOXEL" else cell)
    if kind == "OCEAN":
        cells = setting("resolution" if render else "viewport_resolution") ** 4
        return float(max(cells * setting("repeat_x") * setting("repeat_y"), setting("resolution") ** 4))
    if kind == "MESH_TO_VOLUME" and modifier.object:
        cell = max(_size(modifier.object)) / max(setting("voxel_amount"), 1)
        return voxel_faces(
            modifier.object, setting("voxel_size") if setting("resolution_mode") == "VOXEL_SIZE" else cell
        )
    if kind == "NODES" and modifier.node_group:
        inputs = _with_group_inputs(modifier, get)
        return max([faces, *(elements_of_node(node, inputs, faces) for node in modifier.node_group.nodes)])
    return faces


def _copies(array: Any, get: Getter) -> float:
    fit = get(array, "fit_type")
    if fit == "FIXED_COUNT":
        return float(get(array, "count"))
    length = get(array, "fit_length") if fit == "FIT_LENGTH" else sum(array.curve.dimensions) if array.curve else 0
    relative = [a * b * array.use_relative_offset for a, b in zip(array.relative_offset_displace, _size(array.id_data))]
    constant = [each * array.use_constant_offset for each in array.constant_offset_displace]
    step = math.sqrt(sum((a + b) ** 2 for a, b in zip(relative, constant)))
    return 1 + length / step if step > _SMALLEST and not array.use_object_offset else 1


def voxel_faces(owner: bpy.types.Object, cell: float) -> float:
    x, y, z = _size(owner)
    return 2 * (x * y + y * z + z * x) / cell**2 if cell > 0 else 0


def _size(owner: bpy.types.Object) -> list[float]:
    """Along its own axes. A mesh that was just made has no bounds yet, so its texture space stands in."""
    bounds = [max(axis) - min(axis) for axis in zip(*owner.bound_box)]
    return bounds if any(bounds) else [2 * each for each in getattr(owner.data, "texspace_size", (1, 1, 1))]


def elements_of_node(node: Any, get: Getter, incoming: float = 6) -> float:
    """What one geometry node makes, by those of its inputs that hold a number."""
    numbers = {each.name: get(each, "default_value") for each in node.inputs if each.type == "INT" and each.enabled}
    numbers = {name: value for name, value in numbers.items() if isinstance(value, (int, float))}
    if node.bl_idname in _SUBDIVIDING_NODES:
        return float(incoming * 4 ** min(numbers.get("Level", 0), 11))
    if node.bl_idname == "GeometryNodeMeshIcoSphere":
        return float(5 * 4 ** min(numbers.get("Subdivisions", 1), 10))
    counts = [value for name, value in numbers.items() if any(word in name for word in _COUNTS)]
    *_, third, second, first = sorted([1, 1, 1, *counts])
    if node.bl_idname == "GeometryNodeVolumeCube":
        return float(first * second * third / 30)  # a voxel is that much smaller than a face
    return float(first * second) if node.bl_idname.startswith("GeometryNode") else 0


def _with_group_inputs(modifier: Any, get: Getter) -> Getter:
    """A getter for which a socket that is wired to the group's input has the modifier's value."""
    sources = {link.to_socket: link for link in modifier.node_group.links}

    def through_links(socket: Any, name: str) -> Any:
        link = sources.get(socket)
        if link is None:
            return get(socket, name)
        if link.from_node.type != "GROUP_INPUT":
            return None
        identifier = link.from_socket.identifier
        if hasattr(modifier, "properties"):  # from Blender 5.2
            holder = getattr(modifier.properties.inputs, identifier, None)
            return get(holder, "value") if hasattr(holder, "value") else None
        try:
            return get(modifier, identifier)
        except AttributeError:  # it is stored as a custom property
            return modifier.get(identifier)

    return through_links


def particles(settings: bpy.types.ParticleSettings, get: Getter) -> float:
    """A point of a hair's path counts as a fraction of a particle."""
    shown = "child_percent" if hasattr(settings, "child_percent") else "child_nbr"
    children = max(get(settings, shown), get(settings, "rendered_child_count") / 10)
    count = get(settings, "count") * (1 + children * (get(settings, "child_type") != "NONE") / 3)
    return float(count * (1 + 2 ** get(settings, "display_step") / 3 if get(settings, "type") == "HAIR" else 1))


def fluid_cells(domain: Any, get: Getter) -> float:
    x, y, z = (size * abs(scale) for size, scale in zip(_size(domain.id_data), domain.id_data.scale))
    side = get(domain, "resolution_max") * (get(domain, "noise_scale") if get(domain, "use_noise") else 1)
    return float(side**3 * x * y * z / max(x, y, z, _SMALLEST) ** 3)
