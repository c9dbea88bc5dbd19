"""A studio's own commands: the decorator, and loading commands and checks from SCENEPORT_COMMANDS_PATH."""

from __future__ import annotations

import functools
import inspect
import logging
import os
import re
import sys
import traceback
import types
from pathlib import Path
from typing import Any, Callable, Iterator, Mapping, NamedTuple, Sequence, TypeVar

from ..errors import list_choices
from ..hosts.interfaces.command import Command, Effect
from ..text import compilable
from .checks import StudioCheck, checks_in
from .signatures import Signature

log = logging.getLogger("sceneport")

F = TypeVar("F", bound=Callable[..., Any])

PATH_VARIABLE = "SCENEPORT_COMMANDS_PATH"

_MARK = "_sceneport_command"
_PACKAGE = "_sceneport_commands"
_DOTTED_NAME = re.compile(r"\w+(\.\w+)+\Z")


class StudioCommand(NamedTuple):
    name: str
    effect: Effect
    function: Callable[..., Any]
    signature: Signature
    file: Path
    paths: Sequence[str] = ()
    suffixes: Sequence[str] = ()

    @property
    def summary(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").split())

    def bind(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Command:
        """Bound like this, one that writes files is held to no rules, so it counts as irreversible."""
        effect = Effect.IRREVERSIBLE if self.effect is Effect.WRITES_FILES else self.effect
        return Command(effect, functools.partial(self.function, **self.signature.bind(self.name, args, kwargs)))


Declared = TypeVar("Declared", StudioCommand, StudioCheck)


def command(
    name: str, effect: str = "irreversible", *, paths: Sequence[str] = (), suffixes: Sequence[str] = ()
) -> Callable[[F], F]:
    """Offer a function as a command. Its annotations are checked on every call, and its docstring is searched.

    `effect` is "read", "undoable", "writes_files" or "irreversible". With "writes_files", `paths` names the arguments
    that are the files it writes, and `suffixes` may limit their kinds. The function itself is unchanged.
    """
    if not isinstance(name, str) or not _DOTTED_NAME.match(name):
        raise ValueError('A command needs a dotted name, as in @command("studio.rename_shot").')
    effects = [each.value for each in Effect]
    if effect not in effects:
        raise ValueError(f"'{effect}' is not an effect. {list_choices(effects)}")
    if isinstance(paths, str) or isinstance(suffixes, str) or bool(paths) != (effect == Effect.WRITES_FILES.value):
        raise ValueError('effect="writes_files" goes with a list of its arguments, as in paths=("target",).')

    def declare(function: F) -> F:
        if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
            raise ValueError(f"{name} must be a plain function: it has to do its work when it is called.")
        for argument in set(paths) - set(inspect.signature(function).parameters):
            raise ValueError(f"{name} has no argument '{argument}', which its `paths` names.")
        setattr(function, _MARK, (name, effect, tuple(paths), tuple(each.lower() for each in suffixes)))
        return function

    return declare


class StudioCommands:
    def __init__(self) -> None:
        self.by_name: dict[str, StudioCommand] = {}
        self.checks: dict[str, StudioCheck] = {}
        self.failures: list[str] = []

    def load(self) -> list[str]:
        """What went wrong. A file that fails adds none of its commands, and the other files still load."""
        entries = (each.strip().strip('"') for each in os.environ.get(PATH_VARIABLE, "").split(os.pathsep))
        expanded = map(os.path.expanduser, map(os.path.expandvars, entries))  # Path's own raises for an unknown user
        places = dict.fromkeys(Path(each) for each in expanded if each)
        self.failures = [text for number, place in enumerate(places) for text in self._load_place(place, number)]
        for text in self.failures:
            log.warning("sceneport: %s", text)
        return self.failures

    def unload(self) -> None:
        self.by_name.clear()
        self.checks.clear()
        for name in [name for name in sys.modules if name.startswith(_PACKAGE)]:
            del sys.modules[name]

    def _load_place(self, place: Path, number: int) -> Iterator[str]:
        try:
            files = [place] if place.is_file() else sorted(filter(_holds_commands, place.iterdir()))
        except OSError as error:
            yield f"{PATH_VARIABLE} names {place}, which cannot be read: {error.strerror}."
            return
        # A package of its own for each place, so that files can import their neighbours and shadow nothing.
        package = types.ModuleType(f"{_PACKAGE}_{number}")
        package.__path__ = [str(place.parent if place.is_file() else place)]
        sys.modules[package.__name__] = package
        for file in files:
            try:
                module = _imported(package.__name__, file)
                commands, checks = _commands_in(module, file), checks_in(module, file)
            except BaseException as error:  # sys.exit() in one file must not end the host
                yield f"The studio commands in {file} did not load: {_cause(error, file)}"
                continue
            yield from _add(self.by_name, commands)
            yield from _add(self.checks, checks)


def _add(known: dict[str, Declared], found: Sequence[Declared]) -> Iterator[str]:
    for each in found:
        first = known.setdefault(each.name, each)
        if first.function is not each.function:
            yield f"{each.name} in {each.file} is ignored, because {first.file} defines it first."


def _holds_commands(file: Path) -> bool:
    return file.suffix.lower() == ".py" and not file.name.startswith(("_", "."))


def _imported(package: str, file: Path) -> types.ModuleType:
    name = f"{package}.{file.stem}"
    if name not in sys.modules:  # a neighbour may have imported it
        source = compilable(file.read_bytes())
        module = sys.modules[name] = types.ModuleType(name)
        module.__file__, module.__package__ = str(file), package
        try:
            exec(compile(source, str(file), "exec", dont_inherit=True), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _commands_in(module: types.ModuleType, file: Path) -> list[StudioCommand]:
    # Statically, since some host objects make up any attribute that they are asked for.
    marks = [(each, inspect.getattr_static(each, _MARK, None)) for each in vars(module).values()]
    return [
        StudioCommand(mark[0], Effect(mark[1]), each, Signature(each), file, *mark[2:]) for each, mark in marks if mark
    ]


def _cause(error: BaseException, file: Path) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)]
    return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")
