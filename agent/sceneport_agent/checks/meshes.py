"""The checks of a mesh's own geometry, before its modifiers. One pass measures each mesh for all of them."""

from __future__ import annotations

import collections
from typing import Any, Callable, Mapping, NamedTuple

from ..runtime.slices import Steps
from .examiner import Item
from .survey import Fault, Survey, count_of, fixable

_VERTICES_IN_A_STEP = 2_000
_VERTICES_NAMED = 5


class MeshCheck(NamedTuple):
    field: str  # of the object table
    describe: Callable[[Mapping[str, Any]], str]  # empty if nothing is wrong
    repair: Mapping[str, Any] = {}  # the fields of an edit_mesh
    effect: str = ""

    def run(self, survey: Survey) -> Steps[list[Fault]]:
        survey.require("data", self.field)
        meshes = yield from _measured(survey)
        users = collections.Counter(measures["data"] for measures in meshes.values())
        problems = {name: self.describe(measures) for name, measures in meshes.items()}
        yield None
        faults = []
        for name, item in survey.each("object", filter(problems.__getitem__, problems)):
            mesh = meshes[name]["data"]
            message = problems[name]
            target = {"name": name}
            if users[mesh] > 1:  # the same fix for each, so that it need run only once
                message += f" {users[mesh]:,} objects share its mesh, '{mesh}'."
                target = {"kind": "mesh", "name": mesh}
            if self.repair:
                hazard = survey.examiner.mesh_hazard(item, self.repair["action"])
                fix = {"op": "edit_mesh", **target, **self.repair}
                faults.append(fixable(Item("object", name), message, fix, self.effect, hazard))
            else:
                faults.append(Fault("object", name, message))
            yield None
        return faults


def _counting(field: str, one: str, many: str, repair: Mapping[str, Any], effect: str = "") -> MeshCheck:
    def describe(measures: Mapping[str, Any]) -> str:
        return f"It has {count_of(measures[field], one, many)}." if measures[field] else ""

    return MeshCheck(field, describe, repair, effect)


MESH_CHECKS = {
    "ngons": _counting(
        "ngon_count",
        "face with more than four corners",
        "faces with more than four corners",
        {"action": "triangulate", "settings": {"ngons_only": True}},
        "The fix makes triangles, which may shade, bevel or subdivide differently.",
    ),
    "non_manifold": _counting(
        "non_manifold_count",
        "edge that does not join exactly two faces",
        "edges that do not join exactly two faces",
        {},
    ),
    "flipped_normals": _counting(
        "flipped_face_count",
        "flipped face",
        "flipped faces",
        {"action": "recalculate_normals"},
        "The fix turns faces outward, which changes their shading.",
    ),
    "loose_geometry": _counting(
        "loose_count",
        "loose edge or vertex",
        "loose edges or vertices",
        {"action": "delete_loose"},
        "The fix deletes what is loose.",
    ),
    "missing_uvs": MeshCheck(
        "uv_maps",
        lambda measures: "It has no UV map." if measures["face_count"] and not measures["uv_maps"] else "",
        {"action": "unwrap"},
        "The fix unwraps it, which changes how image textures lie on it.",
    ),
}


def _measured(survey: Survey) -> Steps[dict[str, Mapping[str, Any]]]:
    if survey.meshes is not None:
        return survey.meshes
    fields = ["data", "face_count", *(each.field for name, each in MESH_CHECKS.items() if name in survey.checks)]
    needs_topology = not set(fields) <= {"data", "face_count", "ngon_count", "uv_maps"}
    by_mesh: dict[str, Mapping[str, Any]] = {}
    by_object = {}
    for name, item in survey.each_object():
        if survey.read("object", item, "type") == "mesh":
            mesh = survey.read("object", item, "data")
            if mesh not in by_mesh:
                slow = survey.examiner.measurement(item) if needs_topology else None
                quick = [each for each in fields if not slow or each not in slow.names]
                measures = by_mesh[mesh] = {field: survey.read("object", item, field) for field in quick}
                if slow:
                    yield slow.prepare
                    measures.update(zip(slow.names, slow.values()))
            by_object[name] = by_mesh[mesh]
        yield None
    survey.meshes = by_object
    return by_object


def unweighted_vertices(survey: Survey) -> Steps[list[Fault]]:
    survey.require_examiner()
    faults = []
    for name, item in survey.each_object():
        is_skinned = survey.examiner.unweighted(item, range(0)) is not None
        found: list[int] = []
        for start in range(0, survey.read("object", item, "vertex_count") if is_skinned else 0, _VERTICES_IN_A_STEP):
            for _, current in survey.each("object", [name]):
                found += survey.examiner.unweighted(current, range(start, start + _VERTICES_IN_A_STEP)) or ()
            yield None
        if found:
            some = ", ".join(map(str, found[:_VERTICES_NAMED])) + (", ..." if found[_VERTICES_NAMED:] else "")
            faults.append(Fault("object", name, f"No bone moves {count_of(len(found), 'vertex', 'vertices')}: {some}."))
        yield None
    return faults
