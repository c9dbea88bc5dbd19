"""What the experimental adapters share: a write is a named undo step, with no diff and no rollback."""

from __future__ import annotations

import abc
import contextlib
import functools
from typing import Any, Iterable, Mapping, Sequence

from ..interfaces.command import Command, Effect
from ..interfaces.host import Host
from ..interfaces.undo import Undo, UndoStep
from .command_names import function_named
from .labelled_undo import Group
from .pump import Pump


class ExperimentalHost(Host):
    experimental = True
    reading_commands: frozenset[str]  # every other command is irreversible

    def __init__(self, group: Group) -> None:
        self.undo = _NamedSteps(group)
        self.pump = Pump()
        self.hooks = contextlib.ExitStack()
        self.hooks.callback(self.pump.stop)

    @abc.abstractmethod
    def objects(self) -> Mapping[str, Any]:
        """By unique name."""

    @abc.abstractmethod
    def short_name(self, item: Any) -> str: ...

    @abc.abstractmethod
    def modules(self) -> Mapping[str, Any]:
        """What a command's name may start with."""

    def wake(self) -> None:
        self.pump.wake()

    def detach(self) -> None:
        self.hooks.close()

    def object_names(self) -> Iterable[str]:
        return self.objects()

    def find_objects(self, names: Sequence[str]) -> Mapping[str, Sequence[str]]:
        objects = self.objects()
        by_short_name: dict[str, list[str]] = {}
        for name, item in objects.items():
            by_short_name.setdefault(self.short_name(item), []).append(name)
        return {name: [name] if name in objects else by_short_name.get(name, []) for name in names}

    def objects_named(self, names: Sequence[str]) -> list[Any]:
        return list(map(self.objects().__getitem__, names))

    def command(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Command:
        run = functools.partial(function_named(name, self.modules()), *args, **kwargs)
        return Command(Effect.READ if name in self.reading_commands else Effect.IRREVERSIBLE, run)

    def script_globals(self) -> dict[str, Any]:
        return {name: module for name, module in self.modules().items() if "." not in name}


class _NamedSteps(Undo):
    can_roll_back = False

    def __init__(self, group: Group) -> None:
        self._group = group
        self._open = contextlib.ExitStack()

    def unavailable_reason(self) -> str | None:
        return None

    def begin(self, label: str, outside_edits: bool) -> UndoStep:
        self._open.close()  # of a write that opened another file
        self._open.enter_context(self._group(label))
        return _NamedStep(self._open)


class _NamedStep(UndoStep):
    why_not_undoable = "sceneport cannot undo in this host. The artist can, from its Edit menu."

    def __init__(self, group: contextlib.ExitStack) -> None:
        self._group = group

    def commit(self, changed: bool) -> bool:
        self._group.close()
        return False

    def roll_back(self) -> bool:
        return self.commit(changed=True)

    def undo(self) -> bool:
        return False
