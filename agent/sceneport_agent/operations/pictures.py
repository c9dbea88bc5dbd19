"""A picture of the scene."""

from __future__ import annotations

from typing import Any, Mapping, NoReturn

from .. import limits
from ..access import Access
from ..declarations.fields import optional
from ..declarations.values import FLAG, NUMBER, TEXT, integer_in, list_of, one_of
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..errors import SceneportError
from ..hosts.interfaces.abilities import PICTURES
from ..hosts.interfaces.capture import CAMERA, LIT, SHADINGS, VIEWPORT
from ..pictures.request import PictureRequest
from ..pictures.views import NAMES
from ..pictures.views import find as find_view
from ..query.names import resolve_objects
from ..results.reading import Picture
from ..workers.copies import SceneCopy
from ..workers.worker import Worker

_VIEW = one_of(*NAMES)
_SIZE = integer_in(limits.SMALLEST_PICTURE_PIXELS, limits.LARGEST_PICTURE_PIXELS)


def _check(fields: Mapping[str, Any]) -> None:
    view, views, frames = fields["view"], fields["views"], fields["frames"]
    for other in ("view", "frames"):
        if views and fields[other]:
            hint = "A sheet shows several `views`, or one `view` at several `frames`."
            raise SceneportError("invalid_argument", f"`views` and `{other}` do not go together.", hint)
    count = len(views or frames or ())
    if count > limits.SHEET_TILES:
        cause = f"A sheet holds at most {limits.SHEET_TILES} pictures, not {count:,}."
        raise SceneportError("invalid_argument", cause, "Ask for fewer, or for several sheets.")
    if fields["camera"] and CAMERA not in (views or [view or CAMERA]):
        cause = f"The {view or views[0]} view has no camera."
        raise SceneportError("invalid_argument", cause, 'Leave out `camera`, or ask for the view "camera".')
    if fields["lit"] and fields["shading"] not in (None, LIT):
        raise SceneportError("invalid_argument", f"The shading {fields['shading']} is not lit.", "Leave out `lit`.")


@operation(
    Access.READ, needs=PICTURES, check=_check, example='dcc.capture_viewport("front", max_size=200)["image"]["base64"]'
)
def capture_viewport(
    call: Call,
    view: str | None = optional(
        _VIEW, "From where. The default is the artist's view. Without a window that is `perspective`."
    ),
    frame_objects: list[str] | None = optional(list_of(TEXT), "Zoom to these."),
    max_size: int = optional(_SIZE, "In pixels. It is the longer side.", limits.PICTURE_PIXELS),
    camera: str | None = optional(TEXT, "Its name. The picture looks through it."),
    lit: bool = optional(FLAG, "Shading lit. It is the older way to ask for that.", False),
    views: list[str] | None = optional(list_of(_VIEW), "For one sheet. Each is labelled."),
    frames: list[float] | None = optional(
        list_of(NUMBER), "For one sheet. They share one framing that holds the whole motion, or the camera's."
    ),
    shading: str | None = optional(
        one_of(*SHADINGS),
        "The look. `material` needs no lights. `lit` uses the scene's own lights and world. Both are slower. "
        "The default is the artist's shading, or `solid` without a window.",
    ),
) -> Picture:
    """See the scene.

    The artist's view stays as it is.

    It shows the scene as it is now, poses without a key included. If a picture is black or empty, `warnings` says why.
    """
    host = call.host
    capture, shading = host.capture, LIT if lit else shading
    if shading and shading not in capture.shadings:
        cause = f"sceneport has no {shading} shading for {host.dcc_type}."
        raise SceneportError("unsupported", cause, "Leave out `shading`.")
    subjects = resolve_objects(host, frame_objects) if frame_objects else None
    camera = resolve_objects(host, [camera])[0] if camera else None
    request = PictureRequest(capture, call.job, subjects, camera, shading, max_size)
    if views:
        return request.sheet_of_views(views)
    view = CAMERA if camera else view or VIEWPORT
    if not frames:
        return request.single(view)
    call.transactions.wait_for_artist()  # a change of frame would disturb a drag
    found = find_view(capture, view, camera)
    if capture.has_unbaked_simulations():
        settings = {"subjects": subjects, "camera": camera, "shading": shading, "max_size": max_size}
        _continue_in_worker(
            call, view=found.name, viewpoint=found.viewpoint._asdict(), frames=frames, settings=settings
        )
    return request.sheet_of_frames(found, frames)


def _continue_in_worker(call: Call, **arguments: Any) -> NoReturn:
    def task(worker: Worker, copy: SceneCopy) -> Mapping[str, Any]:
        answer = worker.call("picture_in_worker", **arguments)
        warnings = [*worker.warnings, *answer.get("warnings", ())]
        return {**answer, "warnings": warnings} if warnings else answer

    call.workers.run(call.job, task)
