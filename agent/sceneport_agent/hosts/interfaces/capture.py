"""Taking a picture. The choice of viewpoint, the framing and the size are shared; an adapter draws what it is told."""

from __future__ import annotations

import abc
from typing import ContextManager, Iterator, NamedTuple, Sequence, Tuple

from ...errors import SceneportError

Vector = Tuple[float, float, float]
Box = Tuple[Vector, Vector]  # the lowest and the highest corner, in world space

VIEWPORT = "viewport"
CAMERA = "camera"

SOLID, WIREFRAME, MATERIAL, LIT = SHADINGS = ("solid", "wireframe", "material", "lit")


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


class Raster(NamedTuple):
    width: int
    height: int
    rgb: bytes  # three bytes for each pixel, top row first


class Picture(NamedTuple):
    image: Raster | bytes  # the pixels, or a PNG
    method: str  # how the host drew it, in a word
    warnings: Sequence[str] = ()


class ViewportCapture(abc.ABC):
    """The artist's view, selection, render settings, undo history and modified flag stay as they were."""

    up_axis = "y"  # or "z"
    shadings: Sequence[str] = (SOLID, LIT)  # those that `take` accepts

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
    def take(self, viewpoint: Viewpoint, width: int, height: int, shading: str | None) -> Picture:
        """Without a shading, use the artist's, or else SOLID. LIT is the scene's own lights, where the host can."""

    def at_frame(self, frame: float) -> ContextManager[object]:
        """Show that frame inside the `with` block. Afterwards all is as it was, values without a key included."""
        hint = "Go to each frame with set_dcc_frame, and take a picture there."
        raise SceneportError("unsupported", "sceneport cannot picture other frames in this host.", hint)

    def has_unbaked_simulations(self) -> bool:
        """If so, other frames are pictured in a worker: a jump in time would show them wrongly, and spoil a cache."""
        return False

    def play_simulations(self, until: float) -> Iterator[tuple[int, int]]:
        """In a worker, fill the caches up to that frame. Yields how many frames are done, and of how many."""
        return iter(())

    def why_blank(self, viewpoint: Viewpoint, shading: str | None) -> list[str]:
        """The host's own reasons for a picture that came out dark or of one colour, each with its remedy."""
        return []
