"""Taking what one call asks for: a picture, or a sheet of views or frames."""

from __future__ import annotations

import base64
from dataclasses import dataclass, field
from typing import Iterator, Sequence, TypeVar

from ..errors import SceneportError
from ..hosts.interfaces.capture import CAMERA, Box, Raster, Viewpoint, ViewportCapture
from ..results.reading import EncodedImage, Picture
from ..runtime.jobs import Job
from . import blank, framing, png, views
from .sheet import Sheet

T = TypeVar("T")

_MIXED_ASPECT = 4 / 3  # of the tiles, when the views differ in shape


@dataclass
class PictureRequest:
    capture: ViewportCapture
    job: Job
    subjects: Sequence[str] | None
    camera: str | None
    shading: str | None
    max_size: int
    _method: str = field(default="", init=False)
    _labels_of_warning: dict[str, list[str]] = field(default_factory=dict, init=False)

    def single(self, name: str) -> Picture:
        [view] = self._framed([name])
        size = views.size_within(view.viewpoint.aspect, self.max_size, self.max_size)
        return self._answer(self._take(view.viewpoint, *size), *size, view.name)

    def sheet_of_views(self, names: Sequence[str]) -> Picture:
        found = self._framed(names)
        labels, aspects = [view.name for view in found], {view.viewpoint.aspect for view in found}
        sheet = Sheet(labels, aspects.pop() if len(aspects) == 1 else _MIXED_ASPECT, self.max_size)
        for view in self._with_progress(found):
            self._add_tile(sheet, view.name, view.viewpoint)
        return self._sheet_answer(sheet, ", ".join(labels))

    def sheet_of_frames(self, view: views.View, frames: Sequence[float]) -> Picture:
        """A camera is followed from frame to frame. Any other view stands still, and holds the whole motion."""
        labels = [f"frame {round(frame, 3):.10g}" for frame in frames]
        sheet = Sheet(labels, view.viewpoint.aspect, self.max_size)
        still = None
        if self.subjects or view.name != CAMERA:
            still = framing.framed(view.viewpoint, views.box_around(map(self._bounds_at, frames)))
        for label, frame in self._with_progress(list(zip(labels, frames))):
            with self.capture.at_frame(frame):
                self._add_tile(sheet, label, still or views.find(self.capture, CAMERA, self.camera).viewpoint)
        return self._sheet_answer(sheet, view.name)

    def _framed(self, names: Sequence[str]) -> list[views.View]:
        found = [views.find(self.capture, name, self.camera) for name in names]
        box = None
        for index, view in enumerate(found):
            if self.subjects or not view.viewpoint.source:
                box = box or views.box_around([self.capture.bounds(self.subjects)])
                found[index] = view._replace(viewpoint=framing.framed(view.viewpoint, box))
        return found

    def _bounds_at(self, frame: float) -> Box | None:
        self._stop_if_cancelled()
        with self.capture.at_frame(frame):
            return self.capture.bounds(self.subjects)

    def _with_progress(self, items: Sequence[T]) -> Iterator[T]:
        for done, item in enumerate(items):
            self.job.progress = {"done": done, "total": len(items)}
            self._stop_if_cancelled()
            yield item
        self.job.progress = {"done": len(items), "total": len(items)}

    def _stop_if_cancelled(self) -> None:
        """Only between pictures: an interrupt in the middle of one could leave a setting changed."""
        if self.job.interrupter.requested:
            raise SceneportError("cancelled", "The sheet was cancelled.", "The scene is as it was.")

    def _add_tile(self, sheet: Sheet, label: str, viewpoint: Viewpoint) -> None:
        size = views.size_within(viewpoint.aspect, sheet.grid.width, sheet.grid.height)
        sheet.add(label, png.decode(self._take(viewpoint, *size, label)))

    def _take(self, viewpoint: Viewpoint, width: int, height: int, label: str = "") -> Raster | bytes:
        picture = self.capture.take(viewpoint, width, height, self.shading)
        self._method = picture.method
        for warning in (*picture.warnings, *blank.warnings(self.capture, picture, viewpoint, self.shading)):
            self._labels_of_warning.setdefault(warning, []).extend([label] if label else [])
        return picture.image

    def _sheet_answer(self, sheet: Sheet, view: str) -> Picture:
        answer = self._answer(sheet.raster(), sheet.width, sheet.height, view)
        answer["tiles"] = sheet.tiles
        return answer

    def _answer(self, image: Raster | bytes, width: int, height: int, view: str) -> Picture:
        encoded = EncodedImage(base64=base64.b64encode(png.encode(image)).decode("ascii"), mime_type="image/png")
        answer = Picture(width=width, height=height, method=self._method, view=view, image=encoded)
        if self._labels_of_warning:
            answer["warnings"] = [
                f"{', '.join(labels)}: {warning}" if labels else warning
                for warning, labels in self._labels_of_warning.items()
            ]
        return answer
