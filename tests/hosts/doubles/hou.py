"""A double of Houdini's `hou`, as of 20.5."""

import contextlib
import copy
import functools
import itertools
import os
import pickle
import re
from pathlib import Path

import hou_scene as scene
import strict


class Error(Exception):
    pass


class InvalidInput(Error):
    pass


class OperationFailed(Error):
    pass


class LoadWarning(Error):
    def instanceMessage(self):
        return self.args[0]


class ObjectWasDeleted(Error):
    pass


class EnumValue(str):
    def name(self):
        return str(self)


class _Enum:
    """With the values that the stubs list."""

    def __init__(self, name):
        for each in strict.STUBS["hou"]["names"]:
            if each.startswith(f"{name}."):
                setattr(self, each.partition(".")[2], EnumValue(each.partition(".")[2]))


for _name in ("nodeFlag", "nodeEventType", "hipFileEventType", "parmTemplateType", "paneTabType", "orientUpAxis"):
    globals()[_name] = _Enum(_name)
updateMode, geometryViewportType = _Enum("updateMode"), _Enum("geometryViewportType")


def _edit(method):
    @functools.wraps(method)
    def run(self, *args, **kwargs):
        if not (self.node() if isinstance(self, Parm) else self).isEditable():
            raise Error("Permission denied: the node is inside a locked asset.")
        with scene.history.editing(method.__name__):
            return method(self, *args, **kwargs)

    return run


class Vector2(tuple):
    pass


class Vector4(tuple):
    pass


class Vector3(tuple):
    def __mul__(self, matrix):
        return Vector3(a + b for a, b in zip(self, matrix._values[12:15]))


class Matrix3:
    def __init__(self, values):
        self._values = values

    def transposed(self):
        return Matrix3([self._values[column * 3 + row] for row in range(3) for column in range(3)])


class Matrix4:
    def __init__(self, values):
        self._values = [float(index % 5 == 0) for index in range(16)] if values == 1 else list(values)

    def asTuple(self):
        return tuple(self._values)

    def extractRotationMatrix3(self):
        return Matrix3([self._values[row * 4 + column] for row in range(3) for column in range(3)])

    def isAlmostEqual(self, other, tolerance):
        return all(abs(a - b) < tolerance for a, b in zip(self._values, other._values))


class BoundingBox:
    def __init__(self, points):
        self._axes = list(zip(*points))

    def minvec(self):
        return Vector3(map(min, self._axes))

    def maxvec(self):
        return Vector3(map(max, self._axes))


class Geometry:
    def __init__(self, points=(), faces=0):
        self._points, self._faces = list(points), faces

    def createPoints(self, positions):
        self._points += positions

    def createPolygons(self, points):
        self._faces += len(points)

    def intrinsicValue(self, name):
        return {"pointcount": len(self._points), "primitivecount": self._faces}[name]

    def boundingBox(self):
        return BoundingBox(self._points)


class Keyframe:
    def __init__(self, value=None, time=None):
        self._value, self._frame = value, time

    def setFrame(self, frame):
        self._frame = frame

    def setValue(self, value):
        self._value = value

    def frame(self):
        return self._frame

    def asCode(self):
        return f"{self._frame} {self._value}"


class MenuParmTemplate:
    """It stands for every kind of template."""

    def __init__(self, name, default):
        self._name, self._default = name, default

    def name(self):
        return self._name

    def type(self):
        kinds = {str: "String", float: "Float", int: "Int", type(None): "Data"}
        return EnumValue("Menu" if self._name in scene.MENUS else kinds[type(self._default[0])])

    def tags(self):
        return {"editorlang": "VEX"} if self._name == "snippet" else {}

    def numComponents(self):
        return len(self._default)

    def menuItems(self):
        return scene.MENUS[self._name]


