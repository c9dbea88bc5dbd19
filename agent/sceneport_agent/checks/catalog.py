"""The built-in checks, in the order in which they run and their findings are listed."""

from __future__ import annotations

from typing import Mapping, Sequence

from ..errors import SceneportError, list_choices, suggest
from . import contacts, data, objects
from .meshes import MESH_CHECKS, unweighted_vertices
from .studio_rules import breaches
from .survey import Check

_DECLARED = (
    Check("ngons", "warning", "faces with more than four corners", MESH_CHECKS["ngons"].run),
    Check(
        "non_manifold",
        "warning",
        "edges that do not join exactly two faces",
        MESH_CHECKS["non_manifold"].run,
        has_fixes=False,
    ),
    Check("flipped_normals", "error", "faces that point inward", MESH_CHECKS["flipped_normals"].run),
    Check("loose_geometry", "warning", "edges and vertices of no face", MESH_CHECKS["loose_geometry"].run),
    Check("missing_uvs", "warning", "meshes without a UV map", MESH_CHECKS["missing_uvs"].run),
    Check("unapplied_scale", "warning", "mesh objects whose scale is not 1", objects.unapplied_scale),
    Check(
        "missing_files",
        "error",
        "textures, libraries and caches that are not on disk",
        data.missing_files,
        has_fixes=False,
    ),
    Check("duplicate_materials", "warning", "materials with the same content", data.duplicate_materials),
    Check("empty_material_slots", "warning", "slots without a material", objects.empty_material_slots),
    Check("unused_data", "warning", "data that no scene uses", data.unused_data),
    Check(
        "unweighted_vertices",
        "error",
        "vertices of a skinned mesh that no bone moves",
        unweighted_vertices,
        has_fixes=False,
    ),
    Check("broken_drivers", "error", "drivers that cannot be evaluated", objects.broken_drivers, has_fixes=False),
    Check("rules", "error", "breaches of the studio's rules", breaches, has_fixes=False),
    Check(
        "intersecting",
        "warning",
        "surfaces that pass through each other",
        contacts.intersecting,
        has_fixes=False,
        only_when_named=True,
    ),
    Check("floating", "warning", "objects that rest on nothing", contacts.floating, only_when_named=True),
)
BUILT_IN = {check.name: check for check in _DECLARED}


def chosen(known: Mapping[str, Check], names: Sequence[str] | None) -> list[Check]:
    for name in names or ():
        if name not in known:
            hint = " ".join(dict.fromkeys([suggest(name, known), list_choices(known)]))
            raise SceneportError("invalid_argument", f"There is no check '{name[:100]}'.", hint)
    return [check for check in known.values() if (check.name in names if names else not check.only_when_named)]


def catalog_text() -> str:
    return "\n".join(
        f"  - `{check.name}` ({check.severity}{', only when named' * check.only_when_named}): {check.description}"
        for check in _DECLARED
    )
