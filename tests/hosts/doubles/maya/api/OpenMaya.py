"""The little of OpenMaya that the adapter uses. Its edits are not recorded for undo."""

import itertools
from types import SimpleNamespace

import strict

from .. import scene

_ids = itertools.count(1)
MFn = SimpleNamespace(kTransform="transform", kDagNode="dag", kManipulator3D="manipulator")
MDistance = SimpleNamespace(
    uiToInternal=lambda length: length * scene.centimetres(), internalToUI=lambda length: length / scene.centimetres()
)
# As with a real window, the API has a transform that no command knows.
_GRID = SimpleNamespace(key="grid", type="transform", name="groundPlane_transform", parent=None, reference=None)
MPointArray = list


def MPoint(*coordinates):
    return coordinates


class MPlug:
    pass


class MObject:
    def __init__(self, key=None):
        strict.require_main_thread("OpenMaya")
        self.key = key

    @property
    def node(self):
        if self.key == _GRID.key:
            return _GRID
        if self.key not in scene.state["nodes"]:
            strict.refuse(RuntimeError("a deleted MObject was used, which can crash Maya"))
        return scene.state["nodes"][self.key]

    def __eq__(self, other):
        return self.key == other.key

    def hasFn(self, kind):
        return scene.is_dag(self.node) if kind == MFn.kDagNode else self.node.type == kind


class MObjectHandle:
    """Autodesk's reference: a hash code is not unique, and a deleted node that undo can bring back is still alive."""

    def __init__(self, node):
        self._key = node.key

    def hashCode(self):
        return ord(self._key[0])

    def isValid(self):
        return self._key in scene.state["nodes"]

    def isAlive(self):
        kept = [state for _, state in (*scene.history.done, *scene.history.undone)]
        return any(self._key in each["nodes"] for each in (scene.state, scene.history._before_group, *kept) if each)

    def object(self):
        return MObject(self._key)


class MDagPath(MObject):
    def isVisible(self):
        return self.node.values.get("visibility", True) and (
            not self.node.parent or MDagPath(self.node.parent).isVisible()
        )


class MSelectionList:
    def add(self, name):
        self._key = scene.one(name).key
        return self

    def getDependNode(self, index):
        return MObject(self._key)

    def getDagPath(self, index):
        return MDagPath(self._key)


class MFnDependencyNode:
    def __init__(self, handle):
        self._node = node = handle.node
        self.typeName, self.isFromReferencedFile = node.type, bool(node.reference)
        self.namespace = node.name.rpartition(":")[0]

    def name(self):
        return self._node.name

    def uuid(self):
        return SimpleNamespace(asString=lambda: self._node.uuid)


class MFnDagNode(MFnDependencyNode):
    def fullPathName(self):
        return scene.path(self._node)


class MFnMesh(MFnDagNode):
    def createInPlace(self, points, counts, indices):
        assert sum(counts) == len(indices)
        self._node.points, self._node.faces = points, len(counts)


class MItDependencyNodes:
    def __init__(self):
        self._left = [*scene.state["nodes"], _GRID.key]

    def isDone(self):
        return not self._left

    def thisNode(self):
        return MObject(self._left[0])

    def next(self):
        del self._left[0]


class MTime:
    kSeconds = 1

    def __init__(self, value, unit):
        self._seconds = value / unit

    def asUnits(self, unit):
        return self._seconds * unit

    @staticmethod
    def uiUnit():
        return 24.0


def _listen(subject, function):
    strict.require_main_thread("OpenMaya")
    number = next(_ids)
    scene.callbacks[number] = subject, function
    return number


def _on_node_list(function, kind=None):
    return _listen("node_list", function)


MMessage = SimpleNamespace(removeCallback=scene.callbacks.pop)
MSceneMessage = SimpleNamespace(
    addCallback=_listen, **{name: name for name in ("kAfterOpen", "kAfterNew", "kAfterSave", "kMayaExiting")}
)
MDGMessage = SimpleNamespace(addNodeAddedCallback=_on_node_list, addNodeRemovedCallback=_on_node_list)
MDagMessage = SimpleNamespace(addAllDagChangesCallback=_on_node_list)
MNodeMessage = SimpleNamespace(
    kAttributeEval=4,
    addAttributeChangedCallback=lambda handle, function: _listen(handle.node.key, function),
    addNameChangedCallback=lambda handle, function: _on_node_list(function),
)
