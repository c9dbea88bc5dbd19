"""The script or recipe, and the scene files, as people give them."""

from __future__ import annotations

import glob
import os
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from sceneport_agent import SceneportError
from sceneport_agent.errors import list_choices
from sceneport_agent.exchange import recipes
from sceneport_agent.hosts import adapters
from sceneport_agent.text import python_text, unicode_encoding

from . import limits
from .model import Scene

AnyPath = str | os.PathLike[str]

HOST_OF_SUFFIX = {suffix: name for name, adapter in adapters().items() for suffix in adapter.ABOUT.suffixes}

# What Maya and Houdini keep of earlier saves, under a scene's suffix.
_HOSTS_OWN_BACKUP = re.compile(r"/incrementalSave/[^/]+/[^/]+$|/backup/[^/]+_bak\d+\.hip\w*$")


def read_script(path: AnyPath) -> str:
    """In UTF-8, in the encoding that its first lines declare, or in the UTF-16 that PowerShell writes."""
    if Path(path).suffix.lower() in HOST_OF_SUFFIX:
        raise SceneportError("invalid_argument", f"{path} is a scene.", "Give the script first, then the scenes.")
    data = _read(path, limits.SCRIPT_BYTES)
    if not data.strip():  # with --save it would write every file again, for nothing
        raise SceneportError("invalid_argument", f"{path} is empty.", "Check that the script was saved.")
    try:
        return python_text(data)
    except (SyntaxError, UnicodeError) as error:
        raise SceneportError("invalid_argument", f"{path} is not UTF-8 text: {error}.", "Save it as UTF-8.") from None


def is_recipe(path: AnyPath) -> bool:
    return Path(path).suffix.lower() == recipes.SUFFIX


def read_recipe(path: AnyPath) -> list[recipes.Step]:
    """Every operation is checked now, so that a mistake in it is not blamed on each file."""
    from sceneport_agent.operations.edit_scene import EDIT_LIST

    try:
        steps = recipes.decode(_read(path, limits.RECIPE_BYTES))
    except ValueError as error:
        hint = "save_recipe writes one that is right."
        raise SceneportError("invalid_argument", f"{path} is no recipe: {error}", hint) from None
    for number, step in enumerate(steps, 1):
        try:
            EDIT_LIST.parse("operations", step.operations)
        except SceneportError as error:
            raise SceneportError(error.code, f"Step {number} of {path}, {error.message}", error.hint) from None
    return steps


def read_list(path: AnyPath) -> list[str]:
    """A path on each line, perhaps quoted. Relative ones start at the current folder, as `find` prints them."""
    data = _read(path, limits.LIST_BYTES)
    try:
        encoding = unicode_encoding(data)
        text = data.decode(encoding)
        if "\0" in text or (encoding != "utf-8" and text[0] != "\ufeff"):  # `find -print0` looks like unmarked UTF-16
            raise UnicodeError("it holds null characters")
    except UnicodeError as error:
        raise SceneportError("invalid_argument", f"{path} is not UTF-8 text: {error}.", "Save it as UTF-8.") from None
    lines = (line.strip() for line in text.removeprefix("\ufeff").replace("\r", "\n").split("\n"))
    return [line[1:-1] if line[0] == line[-1] == '"' else line for line in lines if line and not line.startswith("#")]


def distinct_files(given: Iterable[AnyPath]) -> dict[str, str]:
    """Absolute paths by identity, in order. Folders and patterns are expanded; what is missing stays, for its row."""
    found: dict[str, str] = {}
    for each in given:
        for file in _expand(os.path.abspath(os.path.expanduser(each))):  # noqa: PTH100, PTH111
            found.setdefault(identity(file), file)
    return found


def identity(file: str) -> str:
    """The same for every spelling of a file, and after it has been replaced by a save."""
    real = file if "\0" in file else os.path.realpath(file)
    return real.casefold() if _ignores_case(Path(real)) else os.path.normcase(real)


def scene_of(file: str, dcc_type: str | None, to_save: bool) -> Scene:
    """Refuses what needs no host to refuse."""
    try:
        path = os.path.realpath(file)
        status = Path(path).stat()
    except (OSError, ValueError) as error:
        code = "io_error" if isinstance(error, PermissionError) else "not_found"
        reason = getattr(error, "strerror", None) or error
        raise SceneportError(code, f"The file cannot be read: {reason}.", "Check the path.") from None
    if not stat.S_ISREG(status.st_mode):
        raise SceneportError("not_found", "It is no scene file, and holds none.", "Check the path.")
    dcc_type = dcc_type or host_of(file)
    if dcc_type is None:
        hint = f"Name the host with --dcc, or give a known kind. {list_choices(HOST_OF_SUFFIX)}"
        raise SceneportError("unsupported", "No host is known to open this kind of file.", hint)
    if to_save and not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise SceneportError("locked", "The file is read-only.", "Check it out, or make it writable.")
    return Scene(file, path, dcc_type, (status.st_size, status.st_mtime_ns))


def folders_of(files: Iterable[str]) -> set[str]:
    """Where the files really are, and so where their drafts go."""
    return {str(Path(os.path.realpath(file)).parent) for file in files if "\0" not in file}


def host_of(file: str) -> str | None:
    return HOST_OF_SUFFIX.get(Path(file).suffix.lower())


def _ignores_case(path: Path) -> bool:
    """That depends on the disk or share, not on the platform."""
    try:
        return path.name != path.name.swapcase() and path.samefile(path.with_name(path.name.swapcase()))
    except (OSError, ValueError):
        return False


def _expand(path: str) -> list[str]:
    if os.path.isdir(path):  # noqa: PTH112 (Path's own raises for a name that is too long)
        return list(_scenes_under(path)) or [path]
    if os.path.lexists(path) or "\0" in path or not any(mark in path for mark in "*?"):
        return [path]
    return list(_matches(path)) or [path]


def _matches(pattern: str) -> Iterator[str]:
    """One that names no suffix means scenes, and not the textures and backups beside them."""
    suffix = Path(pattern).suffix
    names_suffix = bool(suffix) and "*" not in suffix
    for match in sorted(glob.glob(pattern.replace("[", "[[]"), recursive=True)):  # noqa: PTH207
        if Path(match).is_dir():
            yield from () if pattern.endswith("**") else _scenes_under(match)  # `**` goes down by itself
        elif (names_suffix or host_of(match)) and not _is_backup(match):
            yield match


def _is_backup(file: str) -> bool:
    return bool(_HOSTS_OWN_BACKUP.search(Path(file).as_posix()))


def _scenes_under(folder: str) -> Iterator[str]:
    """Hidden files and folders are left out: drafts, trash and snapshots of the file system are among them."""
    for parent, folders, names in os.walk(folder, onerror=_unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        scenes = (str(Path(parent, name)) for name in sorted(names) if host_of(name) and not name.startswith("."))
        yield from (scene for scene in scenes if not _is_backup(scene))


def _unreadable(error: OSError) -> None:
    raise SceneportError("io_error", f"{error.filename} could not be listed: {error.strerror}.", "Check its rights.")


def _read(path: AnyPath, limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise SceneportError("not_found", f"{path} could not be read: {error.strerror}.", "Check the path.") from None
    if len(data) > limit:
        raise SceneportError("too_large", f"{path} has more than {limit:,} bytes.", "Check that it is the right file.")
    return data
