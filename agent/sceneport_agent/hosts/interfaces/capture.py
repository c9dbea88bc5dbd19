"""Taking a picture. The choice of viewpoint, the framing and the size are shared; an adapter draws what it is told."""

from __future__ import annotations

import abc
from typing import NamedTuple, Sequence, Tuple

Vector = Tuple[float, float, float]
Box = Tuple[Vector, Vector]  # the lowest and the highest corner, in world space

VIEWPORT = "viewport"
CAMERA = "camera"


class Viewpoint(NamedTuple):
    """A camera in world space and scene units. `right`, `up` and `back` are the unit X, Y and Z rows of its matrix."""

    eye: Vector
    right: Vector
    up: Vector
    back: Vector  # it looks the other way
    aspect: float = 4 / 3  # width over height
    field_of_view: float = 0.7  # across the width, in radians
    ortho_width: float | None = None  # set for a parallel projection
    near: float = 0.1
    far: float = 1000.0
    source: str | None = None  # VIEWPORT or CAMERA while it is that view unchanged, which the host may draw directly
    camera: str | None = None  # the unique name of the camera, with CAMERA


class Picture(NamedTuple):
    data: bytes
    method: str  # how the host drew it, in a word
    mime_type: str = "image/png"


class ViewportCapture(abc.ABC):
    """The artist's view, selection, render settings, undo history and modified flag stay as they were."""

    up_axis = "y"  # or "z"

    @abc.abstractmethod
    def artist_viewpoint(self) -> Viewpoint | None:
        """With `source=VIEWPORT`. None without a 3D view."""

    @abc.abstractmethod
    def camera_viewpoint(self, name: str | None) -> Viewpoint | None:
        """With `source=CAMERA`: of that object, or of the scene's own camera. None if it is no camera, or none."""

    @abc.abstractmethod
    def bounds(self, names: Sequence[str] | None) -> Box | None:
        """Around these objects and what is under them, or around all visible geometry. None if there is nothing."""

    @abc.abstractmethod
    def take(self, viewpoint: Viewpoint, width: int, height: int, lit: bool) -> Picture:
        """`lit` asks for the scene's own lights and materials, where the host can, instead of plain shading."""
