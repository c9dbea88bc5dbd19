"""Maya behind the Inspector interface. Images are `file` nodes, and collections are sets."""

from __future__ import annotations

import functools
import re
from typing import Any, Iterable

from maya import cmds

from ...errors import SceneportError
from ...query import outside_files
from ..interfaces.inspector import FileUse, Inspector, Reader, Table, with_user_count
from . import nodes

_KEYS_SHOWN = 24  # of one curve
_PLUG = re.compile(rf"(?!(maya|cmds|mel)\.){nodes.NAME}(\.\w+(\[\d+\])?)+")
# The node type, the attribute that holds its path, and what kind of file that is.
_FILE_NODES = (
    ("file", "fileTextureName", "image"),
    ("imagePlane", "imageName", "image"),
    ("audio", "filename", "sound"),
    ("AlembicNode", "abc_File", "cache"),
    ("gpuCache", "cacheFileName", "cache"),
    ("aiImage", "filename", "image"),
    ("aiStandIn", "dso", "cache"),
)


class MayaInspector(Inspector):
    def table(self, kind: str, scene: str | None = None) -> Table:
        items, fields = {"object": _objects, "material": _materials, "image": _images, "collection": _sets}[kind]()
        shared: dict[str, Reader] = {
            "name": str,
            "short_name": nodes.leaf,
            "type": lambda _: kind,
            "parent": nodes.parent,
            "native_type": nodes.native_type,
            "library": _library,
        }
        return Table(items, with_user_count({**shared, **fields}))

    def details(self, kind: str, item: str) -> dict[str, Any]:
        found: dict[str, Any] = {"attributes": nodes.values(item, userDefined=True), "keys": list(_keys(item))}
        if kind != "object":
            return {**found, "settings": nodes.values(item, keyable=True, scalar=True)}
        return {
            **found,
            "world_matrix": nodes.world_matrix(item),
            "shapes": {each: nodes.values(each, keyable=True, scalar=True) for each in nodes.shapes(item)},
            "history": [{"name": each, "type": cmds.nodeType(each)} for each in nodes.history(item)],
        }

    def files(self) -> Iterable[FileUse]:
        for reference in cmds.ls(type="reference") or ():
            try:
                file = cmds.referenceQuery(reference, filename=True, withoutCopyNumber=True)
            except RuntimeError:  # sharedReferenceNode and its like have no file
                continue
            yield FileUse("reference", reference, str(file), linked=True)
        known = set(cmds.allNodeTypes())
        for node_type, attribute, kind in _FILE_NODES:
            for node in cmds.ls(type=node_type, long=True) or () if node_type in known else ():
                path = _path(node, attribute)
                if path:
                    yield FileUse(kind, node, path, users=functools.partial(_users_of_image, node))

    def read_path(self, path: str) -> Any:
        if not _PLUG.fullmatch(path):
            return NotImplemented
        if not cmds.objExists(path):
            raise SceneportError("not_found", f"There is no attribute {path}.", "describe_object lists the usual ones.")
        return nodes.value(path)


def _objects() -> tuple[list[str], dict[str, Reader]]:
    sets = functools.lru_cache(None)(lambda: {each: set(_objects_in(each)) for each in _object_sets()})
    return nodes.objects(), {
        "type": nodes.common_type,
        "location": lambda path: nodes.value(f"{path}.translate"),
        "rotation": nodes.rotation,
        "scale": lambda path: nodes.value(f"{path}.scale"),
        "bounds": _bounds,
        "visible": nodes.is_visible,
        "materials": nodes.materials_of,
        "collections": lambda path: [name for name, inside in sets().items() if path in inside],
        "vertex_count": lambda path: nodes.count(path, vertex=True),
        "face_count": lambda path: nodes.count(path, face=True),
    }


def _materials() -> tuple[list[str], dict[str, Reader]]:
    return nodes.materials(), {
        "color": lambda name: (
            nodes.value(f"{name}.{nodes.color_attribute(name)}") if nodes.color_attribute(name) else None
        ),
        "images": lambda name: nodes.long_names(cmds.listHistory(name), type="file"),
        "users": _users_of_material,
    }


def _images() -> tuple[list[str], dict[str, Reader]]:
    path = functools.partial(_path, attribute="fileTextureName")
    return cmds.ls(type="file") or [], {
        "path": path,
        "missing": lambda name: bool(path(name)) and not outside_files.exists(path(name)),
        "materials": _materials_using,
        "users": _users_of_image,
    }


def _sets() -> tuple[list[str], dict[str, Reader]]:
    return _object_sets(), {
        "object_count": lambda name: len(_objects_in(name)),
        "children": lambda name: nodes.long_names(nodes.members(name), exactType="objectSet"),
    }


def _object_sets() -> list[str]:
    return [each for each in cmds.ls(exactType="objectSet") or () if not each.startswith("default")]


def _objects_in(object_set: str) -> list[str]:
    return list(dict.fromkeys(nodes.owner(each) for each in nodes.members(object_set) if each.startswith("|")))


def _users_of_material(name: str) -> list[str]:
    return sorted({each for group in nodes.shading_groups(name) for each in _objects_in(group)})


def _materials_using(name: str) -> list[str]:
    return nodes.long_names(cmds.listHistory(name, future=True), materials=True)


def _users_of_image(name: str) -> list[str]:
    return sorted({user for material in _materials_using(name) for user in _users_of_material(material)})


def _bounds(path: str) -> dict[str, list[float]] | None:
    shapes = nodes.long_names(nodes.shapes(path), geometry=True)
    box = cmds.exactWorldBoundingBox(shapes) if shapes else None
    return {"min": box[:3], "max": box[3:]} if box else None


def _library(path: str) -> Any:
    return cmds.referenceQuery(path, filename=True, withoutCopyNumber=True) if nodes.is_referenced(path) else None


def _path(node: str, attribute: str) -> str:
    stored = cmds.getAttr(f"{node}.{attribute}", expandEnvironmentVariables=True)
    return str(cmds.workspace(expandName=stored)) if stored else ""


def _keys(path: str) -> Iterable[dict[str, Any]]:
    for curve in nodes.ask(cmds.keyframe, path, name=True) or ():
        ask = functools.partial(nodes.ask, cmds.keyframe, curve)
        frames = ask(timeChange=True) or ask(floatChange=True) or []  # a driven key has its driver's value instead
        plugs = nodes.connected([f"{curve}.output"], source=False, plugs=True)
        yield {
            "attribute": plugs[0].partition(".")[2] if plugs else curve,
            "key_count": len(frames),
            "frames": frames[:_KEYS_SHOWN],
            "values": (ask(valueChange=True) or [])[:_KEYS_SHOWN],
        }
