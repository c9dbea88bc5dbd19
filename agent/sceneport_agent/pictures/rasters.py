"""Raw pixels. Everything here works on whole rows or channels, since a loop over pixels is slow in Python."""

from __future__ import annotations

from ..hosts.interfaces.capture import Raster


def from_bottom_up(pixels: bytes, width: int, height: int, channels: str) -> Raster:
    """From rows that come bottom first, as graphics cards give them. `channels` is an order such as "BGR" or "RGBA"."""
    step = len(channels)
    stride = width * step
    upright = b"".join(pixels[row * stride : (row + 1) * stride] for row in reversed(range(height)))
    return from_channels(width, height, *(upright[channels.index(each) :: step] for each in "RGB"))


def from_channels(width: int, height: int, *channels: bytes) -> Raster:
    rgb = bytearray(width * height * 3)
    rgb[0::3], rgb[1::3], rgb[2::3] = channels
    return Raster(width, height, bytes(rgb))


def rows(raster: Raster) -> list[bytes]:
    stride = raster.width * 3
    return [raster.rgb[row * stride : (row + 1) * stride] for row in range(raster.height)]


def is_darker_than(raster: Raster, level: int) -> bool:
    """Apart from a few stray pixels, which the noise of a quick render leaves."""
    return len(raster.rgb.translate(None, bytes(range(level)))) <= len(raster.rgb) // 2000


def is_one_colour(raster: Raster, tolerance: int) -> bool:
    for first in range(3):
        level = raster.rgb[first]
        alike = bytes(range(max(0, level - tolerance), min(255, level + tolerance) + 1))
        if raster.rgb[first::3].translate(None, alike):
            return False
    return True
