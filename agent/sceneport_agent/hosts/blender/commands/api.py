"""The operators, types, properties and functions of the Blender that is running, add-ons included."""

from __future__ import annotations

from typing import Any, Hashable, Iterator

import bpy

from ...interfaces.api_index import ApiDetail, ApiEntry, ApiIndex
from ...interfaces.command import Effect
from ..data import data_paths, rna
from ..nodes import catalog, node_types, sockets
from . import advice, operators

_INTERFACE_TYPES = {
    *("Operator", "OperatorProperties", "Macro", "Panel", "Menu", "Header", "UIList", "UILayout", "Gizmo"),
    *("GizmoGroup", "GizmoProperties", "GizmoGroupProperties", "KeyingSetInfo", "AddonPreferences", "AssetShelf"),
}
# Search ranks everyday operators and types first, and those of one editor or painting mode last.
_EVERYDAY = {"object", "mesh", "transform", "anim", "material", "render", "uv", "file", "Object", "Scene", "Camera"}
_EVERYDAY_WEIGHT, _USUAL_WEIGHT, _RARE_WEIGHT = 1.0, 0.9, 0.68
_NODE_WEIGHT = 0.85
_RARE_STARTS = (
    *("clip", "sequence", "gpencil", "greasepencil", "grease_pencil", "mask", "paint", "sculpt", "brush", "console"),
    *("text_", "font", "info", "screen", "ui", "view2d", "preferences", "theme", "space", "movie", "linestyle"),
    *("freestyle", "compositornode", "texturenode", "geometrynode", "functionnode", "particle", "mball", "xr"),
    *("fluid", "boid", "asset", "userpref", "keymap", "view3doverlay", "strip", "lineart", "nodesocket", "nodetreeint"),
)
_KIND_WEIGHT = {"command": 1.0, "property": 0.92, "function": 0.92, "type": 0.85}
_CHOICES_SEARCHED = 70
# A few hidden arguments name what an operator works on. Many are the state of a file browser or of a drag.
_MOST_HIDDEN_SHOWN = 4


class BlenderApi(ApiIndex):
    def stamp(self) -> Hashable:
        operators = [id(each) for each in bpy.types.Operator.__subclasses__() if each.is_registered]
        return tuple(bpy.context.preferences.addons.keys()), tuple(operators)

    def advice(self, command: str) -> str:
        if command.startswith("bpy.ops."):
            group, _, name = command[len("bpy.ops.") :].partition(".")
            return advice.for_operator(f"{group}.{name}", operators.effect_of(getattr(getattr(bpy.ops, group), name)))
        owner, method, _ = data_paths.follow_to_member(command)
        return advice.for_function(f"{owner.bl_rna.identifier}.{method}") if hasattr(owner, "bl_rna") else ""

    def entries(self) -> Iterator[ApiEntry]:
        for group in dir(bpy.ops):
            for name in dir(getattr(bpy.ops, group)):
                yield _operator_entry(group, name)
        nodes = {each.bl_rna.identifier for each in node_types.registered()}
        for struct in _struct_types():
            owner, prefix = struct.identifier, f"bpy.types.{struct.identifier}"
            yield (
                _node_entry(struct)
                if owner in nodes
                else _entry(prefix, "type", owner, struct.name, struct.description)
            )
            for each in rna.own_properties(struct):
                yield _entry(f"{prefix}.{each.identifier}", "property", owner, each.name, each.description, struct.name)
            for each in struct.functions:
                if not (each.is_registered or (struct.base and each.identifier in struct.base.functions)):
                    yield _entry(f"{prefix}.{each.identifier}", "function", owner, "", each.description, struct.name)

    def detail(self, entry: ApiEntry) -> ApiDetail:
        owner, _, member = entry.name.split(".", 2)[2].partition(".")
        if entry.kind == "command":
            return _operator_detail(entry.name, getattr(getattr(bpy.ops, owner), member))
        struct = getattr(bpy.types, owner).bl_rna
        if entry.kind == "type":
            base = struct.base.identifier if struct.base else "bpy_struct"
            members = ", ".join(each.identifier for each in rna.own_properties(struct))
            signature = f"class {owner}({base}): {members}"
            is_node = "Node" in _lineage(struct) and getattr(bpy.types, owner).is_registered_node_type()
            return _node_detail(struct, signature) if is_node else ApiDetail(signature, Effect.READ)
        place = _place_of(struct)
        if entry.kind == "function":
            parameters = struct.functions[member].parameters
            taken = [each for each in parameters if not each.is_output]
            given = ", ".join(rna.declaration(each, with_default=False) for each in parameters if each.is_output)
            listed = ", ".join(rna.declaration(each, not each.is_required) for each in taken)
            effect = operators.effect_of_method(struct, member)
            signature = f"{place}.{member}({listed}) -> {given or None}"
            return ApiDetail(signature, effect, enums=_enums(taken), advice=advice.for_function(f"{owner}.{member}"))
        prop = struct.properties[member]
        is_scene_data = not place.startswith(("bpy.context.preferences", "bpy.context.window"))
        effect = Effect.READ if prop.is_readonly else Effect.UNDOABLE if is_scene_data else Effect.IRREVERSIBLE
        return ApiDetail(f"{place}.{rna.declaration(prop)}", effect, enums=_enums([prop]))


