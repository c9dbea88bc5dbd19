"""Whether a file that a scene needs is there. Its path may stand for many tiles or frames."""

from __future__ import annotations

import re
from pathlib import Path

_PLACEHOLDER = re.compile(r"<udim>|<uvtile>|<[uvf]>|%\(udim\)d|%0?\d*d|\$F\d*|#+", re.IGNORECASE)


def exists(path: str) -> bool:
    """For tiles and frames: whether there is at least one."""
    file = Path(path)
    try:
        if file.exists():
            return True
        pieces = _PLACEHOLDER.split(file.name)
        fits = re.compile(r"[-\duv_]+".join(map(re.escape, pieces))).fullmatch
        return len(pieces) > 1 and any(fits(each.name) for each in file.parent.iterdir())
    except (OSError, ValueError):
        return False
