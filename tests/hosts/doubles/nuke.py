"""A double of Nuke 13's `nuke`."""

import sys
from pathlib import Path

import strict

NUKE_VERSION_STRING = "13.2v8"
GUI = strict.windowed
_plugin_path, _running_in, _selected, _script, _steps, _frame = [], ".", [], [], [], [1]
_callbacks = {"Load": [], "Save": [], "Close": []}


class Node:
    def __init__(self, path):
        self._path = path

    def fullName(self):
        return self._path

    def name(self):
        return self._path.rpartition(".")[2]

    def isSelected(self):
        return self in _selected

    def setSelected(self, selected):
        _selected[:] = [self] * selected + [each for each in _selected if each is not self]


class Root(Node):
    def firstFrame(self):
        return 1

    def lastFrame(self):
        return 100

    def fps(self):
        return 24.0


class Undo:
    def begin(self, name):
        self._name = name

    def end(self):
        _steps.append(self._name)


_nodes = [Node(path) for path in ("Read1", "Blur1", "Group1", "Group1.Blur1", "Group1.Grade1")]


def root():
    return Root("root")


def allNodes(group=None, recurseGroups=False):
    return [each for each in _nodes if recurseGroups or "." not in each._path]


def selectedNodes():
    """Newest first, and of the current group only."""
    return [each for each in _selected if "." not in each._path]


def scriptName():
    if not _script:
        raise RuntimeError("no filename available, have you saved?")
    return _script[0]


def modified():
    return False


def executing():
    return False


def frame(*f):
    if f and not isinstance(f[0], int):
        raise TypeError("integer argument expected")
    _frame[:] = f or _frame
    return _frame[0]


def pluginAddPath(args):
    _plugin_path.append(str(Path(_running_in, args)))
    sys.path.append(_plugin_path[-1])


def pluginPath():
    return _plugin_path


def executeInMainThread(call):
    strict.post(call)


def scriptSaveAs(filename):
    """The callbacks run before the script is saved, and before it is closed (Foundry's guide to callbacks)."""
    _tell("Save")
    Path(filename).write_text("Root {}")
    _script[:] = [filename]


def scriptClose():
    _tell("Close")
    _script.clear()


def _tell(event):
    for call in list(_callbacks[event]):
        call()


for _event, _calls in _callbacks.items():
    globals().update({f"addOnScript{_event}": _calls.append, f"removeOnScript{_event}": _calls.remove})

strict.hold_to_stubs(__name__, any_thread=["executeInMainThread"])
