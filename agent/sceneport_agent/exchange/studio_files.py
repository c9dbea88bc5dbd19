"""Studio commands that write files, under the same rules as an export.

The command is handed paths in a private folder. What it leaves there moves into place only if all of it is allowed.
"""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import Any, Callable, Mapping

from ..access import Caller
from ..errors import SceneportError
from ..studio.commands import StudioCommand
from ..workers.copies import ScratchFolder
from . import outputs

# Where a command names no suffixes of its own: files that a host or a system would run or obey.
_NEVER = (
    "",
    ".py",
    ".pyc",
    ".pth",
    ".mel",
    ".mod",
    ".ms",
    ".sh",
    ".bat",
    ".cmd",
    ".ps1",
    ".exe",
    ".dll",
    ".so",
    ".desktop",
)


def confined(
    command: StudioCommand,
    arguments: Mapping[str, Any],
    rules: outputs.OutputFiles,
    caller: Caller,
    scene_path: str | None,
    keep_files: bool,
) -> Callable[[], Any]:
    """Check the paths now. Gives the function that runs the command; a dry run does not `keep_files`."""
    values = {**command.signature.defaults, **arguments}
    targets = {name: _target(command, name, values[name], scene_path) for name in command.paths if values.get(name)}
    for target in targets.values():
        rules.permitted(caller, target)

    def run() -> Any:
        with contextlib.ExitStack() as clean_up:
            staged = {target.parent: ScratchFolder() for target in targets.values()}
            for folder in staged.values():
                clean_up.callback(folder.remove)
            private = {name: str(staged[target.parent].path / target.name) for name, target in targets.items()}
            result = command.function(**{**arguments, **private})
            moves = {folder.path: real for real, folder in staged.items()}
            if keep_files:
                for folder in staged.values():
                    folder.require_nothing_cut_short()
                rules.publish(caller, moves, lambda path: _is_allowed(command, path))
            return _with_real_paths(result, moves)

    return run


def _target(command: StudioCommand, name: str, value: Any, scene_path: str | None) -> Path:
    if not isinstance(value, (str, Path)):
        raise SceneportError("invalid_argument", f"'{name}' must be the path of a file.", "Give it as text.")
    target = outputs.absolute(str(value), scene_path)
    if command.suffixes:
        outputs.require_suffix(target, command.suffixes, f"a file that {command.name} writes")
    if not _is_allowed(command, target):
        cause = f"'{target.name}' is the name of a file that a host or the system would run or obey."
        raise SceneportError("denied", cause, "Choose a name with the suffix of the command's format.")
    return target


def _is_allowed(command: StudioCommand, path: Path) -> bool:
    suffix = path.suffix.lower()
    return suffix in command.suffixes if command.suffixes else suffix not in _NEVER


def _with_real_paths(value: Any, moves: Mapping[Path, Path]) -> Any:
    if isinstance(value, dict):
        return {key: _with_real_paths(each, moves) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [_with_real_paths(each, moves) for each in value]
    if isinstance(value, (str, Path)):
        value = str(value)
        for private, real in moves.items():
            value = value.replace(str(private), str(real))
    return value
