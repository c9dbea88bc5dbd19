"""Checksums of meshes' points, for diffs."""

from __future__ import annotations

import ctypes
import zlib
from typing import Any, Hashable

from maya import OpenMaya

from . import nodes

POINTS_COMPARED = 10_000_000  # in one scene
_POINT_BYTES = 12


class PointBudget:
    """Meshes are admitted in the order in which they are met, and stay so, or two readings could not be compared."""

    def __init__(self) -> None:
        self._admitted: dict[nodes.Ref, int] = {}
        self._left_out: set[nodes.Ref] = set()
        self._spent = 0

    @property
    def covers_all(self) -> bool:
        return not any(each.paths() for each in self._left_out)

    def fingerprint(self, shape: str, count: int) -> Hashable:
        """Of a mesh that is left out, only the bounds."""
        mesh = nodes.ref(shape)
        is_new = mesh not in self._admitted and mesh not in self._left_out
        if is_new and not self._has_room(count):
            self._left_out.add(mesh)
        if mesh in self._left_out:
            return tuple(nodes.value(f"{shape}.boundingBoxMin") + nodes.value(f"{shape}.boundingBoxMax"))
        self._spent += count - self._admitted.get(mesh, 0)
        self._admitted[mesh] = count
        return _checksum(shape)

    def _has_room(self, count: int) -> bool:
        if self._spent + count > POINTS_COMPARED and not self._left_out:  # deleted meshes give their share back
            self._admitted = {mesh: each if mesh.paths() else 0 for mesh, each in self._admitted.items()}
            self._spent = sum(self._admitted.values())
        return self._spent + count <= POINTS_COMPARED


def _checksum(shape: str) -> int:
    """Only the first API gives the points as memory, without a Python object for each."""
    api: Any = OpenMaya
    found, node = api.MSelectionList(), api.MObject()
    found.add(shape)
    found.getDependNode(0, node)
    mesh = api.MFnMesh(node)
    return zlib.crc32(ctypes.string_at(int(mesh.getRawPoints()), mesh.numVertices() * _POINT_BYTES))
