"""A picture of the scene."""

from __future__ import annotations

import base64
import math
from typing import TYPE_CHECKING, Any

from .. import limits
from ..access import Access
from ..errors import SceneportError
from ..hosts.interfaces.capture import CAMERA, VIEWPORT, Box, Viewpoint
from ..pictures import framing
from ..query.names import resolve_objects
from .registry import Call, operation

if TYPE_CHECKING:
    from typing import Literal

    from ..hosts.interfaces.host import Host

_EMPTY_STAGE: Box = ((-1, -1, -1), (1, 1, 1))


@operation(Access.READ)
def capture_viewport(
    call: Call,
    view: Literal["viewport", "camera", "front", "side", "top", "perspective"] | None = None,
    frame_objects: list[str] | None = None,
    max_size: int = limits.PICTURE_PIXELS,
    camera: str | None = None,
    lit: bool = False,
) -> dict[str, Any]:
    if not limits.SMALLEST_PICTURE_PIXELS <= max_size <= limits.LARGEST_PICTURE_PIXELS:
        hint = f"Ask for {limits.SMALLEST_PICTURE_PIXELS} to {limits.LARGEST_PICTURE_PIXELS} pixels."
        raise SceneportError("invalid_argument", f"A max_size of {max_size} is out of range.", hint)
    if camera and view not in (None, CAMERA):
        raise SceneportError("invalid_argument", f"The {view} view has no camera.", "Leave out view or camera.")
    capture = call.host.capture
    subjects = resolve_objects(call.host, frame_objects) if frame_objects else None
    shown, viewpoint = _viewpoint(call.host, CAMERA if camera else view or VIEWPORT, camera)
    if subjects or not viewpoint.source:
        viewpoint = framing.framed(viewpoint, _finite(capture.bounds(subjects) or _EMPTY_STAGE))
    width = max(1, round(max_size * min(1, viewpoint.aspect)))
    height = max(1, round(max_size / max(1, viewpoint.aspect)))
    picture = capture.take(viewpoint, width, height, lit)
    image = {"base64": base64.b64encode(picture.data).decode("ascii"), "mime_type": picture.mime_type}
    return {"width": width, "height": height, "method": picture.method, "view": shown, "image": image}


def _viewpoint(host: Host, view: str, camera: str | None) -> tuple[str, Viewpoint]:
    """And the view that it really is, since a headless host has no viewport."""
    capture = host.capture
    if view == CAMERA:
        found = capture.camera_viewpoint(resolve_objects(host, [camera])[0] if camera else None)
        if found:
            return view, found
        cause = f"'{camera}' is not a camera." if camera else "The scene has no active camera."
        raise SceneportError("not_found", cause, "Name one with `camera`: get_dcc_scene_info lists them.")
    if view == VIEWPORT:
        found = capture.artist_viewpoint()
        if found:
            return view, found
        view = "perspective"
    return view, framing.standard_viewpoint(view, capture.up_axis)


def _finite(box: Box) -> Box:
    if not all(math.isfinite(each) for corner in box for each in corner):
        hint = "Name others in frame_objects, and check the transforms with query_scene."
        raise SceneportError("host_error", "An object's bounds are not finite, so it cannot be framed.", hint)
    return box
