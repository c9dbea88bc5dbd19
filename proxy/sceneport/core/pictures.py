"""Making a picture small enough for a model's client."""

from __future__ import annotations

import base64
import io
from typing import NamedTuple

from . import limits
from .tools import Image

_JPEG_QUALITY = 85
_STEP = 0.8  # of the sides, while even the JPEG is too large
_BEHIND_TRANSPARENCY = "#808080"


class Fitted(NamedTuple):
    image: Image
    note: str = ""  # for the model, if the picture now has fewer pixels than the answer says


def fit(image: Image, room: int = limits.PICTURE_BYTES) -> Fitted:
    """The picture itself if it fits. Otherwise it is scaled down, and becomes a JPEG if a PNG is still too large."""
    import PIL.Image

    picture: PIL.Image.Image = PIL.Image.open(io.BytesIO(base64.b64decode(image.base64)))
    width, height = picture.size
    if max(width, height) <= limits.PICTURE_PIXELS and len(image.base64) <= room:
        return Fitted(image)

    def saved(kind: str, **options: int) -> Image:
        file = io.BytesIO()
        picture.save(file, kind, **options)
        return Image(base64.b64encode(file.getvalue()).decode(), f"image/{kind}")

    picture = picture.convert("RGBA")
    if max(width, height) > limits.PICTURE_PIXELS:
        picture.thumbnail((limits.PICTURE_PIXELS, limits.PICTURE_PIXELS))
        image = saved("png")
    if len(image.base64) > room:
        backdrop = PIL.Image.new("RGBA", picture.size, _BEHIND_TRANSPARENCY)
        picture = PIL.Image.alpha_composite(backdrop, picture).convert("RGB")
        while len((image := saved("jpeg", quality=_JPEG_QUALITY)).base64) > room:
            side = max(picture.size) * _STEP
            picture.thumbnail((side, side))
    if picture.size == (width, height):
        return Fitted(image)
    note = f"The picture is shown at {picture.width}x{picture.height}. Pixels in the answer refer to {width}x{height}."
    return Fitted(image, note)
