"""A picture of the scene."""

from __future__ import annotations

import base64
import math
from typing import Any, Mapping

from .. import limits
from ..access import Access
from ..declarations.fields import optional
from ..declarations.values import FLAG, TEXT, integer_in, list_of, one_of
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..errors import SceneportError
from ..hosts.interfaces.abilities import PICTURES
from ..hosts.interfaces.capture import CAMERA, VIEWPORT, Box, Viewpoint
from ..hosts.interfaces.host import Host
from ..pictures import framing
from ..query.names import resolve_objects
from ..results.reading import EncodedImage, Picture

_VIEW = one_of(VIEWPORT, CAMERA, "front", "side", "top", "perspective")
_SIZE = integer_in(limits.SMALLEST_PICTURE_PIXELS, limits.LARGEST_PICTURE_PIXELS)
_EMPTY_STAGE: Box = ((-1, -1, -1), (1, 1, 1))


def _check(fields: Mapping[str, Any]) -> None:
    if fields["camera"] and fields["view"] not in (None, CAMERA):
        raise SceneportError(
            "invalid_argument", f"The {fields['view']} view has no camera.", "Leave out view or camera."
        )


@operation(
    Access.READ, needs=PICTURES, check=_check, example='dcc.capture_viewport("front", max_size=200)["image"]["base64"]'
)
def capture_viewport(
    call: Call,
    view: str | None = optional(_VIEW, "Default: the artist's. Without a window that is `perspective`."),
    frame_objects: list[str] | None = optional(list_of(TEXT), "Zoom to these."),
    max_size: int = optional(_SIZE, "Pixels on the longer side.", limits.PICTURE_PIXELS),
    camera: str | None = optional(TEXT, "Look through this one."),
    lit: bool = optional(FLAG, "Use the scene's lights; slower.", False),
) -> Picture:
    """See the scene; the artist's view stays as it is."""
    capture = call.host.capture
    subjects = resolve_objects(call.host, frame_objects) if frame_objects else None
    shown, viewpoint = _viewpoint(call.host, CAMERA if camera else view or VIEWPORT, camera)
    if subjects or not viewpoint.source:
        viewpoint = framing.framed(viewpoint, _finite(capture.bounds(subjects) or _EMPTY_STAGE))
    width = max(1, round(max_size * min(1, viewpoint.aspect)))
    height = max(1, round(max_size / max(1, viewpoint.aspect)))
    picture = capture.take(viewpoint, width, height, lit)
    image = EncodedImage(base64=base64.b64encode(picture.data).decode("ascii"), mime_type=picture.mime_type)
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
