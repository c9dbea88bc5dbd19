"""The first API, which alone gives a mesh's points as memory."""

import array

from . import scene


class MObject:
    node = None


class MSelectionList:
    def add(self, name):
        self._node = scene.one(name)

    def getDependNode(self, index, found):
        found.node = self._node


class MFnMesh:
    def __init__(self, handle):
        self._points = array.array("f", [number for point in handle.node.points for number in point])

    def numVertices(self):
        return len(self._points) // 3

    def getRawPoints(self):
        return self._points.buffer_info()[0]
