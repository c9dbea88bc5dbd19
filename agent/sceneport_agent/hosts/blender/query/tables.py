"""The fields of Blender's data-blocks."""

from __future__ import annotations

import collections
import math
from operator import attrgetter
from typing import Any, Callable, Iterable, Iterator

import bpy

from ....errors import SceneportError, suggest
from ...interfaces.inspector import EVERY_SCENE, Reader, Table, with_user_count
from ..data import extents, mesh_counts, mesh_health, usage
from ..data.datablocks import full_name, short_name, short_names
from ..data.index import MARKER_NAME

_TYPES: dict[str, str] = {
    **{native: native.lower() for native in bpy.types.Object.bl_rna.properties["type"].enum_items.keys()},  # noqa: SIM118
    **dict.fromkeys(("CURVES", "SURFACE", "FONT"), "curve"),
}


def table(kind: str, scene: str | None) -> Table:
    own = _TABLES[kind](_scene(scene))
    common: dict[str, Reader] = {"name": short_name, "type": lambda _: kind, "parent": lambda _: None}
    if bpy.data.libraries:  # without them the two names are the same, and the short one is quicker to read
        common.update(name=full_name, short_name=short_name)
    return own._replace(fields=with_user_count({**common, **own.fields, "library": _library}))


def summary() -> dict[str, Any]:
    scene = bpy.context.scene
    objects, units = scene.objects.values(), scene.unit_settings
    types = list(map(_type, objects))
    return {
        "counts_by_type": dict(collections.Counter(types)),
        "units": "none" if units.system == "NONE" else units.length_unit.lower(),
        "meters_per_unit": float(f"{units.scale_length:.7g}"),
        "up_axis": "z",
        "cameras": sorted(full_name(each) for each, type in zip(objects, types) if type == "camera"),
        "active_camera": _name(scene.camera),
        "renderer": scene.render.engine,
        "resolution": [scene.render.resolution_x, scene.render.resolution_y],
        "scene": full_name(scene),
        "scenes": _names(bpy.data.scenes),
        "counts_in_file": {kind: len(table(kind, EVERY_SCENE).items) for kind in _COUNTED_KINDS},
    }


def _scene(name: str | None) -> Any:
    """None for the whole file."""
    if name is None:
        return bpy.context.scene
    scenes = {full_name(each): each for each in bpy.data.scenes}
    if name != EVERY_SCENE and name not in scenes:
        raise SceneportError("not_found", f"There is no scene named '{name}'.", suggest(name, [*scenes, EVERY_SCENE]))
    return scenes.get(name)


def _objects(scene: Any) -> Table:
    evaluated = _once(lambda: bpy.context.view_layer.update())
    layer = usage.view_layer_of(scene or bpy.context.scene)
    owners = _once(usage.collections_by_object)
    scenes = _once(usage.scenes_by_object)
    children = _once(_children_by_object)
    measure = extents.Measure()

    def visible(block: Any) -> bool:
        evaluated()
        return bool(block.visible_get(view_layer=layer))

    def world_location(block: Any) -> Any:
        evaluated()
        return measure.world_matrix(block).translation[:]

    def dimensions(block: Any) -> Any:
        evaluated()
        return block.dimensions[:]

    fields: dict[str, Reader] = {
        "type": _type,
        "native_type": attrgetter("type"),
        "parent": lambda block: block.parent and full_name(block.parent),
        "children": lambda block: children().get(block, []),
        "location": lambda block: block.location[:],
        "rotation": _rotation,
        "scale": lambda block: block.scale[:],
        "dimensions": dimensions,
        "world_location": world_location,
        "bounds": lambda block: dict(zip(("min", "max"), measure.box(block))),
        "tree_bounds": lambda block: dict(zip(("min", "max"), measure.tree_box(block))),
        "visible": visible,
        "renderable": lambda block: not block.hide_render,
        "selected": lambda block: block.select_get(view_layer=layer),
        "materials": lambda block: _names(slot.material for slot in block.material_slots),
        "collections": lambda block: owners().get(block, []),
        "scenes": lambda block: scenes().get(block, []),
        "data": lambda block: _name(block.data),
        "instance_of": lambda block: _name(extents.instanced_collection(block)),
        **{name: _of_its_mesh(read) for name, read in _mesh_fields().items()},
        "evaluated_face_count": measure.face_count,
        "instance_count": measure.instance_count,
        "modifiers": lambda block: [each.type.lower() for each in block.modifiers],
        "animated": lambda block: bool(block.animation_data and usage.curves(block.animation_data)),
        "users": lambda block: owners().get(block) or scenes().get(block, []),
        "path": _path,
    }
    return Table((scene or bpy.data).objects.values(), fields, slow_fields=_of_its_mesh(_slow_mesh_fields))


