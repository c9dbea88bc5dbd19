"""The fields by which a diff describes each kind of data-block."""

from __future__ import annotations

import logging
import operator
from typing import Any, Callable, Hashable, Iterator, Mapping

import bpy

from ...interfaces.watcher import OBJECT, Animated, State
from ..data.datablocks import full_name, uid
from ..data.index import Placement
from ..data.usage import curves_of
from . import fingerprints, geometry
from .fingerprints import of_column, of_struct, of_values

log = logging.getLogger("sceneport")

_NAME = frozenset({"name"})
_OBJECT_SETTINGS = operator.attrgetter(
    *("display_type", "show_in_front", "show_name", "show_wire", "show_axis", "show_bounds", "show_texture_space"),
    *("hide_select", "pass_index", "instance_type", "empty_display_type", "empty_display_size", "use_fake_user"),
    *("is_holdout", "is_shadow_catcher", "visible_camera", "visible_shadow", "visible_diffuse", "visible_glossy"),
    *("visible_transmission", "track_axis", "up_axis"),
)
_STRIP_SETTINGS = operator.attrgetter("frame_start", "frame_end", "repeat", "mute", "blend_type", "extrapolation")
_LAYER_FLAGS = operator.attrgetter("exclude", "hide_viewport", "holdout", "indirect_only")
_FIELD_OF_PATH = {
    "location": "location",
    "delta_location": "location",
    "rotation": "rotation",
    "delta_rotation": "rotation",
    "scale": "scale",
    "delta_scale": "scale",
    "hide": "visible",
    "modifiers": "modifiers",
    "constraints": "constraints",
    "pose": "pose",
    "[": "properties",
}


