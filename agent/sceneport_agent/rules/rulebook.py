"""The file that SCENEPORT_RULES names."""

from __future__ import annotations

import fnmatch
import functools
import os
import stat
from pathlib import Path
from typing import Any, Mapping, NamedTuple, Sequence

from .. import json_files, limits
from ..errors import SceneportError

VARIABLE = "SCENEPORT_RULES"
FORMAT = 1

# The keys of `names`. `mesh` means objects of that type, as in a query.
NAMED_KINDS = ("object", "material", "image", "collection", "scene", "world", "node_group")
NAMED_TYPES = ("mesh", "curve", "camera", "light", "empty", "armature", "lattice", "volume", "joint")


class Lock(NamedTuple):
    by: str  # name or collection
    pattern: str

    def __str__(self) -> str:
        return f"{self.by} '{self.pattern}'"


class Rules(NamedTuple):
    as_written: Mapping[str, Any]
    locked: Sequence[Lock]
    names: Mapping[str, Sequence[str]]
    max_deleted: int | None
    max_faces: int | None


def in_force() -> Rules | None:
    """The file is read each time, so that a change to it counts at once."""
    path = os.environ.get(VARIABLE, "").strip().strip('"')
    if not path:
        return None
    try:
        return parse(_read(Path(os.path.expanduser(path))))  # noqa: PTH111 (Path's own raises for an unknown user)
    except OSError as error:
        why = f"{error.strerror}."
    except ValueError as error:
        why = str(error)
    cause = f"No write is allowed while the studio's rules in {path} cannot be read: {why}"
    raise SceneportError("rule_violation", cause, f"Ask the user to mend the file that {VARIABLE} names.")


def fits(name: str, pattern: str) -> bool:
    """A name such as `Chair [props.blend]` also fits itself, although a glob gives its brackets a meaning."""
    return name == pattern or fnmatch.fnmatchcase(name, pattern)


@functools.lru_cache(maxsize=1)
def parse(data: bytes) -> Rules:
    given = json_files.parse(data)
    json_files.require_format(given, FORMAT)
    json_files.object_with(given, ("format", "locked", "names", "max_deleted", "max_faces"), "it")
    locked = given.get("locked", [])
    if not isinstance(locked, list):
        raise ValueError('"locked" must be a list, such as [{"name": "cam_hero"}].')
    names = json_files.object_with(given.get("names", {}), (*NAMED_TYPES, *NAMED_KINDS), '"names"')
    return Rules(
        given,
        [_lock(each, f'entry {number} of "locked"') for number, each in enumerate(locked, 1)],
        {key: _patterns(value, key) for key, value in names.items()},
        _limit(given, "max_deleted"),
        _limit(given, "max_faces"),
    )


def _read(path: Path) -> bytes:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):  # opening a pipe would hold the host's main thread
        raise ValueError("it is no ordinary file.")
    if status.st_size > limits.RULES_BYTES:
        raise ValueError(f"it has more than {limits.RULES_BYTES:,} bytes.")
    return path.read_bytes()


def _lock(given: Any, what: str) -> Lock:
    pairs = list(json_files.object_with(given, ("name", "collection"), what).items())
    if len(pairs) != 1 or not _is_pattern(pairs[0][1]):
        raise ValueError(f'{what} must have either "name" or "collection", with a name or a glob.')
    return Lock(*pairs[0])


def _patterns(given: Any, key: str) -> list[str]:
    patterns = given if isinstance(given, list) else [given]
    if not patterns or not all(map(_is_pattern, patterns)):
        raise ValueError(f'"{key}" in "names" must be a glob, such as "geo_*", or a list of them.')
    return patterns


def _is_pattern(given: Any) -> bool:
    return isinstance(given, str) and bool(given)


def _limit(given: Mapping[str, Any], key: str) -> int | None:
    value = given.get(key)
    if value is None:
        return None
    if type(value) not in (int, float) or value < 0 or value % 1 != 0:
        raise ValueError(f'"{key}" must be a whole number, 0 or more.')
    return int(value)
