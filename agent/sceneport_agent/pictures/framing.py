"""Where to stand so that a box fills the picture."""

from __future__ import annotations

import itertools
import math
from typing import Sequence

from ..hosts.interfaces.capture import Box, Vector, Viewpoint

_MARGIN = 1.1
_SMALLEST_REACH = 0.5  # of the space shown around a mere point

# From the subject towards the eye, and what is up in the picture, in a world whose Y is up.
_DIRECTIONS: dict[str, tuple[Vector, Vector]] = {
    "front": ((0, 0, 1), (0, 1, 0)),
    "side": ((1, 0, 0), (0, 1, 0)),
    "top": ((0, 1, 0), (0, 0, -1)),
    "perspective": ((0.8, 0.65, 1), (0, 1, 0)),
}


def standard_viewpoint(view: str, up_axis: str) -> Viewpoint:
    """Only its direction and projection mean anything until it is framed."""
    back, up = ((x, -z, y) if up_axis == "z" else (x, y, z) for x, y, z in _DIRECTIONS[view])
    back = _unit(back)
    right = _unit(_cross(up, back))
    return Viewpoint((0, 0, 0), right, _cross(back, right), back, ortho_width=None if view == "perspective" else 1.0)


def framed(viewpoint: Viewpoint, box: Box) -> Viewpoint:
    """It looks the same way, at the box's centre."""
    centre = [(low + high) / 2 for low, high in zip(*box)]
    reach = [(high - low) / 2 for low, high in zip(*box)]
    if not any(reach):
        reach = [_SMALLEST_REACH] * 3
    radius = math.sqrt(sum(each * each for each in reach))
    corners = [(x, y, z) for x, y, z in itertools.product(*((-each, each) for each in reach))]
    # For each corner: the half width that a picture needs to hold it, and how much nearer it is than the centre.
    needs = [
        (
            max(abs(_dot(each, viewpoint.right)), abs(_dot(each, viewpoint.up)) * viewpoint.aspect),
            _dot(each, viewpoint.back),
        )
        for each in corners
    ]
    if viewpoint.ortho_width is None:
        slope = math.tan(viewpoint.field_of_view / 2)
        distance = max(radius * _MARGIN, *(half * _MARGIN / slope + nearer for half, nearer in needs))
        width = None
    else:
        distance = radius * _MARGIN
        width = 2 * _MARGIN * (max(half for half, _ in needs) or radius)
    x, y, z = (at + distance * along for at, along in zip(centre, viewpoint.back))
    return viewpoint._replace(
        eye=(x, y, z), ortho_width=width, near=distance / 100, far=distance * 100, source=None, camera=None
    )


def why_out_of_sight(viewpoint: Viewpoint, box: Box) -> str | None:
    """Where the box lies if no part of it can be in the picture. Completes "The objects are ..."."""
    offsets = [[at - eye for at, eye in zip(corner, viewpoint.eye)] for corner in itertools.product(*zip(*box))]
    seen = [[_dot(each, axis) for axis in (viewpoint.right, viewpoint.up, viewpoint.back)] for each in offsets]
    depths = [-z for _, _, z in seen]
    if max(depths) <= 0:
        return "behind the camera, which faces away from them"
    if max(depths) < viewpoint.near:
        return f"nearer than the camera's clipping starts, at {viewpoint.near:g}"
    if min(depths) > viewpoint.far:
        return f"further away than the camera's clipping ends, at {viewpoint.far:g}"
    slope = math.tan(viewpoint.field_of_view / 2)
    halves = [viewpoint.ortho_width / 2 if viewpoint.ortho_width else depth * slope for depth in depths]
    for side, axis, scale in (
        ("to the right of", 0, 1),
        ("to the left of", 0, -1),
        ("above", 1, viewpoint.aspect),
        ("below", 1, -viewpoint.aspect),
    ):
        if all(corner[axis] * scale > half for corner, half in zip(seen, halves)):
            return f"{side} what the camera sees"
    return None


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(one, other))


def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _unit(vector: Vector) -> Vector:
    length = math.sqrt(_dot(vector, vector))
    return vector[0] / length, vector[1] / length, vector[2] / length