class ParmTuple:
    def __init__(self, node, name):
        self._node, self._name = node, name

    def __iter__(self):
        return (Parm(self, index) for index in range(len(self._node._data.values[self._name])))

    def __eq__(self, other):
        return vars(self) == vars(other)

    def name(self):
        return self._name

    def node(self):
        return self._node

    def eval(self):
        return tuple(each.eval() for each in self)

    def parmTemplate(self):
        return MenuParmTemplate(self._name, self._node.type()._defaults[self._name])

    def isAtDefault(self, compare_temporary_defaults=True, compare_expressions=False):
        return [each._value for each in self] == self.parmTemplate()._default and not any(
            each.keyframes() for each in self
        )


class Parm:
    def __init__(self, whole, index):
        self._whole, self._index = whole, index

    def name(self):
        parts = scene.PARTS.get(self._whole._name, "xyz") if self.parmTemplate().numComponents() > 1 else [""]
        return self._whole._name + parts[self._index]

    def node(self):
        return self._whole._node

    def path(self):
        return f"{self.node().path()}/{self.name()}"

    def parmTemplate(self):
        return self._whole.parmTemplate()

    @property
    def _value(self):
        return self.node()._data.values[self._whole._name][self._index]

    def eval(self):
        if self.node()._data.type == "materiallibrary":  # JosephOIbrahim/Synapse's notes on hython 22.0.368
            strict.refuse(Error("evaluating a material LOP's text crashed Houdini"))
        return self._value

    def evalAtFrame(self, frame):
        return self.node()._data.keys[self.name()][frame]

    def evalAsString(self):
        if self.name() in scene.MENUS:
            return self.menuItems()[self.eval()]
        return self.eval().replace("$HIP", str(Path(scene.session.path).parent))

    def evalAsNode(self):
        return node(self.eval())

    def rawValue(self):
        return self.node()._data.expressions.get(self.name(), "bezier()") if self.keyframes() else str(self._value)

    def keyframes(self):
        return tuple(Keyframe(value, at) for at, value in sorted(self.node()._data.keys.get(self.name(), {}).items()))

    def menuItems(self):
        return self.parmTemplate().menuItems()

    def isLocked(self):
        return False

    def getReferencedParm(self):
        return self

    @_edit
    def setExpression(self, expression):
        self.setKeyframe(Keyframe(0, 1))
        self.node()._data.expressions[self.name()] = expression

    @_edit
    def deleteAllKeyframes(self):
        for each in (self.node()._data.keys, self.node()._data.expressions):
            each.pop(self.name(), None)

    @_edit
    def set(self, value):
        if self.name() in self.node()._data.expressions:  # it stays, and nothing is said
            return
        kind = self.parmTemplate().type()
        if kind == "Menu" and isinstance(value, str):
            value = self.menuItems().index(value)
        if isinstance(value, str) != (kind == "String"):
            raise TypeError("Cannot set a parm to a value of another type")
        value = vars(value) if kind == "Data" else float(value) if kind == "Float" else value
        self.node()._data.values[self._whole._name][self._index] = value

    @_edit
    def setKeyframe(self, keyframe):
        self.node()._data.keys.setdefault(self.name(), {})[keyframe._frame] = keyframe._value


class NodeTypeCategory:
    def __init__(self, name):
        self._name = name

    def __eq__(self, other):
        return self._name == getattr(other, "_name", None)

    def name(self):
        return self._name

    def nodeTypes(self):
        return {name: OpNodeType(self._name, name) for name in scene.TYPES[self._name]}


class HDADefinition:
    def sections(self):
        return {"Contents.gz": None, "EditableNodes": None}

    def libraryFilePath(self):
        return "/opt/hfs/houdini/otls/OPlibSop.hda"


class NodeType:
    pass


class OpNodeType(NodeType):
    def __init__(self, category, name):
        self._category, self._name, self._defaults = category, name, scene.TYPES[category][name]

    def name(self):
        return self._name

    def nameComponents(self):
        return "", "", self._name.split("::")[-2:][0], ""

    def category(self):
        return NodeTypeCategory(self._category)

    def description(self):
        return {"xform": "Transform"}.get(self._name, self._name.title())

    def definition(self):
        return HDADefinition() if self._name == "solver" else None

    def parmTemplates(self):
        return [MenuParmTemplate(*each) for each in self._defaults.items()]


