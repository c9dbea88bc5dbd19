"""Writing a PNG from raw pixels, and reading one that a host wrote."""

from __future__ import annotations

import struct
import zlib
from typing import Iterator

from ..errors import SceneportError
from ..hosts.interfaces.capture import Raster
from . import rasters

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HEADER = struct.Struct(">2I5B")
_HEADER_AT = 16
_RGB_8_BIT = (8, 2, 0, 0, 0)
_QUICK = 2
_CHANNELS_OF_COLOUR_TYPE = {0: 1, 2: 3, 4: 2, 6: 4}  # grey or RGB, without and with alpha
_SUB, _UP, _AVERAGE = 1, 2, 3  # row filters; 0 is none and 4 is Paeth


def encode(image: Raster | bytes) -> bytes:
    if not isinstance(image, Raster):
        return image
    header = _HEADER.pack(image.width, image.height, *_RGB_8_BIT)
    data = zlib.compress(b"\0" + b"\0".join(rasters.rows(image)), _QUICK)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", data) + _chunk(b"IEND", b"")


def decode(image: Raster | bytes) -> Raster:
    """Alpha is dropped, and 16 bits become 8."""
    if isinstance(image, Raster):
        return image
    if not plain_pixel_count(image):
        cause = "The host wrote a kind of PNG that cannot be put on a sheet."
        raise SceneportError("unsupported", cause, "Take one picture at a time.")
    width, height, bits, colour_type, *_ = _HEADER.unpack_from(image, _HEADER_AT)
    channels, sample = _CHANNELS_OF_COLOUR_TYPE[colour_type], bits // 8
    step = channels * sample
    data = zlib.decompress(b"".join(body for name, body in _chunks(image) if name == b"IDAT"))
    pixels, row = bytearray(), bytearray(width * step)
    for start in range(0, len(data), len(row) + 1):
        row = _unfiltered(data[start], bytearray(data[start + 1 : start + 1 + len(row)]), row, step)
        pixels += row
    firsts = (0, sample, 2 * sample) if channels >= 3 else (0, 0, 0)
    return rasters.from_channels(width, height, *(bytes(pixels[first::step]) for first in firsts))


def plain_pixel_count(png: bytes) -> int:
    """How many pixels `decode` would give: none for an interlaced PNG, or one with a palette."""
    if not png.startswith(_SIGNATURE) or len(png) < _HEADER_AT + _HEADER.size:
        return 0
    width, height, bits, colour_type, _, _, interlaced = _HEADER.unpack_from(png, _HEADER_AT)
    return width * height if bits >= 8 and colour_type in _CHANNELS_OF_COLOUR_TYPE and not interlaced else 0


def _chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def _chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = len(_SIGNATURE)
    while at < len(png):
        size, name = struct.unpack_from(">I4s", png, at)
        yield name, png[at + 8 : at + 8 + size]
        at += size + 12


def _unfiltered(method: int, row: bytearray, above: bytearray, step: int) -> bytearray:
    for at in range(len(row)) if method else ():
        up = above[at]
        left, corner = (row[at - step], above[at - step]) if at >= step else (0, 0)
        if method == _SUB:
            predicted = left
        elif method == _UP:
            predicted = up
        elif method == _AVERAGE:
            predicted = (left + up) // 2
        else:
            to_left, to_up, to_corner = abs(up - corner), abs(left - corner), abs(left + up - 2 * corner)
            predicted = left if to_left <= to_up and to_left <= to_corner else up if to_up <= to_corner else corner
        row[at] = (row[at] + predicted) & 255
    return row
