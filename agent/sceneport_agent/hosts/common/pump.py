"""Drains the queue in a host that takes callbacks for its main thread. While idle, nothing runs."""

from __future__ import annotations

import logging
import threading
from typing import TYPE_CHECKING, Callable

if TYPE_CHECKING:
    from ...runtime.main_queue import MainThreadQueue

log = logging.getLogger("sceneport")

_RETRY_S = 0.05  # for a write that waits for the artist

Post = Callable[[Callable[[], None]], object]


class Pump:
    """It posts from a thread of its own, because some hosts make the poster wait while their main thread is busy."""

    def __init__(self) -> None:
        self._wanted = threading.Event()
        self._queue: MainThreadQueue | None = None
        self._retry: threading.Timer | None = None

    def start(self, queue: MainThreadQueue, post: Post) -> None:
        self._queue = queue
        threading.Thread(target=self._post_when_woken, args=(post,), name="sceneport pump", daemon=True).start()

    def wake(self) -> None:
        self._wanted.set()

    def stop(self) -> None:
        self._queue = None
        self.wake()

    def _post_when_woken(self, post: Post) -> None:
        while self._wanted.wait():
            self._wanted.clear()
            if self._queue is None:
                return
            try:
                post(self._drain)
            except Exception:
                log.exception("sceneport could not reach the main thread")

    def _drain(self) -> None:
        queue = self._queue
        if queue is None:
            return
        drain_safely(queue)
        if self._retry:
            self._retry.cancel()
        if queue.has_work:
            self._retry = threading.Timer(_RETRY_S, self.wake)
            self._retry.daemon = True
            self._retry.start()


def drain_safely(queue: MainThreadQueue) -> None:
    """Hosts drop a callback that raises, or show it to the artist."""
    try:
        queue.drain(linger=True)
    except BaseException:
        log.exception("sceneport failed between calls")