def _children_by_object() -> dict[Any, list[str]]:
    """An object's own `children` walks the whole file each time."""
    found: dict[Any, list[str]] = {}
    for block in bpy.data.objects:
        if block.parent:
            found.setdefault(block.parent, []).append(full_name(block))
    return found


def _mesh_fields() -> dict[str, Reader]:
    health, ngon_count = _once_each(mesh_health.of), _once_each(mesh_health.ngon_count)  # meshes can be shared
    return {
        "vertex_count": mesh_counts.vertices,
        "face_count": mesh_counts.faces,
        "triangle_count": mesh_counts.triangles,
        "ngon_count": ngon_count,
        "non_manifold_count": lambda mesh: health(mesh).non_manifold_count,
        "flipped_face_count": lambda mesh: health(mesh).flipped_face_count,
        "loose_count": lambda mesh: health(mesh).loose_count,
        "uv_maps": lambda mesh: short_names(mesh.uv_layers),
    }


def _slow_mesh_fields(mesh: Any) -> tuple[str, ...]:
    return mesh_health.Health._fields if mesh_health.is_slow_to_measure(mesh) else ()


def _of_its_mesh(read: Reader) -> Reader:
    return lambda block: read(block.data) if block.type == "MESH" else None


def _materials(scene: Any) -> Table:
    users = _once(_users_by_material)
    fields: dict[str, Reader] = {
        "color": _color,
        "images": lambda block: _names(usage.images_of(block)),
        "users": lambda block: users().get(block, []),
    }
    return Table(_listed(bpy.data.materials), fields)


def _users_by_material() -> dict[Any, list[str]]:
    """Geometry nodes can put a material on an object that has no slot for it, so those users count too."""
    users = usage.objects_by_material()
    for material, found in bpy.data.user_map(key_types={"MATERIAL"}, value_types={"OBJECT", "NODETREE"}).items():
        users[material] = sorted({*users.get(material, ()), *map(full_name, found)})
    return users


def _images(scene: Any) -> Table:
    materials = _once(usage.materials_by_image)
    users = _once(lambda: usage.users_of(bpy.data.images.values()))
    wearers = _once(lambda: {_name(material): names for material, names in usage.objects_by_material().items()})
    fields: dict[str, Reader] = {
        "native_type": attrgetter("source"),
        "objects": lambda block: sorted(
            {name for each in materials().get(block, ()) for name in wearers().get(each, ())}
        ),
        "path": usage.path_of,
        "missing": usage.is_missing,
        "packed": lambda block: bool(block.packed_files),
        "color_space": attrgetter("colorspace_settings.name"),
        "materials": lambda block: materials().get(block, []),
        "users": lambda block: sorted({*materials().get(block, ()), *users().get(block, ())}),
    }
    return Table([each for each in bpy.data.images if each.type not in ("RENDER_RESULT", "COMPOSITING")], fields)


