"""The demo's scene, as lists for edit_scene: a doughnut and a mug of coffee on a wooden table, at real size."""

from __future__ import annotations

from typing import Any

Edit = dict[str, Any]

_SHADER = "Principled BSDF"
_DOUGHNUT_AT = [-0.045, -0.03, 0.0235]


def _object(name: str, type: str, location: list[float], material: str | None = None, **settings: Any) -> Edit:
    return {
        "op": "create",
        "name": name,
        "type": type,
        "location": location,
        "material": material,
        "settings": settings,
    }


def _mesh_edit(name: str, action: str, faces: Any = None, **settings: Any) -> Edit:
    return {"op": "edit_mesh", "name": name, "action": action, "faces": faces, "settings": settings}


def _modifier(owner: str, type: str, **settings: Any) -> Edit:
    return {"op": "create", "kind": "modifier", "owner": owner, "type": type, "settings": settings}


def _material(name: str, color: str, roughness: float) -> Edit:
    return {"op": "create", "kind": "material", "name": name, "color": color, "settings": {"roughness": roughness}}


def _node(owner: str, name: str, type: str, settings: dict[str, Any] | None = None) -> Edit:
    return {"op": "create", "kind": "node", "owner": owner, "name": name, "type": type, "settings": settings}


def _wire(owner: str, source: str, target: str, input: str | None = None, output: str | None = None) -> Edit:
    return {"op": "wire", "owner": owner, "name": target, "input": input, "source": source, "output": output}


def _mottled(material: str, scale: list[float], stops: list[list[Any]], detail: float = 4) -> list[Edit]:
    """A noise, stretched by `scale`, through a colour ramp into the base colour."""
    return [
        _node(material, "Place", "texture coordinate"),
        _node(material, "Stretch", "mapping", {"inputs.Scale": scale}),
        _node(material, "Noise", "noise", {"inputs.Scale": 1, "inputs.Detail": detail, "inputs.Distortion": 0.6}),
        _node(material, "Tint", "color ramp", {"color_ramp": stops}),
        _wire(material, "Place", "Stretch", "Vector", "Object"),
        _wire(material, "Stretch", "Noise", "Vector"),
        _wire(material, "Noise", "Tint"),
        _wire(material, "Tint", _SHADER, "Base Color"),
    ]


def _hollow(name: str, rim: float, depth: float, rounding: float) -> list[Edit]:
    return [
        _mesh_edit(name, "inset", {"facing": "+z"}, thickness=rim),
        _mesh_edit(name, "extrude", distance=-depth),
        _mesh_edit(name, "bevel", width=rounding, segments=4),
        _mesh_edit(name, "shade_smooth", angle=40),
    ]


MATERIALS = [
    _material("Oak", "#a9764a", 0.42),
    *_mottled("Oak", [3, 70, 1], [[0.3, "#6d4527"], [0.7, "#c0915f"]], detail=8),
    _material("Glaze", "#1f7a80", 0.12),
    *_mottled("Glaze", [40, 40, 9], [[0.3, "#0e555e"], [0.75, "#3a9fa0"]]),
    _material("Dough", "#c98a45", 0.6),
    *_mottled("Dough", [70, 70, 70], [[0.3, "#b86f2c"], [0.7, "#dca25c"]]),
    _material("Porcelain", "#f1ede4", 0.15),
    _material("Coffee", "#24110a", 0.08),
    _material("Icing", "#f0719e", 0.22),
    _material("Plaster", "#d9c7b0", 0.9),
    _material("Sugar", "#ffffff", 0.35),
    _node("Sugar", "Which", "object info"),
    _node(
        "Sugar",
        "Tint",
        "color ramp",
        {
            "color_ramp": [[0, "#fff8ee"], [0.3, "#ffd23c"], [0.55, "#3cb4e6"], [0.8, "#7bd66a"]],
            "color_ramp.interpolation": "constant",
        },
    ),
    _wire("Sugar", "Which", "Tint", output="Random"),
    _wire("Sugar", "Tint", _SHADER, "Base Color"),
]

