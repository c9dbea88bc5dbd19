"""Writing a PNG, for hosts that hand over raw pixels."""

from __future__ import annotations

import struct
import zlib

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGB_8_BIT = (8, 2, 0, 0, 0)
_QUICK = 2


def from_rgba(pixels: bytes, width: int, height: int) -> bytes:
    """Rows come bottom first, as graphics cards give them. Alpha is dropped."""
    rgb = bytearray(pixels)
    del rgb[3::4]
    stride = width * 3
    rows = b"".join(b"\0" + rgb[row * stride : (row + 1) * stride] for row in reversed(range(height)))
    header = struct.pack(">2I5B", width, height, *_RGB_8_BIT)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(rows, _QUICK)) + _chunk(b"IEND", b"")


def _chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