def _collections(scene: Any) -> Table:
    parents = {child: each for each in reversed(bpy.data.collections.values()) for child in each.children}
    layers = list(_layer_collections(usage.view_layer_of(scene or bpy.context.scene).layer_collection))
    visible = {each.collection for each in layers if each.is_visible}
    excluded = {each.collection for each in layers} - {each.collection for each in layers if not each.exclude}
    users = _once(lambda: usage.users_of(bpy.data.collections.values()))
    fields: dict[str, Reader] = {
        "parent": lambda block: _name(parents.get(block)),
        "children": lambda block: _names(block.children),
        "object_count": lambda block: len(block.all_objects),
        "visible": visible.__contains__,
        "renderable": lambda block: not block.hide_render,
        "excluded": excluded.__contains__,
        "users": lambda block: users().get(block, []),
    }
    return Table(_listed(bpy.data.collections), fields)


def _meshes(scene: Any) -> Table:
    users = _once(lambda: usage.users_of(bpy.data.meshes.values()))
    fields: dict[str, Reader] = {
        **_mesh_fields(),
        "materials": lambda block: _names(block.materials),
        "users": lambda block: users().get(block, []),
    }
    return Table(_listed(bpy.data.meshes), fields, slow_fields=_slow_mesh_fields)


def _scenes(scene: Any) -> Table:
    fields: dict[str, Reader] = {
        "object_count": lambda block: len(block.objects),
        "frame_start": attrgetter("frame_start"),
        "frame_end": attrgetter("frame_end"),
        "camera": lambda block: _name(block.camera),
        "world": lambda block: _name(block.world),
    }
    return Table(_listed(bpy.data.scenes), fields)


def _worlds(scene: Any) -> Table:
    users = _once(lambda: usage.users_of(bpy.data.worlds.values()))
    return Table(_listed(bpy.data.worlds), {"users": lambda block: users().get(block, [])})


def _node_groups(scene: Any) -> Table:
    users = _once(lambda: usage.users_of(bpy.data.node_groups.values()))
    fields: dict[str, Reader] = {
        "type": lambda block: block.type.lower(),
        "native_type": attrgetter("bl_idname"),
        "node_count": lambda block: len(block.nodes),
        "users": lambda block: users().get(block, []),
    }
    return Table(_listed(bpy.data.node_groups), fields)


_TABLES = {
    "object": _objects,
    "material": _materials,
    "image": _images,
    "collection": _collections,
    "mesh": _meshes,
    "scene": _scenes,
    "world": _worlds,
    "node_group": _node_groups,
}
_COUNTED_KINDS = ("object", "material", "image", "collection")


def _once(compute: Callable[[], Any]) -> Callable[[], Any]:
    """Several times cheaper to make than an lru_cache, and most calls use none of those made for them."""
    kept: list[Any] = []

    def get() -> Any:
        if not kept:
            kept.append(compute())
        return kept[0]

    return get


def _once_each(compute: Reader) -> Reader:
    kept: dict[Any, Any] = {}
    return lambda block: kept[block] if block in kept else kept.setdefault(block, compute(block))


def _listed(blocks: Any) -> list[Any]:
    return [each for each in blocks if short_name(each) != MARKER_NAME]


def _name(block: Any) -> str | None:
    return full_name(block) if block else None


def _names(blocks: Iterable[Any]) -> list[str]:
    return list(dict.fromkeys(full_name(each) for each in blocks if each))


def _library(block: Any) -> str | None:
    return usage.path_of(block.library) if block.library else None


def _type(block: Any) -> str:
    return _TYPES[block.type]


def _rotation(block: Any) -> list[float]:
    is_euler = len(block.rotation_mode) == 3
    return [
        round(math.degrees(each), 4) for each in (block.rotation_euler if is_euler else block.matrix_basis.to_euler())
    ]


def _path(block: Any) -> str:
    names = []
    while block:
        names.append(full_name(block))
        block = block.parent
    return "/" + "/".join(reversed(names))


def _color(material: Any) -> list[float]:
    nodes = material.node_tree.nodes if usage.uses_nodes(material) else ()
    inputs = (node.inputs["Base Color"] for node in nodes if node.type == "BSDF_PRINCIPLED")
    return list(next((each.default_value for each in inputs), material.diffuse_color))[:3]


def _layer_collections(layer: Any) -> Iterator[Any]:
    for child in layer.children:
        yield child
        yield from _layer_collections(child)