MODELS = [
    {"op": "delete", "where": {"type": "mesh"}},
    _object("Table", "plane", [0, 0, 0], "Oak", size=2),
    {**_object("Wall", "plane", [0, 0.3, 0], "Plaster", size=2), "rotation": [90, 0, 0]},
    _object("Mug", "cylinder", [0.075, 0.065, 0.2], "Glaze", radius=0.041, depth=0.092, segments=64),
    *_hollow("Mug", rim=0.005, depth=0.084, rounding=0.0022),
    {
        **_object("Handle", "torus", [0.0675, 0, 0.003], "Glaze", major_radius=0.025, minor_radius=0.006),
        "parent": "Mug",
        "rotation": [90, 0, 0],
        "scale": [1, 1.15, 1.2],
    },
    _mesh_edit("Handle", "shade_smooth"),
    {**_object("Coffee", "cylinder", [0, 0, 0], "Coffee", radius=0.0365, depth=0.066, segments=64), "parent": "Mug"},
    _object("Plate", "cylinder", [*_DOUGHNUT_AT[:2], 0.1], "Porcelain", radius=0.082, depth=0.011, segments=96),
    *_hollow("Plate", rim=0.007, depth=0.006, rounding=0.0025),
    {"op": "drop", "name": "Mug"},
    {"op": "drop", "name": "Plate"},
    _object("Doughnut", "torus", _DOUGHNUT_AT, "Dough", major_radius=0.033, minor_radius=0.0195),
    _mesh_edit("Doughnut", "shade_smooth"),
    {"op": "duplicate", "name": "Doughnut", "new_name": "Icing"},
    _mesh_edit("Icing", "delete_faces", {"facing": [0.12, 0.08, -1], "angle": 92}),
    {"op": "assign_material", "name": "Icing", "material": "Icing"},
    _modifier("Icing", "solidify", thickness=0.0022, offset=1),
    _modifier("Icing", "subdivision", levels=2, render_levels=2),
    _modifier("Doughnut", "subdivision", levels=1, render_levels=2),
    {"op": "parent", "name": "Icing", "parent": "Doughnut"},
]

_SCATTER = "Sprinkles"
SPRINKLES = [
    {
        **_object("Sprinkle", "cylinder", [0, 0, -0.1], "Sugar", radius=0.0009, depth=0.0065, segments=8),
        "rotation": [90, 0, 0],
    },
    {"op": "apply", "name": "Sprinkle", "parts": ["rotation"]},
    _mesh_edit("Sprinkle", "shade_smooth", angle=60),
    {"op": "create", "kind": "node_group", "name": _SCATTER, "type": "geometry"},
    _node(_SCATTER, "Points", "distribute points on faces", {"inputs.Density": 22_000}),
    _node(_SCATTER, "Model", "object info", {"inputs.Object": "Sprinkle"}),
    _node(_SCATTER, "Angle", "random value", {"data_type": "float_vector", "inputs.Max": [0, 0, 6.28]}),
    _node(_SCATTER, "Place", "instance on points"),
    _node(_SCATTER, "Spin", "rotate instances"),
    _node(_SCATTER, "Join", "join geometry"),
    _wire(_SCATTER, "Group Input", "Points"),
    _wire(_SCATTER, "Group Input", "Points", "Density", "Density"),
    _wire(_SCATTER, "Points", "Place", "Points"),
    _wire(_SCATTER, "Points", "Place", "Rotation", "Rotation"),
    _wire(_SCATTER, "Model", "Place", "Instance"),
    _wire(_SCATTER, "Place", "Spin"),
    _wire(_SCATTER, "Angle", "Spin", "Rotation"),
    _wire(_SCATTER, "Spin", "Join"),
    _wire(_SCATTER, "Group Input", "Join"),
    _wire(_SCATTER, "Join", "Group Output"),
    _modifier("Icing", "nodes", node_group=_SCATTER),
]

LIGHTING = [
    {"op": "delete", "where": {"type": "light"}},
    {**_object("Window", "area", [-0.6, -0.15, 0.5], energy=9, size=0.45), "color": "#fff1dc"},
    {**_object("Fill", "area", [0.5, -0.5, 0.3], energy=1.2, size=0.6), "color": "#dce9ff"},
    {**_object("Rim", "area", [0.25, 0.25, 0.5], energy=1.6, size=0.2), "color": "#ffd9b0"},
    {"op": "aim", "where": {"type": "light"}, "target": "Doughnut"},
    {"op": "transform", "name": "Camera", "location": [0.01, -0.45, 0.25]},
    {"op": "aim", "name": "Camera", "target": [0.015, 0.01, 0.032]},
    {
        "op": "set",
        "name": "Camera",
        "settings": {"lens": 56, "dof.use_dof": True, "dof.focus_object": "Doughnut", "dof.aperture_fstop": 8},
    },
]
