"""Colour ramps and curves, each read and written as one list."""

from __future__ import annotations

from typing import Any

import bpy

from ....declarations.colors import linear_color
from ....declarations.values import NUMBER, list_of
from ....errors import SceneportError

RAMP_NAMES = ("color_ramp", "color_ramp.elements", "ramp", "stops")

_MOST_STOPS = 32  # Blender's own limit
_MOST_POINTS = 256
_CURVE_NAMES = {1: ("curve",), 3: ("curve.x", "curve.y", "curve.z"), 4: ("curve.r", "curve.g", "curve.b", "curve")}
_POSITION = NUMBER.narrowed("a number from 0 to 1", lambda value: 0 <= value <= 1)
_POINTS = list_of(list_of(NUMBER).narrowed("a pair", lambda pair: len(pair) == 2)).narrowed(
    f"a list of 2 to {_MOST_POINTS} points, each [x, y]", lambda points: 2 <= len(points) <= _MOST_POINTS
)


def curves_of(node: Any) -> dict[str, Any]:
    """By the attribute that sets each."""
    mapping = getattr(node, "mapping", None)
    curves = list(mapping.curves) if isinstance(mapping, bpy.types.CurveMapping) else []
    return dict(zip(_CURVE_NAMES.get(len(curves), ()), curves))


def read(node: Any) -> dict[str, Any]:
    """As `set` takes them."""
    found: dict[str, Any] = {
        name: [list(each.location) for each in curve.points] for name, curve in curves_of(node).items()
    }
    if hasattr(node, "color_ramp"):
        found["color_ramp"] = [
            {"position": each.position, "color": list(each.color)} for each in node.color_ramp.elements
        ]
        found["color_ramp.interpolation"] = node.color_ramp.interpolation
    return found


def write_stops(ramp: Any, value: Any) -> None:
    if not isinstance(value, list) or not 1 <= len(value) <= _MOST_STOPS:
        hint = 'Such as [[0, "#000000"], [0.6, [0.8, 0.2, 0.1]]]. Blending is color_ramp.interpolation.'
        raise SceneportError("invalid_argument", f"A colour ramp takes a list of 1 to {_MOST_STOPS} stops.", hint)
    stops = sorted(
        (_stop(each, index / max(len(value) - 1, 1)) for index, each in enumerate(value)), key=lambda s: s[0]
    )
    while len(ramp.elements) > 1:
        ramp.elements.remove(ramp.elements[-1])
    ramp.elements[0].position = stops[0][0]
    for position, _ in stops[1:]:
        ramp.elements.new(position)
    for element, (_, color) in zip(ramp.elements, stops):
        element.color = [*color, 1][:4]


def write_points(node: Any, attribute: str, value: Any) -> None:
    wanted, points = sorted(_POINTS.parse(attribute, value)), curves_of(node)[attribute].points
    while len(points) > 2:
        points.remove(points[1])
    points[0].location, points[1].location = wanted[0], wanted[-1]
    for x, y in wanted[1:-1]:
        points.new(x, y)
    mapping, (xs, ys) = node.mapping, zip(*wanted)
    # Blender would move points that lie outside these bounds.
    mapping.clip_min_x, mapping.clip_max_x = min(mapping.clip_min_x, *xs), max(mapping.clip_max_x, *xs)
    mapping.clip_min_y, mapping.clip_max_y = min(mapping.clip_min_y, *ys), max(mapping.clip_max_y, *ys)
    mapping.update()
    node.mute = node.mute  # a curve's points do not tell the graph that they changed


def _stop(given: Any, even_position: float) -> tuple[float, list[float]]:
    """From `[position, colour]`, from an object with those two, or from a colour alone."""
    if isinstance(given, dict):
        given = [given.get("position", even_position), given.get("color")]
    position, color = given if isinstance(given, list) and len(given) == 2 else (even_position, given)
    return _POSITION.parse("position", position), linear_color("color", color)
