"""Text that fits a panel. Blender's labels are one line each, and cut out the middle of what is too long."""

from __future__ import annotations

import functools
import re
from typing import Any, Iterator, NamedTuple

import blf
import bpy

from ....review.approvals import visible

_UNIT_PIXELS = 20  # of a row's height and of an icon, at an interface scale of 1
_LINE_HEIGHT = 0.8  # in rows
_PANEL_MARGINS = 2.6  # in units: the tabs, and the padding of a panel


class Width(NamedTuple):
    """The room for text, in units of one icon."""

    units: float

    @classmethod
    def of_region(cls, region: Any) -> Width:
        left, right = (region.view2d.region_to_view(x, 0)[0] for x in (0, region.width))  # a sidebar can be zoomed
        return cls((right - left) / _unit() - _PANEL_MARGINS)

    def less(self, units: float) -> Width:
        return Width(max(2.0, self.units - units))


def paragraph(layout: Any, text: str, width: Width, icon: str = "NONE", dim: bool = False, alert: bool = False) -> None:
    """All of `text`, on as many lines as it takes."""
    column = layout.column(align=True)
    column.scale_y, column.active, column.alert = _LINE_HEIGHT, not dim, alert
    room = width.less(0.4 if icon == "NONE" else 1.6)
    for number, line in enumerate(_lines(text, int(room.units * _unit()), _font_size())):
        column.label(text=line, icon="BLANK1" if number and icon != "NONE" else icon, translate=False)


def _unit() -> float:
    return _UNIT_PIXELS * float(bpy.context.preferences.system.ui_scale or 1)


def _font_size() -> int:
    style: Any = bpy.context.preferences.ui_styles[0]
    label = getattr(style, "widget_label", style.widget)  # 4.3 merged the two
    return round(float(label.points) * _unit() / _UNIT_PIXELS)


@functools.lru_cache(maxsize=2048)
def _lines(text: str, pixels: int, font_size: int) -> list[str]:
    set_size: Any = blf.size
    set_size(0, font_size, *((72,) if bpy.app.version < (3, 4) else ()))
    lines = [""]
    for piece in _pieces(visible(text), pixels):
        if lines[-1] and not _fits(lines[-1] + piece.rstrip(), pixels):
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def _pieces(text: str, pixels: int) -> Iterator[str]:
    """Words with their spaces. A short vector counts as one, and one longer than a line comes letter by letter."""
    for word in re.findall(r"(?:\([-\d., ]{1,16}\)|\S)+ ?| ", text):
        yield from [word] if _fits(word, pixels) else word


def _fits(text: str, pixels: int) -> bool:
    return bool(blf.dimensions(0, text)[0] <= pixels)
