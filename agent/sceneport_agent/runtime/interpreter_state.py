"""What a script can leave behind in Python itself, and putting it back, so that a batch's files stay apart."""

from __future__ import annotations

import contextlib
import importlib.machinery
import logging
import operator
import os
import sys
import threading
from types import ModuleType
from typing import Any

_OURS = __name__.partition(".")[0]
_STANDARD_LIBRARY = os.path.dirname(os.__file__)  # noqa: PTH120
_NATIVE = tuple(importlib.machinery.EXTENSION_SUFFIXES)
_MISSING = object()


class InterpreterState:
    """As it is now. Changes inside objects that already exist, such as a module's cache, go unseen."""

    def __init__(self) -> None:
        self._environment = dict(os.environ)
        self._folder = os.getcwd()  # noqa: PTH109
        lists: list[list[Any]] = [sys.path, sys.meta_path, sys.argv, logging.root.handlers]
        self._lists = [(each, list(each)) for each in lists]
        self._threads = set(threading.enumerate())
        self._modules: dict[str, Any] = {}
        self._globals: list[tuple[dict[str, Any], dict[str, Any]]] = []
        self._adopt(dict(sys.modules))

    def restore(self) -> list[str]:
        """Says what could not be put back."""
        if list(sys.modules.items()) != list(self._modules.items()):
            self._restore_modules()
        for current, saved in self._globals:
            if len(current) != len(saved) or not all(map(operator.is_, list(current.values()), saved.values())):
                _restore_globals(current, saved)
        for each, items in self._lists:
            each[:] = items
        if os.environ != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        with contextlib.suppress(OSError):
            os.chdir(self._folder)
        new_threads = set(threading.enumerate()) - self._threads
        return [f"the thread {each.name}" for each in new_threads if _is_a_scripts(each)]

    def _restore_modules(self) -> None:
        """A script's own modules are imported afresh for each file. Those that cannot be loaded twice stay."""
        new = {name: module for name, module in list(sys.modules.items()) if name not in self._modules}
        lasting = {_package(name) for name, module in new.items() if _loads_once(module)}
        lasting.update((_OURS, "rpyc"), map(_package, self._modules))
        self._adopt({name: module for name, module in new.items() if _package(name) in lasting})
        for name in new.keys() - self._modules.keys():
            del sys.modules[name]
        sys.modules.update(self._modules)

    def _adopt(self, modules: dict[str, Any]) -> None:
        self._modules.update(modules)
        for name, module in modules.items():
            if isinstance(module, ModuleType) and _package(name) not in (_OURS, "rpyc"):  # other threads use these
                self._globals.append((module.__dict__, dict(module.__dict__)))


def _restore_globals(current: dict[str, Any], saved: dict[str, Any]) -> None:
    for name in {*current, *saved}:
        now, then = current.get(name, _MISSING), saved.get(name, _MISSING)
        if now is then:
            continue
        is_submodule = isinstance(now, ModuleType) and sys.modules.get(f"{saved.get('__name__')}.{name}") is now
        is_bookkeeping = name.startswith("_") and then is not _MISSING and not callable(then)
        if is_submodule or is_bookkeeping:
            continue
        if then is _MISSING:
            del current[name]
        else:
            current[name] = then
    saved.clear()
    saved.update(current)


def _package(name: str) -> str:
    return name.partition(".")[0]


def _loads_once(module: Any) -> bool:
    """Native code, and the standard library, whose modules hold on to one another."""
    origin = getattr(getattr(module, "__spec__", None), "origin", None)
    if not isinstance(origin, str):
        return False
    is_standard = origin.startswith(_STANDARD_LIBRARY) and "-packages" not in origin
    return is_standard or origin in ("built-in", "frozen") or origin.endswith(_NATIVE)


def _is_a_scripts(thread: threading.Thread) -> bool:
    """Not ours, and not the stand-in that Python keeps for a thread of the host's."""
    return not thread.name.startswith("sceneport") and type(thread).__name__ != "_DummyThread"
