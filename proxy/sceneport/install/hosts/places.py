"""Finding folders and programs, on each platform."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

ROOT = Path("/")


def version_key(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d+", text))


def glob(folder: Path, pattern: str) -> list[Path]:
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []


def versions_in(paths: Iterable[Path], pattern: str) -> dict[Path, str]:
    """Each path with the version that `pattern` finds in its last fitting part, oldest first."""
    found = {
        path: match[1] for path in paths for part in path.parts if (match := re.fullmatch(pattern, part, re.IGNORECASE))
    }
    return dict(sorted(found.items(), key=lambda item: version_key(item[1])))


def version_folders(parent: Path, pattern: str) -> dict[Path, str]:
    """The folders directly in `parent` whose names fit."""
    fitting = (path for path in glob(parent, "*") if re.fullmatch(pattern, path.name, re.IGNORECASE) and path.is_dir())
    return versions_in(fitting, pattern)
