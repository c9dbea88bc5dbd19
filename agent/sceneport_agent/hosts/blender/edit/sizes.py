"""Estimates of what an edit would make, so that one that cannot fit in memory is refused before it runs.

The bytes for each element are peaks that were measured in Blender 3.4 and 5.3, with room to spare.
"""

from __future__ import annotations

import math
import re
from typing import Any, Callable, Mapping

import bpy

from .... import memory
from ..data.datablocks import full_name
from . import growth

_STORED_FACE = 1000  # built in a BMesh, then kept in the mesh and in an undo step
_EVALUATED_FACE = 350
_PARTICLE = 250
_FLUID_CELL = 150
_PIXEL = 16

_COUNT_LIKE = re.compile(r"segments|subdiv|count|vertices|rings|steps|resolution|(^|_)(res|div|num)(_|$)")
_HINT = "Ask for fewer. Nothing of it ran."


def require_room_for_faces(count: float, what: str) -> None:
    """`what` starts the error's sentence, such as "Subdividing 'Cube'"."""
    memory.require_room(count * _STORED_FACE, f"{what} would make {_in_words(count)} faces, which", _HINT)


def require_room_for_value(owner: Any, name: str, value: Any) -> None:
    """A value that makes nothing larger always passes, so that an oversized scene can be mended."""

    def proposed(struct: Any, wanted: str) -> Any:
        if wanted != name or struct != owner:
            return growth.present(struct, wanted)
        return _clamped(owner.bl_rna.properties.get(name), value)

    if isinstance(value, (int, float, str)):
        after = _bytes_needed(owner, name, proposed)
        if after and after > _bytes_needed(owner, name, growth.present):
            memory.require_room(after, f"With {name} at {value}, '{full_name(owner.id_data)}'", _HINT)


def require_room_for_stack(owner: bpy.types.Object, applied: bool = False) -> None:
    faces = growth.faces_after_modifiers(owner, growth.present)
    what = f"The modifiers of '{full_name(owner)}' would make {_in_words(faces)} faces, which"
    memory.require_room(faces * (_STORED_FACE if applied else _EVALUATED_FACE), what, "Lower their levels or counts.")


def require_room_for_operator(operator: Any, given: Mapping[str, Any]) -> None:
    known = operator.get_rna_type().properties
    numbers = {
        each.identifier: _clamped(each, given.get(each.identifier, each.default))
        for each in known
        if each.type == "INT" and not each.is_array
    }
    name = operator.idname_py()
    if "width" in numbers and "height" in numbers:
        pixels = numbers["width"] * numbers["height"] * numbers.get("count", 1)
        memory.require_room(pixels * (_PIXEL if given.get("float") else 4), f"The image of {name}", _HINT)
    elif name in _ON_EACH_MESH:
        meshes = [each for each in {*bpy.context.selected_objects, bpy.context.object} if each and each.type == "MESH"]
        faces = sum(_ON_EACH_MESH[name](each, {**given, **numbers}) for each in meshes)
        evaluated = name in ("object.subdivision_set", "object.modifier_add", "object.multires_subdivide")
        what = f"{name} would make {_in_words(faces)} faces, which"
        memory.require_room(faces * (_EVALUATED_FACE if evaluated else _STORED_FACE), what, _HINT)
    elif name == "mesh.primitive_ico_sphere_add":
        require_room_for_faces(5 * 4 ** numbers["subdivisions"], name)
    elif name.startswith(("mesh.", "curve.", "surface.")) and name.endswith("_add"):
        # A surface has two directions. This also fits the primitives of add-ons.
        *_, second, first = sorted([1, 1, *(value for key, value in numbers.items() if _COUNT_LIKE.search(key))])
        require_room_for_faces(first * second, name)


