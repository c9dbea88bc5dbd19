"""A proposal's pictures as icons. An icon is no data-block, so it leaves the file and its undo history alone."""

from __future__ import annotations

import array
from typing import Any

import bpy.utils.previews

from ....pictures import png
from ....review.proposals import Proposal

_OPAQUE = b"\xff"
_THUMBNAIL_SHARE = 0.8
_LABEL_ROWS = 10  # at the top of a sheet: they cross the letters of its labels, and no picture


class Previews:
    """Holds those of one proposal at a time."""

    def __init__(self) -> None:
        self._icons: Any = None
        self._proposal_id = ""

    def before_and_after(self, proposal: Proposal, as_thumbnails: bool) -> list[int]:
        """Two icon ids, or none. Blender draws an icon in a square, which a half of the sheet fills better."""
        if proposal.id != self._proposal_id:
            self.clear()
            self._icons, self._proposal_id = bpy.utils.previews.new(), proposal.id
            halves = _halves(proposal.picture) if proposal.picture else []
            for number, rows in enumerate([*halves, *map(_middle, halves)]):
                icon = self._icons.new(f"{proposal.id}-{number}")
                icon.image_size = len(rows[0]) // 4, len(rows)
                icon.image_pixels.foreach_set(array.array("i", b"".join(reversed(rows))))
        ids = [icon.icon_id for icon in self._icons.values()]
        return ids[2:] if as_thumbnails else ids[:2]

    def clear(self) -> None:
        if self._icons is not None:
            bpy.utils.previews.remove(self._icons)
        self._icons, self._proposal_id = None, ""


def _halves(picture: bytes) -> list[list[bytearray]]:
    """The RGBA rows of each. The sheet has them side by side, or one above the other, each under its label."""
    sheet = png.decode(picture)
    width, height = sheet.width, sheet.height
    rgba = bytearray(_OPAQUE * (4 * width * height))
    for channel in range(3):
        rgba[channel::4] = sheet.rgb[channel::3]
    rows = [rgba[4 * width * y : 4 * width * (y + 1)] for y in range(height)]
    half = 4 * (width // 2)
    has_label_on_the_right = any(row[half:] != rows[0][half:] for row in rows[:_LABEL_ROWS])
    if not has_label_on_the_right:
        return [rows[: height // 2], rows[height // 2 :]]
    return [[row[:half] for row in rows], [row[-half:] for row in rows]]


def _middle(rows: list[bytearray]) -> list[bytearray]:
    """A square, without the label."""
    width, height = len(rows[0]) // 4, len(rows)
    side = int(min(width, height) * _THUMBNAIL_SHARE)
    left, top = (width - side) // 2, (height - side) // 2
    return [row[4 * left : 4 * (left + side)] for row in rows[top : top + side]]


previews = Previews()
