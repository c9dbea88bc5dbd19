"""Records: a struct's values, and all that it holds, as nested tuples.

Packed into bytes, a record is a field of a `State`. It is small, quick to compare, and still has the values for
differences.py. Each tuple begins with what it is:

    (layout number, values, entries)    a struct
    (LIST, names or None, records)      a list of structs
    (BULK, count, checksum)             a list that is too long to keep, such as vertices
    (BLOCK, uid)                        a reference to a data-block
"""

from __future__ import annotations

import array
import functools
import marshal
import zlib
from typing import Any, Callable, Iterable, Iterator, Sequence

import bpy

from . import coverage, layouts, references, stored
from .layouts import Layout
from .stored import Entry, quoted

LIST, BULK = "list", "bulk"

_ITEMS_KEPT = 16  # a longer list of plain numbers is bulk data
_DEEPEST = 24  # deeper than this, a pointer must be leading in a circle
_MARSHAL_VERSION = 2  # later ones write equal values differently, depending on their reference counts
_SELECTION_LAYERS = (".select", ".hide", ".vs.", ".es.", ".uv_select")
# geometry.py reads these from the mesh's own lists. Blender adds and drops some of them as the mode changes.
_MESH_LAYERS = {"position", "material_index", "sharp_face", "sharp_edge", "uv_seam", "custom_normal"}
_MESH_LAYERS |= {".edge_verts", ".corner_vert", ".corner_edge"}

_extras_by_type: dict[type, list[Callable[[Any], Iterable[Entry]]]] = {}


def pack(record: Any) -> bytes:
    return marshal.dumps(record, _MARSHAL_VERSION)


def unpack(field: bytes) -> Any:
    return marshal.loads(field)


def checksum(values: Any) -> int:
    return zlib.crc32(pack(values))


def of_entries(entries: Iterable[Entry]) -> Any:
    return _no_properties(), (), tuple(map(tuple, entries))


def of_struct(struct: Any, depth: int = 0) -> Any:
    if depth > _DEEPEST:
        raise RecursionError(f"{struct!r} holds itself")
    layout = layouts.of_struct(struct)
    extras = _extras_by_type.get(type(struct))
    if extras is None:
        extras = _extras_by_type[type(struct)] = [stored.entries] * stored.has_storage(struct) + extras_of(struct)
    entries = tuple([tuple(entry) for extra in extras for entry in extra(struct)]) if extras else ()
    return layout.number, values_of(struct, layout, depth), entries


def values_of(struct: Any, layout: Layout, depth: int = 0) -> tuple[Any, ...]:
    values = layout.scalars(struct)
    if not layout.others:
        return values
    others: list[Any] = []
    for name, form in layout.others:
        value = getattr(struct, name)
        if value is None:
            others.append(None)
        elif form == "array":
            others.append(list(value[:]))
        elif form == "list":
            others.append(of_list(value, depth + 1) if value else None)
        elif form == "part":
            others.append(None if value == struct else _part(name, value, depth + 1))  # a Menu Switch holds itself
        elif form == "reference":
            others.append(_reference(value))
        else:
            others.append(sorted(value) if form == "flags" else _rows(value))
    return (*values, *others)


def of_list(items: Any, depth: int = 0) -> Any:
    first = next((each for each in items if each is not None), None)  # a slot may be empty
    if first is None or isinstance(first, bpy.types.ID):
        return LIST, None, list(map(references.to_block, items))
    layout = layouts.of_struct(first)
    if not layout.is_named and layout.is_flat and (len(items) > _ITEMS_KEPT or isinstance(first, bpy.types.Keyframe)):
        return of_bulk(items)
    names = [each.name if each else "" for each in items] if layout.is_named else None
    return LIST, names, [each and of_struct(each, depth) for each in items]


