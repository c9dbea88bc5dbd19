"""Saying why a picture shows nothing."""

from __future__ import annotations

from ..hosts.interfaces.capture import LIT, Picture, Raster, Viewpoint, ViewportCapture
from . import framing, png, rasters

# Levels from 0 to 255.
_BLACK = 12
_DIM = 72  # nothing is brighter than this in a scene that only Blender's default grey world lights
_SAME_COLOUR = 4

_PIXELS_PER_BYTE_OF_A_BLANK_PNG = 20


def warnings(capture: ViewportCapture, picture: Picture, viewpoint: Viewpoint, shading: str | None) -> list[str]:
    """Nothing for a picture that shows something."""
    raster = _pixels_if_suspect(picture.image)
    if raster is None:
        return []
    if rasters.is_darker_than(raster, _BLACK):
        verdict = "The picture is all black."
    elif rasters.is_one_colour(raster, _SAME_COLOUR):
        verdict = "The picture is all one colour."
    elif shading == LIT and rasters.is_darker_than(raster, _DIM):
        verdict = "The picture is very dark."
    else:
        return []
    reasons = _out_of_sight(capture, viewpoint) + capture.why_blank(viewpoint, shading)
    return [" ".join([verdict, *(reasons or ['To see what is there, try view="perspective" with shading="solid".'])])]


def _pixels_if_suspect(image: Raster | bytes) -> Raster | None:
    """Decoding is slow, and a PNG that compresses badly cannot be blank."""
    if isinstance(image, Raster):
        return image
    pixels = png.plain_pixel_count(image)
    return png.decode(image) if len(image) * _PIXELS_PER_BYTE_OF_A_BLANK_PNG < pixels else None


def _out_of_sight(capture: ViewportCapture, viewpoint: Viewpoint) -> list[str]:
    box = capture.bounds(None)
    if box is None:
        return ["The scene has no visible geometry."]
    where = framing.why_out_of_sight(viewpoint, box)
    return [f"The objects are {where}: aim or move it, or use frame_objects."] if where else []
