"""Drivers that cannot be evaluated. Blender flags one only after it has run, so what they refer to is looked at too."""

from __future__ import annotations

import ast
from typing import Any, Iterator

import bpy

_ANIMATED = {
    "objects": "object",
    "meshes": "mesh",
    "shape_keys": "shape_key",
    "materials": "material",
    "node_groups": "node_group",
    "worlds": "world",
    "scenes": "scene",
    "armatures": "armature",
    "cameras": "camera",
    "lights": "light",
    "curves": "curve",
    "lattices": "lattice",
    "textures": "texture",
    "particles": "particle_settings",
}


def broken() -> Iterator[tuple[str, Any, str]]:
    """The kind of each one's block, the block, and what is wrong. A shape key's driver counts as its mesh's."""
    for name, kind in _ANIMATED.items():
        has_trees = kind in ("material", "world", "scene", "light", "texture")
        for block in getattr(bpy.data, name)[:]:
            for owner in (block, getattr(block, "node_tree", None)) if has_trees else (block,):
                for curve in owner.animation_data.drivers if owner and owner.animation_data else ():
                    problem = "" if curve.mute else _problem(owner, curve)
                    if problem:
                        is_a_meshs = kind == "shape_key" and isinstance(block.user, bpy.types.Mesh)
                        place = ("mesh", block.user) if is_a_meshs else (kind, block)
                        yield (*place, f"The driver of {curve.data_path}[{curve.array_index}] {problem}.")


def _problem(owner: Any, curve: Any) -> str:
    driver = curve.driver
    if not _resolves(owner, curve.data_path):
        return "drives a property that does not exist"
    for variable in driver.variables:
        for target in variable.targets if variable.type != "CONTEXT_PROP" else ():
            problem = _target_problem(variable.type, target)
            if problem:
                return f"has a variable '{variable.name}' {problem}"
    if driver.type == "SCRIPTED":
        try:
            ast.parse(driver.expression.strip(), mode="eval")
        except (SyntaxError, ValueError):
            return "has an expression that is not valid Python"
    return "" if driver.is_valid else "failed when Blender last evaluated it"


def _target_problem(variable_type: str, target: Any) -> str:
    if target.id is None:
        return "with no target"
    if variable_type == "SINGLE_PROP":
        is_sound = getattr(target, "use_fallback_value", False) or _resolves(target.id, target.data_path)
        return "" if is_sound else f"that reads '{target.data_path}', which does not exist"
    bones = getattr(getattr(target.id, "data", None), "bones", None)
    if target.bone_target and bones is not None and target.bone_target not in bones:
        return f"that reads the bone '{target.bone_target}', which does not exist"
    return ""


def _resolves(owner: Any, path: str) -> bool:
    try:
        owner.path_resolve(path)
    except ValueError:
        return False
    return True