class NodeConnection:
    def __init__(self, index, source):
        self._index, self._source = index, source

    def inputIndex(self):
        return self._index

    def inputNode(self):
        return self._source

    def inputItem(self):
        return self._source

    def inputItemOutputIndex(self):
        return 0

    def outputIndex(self):
        return 0


def _wrap(key):
    if key not in scene.state["nodes"]:
        return None
    kinds = {"Object": ObjNode, "Sop": SopNode, "Vop": VopNode, "Driver": RopNode, "Manager": OpNode, "Lop": LopNode}
    return kinds[scene.state["nodes"][key].category](key)


class Node:
    def __init__(self, key):
        self._key, self._id = key, scene.session_id(key)

    def __eq__(self, other):
        return self._id == getattr(other, "_id", None)

    @property
    def _data(self):
        if scene.session_ids.get(self._key) != self._id or self._key not in scene.state["nodes"]:
            raise ObjectWasDeleted("Attempt to access an object that no longer exists in Houdini.")
        return scene.state["nodes"][self._key]

    def sessionId(self):
        return self._id

    def name(self):
        return self._data.name

    def path(self):
        return self._data and scene.path(self._key)

    def type(self):
        return OpNodeType(self._data.category, self._data.type)

    def parent(self):
        return _wrap(self._data.parent)

    def node(self, name):
        return next((each for each in self.children() if each.name() == name), None)

    def children(self):
        return tuple(map(_wrap, scene.inside(self._key)))

    def allSubChildren(self, recurse_in_locked_nodes=True):
        found = []
        for each in self.children():
            enters = recurse_in_locked_nodes or not each.isLockedHDA()
            found += [each, *(each.allSubChildren(recurse_in_locked_nodes) if enters else ())]
        return tuple(found)

    def childTypeCategory(self):
        return NodeTypeCategory(scene.HOLDS[self._data.type]) if self._data.type in scene.HOLDS else None

    def isEditable(self):
        return self.name() == scene.EDITABLE or not scene.is_locked(self._data.parent)

    def inputConnections(self):
        return tuple(NodeConnection(index, _wrap(key)) for index, key in sorted(self._data.inputs.items()))

    def inputs(self):
        return tuple(_wrap(self._data.inputs.get(index)) for index in range(max(self._data.inputs, default=-1) + 1))

    def outputs(self):
        return tuple(each for each in self.parent().children() if self in each.inputs())

    def errors(self):
        return scene.state.get("errors", {}).get(self._key, ())

    def warnings(self):
        return ()

    def userDataDict(self):
        return dict(self._data.data)

    def isFlagReadable(self, flag):
        return flag in self._data.flags

    def isGenericFlagSet(self, flag):
        return self._data.flags[flag]

    def setSelected(self, on):
        scene.session.selection[:] = [key for key in scene.session.selection if key != self._key] + [self._key] * on

    def moveToGoodPosition(self, **options):
        pass

    @_edit
    def setGenericFlag(self, flag, value):
        for each in self.parent().children() if isinstance(self, SopNode) and flag == "Display" else ():
            each._data.flags[flag] = False
        self._data.flags[flag] = value

    @_edit
    def setUserData(self, name, value):
        self._data.data[name] = value

    @_edit
    def createNode(self, node_type_name, node_name=None, run_init_scripts=True):
        """Without a version it takes the newest, and a name that is taken silently becomes another."""
        category = scene.HOLDS[self._data.type]
        kind = next(
            (each for each in scene.TYPES[category] if node_type_name in (each, each.rpartition("::")[0])), None
        )
        if kind is None or scene.is_locked(self._key) or not re.fullmatch(r"[\w.-]*", node_name or "", re.ASCII):
            raise OperationFailed("Invalid node type name, or invalid node name")
        numbered = (f"{node_name or node_type_name.split('::')[-1]}{number}" for number in itertools.count(1))
        name = next(each for each in itertools.chain([node_name], numbered) if each and not self.node(each))
        key = scene.add(self._key, category, kind, name)
        if kind == "solver":
            scene.add(scene.add(key, "Sop", "subnet", "d"), "Sop", "subnet", scene.EDITABLE)
        elif scene.is_locked(key):
            scene.add(key, "Sop", "box", "seat")
        return _wrap(key)

    @_edit
    def setName(self, name):
        if self.parent().node(name) not in (None, self):
            raise OperationFailed("Invalid node name")
        self._data.name = name

    @_edit
    def setInput(self, input_index, item_to_become_input, output_index=0):
        if input_index > 0 or output_index > 0:
            raise InvalidInput("Invalid input")
        self._data.inputs = {input_index: item_to_become_input._key} if item_to_become_input else {}

    @_edit
    def destroy(self):
        for each in self.outputs():
            each._data.inputs = {}
        for key in [each._key for each in (self, *self.allSubChildren())]:
            del scene.state["nodes"][key]