def _node_entry(struct: bpy.types.Struct) -> ApiEntry:
    known = catalog.sockets_by_type().get(struct.identifier, ())
    words = [each.partition(":")[0] for side in known for each in side]
    words += [
        choice
        for each in sockets.own_settings(getattr(bpy.types, struct.identifier))
        for choice in rna.choices(each)[:_CHOICES_SEARCHED]
    ]
    weight = _RARE_WEIGHT if struct.identifier.startswith("Texture") else _NODE_WEIGHT
    return ApiEntry(f"bpy.types.{struct.identifier}", "type", struct.name, struct.description, " ".join(words), weight)


def _node_detail(struct: bpy.types.Struct, signature: str) -> ApiDetail:
    known = catalog.sockets_by_type().get(struct.identifier, ())
    sides = [
        f"{title}({', '.join(side)})" for title, side in zip(("inputs", "outputs", "in other modes"), known) if side
    ]
    enums = _enums(sockets.own_settings(getattr(bpy.types, struct.identifier)))
    return ApiDetail(
        "; ".join([signature, *sides]), Effect.READ, enums=enums, advice=advice.for_node_type(struct.identifier)
    )


def _operator_detail(name: str, operator: Any) -> ApiDetail:
    every = _arguments(operator.get_rna_type())
    shows_hidden = sum(each.is_hidden for each in every) <= _MOST_HIDDEN_SHOWN
    properties = [each for each in every if shows_hidden or not each.is_hidden or _names_a_choice(each)]
    signature, effect = f"{name}({', '.join(map(rna.declaration, properties))})", operators.effect_of(operator)
    return ApiDetail(
        signature, effect, enums=_enums(properties), advice=advice.for_operator(operator.idname_py(), effect)
    )


def _names_a_choice(argument: Any) -> bool:
    """Such as the name of the modifier to apply."""
    return argument.type in ("ENUM", "STRING") and not argument.identifier.startswith("filter_")


def _operator_entry(group: str, name: str) -> ApiEntry:
    struct = getattr(getattr(bpy.ops, group), name).get_rna_type()
    words = []
    for each in _arguments(struct):
        if not each.is_hidden:
            words += [each.identifier, *rna.choices(each)[:_CHOICES_SEARCHED]]
    return _entry(f"bpy.ops.{group}.{name}", "command", group, struct.name, struct.description, " ".join(words))


def _entry(name: str, kind: str, owner: str, title: str, summary: str, keywords: str = "") -> ApiEntry:
    is_rare = owner.lower().startswith(_RARE_STARTS) or "pencil" in owner.lower()
    weight = _EVERYDAY_WEIGHT if owner in _EVERYDAY else _RARE_WEIGHT if is_rare else _USUAL_WEIGHT
    return ApiEntry(name, kind, title, summary, keywords, weight * _KIND_WEIGHT[kind])


def _arguments(struct: bpy.types.Struct) -> list[Any]:
    return [each for each in struct.properties if each.identifier != "rna_type"]


def _enums(properties: list[Any]) -> dict[str, list[str]]:
    return {each.identifier: rna.choices(each) for each in properties if rna.choices(each)}


def _struct_types() -> Iterator[bpy.types.Struct]:
    for name in dir(bpy.types):
        # Most types are panels, menus and operators. Skipping them by name (VIEW3D_PT_...) is quicker than by base.
        struct = None if name[:2].isupper() and "T_" in name else getattr(getattr(bpy.types, name), "bl_rna", None)
        if struct and _INTERFACE_TYPES.isdisjoint(_lineage(struct)):
            yield struct


def _lineage(struct: bpy.types.Struct | None) -> Iterator[str]:
    while struct:
        yield struct.identifier
        struct = struct.base


def _place_of(struct: bpy.types.Struct) -> str:
    """The shortest data path to such a struct, or else its type's name."""
    wanted = [each for each in _lineage(struct) if each != "ID" or struct.identifier == "ID"]
    places = [("bpy.context.scene", bpy.types.Scene.bl_rna), ("bpy.data", bpy.types.BlendData.bl_rna)]
    places.append(("bpy.context.preferences", bpy.types.Preferences.bl_rna))
    seen = {each.identifier for _, each in places}
    for place, found in places:
        if found.identifier in wanted:
            return place
        for prop in found.properties:
            if prop.type not in ("POINTER", "COLLECTION") or prop.identifier.startswith(("rna_type", "active")):
                continue
            path = f"{place}.{prop.identifier}"
            steps = (
                [(path, prop.fixed_type)]
                if prop.type == "POINTER"
                else [(path, prop.srna), (f"{path}[…]", prop.fixed_type)]
            )
            for step, target in steps:
                is_detour = target and "ID" in _lineage(target) and place != "bpy.data"
                if target and not is_detour and target.identifier not in seen:
                    seen.add(target.identifier)
                    places.append((step, target))
    return str(struct.identifier)
