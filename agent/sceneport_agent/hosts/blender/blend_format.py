"""The only code that reads or changes the bytes of a .blend file.

Python cannot give the open scene a name without writing over the file of that name. Blender's Recover can: it takes the
name from a field of the file, which only Blender's own auto-saves fill in. So we fill it in. The field's place comes
from the description of its structs that every .blend file carries, and nothing is written unless a value that we know
is found where that description says.
"""

from __future__ import annotations

import math
import os
import re
import struct
from pathlib import Path
from typing import BinaryIO

_MAGIC = b"BLENDER"
_COMPRESS_FLAG = 1 << 1  # G_FILE_COMPRESS
_TAIL_BYTES = 1 << 20  # the description is the last block, of about 130 KB
_POINTER_BYTES = 8


def is_compressed(path: str) -> bool | None:
    """None if there is no such file to read."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (an empty path must not mean the current folder)
            return file.read(len(_MAGIC)) != _MAGIC
    except OSError:
        return None


def mark_as_auto_save(path: Path, scene_path: str) -> bool:
    """Make Recover open this uncompressed file as `scene_path`, which later saves then compress as that file is.

    Returns False, with the file unchanged, if its layout is not understood.
    """
    with path.open("r+b") as file:
        try:
            start, block = _read_globals(file)
            _fill_in(block, _fields_of(file, b"FileGlobal"), scene_path)
        except (ValueError, LookupError, struct.error):
            return False
        file.seek(start)
        file.write(block)
    return True


def _fill_in(block: bytearray, fields: dict[bytes, slice], scene_path: str) -> None:
    # Blender stores its subversion twice, as text and as a number.
    known_value_holds = int(block[fields[b"subvstr"]]) == struct.unpack("<h", block[fields[b"subversion"]])[0]
    if not known_value_holds or max(each.stop for each in fields.values()) != len(block):
        raise ValueError("the block is not as described")
    place, name = fields.get(b"filepath") or fields[b"filename"], os.fsencode(scene_path)
    if len(name) >= len(block[place]):
        raise ValueError("the name does not fit")
    block[place] = name.ljust(len(block[place]), b"\0")
    compressed = is_compressed(scene_path)
    if compressed is not None:
        (flags,) = struct.unpack("<i", block[fields[b"fileflags"]])
        block[fields[b"fileflags"]] = struct.pack("<i", flags & ~_COMPRESS_FLAG | _COMPRESS_FLAG * compressed)


def _read_globals(file: BinaryIO) -> tuple[int, bytearray]:
    """The block of the file's own settings, and where it starts."""
    header = file.read(12)
    if header.startswith(b"BLENDER17-01"):  # from Blender 5.0
        file.seek(17)
        block_header = struct.Struct("<4s12xq8x")
    elif header.startswith(b"BLENDER-v"):
        block_header = struct.Struct("<4si16x")
    else:
        raise ValueError("an unknown header")
    while True:
        code, size = block_header.unpack(file.read(block_header.size))
        if size < 0:
            raise ValueError("a damaged block")
        if code == b"GLOB":
            return file.tell(), bytearray(file.read(size))
        file.seek(size, os.SEEK_CUR)


def _fields_of(file: BinaryIO, struct_name: bytes) -> dict[bytes, slice]:
    """Where each field of a struct lies, by the file's own description (its SDNA)."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
    tail = file.read()
    dna = tail[tail.rindex(b"SDNANAME") :]
    names, at = _strings(dna, 4)
    types, at = _strings(dna, at)
    sizes = struct.unpack_from(f"<4x{len(types)}H", dna, at)
    at = _aligned(at + 4 + 2 * len(types)) + 8
    wanted = types.index(struct_name)
    while True:
        type_index, count = struct.unpack_from("<2H", dna, at)
        if type_index == wanted:
            break
        at += 4 + 4 * count
    fields, offset = {}, 0
    for type_index, name_index in struct.iter_unpack("<2H", dna[at + 4 : at + 4 + 4 * count]):
        name = names[name_index]  # as C declares it: *next, filepath[1024]
        size = _POINTER_BYTES if b"*" in name else sizes[type_index]
        for length in re.findall(rb"\[(\d+)\]", name):
            size *= int(length)
        fields[name.partition(b"[")[0]] = slice(offset, offset + size)
        offset += size
    return fields


def _strings(dna: bytes, at: int) -> tuple[list[bytes], int]:
    """A section of a four-letter title, a count, and that many C strings. Also gives where the next one starts."""
    (count,) = struct.unpack_from("<4xI", dna, at)
    *strings, rest = dna[at + 8 :].split(b"\0", count)
    return strings, _aligned(len(dna) - len(rest))


def _aligned(offset: int) -> int:
    return math.ceil(offset / 4) * 4