class OpNode(Node):
    def isLockedHDA(self):
        return self._data and scene.is_asset(self._key)

    def isEditableInsideLockedHDA(self):
        return self.isEditable()

    def needsToCook(self):
        return True

    def parmTuples(self):
        return tuple(ParmTuple(self, name) for name in self._data.values)

    def parmTuple(self, name):
        return ParmTuple(self, name) if name in self._data.values else None

    def parms(self):
        return tuple(part for whole in self.parmTuples() for part in whole)

    def parm(self, name):
        return next((each for each in self.parms() if each.name() == name), None)

    def addEventCallback(self, event_types, callback):
        scene.listeners.append((self._data and self._key, callback))

    def removeEventCallback(self, event_types, callback):
        scene.listeners.remove((self._data and self._key, callback))


class ObjNode(OpNode):
    def displayNode(self):
        return next((each for each in self.children() if each._data.flags["Display"]), None)

    def isObjectDisplayed(self):
        return self._data.flags["Display"]

    def worldTransform(self):
        above = self.inputs()[0].worldTransform() if self.inputs() else Matrix4(1)
        return Matrix4([*above._values[:12], *(Vector3(self._data.values["t"]) * above), 1])

    @_edit
    def setWorldTransform(self, matrix, fail_on_locked_parms=False):
        moves = zip(self._data.values["t"], matrix._values[12:15], self.worldTransform()._values[12:15])
        self._data.values["t"] = [own + wanted - now for own, wanted, now in moves]


class SopNode(OpNode):
    def geometry(self):
        """Only now is an error known."""
        scene.session.cooks += 1
        values, errors = self._data.values, scene.state.setdefault("errors", {})
        errors.pop(self._key, None)
        if self._data.type == "xform" and not self.inputs():
            errors[self._key] = ("Not enough sources specified.",)
            return None
        if "stash" in values:
            return Geometry(values["stash"][0]["_points"], values["stash"][0]["_faces"])
        reach = values.get("size", [2])[0] / 2
        return (
            self.inputs()[0].geometry() if self.inputs() else Geometry(itertools.product((-reach, reach), repeat=3), 6)
        )


class VopNode(OpNode):
    pass


class LopNode(OpNode):
    pass


class ShopNode(OpNode):
    pass


class RopNode(OpNode):
    def render(self):
        if not strict.windowed:  # hython 22.0.368, in dcc-mcp/dcc-mcp-houdini#243
            os._exit(139)
        strict.write_png(self.parm("picture").eval(), *self.parmTuple("res").eval())


def node(path):
    """node(path) -> hou.Node or None

    Given a path string, return a Node object.
    """
    return next((_wrap(key) for key in scene.state["nodes"] if scene.path(key) == path), None)


def parm(path):
    owner, _, name = path.rpartition("/")
    return node(owner) and node(owner).parm(name)


def parmTuple(path):
    owner, _, name = path.rpartition("/")
    return node(owner) and node(owner).parmTuple(name)


def nodeBySessionId(session_id):
    return next((_wrap(key) for key, number in scene.session_ids.items() if number == session_id), None)


