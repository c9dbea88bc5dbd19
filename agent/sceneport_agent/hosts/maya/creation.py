"""New objects and materials."""

from __future__ import annotations

from typing import Any, Callable

from maya import cmds
from maya.api import OpenMaya as om

from ...access import needs_code
from ...errors import SceneportError, suggest
from ..interfaces.editor import OBJECT_TYPES, NewItem
from . import nodes
from .effects import runs_code


def make(new: NewItem) -> str:
    """At the top level, under a name of Maya's choice."""
    if new.kind == "material":
        return cmds.shadingNode(_known(new.type or "standardSurface"), asShader=True)
    if new.type == "mesh":
        return _mesh(new)
    up = (0, 0, 1) if cmds.upAxis(query=True, axis=True) == "z" else (0, 1, 0)
    makers: dict[str, Callable[[], Any]] = {
        "cube": lambda: cmds.polyCube(width=2, height=2, depth=2)[0],
        "sphere": lambda: cmds.polySphere(radius=1, axis=up)[0],
        "cylinder": lambda: cmds.polyCylinder(radius=1, height=2, axis=up)[0],
        "cone": lambda: cmds.polyCone(radius=1, height=2, axis=up)[0],
        "plane": lambda: cmds.polyPlane(width=2, height=2, subdivisionsX=1, subdivisionsY=1, axis=up)[0],
        "empty": lambda: cmds.createNode("transform"),
        "camera": lambda: cmds.camera()[0],
        "light": lambda: cmds.shadingNode("pointLight", asLight=True),
    }
    kind = str(new.type)
    if kind in makers:
        made = makers[kind]()
    else:
        made = cmds.shadingNode(_known(kind), asLight=True) if kind.endswith("Light") else cmds.createNode(_known(kind))
    return nodes.owner(_newest(made))


def shading_group(material: str) -> str:
    groups = nodes.shading_groups(material)
    if groups:
        return "initialShadingGroup" if "initialShadingGroup" in groups else groups[0]
    group: Any = cmds.sets(renderable=True, noSurfaceShader=True, empty=True, name=f"{material}SG")
    cmds.connectAttr(f"{material}.outColor", f"{group}.surfaceShader")
    return str(group)


def _newest(name: str) -> str:
    """Maya answers with the shortest name that is unique."""
    return nodes.long_names([name])[0]


def _known(node_type: str) -> str:
    """Maya would make an `unknown` node of any other."""
    known = cmds.allNodeTypes()
    if node_type not in known:
        hint = suggest(node_type, [*OBJECT_TYPES, *known])
        raise SceneportError("invalid_argument", f"Maya has no node type '{node_type}'.", hint)
    if runs_code(node_type):
        raise needs_code(f"A {node_type} node runs code or uses files.", "Make it with a script.")
    return node_type


def _mesh(new: NewItem) -> str:
    """The API's edits are not recorded, so they go into a node whose making is."""
    if not new.faces:
        raise SceneportError("invalid_argument", "A mesh in Maya needs at least one face.", "Give faces.")
    path = _newest(cmds.polyPlane(constructionHistory=False)[0])
    points = om.MPointArray([om.MPoint(*map(om.MDistance.uiToInternal, vertex)) for vertex in new.vertices])
    mesh = om.MFnMesh(nodes.api_node(nodes.shapes(path)[0]))
    mesh.createInPlace(points, [len(face) for face in new.faces], [index for face in new.faces for index in face])
    return path