class Reader:
    """Reads states during one scan. An object's state includes its data's and its action's: read those first."""

    def __init__(self, state_of: Callable[[int], State | None], placements: Mapping[int, Placement]) -> None:
        self._state_of = state_of
        self._placements = placements
        self._frame = bpy.context.scene.frame_current_final
        self._meshes_read: set[int] = set()
        self.complete = True

    def read(self, kind: str, block: Any) -> State:
        try:
            fields = self._fields(kind, block)
        except Exception:  # one odd block, such as one with text that is not UTF-8, must not stop every call
            log.debug("A %s could not be read", kind, exc_info=True)
            fields, self.complete = {}, False
        return State(kind, full_name(block), fields)

    def _fields(self, kind: str, block: Any) -> dict[str, Hashable]:
        fields = self._object(block) if kind == OBJECT else self._data(kind, block)
        custom = fingerprints.custom_properties(block)
        if custom:
            fields["properties"] = of_values(custom)
        tree = getattr(block, "node_tree", None)
        for owner in (block, tree) if tree else (block,):
            animation = getattr(owner, "animation_data", None)
            if animation:
                self._add_animation(kind, animation, fields)
        return fields

    def _object(self, block: bpy.types.Object) -> dict[str, Hashable]:
        rotation: tuple[Any, ...] = (block.rotation_mode, block.rotation_euler[:], block.delta_rotation_euler[:])
        if len(rotation[0]) > 3:
            rotation += (block.rotation_quaternion[:], block.rotation_axis_angle[:], block.delta_rotation_quaternion[:])
        locks = block.lock_location[:], block.lock_rotation[:], block.lock_scale[:]
        instanced = _uid_or_none(block.instance_collection)
        collections, hidden_in = self._placements.get(uid(block)) or ((), ())
        fields: dict[str, Hashable] = {
            "location": of_values(block.location[:] + block.delta_location[:]),
            "rotation": of_values(rotation),
            "scale": of_values(block.scale[:] + block.delta_scale[:]),
            "visible": hash((block.hide_viewport, block.hide_render, hidden_in)),
            "collections": hash(collections),
            "settings": of_values((_OBJECT_SETTINGS(block), block.color[:], locks, instanced)),
        }
        if block.parent:
            inverse = [row[:] for row in block.matrix_parent_inverse]
            fields["parent"] = of_values((uid(block.parent), block.parent_type, block.parent_bone, inverse))
        if block.data:
            fields["data"] = uid(block.data)
            data = self._state_of(uid(block.data))
            if data and "geometry" in data.fields:
                fields["mesh"] = data.fields["geometry"]
        if block.material_slots:
            fields["materials"] = tuple(_uid_or_none(slot.material) for slot in block.material_slots)
        for name in ("modifiers", "constraints", "vertex_groups"):
            items = getattr(block, name)
            if items:
                fields[name] = of_values([(of_struct(each), fingerprints.custom_properties(each)) for each in items])
        if geometry.has_weights(block):
            fields["weights"] = self._weights(block)
        if block.pose:
            fields["pose"] = _pose(block.pose.bones)
        return fields

    def _data(self, kind: str, block: Any) -> dict[str, Hashable]:
        if kind == "action":
            return {"keys": of_values([_curve(each) for each in curves_of(block)])}
        fields: dict[str, Hashable]
        if kind == "scene":
            fields = self._scene(block)
        else:
            fields = {"geometry": self._geometry(block)} if kind == "mesh" else {"settings": of_struct(block, _NAME)}
        if getattr(block, "is_editmode", False):
            self.complete = False  # Blender keeps these edits elsewhere until the mode is left
        if getattr(block, "materials", None):
            fields["materials"] = tuple(map(_uid_or_none, block.materials))
        tree = block if kind == "node_group" else getattr(block, "node_tree", None)
        if tree:
            fields["nodes"] = of_values((of_struct(tree, _NAME), [_link(each) for each in tree.links]))
        if kind in ("scene", "collection"):
            fields["children"] = tuple(map(uid, getattr(block, "collection", block).children))
        if kind == "image":
            fields["paint"] = block.is_dirty  # pixels are too many to compare, and undo does not hold them
        if kind == "grease_pencil":
            fields["strokes"] = geometry.of_drawing(block)
        if kind in ("hair_curves", "point_cloud"):
            fields["points"] = geometry.of_points(block)
        if kind == "text":
            fields["text"] = hash(block.as_string())
        if kind == "key" and block.user:  # reading one that has lost its mesh crashes Blender
            fields["shapes"] = tuple(of_column(each.data, "co", 3) for each in block.key_blocks)
        return fields

    def _scene(self, scene: bpy.types.Scene) -> dict[str, Hashable]:
        camera = _uid_or_none(scene.camera)
        switches_by_frame = any(marker.camera for marker in scene.timeline_markers)
        flags = [list(_layer_flags(layer.layer_collection)) for layer in scene.view_layers]
        return {
            "settings": of_struct(scene, _NAME | {"camera"}),
            "camera": Animated(scene.frame_current_final, camera) if switches_by_frame else camera,
            "view_layers": of_values(flags),
        }

    def _geometry(self, mesh: bpy.types.Mesh) -> Hashable:
        before = self._state_of(uid(mesh)) if mesh.is_editmode else None
        if before:  # the mesh shows neither the edits nor all of its own layers until the mode is left
            return before.fields.get("geometry")
        self._meshes_read.add(uid(mesh))
        if len(mesh.vertices) > geometry.LARGEST_MESH_READ_WHOLE:
            self.complete = False
        return geometry.of_mesh(mesh)

    def _weights(self, block: bpy.types.Object) -> Hashable:
        mesh = block.data
        before = self._state_of(uid(block)) if mesh.is_editmode else None
        if before:
            return before.fields.get("weights")
        if uid(mesh) in self._meshes_read and len(mesh.vertices) > geometry.MOST_WEIGHTS_READ_WHOLE:
            self.complete = False
        return geometry.of_weights(mesh)

    def _add_animation(self, kind: str, animation: bpy.types.AnimData, fields: dict[str, Hashable]) -> None:
        slots = [animation.action, *(strip.action for track in animation.nla_tracks for strip in track.strips)]
        actions = [action for action in slots if action]
        states = [self._state_of(uid(action)) for action in actions]
        drivers = [(each.data_path, each.array_index, of_struct(each.driver)) for each in animation.drivers]
        if not actions and not drivers:
            return
        keys = [state and state.fields.get("keys") for state in states]
        tracks = [(track.mute, list(map(_STRIP_SETTINGS, track.strips))) for track in animation.nla_tracks]
        fields["keys"] = of_values((fields.get("keys"), keys, drivers, tracks))
        if kind == OBJECT:
            curves = [*animation.drivers, *(curve for action in actions for curve in curves_of(action))]
            driven = {_field_of(curve.data_path) for curve in curves}
        else:
            driven = {"settings", "nodes", "properties"}
        for name in driven.intersection(fields):
            if not isinstance(fields[name], Animated):
                fields[name] = Animated(self._frame, fields[name])


def _curve(curve: bpy.types.FCurve) -> tuple[Any, ...]:
    keys = curve.keyframe_points
    points = [of_column(keys, name, 2) for name in ("co", "handle_left", "handle_right")]
    shape = [key.interpolation for key in keys], curve.extrapolation, [of_struct(each) for each in curve.modifiers]
    return curve.data_path, curve.array_index, curve.mute, points, shape


def _pose(bones: bpy.types.bpy_prop_collection[bpy.types.PoseBone]) -> int:
    rigging = [(list(map(of_struct, bone.constraints)), fingerprints.custom_properties(bone)) for bone in bones]
    return of_values((of_column(bones, "matrix_basis", 16), rigging))


def _layer_flags(layer_collection: bpy.types.LayerCollection) -> Iterator[tuple[int, Any]]:
    """The exclude, hide, holdout and indirect flags of each collection that has any of them set.

    The others are left out, so that adding a collection does not count as a change to every view layer.
    """
    for child in layer_collection.children:
        if any(_LAYER_FLAGS(child)):
            yield uid(child.collection), _LAYER_FLAGS(child)
        yield from _layer_flags(child)


def _link(link: bpy.types.NodeLink) -> tuple[str, ...]:
    return link.from_node.name, link.from_socket.identifier, link.to_node.name, link.to_socket.identifier


def _field_of(data_path: str) -> str:
    return next((field for start, field in _FIELD_OF_PATH.items() if data_path.startswith(start)), "settings")


def _uid_or_none(block: bpy.types.ID | None) -> int | None:
    return uid(block) if block else None
