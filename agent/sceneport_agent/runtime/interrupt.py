"""Stopping Python code on the main thread, and only while it is the caller's code."""

from __future__ import annotations

import threading
from typing import Callable, TypeVar

T = TypeVar("T")


class Cancelled(BaseException):
    """Raised inside a cancelled job. Not an Exception, so that `except Exception` lets it pass."""


class Interrupter:
    def __init__(self) -> None:
        self.requested = False
        self._thread: int | None = None
        self._sent = False
        self._sending = threading.RLock()

    @property
    def is_in_callers_code(self) -> bool:
        return self._thread is not None

    def run(self, action: Callable[[], T]) -> T:
        """Run `action` where `interrupt` can reach it. Our own bookkeeping, such as a rollback, stays outside."""
        if self._thread is not None:
            return action()
        try:
            self._thread = threading.get_ident()
            self._raise_if_requested()
            result = action()
        finally:
            self._thread = None
            with self._sending:
                if self._sent:
                    _raise_in(threading.get_ident(), None)
        self._raise_if_requested()  # the code swallowed the exception, or ended just before it
        return result

    def interrupt(self) -> None:
        """Takes effect at the next Python instruction: a call into C runs to its end first."""
        with self._sending:
            self.requested = True
            thread = self._thread
            if thread is not None:
                self._sent = True
                _raise_in(thread, Cancelled)

    def _raise_if_requested(self) -> None:
        if self.requested:
            raise Cancelled


def _raise_in(thread: int, exception: type[BaseException] | None) -> None:
    """Make `exception` pending in `thread`; None takes a pending one back."""
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), exception and ctypes.py_object(exception))
