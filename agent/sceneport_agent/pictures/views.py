"""From the name of a view to the viewpoint that shows it."""

from __future__ import annotations

import itertools
import math
from typing import Iterable, NamedTuple

from ..errors import SceneportError
from ..hosts.interfaces.capture import CAMERA, VIEWPORT, Box, Viewpoint, ViewportCapture
from . import framing

NAMES = (VIEWPORT, CAMERA, "front", "side", "top", "perspective")

_EMPTY_STAGE: Box = ((-1, -1, -1), (1, 1, 1))


class View(NamedTuple):
    name: str  # of the view that it really is, since a headless host has no viewport
    viewpoint: Viewpoint


def find(capture: ViewportCapture, name: str, camera: str | None) -> View:
    """A viewpoint without a `source` still has to be framed."""
    if name == CAMERA:
        found = capture.camera_viewpoint(camera)
        if found:
            return View(name, found)
        cause = f"'{camera}' is not a camera." if camera else "The scene has no active camera."
        raise SceneportError("not_found", cause, "Name one with `camera`: get_dcc_scene_info lists them.")
    if name == VIEWPORT:
        found = capture.artist_viewpoint()
        if found:
            return View(name, found)
        name = "perspective"
    return View(name, framing.standard_viewpoint(name, capture.up_axis))


def box_around(boxes: Iterable[Box | None]) -> Box:
    corners = [corner for box in boxes if box for corner in box] or _EMPTY_STAGE
    if not all(map(math.isfinite, itertools.chain(*corners))):
        hint = "Name others in frame_objects, and check the transforms with query_scene."
        raise SceneportError("host_error", "An object's bounds are not finite, so it cannot be framed.", hint)
    x, y, z = zip(*corners)
    return (min(x), min(y), min(z)), (max(x), max(y), max(z))


def size_within(aspect: float, width: int, height: int) -> tuple[int, int]:
    return max(1, min(width, round(height * aspect))), max(1, min(height, round(width / aspect)))
