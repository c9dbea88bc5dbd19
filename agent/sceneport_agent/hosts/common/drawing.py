"""For captures whose host draws into a file, and describes a camera by a matrix."""

from __future__ import annotations

import itertools
import math
import tempfile
from pathlib import Path
from typing import Any, Callable, Iterable, Sequence

from ...errors import SceneportError
from ..interfaces.capture import Box, Picture, Vector, Viewpoint


def drawn_to_file(method: str, draw: Callable[[str], object]) -> Picture:
    """`draw` gets a path without a suffix. Hosts add frame numbers and folders, and may leave an empty file."""
    with tempfile.TemporaryDirectory(prefix="sceneport-") as folder:
        draw(Path(folder, "picture").as_posix())
        for path in sorted(Path(folder).rglob("*.png")):
            if path.stat().st_size:
                return Picture(path.read_bytes(), method)
    hint = "Make sure that a 3D view is visible, or that a host without a window has a graphics card."
    raise SceneportError("host_error", f"The host's {method} drew no picture.", hint)


def viewpoint_at(matrix: Sequence[float], **lens: Any) -> Viewpoint:
    """From a row-major world matrix."""
    right, up, back = (_unit(matrix[row : row + 3]) for row in (0, 4, 8))
    return Viewpoint((matrix[12], matrix[13], matrix[14]), right, up, back, **lens)


def matrix_of(viewpoint: Viewpoint) -> list[float]:
    return [*viewpoint.right, 0.0, *viewpoint.up, 0.0, *viewpoint.back, 0.0, *viewpoint.eye, 1.0]


def focal_length(viewpoint: Viewpoint, aperture: float) -> float:
    return aperture / 2 / math.tan(viewpoint.field_of_view / 2)


def box_around(points: Iterable[Sequence[float]]) -> Box | None:
    axes = list(zip(*points))
    if not axes:
        return None
    x, y, z = axes
    return (min(x), min(y), min(z)), (max(x), max(y), max(z))


def corners(low: Sequence[float], high: Sequence[float]) -> Iterable[Sequence[float]]:
    return itertools.product(*zip(low, high))


def _unit(row: Sequence[float]) -> Vector:
    length = math.sqrt(sum(each * each for each in row)) or 1.0
    return row[0] / length, row[1] / length, row[2] / length
