"""What a diff sees of a Maya scene: objects with their shapes, materials, and every other node."""

from __future__ import annotations

import functools
from typing import Any, Callable, Dict, Hashable, Mapping

from maya import cmds
from maya.api import OpenMaya as om
from maya.api import OpenMayaAnim

from ..common.command_names import words
from ..common.listening import Listed, ListeningWatcher
from ..interfaces.watcher import OBJECT, Animated, Count, Depth, Scan, State
from . import nodes
from .points import PointBudget

# What people often set, and Maya does not list as keyable.
_RENDER_FLAGS = words("castsShadows receiveShadows primaryVisibility doubleSided opposite smoothShading motionBlur")
_UNKEYABLE = {
    "mesh": _RENDER_FLAGS,
    "nurbsSurface": _RENDER_FLAGS,
    "camera": words("renderable nearClipPlane farClipPlane orthographic"),
    "resolution": words("width height pixelAspect"),
    "renderGlobals": words("currentRenderer imageFilePrefix animation startFrame endFrame"),
}
_NOT_THE_ARTISTS = ("time", "lightLinker", "nodeGraphEditorInfo", "hyperLayout", "hyperView", "sequenceManager")

_Values = Dict[str, Dict[str, Any]]  # `State.values`, which each reader below adds to


class MayaWatcher(ListeningWatcher):
    read_errors = (RuntimeError, ValueError)

    def __init__(self) -> None:
        super().__init__()
        self._edited_curves: set[nodes.Ref] = set()
        self._points = PointBudget()

    def start(self) -> Mapping[Hashable, State]:
        self._points = PointBudget()
        return super().start()

    def scan(self, known: Mapping[Hashable, State], depth: Depth) -> Scan:
        while self._edited_curves:
            self._note_curve_edited(self._edited_curves.pop())
        found = super().scan(known, depth)
        return found._replace(complete=False) if depth is Depth.THOROUGH and not self._points.covers_all else found

    def kind_of(self, listed: Listed) -> str:
        return str(listed.item)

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
            fields = {**_placement(path, values), **(_contents(path, values, self._points) if detailed else {})}
        else:
            fields = _settings(path, values) if detailed else {}
        return State(kind, path, fields, values=values)

    def listen(self, listed: Listed | None, touched: Callable[[], None]) -> Callable[[], None]:
        def on_anything(*_: Any) -> None:
            touched()

        def on_attribute(message: int, *_: Any) -> None:
            if not message & om.MNodeMessage.kAttributeEval:  # playback is no edit
                touched()

        def on_curves(curves: Any, *_: Any) -> None:
            self._edited_curves.update(nodes.Ref.of(curves[index]) for index in range(len(curves)))

        if listed:
            own = [listed.name, *nodes.shapes(listed.name)]
            ids = [om.MNodeMessage.addAttributeChangedCallback(nodes.api_node(each), on_attribute) for each in own]
        else:
            ids = [
                om.MDGMessage.addNodeAddedCallback(on_anything, "dependNode"),
                om.MDGMessage.addNodeRemovedCallback(on_anything, "dependNode"),
                om.MDagMessage.addAllDagChangesCallback(on_anything),
                om.MNodeMessage.addNameChangedCallback(om.MObject(), on_anything),
                OpenMayaAnim.MAnimMessage.addAnimCurveEditedCallback(on_curves),
            ]
        return functools.partial(_remove_callbacks, ids)

    def _note_curve_edited(self, curve: nodes.Ref) -> None:
        """An edit of keys sends no attribute message, neither for the curve nor for what it drives."""
        self.note_touched(curve)
        for driven in nodes.long_names(nodes.connected(curve.paths(), source=False)):
            self.note_touched(nodes.ref(driven))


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


def _contents(path: str, values: _Values, points: PointBudget) -> dict[str, Hashable]:
    shapes = nodes.shapes(path)
    custom = _custom(path)
    of_shapes = [_attributes(each) for each in shapes]
    meshes = [_mesh(each, points) for each in nodes.meshes(path)]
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
    attributes = {**_attributes(name), **_custom(name)}
    if native == "file":
        attributes["path"] = nodes.value(f"{name}.fileTextureName")
    sources = nodes.long_names(nodes.connected([name], destination=False))
    values.update(attributes=attributes, inputs={"inputs": sorted(sources)})
    return {
        **_following_time([name], {"attributes": _frozen(attributes)}),
        "inputs": frozenset(map(nodes.ref, sources)),
    }


def _attributes(name: str) -> dict[str, Any]:
    others = sorted(each for each in _UNKEYABLE.get(str(cmds.nodeType(name)), ()) if nodes.has_attribute(name, each))
    found = {
        **nodes.values(name, keyable=True, scalar=True),
        **{each: nodes.value(f"{name}.{each}") for each in others},
    }
    return {key: "" if value is None else value for key, value in found.items()}  # text that was never set is None


def _custom(name: str) -> dict[str, Any]:
    return {f"custom.{key}": value for key, value in nodes.values(name, userDefined=True).items()}


def _keys(name: str, values: _Values) -> Hashable:
    times_and_values = nodes.ask(cmds.keyframe, name, timeChange=True, valueChange=True)
    values["keys"] = {"keys": Count(len(times_and_values or ()) // 2)}
    return _frozen(times_and_values)


def _mesh(shape: str, points: PointBudget) -> Any:
    vertices, faces = cmds.polyEvaluate(shape, vertex=True), cmds.polyEvaluate(shape, face=True)
    if not isinstance(vertices, int) or not vertices:
        return None
    return vertices, faces, points.fingerprint(shape, vertices)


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