def of_bulk(items: Any, only: Sequence[str] = ()) -> Any:
    """Each property is read for all the items at once, where Blender can do that."""
    if not items:
        return BULK, 0, 0
    properties = [each for each in layouts.of_struct(items[0]).properties if not only or each.name in only]
    total = 0
    for each in properties:
        if each.buffer_format:
            total = zlib.crc32(column(items, each.name, each.width, each.buffer_format), total)
    singly = [each.name for each in properties if not each.buffer_format and each.form == "scalar"]
    if singly:
        total = zlib.crc32(pack(list(map(layouts.tuple_getter(singly), items))), total)
    return BULK, len(items), total


def column(items: Any, name: str, width: int, buffer_format: str = "f") -> bytes:
    values = array.array(buffer_format, [0]) * (width * len(items))
    if values:
        items.foreach_get(name, values)
    return values.tobytes()


def extras_of(struct: Any) -> list[Callable[[Any], Iterable[Entry]]]:
    """The readers of what a struct holds in a form that says little when read property by property."""
    properties = struct.bl_rna.properties
    wanted = (
        (_links, isinstance(struct, bpy.types.NodeTree)),
        (_conditional, struct.bl_rna.identifier in coverage.READ_ONLY_WHEN),
        (attribute_layers, "attributes" in properties),
        (_group_inputs, "properties" in properties and "node_group" in properties),
    )
    return [extra for extra, applies in wanted if applies]


def attribute_layers(owner: Any) -> Iterator[Entry]:
    is_mesh = isinstance(owner, bpy.types.Mesh)
    for layer in sorted(owner.attributes, key=lambda each: each.name):
        name = layer.name
        if name.startswith(_SELECTION_LAYERS) or (is_mesh and name in _MESH_LAYERS):
            continue
        if name.startswith(".") and layer.data_type == "BOOLEAN" and not any(column(layer.data, "value", 1, "b")):
            continue  # such as UV pins, whose empty layer comes and goes with edit mode
        _, count, total = of_bulk(layer.data)
        path = f"attributes{quoted(name)}"
        yield Entry(path, path, (BULK, count, checksum((layer.domain, layer.data_type, total))))


def _links(tree: Any) -> Iterator[Entry]:
    sources: dict[tuple[str, str, str], list[str]] = {}
    for link in tree.links:
        source = f"{link.from_node.name}.{link.from_socket.identifier}{' (muted)' * link.is_muted}"
        socket = link.to_socket
        sources.setdefault((link.to_node.name, socket.identifier, socket.name), []).append(source)
    for (node, identifier, name), linked in sorted(sources.items()):
        inputs = f"nodes{quoted(node)}.inputs"
        value = linked[0] if len(linked) == 1 else linked
        yield Entry(f"{inputs}{quoted(identifier)}.source", f"{inputs}{quoted(name)}.source", value)


def _conditional(struct: Any) -> Iterator[Entry]:
    for name, applies in coverage.READ_ONLY_WHEN[struct.bl_rna.identifier].items():
        if name in struct.bl_rna.properties and applies(struct):
            value = getattr(struct, name)
            yield Entry(name, name, value if isinstance(value, str) else of_struct(value))


def _group_inputs(user: Any) -> Iterable[Entry]:
    return stored.interface_entries(user.properties) if user.properties else ()


def _part(name: str, value: Any, depth: int) -> Any:
    if isinstance(value, bpy.types.ID) and not value.is_embedded_data:
        return references.to_block(value)
    return None if name == "properties" and hasattr(value, "inputs") else of_struct(value, depth)  # see _group_inputs


def _reference(value: Any) -> Any:
    if isinstance(value, bpy.types.ID):
        return references.to_block(value)
    if isinstance(value, bpy.types.bpy_prop_collection):
        return [_reference(each) for each in value]
    return getattr(value, "name", None) or getattr(value, "identifier", "")


def _rows(matrix: Any) -> list[Any]:
    return [each if isinstance(each, (int, float)) else list(each) for each in matrix]


@functools.lru_cache(maxsize=None)
def _no_properties() -> int:
    return layouts.of_properties(()).number