def nodeTypeCategories():
    return {name: NodeTypeCategory(name) for name in scene.TYPES}


def nodeBundles():
    return ()


def copyNodesTo(nodes, destination_node):
    [source] = nodes
    with scene.history.editing("Paste"):
        made = destination_node.createNode(source._data.type, source.name())
        vars(made._data).update(copy.deepcopy({key: getattr(source._data, key) for key in ("values", "keys", "data")}))
        for child in source.children():
            copyNodesTo([child], made)
    scene.session.selection[:] = [made._key]
    return (made,)


def selectedNodes():
    return tuple(filter(None, map(_wrap, scene.session.selection)))


def clearAllSelected():
    scene.session.selection.clear()


def fileReferences():
    every = [each for owner in node("/").allSubChildren() for each in owner.parms()]
    return [(each, each._value) for each in every if each.name() in ("file", "basecolor_texture") and each._value]


def applicationVersion():
    return 20, 5, 278


def isUIAvailable():
    return strict.windowed


def licenseCategory():
    return EnumValue(scene.session.licence)


def setUpdateMode(mode):
    scene.session.update_mode = mode


def updateModeSetting():
    return EnumValue(scene.session.update_mode)


def getenv(name):
    return {"JOB": str(Path.home())}.get(name)


def scaleToMKS(dimensions):
    return 1.0


def fps():
    return 24.0


def frame():
    return scene.session.frame


def setFrame(frame):
    scene.session.frame = float(frame)


def hscript(command):
    if command == "undoctrl on":
        scene.history.enabled = True
        return "", ""
    [quoted] = re.fullmatch(r'mwrite -n "((?:[^"$`\\]|\\.)*)"', command).groups()
    _write(re.sub(r"\\(.)", r"\1", quoted))
    return "", ""


def _write(path):
    """The licence decides the suffix. As in a real file, the variables near its start name the release."""
    variables = f"set -g _HIP_SAVEVERSION = '{'.'.join(map(str, applicationVersion()))}'"
    suffix = {"Indie": ".hiplc", "Apprentice": ".hipnc"}[scene.session.licence]
    Path(path).with_suffix(suffix).write_bytes(pickle.dumps((variables, scene.state)))


def _announce(event):
    for callback in list(scene.file_listeners):
        callback(EnumValue(event))


class text:
    def expandString(str):
        return str.replace("$HIP", f"{Path(scene.session.path).parent}")


class playbar:
    def playbackRange():
        return Vector2((1.0, 240.0))

    def isPlaying():
        return False if strict.windowed else strict.refuse(Error("Not available in this context."))


class hda:
    def loadedFiles():
        return ()


class undos:
    def areEnabled():
        return scene.history.enabled

    def undoLabels():
        if os.environ.get("DOUBLE_RECORDS_NO_UNDO"):  # as some report of hython, whatever areEnabled says
            return ()
        return tuple(label for label, _ in reversed(scene.history.done))

    def redoLabels():
        return tuple(label for label, _ in reversed(scene.history.undone))

    def performUndo():
        scene.history.step(scene.history.done, scene.history.undone)

    def performRedo():
        scene.history.step(scene.history.undone, scene.history.done)

    @contextlib.contextmanager
    def group(label):
        scene.history.open(label)
        try:
            yield
        finally:
            scene.history.close()

    @contextlib.contextmanager
    def disabler():
        before, scene.history.enabled = scene.history.enabled, False
        try:
            yield
        finally:
            scene.history.enabled = before


