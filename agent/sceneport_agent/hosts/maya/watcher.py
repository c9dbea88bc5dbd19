"""What a diff sees of a Maya scene: objects with their shapes, materials, and every other node."""

from __future__ import annotations

import functools
from typing import Any, Callable, Dict, Hashable, Mapping

from maya import cmds
from maya.api import OpenMaya as om

from ..common.listening import Listed, ListeningWatcher
from ..interfaces.watcher import OBJECT, Animated, Count, State
from . import nodes

_POINTS_COMPARED = 20_000  # of a larger mesh, only the counts and the bounds
_NOT_THE_ARTISTS = ("time", "lightLinker", "nodeGraphEditorInfo", "hyperLayout", "hyperView", "sequenceManager")

_Values = Dict[str, Dict[str, Any]]  # `State.values`, which each reader below adds to


class MayaWatcher(ListeningWatcher):
    def list_items(self) -> Mapping[Hashable, Listed]:
        found: dict[Hashable, Listed] = {}
        materials = set(nodes.materials())
        walk = om.MItDependencyNodes()
        while not walk.isDone():
            node, facts = walk.thisNode(), om.MFnDependencyNode(walk.thisNode())
            if node.hasFn(om.MFn.kTransform) and not node.hasFn(om.MFn.kManipulator3D):
                name, kind = om.MFnDagNode(node).fullPathName(), OBJECT
            elif node.hasFn(om.MFn.kDagNode) or facts.typeName in _NOT_THE_ARTISTS:
                name, kind = "", ""
            else:
                name, kind = facts.name(), "material" if facts.name() in materials else "node"
            if name and cmds.objExists(name):  # the API also has nodes that commands refuse, such as the grid
                found[nodes.Ref.of(node)] = Listed(name, kind)
            walk.next()
        return found

    def read(self, listed: Listed, detailed: bool) -> State:
        path, kind = listed
        values: _Values = {}
        if kind == OBJECT:
            fields = {**_placement(path, values), **(_contents(path, values) if detailed else {})}
        else:
            fields = _settings(path, values) if detailed else {}
        return State(kind, path, fields, values=values)

    def listen(self, listed: Listed | None, touched: Callable[[], None]) -> Callable[[], None]:
        def on_anything(*_: Any) -> None:
            touched()

        def on_attribute(message: int, *_: Any) -> None:
            if not message & om.MNodeMessage.kAttributeEval:  # playback is no edit
                touched()

        if listed:
            own = [listed.name, *nodes.shapes(listed.name)]
            ids = [om.MNodeMessage.addAttributeChangedCallback(nodes.api_node(each), on_attribute) for each in own]
        else:
            ids = [
                om.MDGMessage.addNodeAddedCallback(on_anything, "dependNode"),
                om.MDGMessage.addNodeRemovedCallback(on_anything, "dependNode"),
                om.MDagMessage.addAllDagChangesCallback(on_anything),
                om.MNodeMessage.addNameChangedCallback(om.MObject(), on_anything),
            ]
        return functools.partial(_remove_callbacks, ids)


def _remove_callbacks(ids: list[Any]) -> None:
    for each in ids:
        om.MMessage.removeCallback(each)


def _placement(path: str, values: _Values) -> dict[str, Hashable]:
    attributes = {**nodes.TRANSFORM_ATTRIBUTES, "visible": "visibility"}
    values.update({field: {field: nodes.value(f"{path}.{attribute}")} for field, attribute in attributes.items()})
    fields = {field: _frozen(values[field]) for field in attributes}
    per_unit = nodes.degrees_per_unit()
    values["rotation"] = {"rotation": [angle * per_unit for angle in values["rotation"]["rotation"]]}
    parent = nodes.parent(path)
    values["parent"] = {"parent": parent}
    wires = cmds.listConnections(path, destination=False, connections=True, plugs=True) or []
    driven = {field for field, name in attributes.items() if any(f".{name}" in own for own in wires[0::2])}
    moving = _following_time([path], {field: fields[field] for field in driven}) if driven else {}
    return {**fields, **moving, "parent": parent and nodes.ref(parent)}


def _contents(path: str, values: _Values) -> dict[str, Hashable]:
    shapes = nodes.shapes(path)
    custom = _custom(path)
    of_shapes = [nodes.values(each, keyable=True, scalar=True) for each in shapes]
    meshes = [_mesh(each) for each in nodes.meshes(path)]
    materials, history = list(nodes.materials_of(path)), list(nodes.history(path))
    values["attributes"] = {name: value for each in (*reversed(of_shapes), custom) for name, value in each.items()}
    values["mesh"] = {"vertices": Count(sum(each[0] for each in meshes if each))}
    values.update(materials={"materials": materials}, history={"history": history})
    return {
        **_following_time([path, *shapes], {"attributes": _frozen([custom, *of_shapes]), "mesh": _frozen(meshes)}),
        "materials": frozenset(map(nodes.ref, materials)),
        "history": frozenset(map(nodes.ref, history)),
        "keys": _keys(path, values),
    }


def _settings(name: str, values: _Values) -> dict[str, Hashable]:
    native = str(cmds.nodeType(name))
    if native.startswith("animCurve"):
        return {"keys": _keys(name, values)}
    attributes = {**nodes.values(name, keyable=True, scalar=True), **_custom(name)}
    if native == "file":
        attributes["path"] = nodes.value(f"{name}.fileTextureName")
    sources = nodes.long_names(nodes.connected([name], destination=False))
    values.update(attributes=attributes, inputs={"inputs": sorted(sources)})
    return {
        **_following_time([name], {"attributes": _frozen(attributes)}),
        "inputs": frozenset(map(nodes.ref, sources)),
    }


def _custom(name: str) -> dict[str, Any]:
    return {f"custom.{key}": value for key, value in nodes.values(name, userDefined=True).items()}


def _keys(name: str, values: _Values) -> Hashable:
    times_and_values = nodes.ask(cmds.keyframe, name, timeChange=True, valueChange=True)
    values["keys"] = {"keys": Count(len(times_and_values or ()) // 2)}
    return _frozen(times_and_values)


def _mesh(shape: str) -> Any:
    vertices, faces = cmds.polyEvaluate(shape, vertex=True), cmds.polyEvaluate(shape, face=True)
    if not isinstance(vertices, int) or not vertices:
        return None
    if vertices > _POINTS_COMPARED:
        return vertices, faces, nodes.value(f"{shape}.boundingBoxMin"), nodes.value(f"{shape}.boundingBoxMax")
    return vertices, faces, hash(_frozen(nodes.ask(cmds.xform, f"{shape}.vtx[*]", objectSpace=True, translation=True)))


def _following_time(names: list[str], fields: Mapping[str, Hashable]) -> Mapping[str, Hashable]:
    if not nodes.connected(names, destination=False):
        return fields
    frame = nodes.ask(cmds.currentTime)
    return {name: Animated(frame, value) for name, value in fields.items()}


def _frozen(value: Any) -> Hashable:
    """Rounded, because undoing a move does not give back the last bits."""
    if isinstance(value, dict):
        value = sorted(value.items())
    if isinstance(value, (list, tuple)):
        return tuple(map(_frozen, value))
    return f"{round(value, 6) + 0.0}" if isinstance(value, float) else repr(value)
