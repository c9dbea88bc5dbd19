"""Several pictures on one sheet, each under its label."""

from __future__ import annotations

import math
from typing import NamedTuple, Sequence

from .. import limits
from ..errors import SceneportError
from ..hosts.interfaces.capture import Raster
from ..results.reading import Tile
from . import font, rasters

_PAPER = bytes((22, 22, 24))
_INK = bytes((245, 245, 245))
_GAP = 4  # between tiles, in pixels
_PADDING = 2  # around a label, in dots of the font
_SHEET_PIXELS_PER_DOT = 400
_EMPTY_CELL_COST = 0.12  # a grid with a gap in it must make the tiles this much wider to be chosen


class Grid(NamedTuple):
    columns: int
    rows: int
    width: int  # of one tile
    height: int
    dot: int  # the size of a dot of the font

    @property
    def label_height(self) -> int:
        return (font.HEIGHT + 2 * _PADDING) * self.dot


class Sheet:
    """Tiles run from left to right, and then down."""

    def __init__(self, labels: Sequence[str], aspect: float, max_size: int) -> None:
        self.grid = grid = _best_grid(labels, aspect, max_size)
        self.width = grid.columns * (grid.width + _GAP) - _GAP
        self.height = grid.rows * (grid.height + grid.label_height)
        self.tiles: list[Tile] = []
        self._rgb = bytearray(_PAPER * (self.width * self.height))

    def add(self, label: str, picture: Raster) -> None:
        """A picture of another shape than the tile is centred in it."""
        grid = self.grid
        row, column = divmod(len(self.tiles), grid.columns)
        left, top = column * (grid.width + _GAP), row * (grid.height + grid.label_height)
        self._paste(_lettering(label, grid.dot), left + _PADDING * grid.dot, top + _PADDING * grid.dot, grid.width)
        width, height = min(picture.width, grid.width), min(picture.height, grid.height)
        x, y = left + (grid.width - width) // 2, top + grid.label_height + (grid.height - height) // 2
        self._paste(rasters.rows(picture)[:height], x, y, width)
        self.tiles.append(Tile(label=label, x=x, y=y, width=width, height=height))

    def raster(self) -> Raster:
        return Raster(self.width, self.height, bytes(self._rgb))

    def _paste(self, rows: Sequence[bytes], x: int, y: int, width: int) -> None:
        for down, row in enumerate(rows):
            start, part = 3 * ((y + down) * self.width + x), row[: 3 * min(width, self.width - x)]
            self._rgb[start : start + len(part)] = part


def _best_grid(labels: Sequence[str], aspect: float, max_size: int) -> Grid:
    count = len(labels)
    label_dots = max(map(len, labels)) * font.ADVANCE + _PADDING
    for dot in range(max(2, max_size // _SHEET_PIXELS_PER_DOT), 0, -1):
        grids = [_grid(count, columns, aspect, max_size, dot) for columns in range(count, 0, -1)]
        fitting = [each for each in grids if each.width >= max(limits.SMALLEST_TILE_PIXELS, label_dots * dot)]
        if fitting:
            return max(
                fitting, key=lambda each: each.width / (1 + _EMPTY_CELL_COST * (each.columns * each.rows - count))
            )
    cause = f"{count} labelled pictures do not fit on a sheet of {max_size} pixels."
    raise SceneportError("invalid_argument", cause, "Raise max_size, or ask for fewer.")


def _grid(count: int, columns: int, aspect: float, max_size: int, dot: int) -> Grid:
    grid = Grid(columns, math.ceil(count / columns), 0, 0, dot)
    width = int(min((max_size + _GAP) // columns - _GAP, (max_size // grid.rows - grid.label_height) * aspect))
    return grid._replace(width=width, height=max(1, round(width / aspect)))


def _lettering(text: str, dot: int) -> list[bytes]:
    rows = [b"".join((_INK if each == "#" else _PAPER) * dot for each in row) for row in font.dots(text)]
    return [row for row in rows for _ in range(dot)]