def _bytes_needed(owner: Any, name: str, get: growth.Getter) -> float:
    block = owner.id_data
    if isinstance(owner, bpy.types.ParticleSettings):
        return growth.particles(owner, get) * _PARTICLE
    if isinstance(owner, bpy.types.FluidDomainSettings):
        return growth.fluid_cells(owner, get) * _FLUID_CELL
    if isinstance(owner, bpy.types.Image) and name.startswith(("generated_", "use_generated_")):
        depth = _PIXEL if get(owner, "use_generated_float") else 4
        return float(get(owner, "generated_width") * get(owner, "generated_height") * depth)
    if isinstance(owner, bpy.types.RenderSettings) and name.startswith("resolution_"):
        scale = get(owner, "resolution_percentage") / 100
        return float(get(owner, "resolution_x") * get(owner, "resolution_y") * scale**2 * _PIXEL)
    if isinstance(owner, bpy.types.NodeSocket) and block.bl_rna.identifier == "GeometryNodeTree":
        return growth.elements_of_node(owner.node, get) * _EVALUATED_FACE
    if isinstance(block, (bpy.types.Curve, bpy.types.MetaBall)) and "resolution" in name:
        return growth.faces_of(block, get, render="render" in name) * _EVALUATED_FACE
    if isinstance(block, bpy.types.Object) and owner != block and block.modifiers:
        return growth.faces_after_modifiers(block, get, render="render" in name) * _EVALUATED_FACE
    return 0


def _clamped(rna: Any, value: Any) -> Any:
    """As Blender will take it. What is no number counts as the default, and is refused for its type later."""
    if rna is None or rna.type not in ("INT", "FLOAT"):
        return value
    is_number = isinstance(value, (int, float)) and value == value
    return min(max(value, rna.hard_min), rna.hard_max) if is_number else rna.default


def _selected(owner: Any, elements: str) -> int:
    return int(getattr(owner.data, f"total_{elements}_sel"))


def _after_subdivision_set(owner: Any, given: Mapping[str, Any]) -> float:
    levels = [each.levels for each in owner.modifiers if each.type in ("SUBSURF", "MULTIRES")]
    now = levels[0] if levels else 0
    more = min(given["level"] + (now if given.get("relative") else 0), 11) - now
    return growth.faces_after_modifiers(owner, growth.present) * 4.0**more if more > 0 else 0


def _one_level_more(owner: Any, given: Mapping[str, Any]) -> float:
    levels = [each.total_levels for each in owner.modifiers if each.type == "MULTIRES"]
    return len(owner.data.loops) * 4.0 ** max(levels, default=0)


def _after_modifier_add(owner: Any, given: Mapping[str, Any]) -> float:
    factor = {"SUBSURF": 4, "SCREW": 32, "ARRAY": 2, "MIRROR": 2}.get(str(given.get("type")), 0)
    return growth.faces_after_modifiers(owner, growth.present) * factor


# The faces that an operator leaves in one selected mesh, from its arguments.
_ON_EACH_MESH: dict[str, Callable[[Any, Mapping[str, Any]], float]] = {
    "mesh.subdivide": lambda owner, given: _selected(owner, "face") * (given["number_cuts"] + 1) ** 2,
    "mesh.subdivide_edgering": lambda owner, given: _selected(owner, "edge") * given["number_cuts"],
    "mesh.bridge_edge_loops": lambda owner, given: _selected(owner, "edge") * given["number_cuts"],
    "mesh.bevel": lambda owner, given: _selected(owner, "vert") * given["segments"] ** 2,
    "mesh.spin": lambda owner, given: _selected(owner, "edge") * given["steps"],
    "mesh.extrude_repeat": lambda owner, given: _selected(owner, "edge") * given["steps"],
    "mesh.screw": lambda owner, given: _selected(owner, "edge") * given["steps"] * given["turns"],
    "object.quadriflow_remesh": lambda owner, given: given["target_faces"],
    "object.voxel_remesh": lambda owner, given: growth.voxel_faces(owner, owner.data.remesh_voxel_size),
    "object.subdivision_set": _after_subdivision_set,
    "object.multires_subdivide": _one_level_more,
    "object.modifier_add": _after_modifier_add,
}


def _in_words(count: float) -> str:
    return f"{count:,.0f}" if math.log10(max(count, 1)) < 15 else f"{count:.0e}"