class hipFile:
    def path():
        return scene.session.path

    def isNewFile():
        return scene.session.is_new

    def isLoadingHipFile():
        return False

    def hasUnsavedChanges():
        return scene.history.modified or not strict.windowed

    def setName(file_name):
        scene.session.path = str(Path.home() / file_name)

    def save(file_name):
        scene.session.path = file_name
        _write(file_name)
        scene.session.is_new = scene.history.modified = False
        _announce("AfterSave")

    def load(file_name, suppress_save_prompt=False, ignore_load_warnings=False):
        _announce("BeforeLoad")
        scene.load(pickle.loads(Path(file_name).read_bytes())[1])
        scene.session.path, scene.session.is_new = file_name, False
        if file_name.endswith(".hipnc"):  # for the rest of the session
            scene.session.licence = "Apprentice"
        _announce("AfterLoad")
        if scene.state.get("missing_asset") and not ignore_load_warnings:  # the docstring of hipFile.load
            raise LoadWarning(f"Bad node type found: {scene.state['missing_asset']} in /obj.")

    def clear(suppress_save_prompt=False):
        _announce("BeforeClear")
        scene.load()
        scene.session.path, scene.session.is_new = str(Path.home() / "untitled.hiplc"), True
        _announce("AfterClear")

    def addEventCallback(callback):
        scene.file_listeners.append(callback)

    def removeEventCallback(callback):
        scene.file_listeners.remove(callback)


class _Settings:
    """Getters and setters by the stubs' names: `setPivot(x)` and `pivot()`, or `output(x)` and `output()`."""

    def __init__(self, kind, **values):
        self._kind, self._values = kind, values

    def stash(self):
        return _Settings(self._kind, **self._values)

    def __getattr__(self, name):
        if f"{self._kind}.{name}" not in strict.STUBS["hou"]["names"]:
            raise AttributeError(name)
        key = re.sub("^(set|is)", "", name).lower()
        return lambda *value: self._values.update({key: value[0]}) if value else self._values[key]


class GeometryViewport:
    """`camera()` is None for a USD camera, whose path `cameraPath()` gives and `setCamera` takes (fxhoudinimcp)."""

    _through, _is_locked, _type, _moved_cameras = None, False, "Perspective", ()
    _lens = _Settings("GeometryViewportCamera", aperture=41.4, focallength=50, perspective=True, orthowidth=2)
    _lens._values.update(rotation=Matrix4(1).extractRotationMatrix3(), translation=(0, 0, 10))

    def size(self):
        return 0, 0, 800, 600

    def camera(self):
        return None if isinstance(self._through, str) else self._through

    def cameraPath(self):
        return self.camera().path() if self.camera() else self._through or ""

    def isCameraLockedToView(self):
        return self._is_locked

    def lockCameraToView(self, on):
        self._is_locked = on

    def type(self):
        return EnumValue(self._type)

    def changeType(self, type):
        self._type = type

    def setCamera(self, camera_node):
        self._through = camera_node

    def useDefaultCamera(self):
        self._through = None

    def defaultCamera(self):
        return self._lens

    def setDefaultCamera(self, cam_settings):
        if self._through and self._is_locked:  # the docstring of defaultCamera
            strict.refuse(Error("the camera that is locked to the view was moved"))
        self._lens = cam_settings

    def viewTransform(self):
        is_fixed = self._type != "Perspective"  # likely: a Top view cannot be turned
        turn = [1, 0, 0, 0, 0, -1, 0, 1, 0] if is_fixed else self._lens.rotation()._values
        return Matrix4([*turn[:3], 0, *turn[3:6], 0, *turn[6:], 0, *self._lens.translation(), 1])


class SceneViewer:
    _viewport = GeometryViewport()

    def curViewport(self):
        return self._viewport

    def flipbookSettings(self):
        return _Settings("FlipbookSettings", initializesimulations=True)  # as the artist left it

    def flipbook(self, viewport, settings):
        scene.session.simulation_resets += settings.initializeSimulations()
        strict.write_png(settings.output().replace(".png", ".0001.png"), *settings.resolution())


class ui:
    def postEventCallback(callback):
        strict.post(callback)

    def isUserInteracting():
        return scene.session.dragging

    def orientationUpAxis():
        return EnumValue("Y")

    def paneTabOfType(type):
        return SceneViewer()


strict.hold_to_stubs(__name__, any_thread=["postEventCallback"])
hipFile.clear()
if not strict.windowed:
    del ui
    scene.history.enabled = False
