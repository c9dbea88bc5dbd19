"""One sheet that shows a scene before and after a change, from the same place."""

from __future__ import annotations

from typing import Sequence

from ..hosts.interfaces.capture import CAMERA, LIT, MATERIAL, SOLID, Box, Viewpoint
from ..hosts.interfaces.host import Host
from ..results.writing import Changes
from . import framing, png, views
from .sheet import Sheet

_LABELS = ("before", "after")
_SURROUNDINGS = 0.2  # of the changed objects' size, shown around them so that one can tell where they are
_MOST_SUBJECTS = 500


class BeforeAndAfter:
    """Call `measure` in both states, and then `take` in both."""

    def __init__(self, host: Host, changes: Changes, view: str, artists: Viewpoint | None, max_size: int) -> None:
        self._host = host
        self._view = view
        self._artists = artists
        self._max_size = max_size
        self._shading = next(each for each in _shadings_for(changes) if each in host.capture.shadings)
        self._subjects = [*changes["created"], *changes["deleted"], *(each["name"] for each in changes["modified"])]
        self._subject_boxes: list[Box] = []
        self._scene_boxes: list[Box | None] = []
        self._sheet: Sheet | None = None

    def measure(self) -> None:
        """The changed objects. It is the whole scene where light changes, or where they are mere points."""
        capture, box = self._host.capture, None
        if self._shading != LIT and len(self._subjects) <= _MOST_SUBJECTS:
            present = [name for name, found in self._host.find_objects(self._subjects).items() if found]
            if any(_has_size(capture.bounds([name])) for name in present):
                box = capture.bounds(present)
        if box:
            self._subject_boxes.append(_widened(box))
        else:
            self._scene_boxes.append(capture.bounds(None))

    def take(self) -> None:
        """First before, and then after."""
        viewpoint = self._viewpoint()
        sheet = self._sheet = self._sheet or Sheet(_LABELS, viewpoint.aspect, self._max_size)
        size = views.size_within(viewpoint.aspect, sheet.grid.width, sheet.grid.height)
        sheet.add(_LABELS[len(sheet.tiles)], png.decode(self._host.capture.take(viewpoint, *size, self._shading).image))

    def as_png(self) -> bytes:
        assert self._sheet
        return png.encode(self._sheet.raster())

    def _viewpoint(self) -> Viewpoint:
        found = self._artists or views.find(self._host.capture, self._view, None).viewpoint
        if self._view == CAMERA:
            return found
        # Square, so that the two stand side by side.
        return framing.framed(found._replace(aspect=1.0), views.box_around(self._subject_boxes or self._scene_boxes))


def _shadings_for(changes: Changes) -> Sequence[str]:
    kinds = {each["kind"] for each in changes["other"]}
    fields = {field for each in changes["modified"] for field in each["fields"]}
    if kinds & {"light", "world"}:
        return LIT, SOLID
    return (MATERIAL, SOLID) if kinds & {"material", "image", "node_group"} or "materials" in fields else (SOLID,)


def _has_size(box: Box | None) -> bool:
    return box is not None and box[0] != box[1]


def _widened(box: Box) -> Box:
    margin = _SURROUNDINGS / 2 * max(high - low for low, high in zip(*box))
    (x, y, z), (far_x, far_y, far_z) = box
    return (x - margin, y - margin, z - margin), (far_x + margin, far_y + margin, far_z + margin)
