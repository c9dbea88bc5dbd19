"""The agent's loopback port: a thread per connection, and nothing parsed before the handshake."""

from __future__ import annotations

import contextlib
import logging
import os
import socket
import threading
import time
from typing import Callable

from .. import limits
from ..access import Caller
from . import handshake
from .service import ConnectionHandler
from .sockets import hang_up

log = logging.getLogger("sceneport")

_IDLE_EVERY_S = 1.0


class Listener:
    def __init__(self, new_handler: Callable[[], ConnectionHandler]) -> None:
        self._new_handler = new_handler
        self._closed = False
        self._pid = os.getpid()
        self._unproven: dict[socket.socket, None] = {}  # a set that remembers its order
        self._proven: dict[socket.socket, ConnectionHandler] = {}
        self._socket = socket.socket()
        if hasattr(socket, "SO_EXCLUSIVEADDRUSE"):  # or another program on Windows could bind the same port
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        self._socket.bind(("127.0.0.1", 0))
        self._socket.listen(limits.CONNECTIONS)
        self._socket.settimeout(_IDLE_EVERY_S)
        self.port: int = self._socket.getsockname()[1]

    def has_connections(self) -> bool:
        return bool(self._proven or self._unproven)

    def callers(self) -> list[Caller]:
        known = (handler.caller for handler in self._proven.copy().values())
        return list({caller.id: caller for caller in known if caller}.values())

    def start(self, secret: str, on_idle: Callable[[], None]) -> None:
        threading.Thread(target=self._accept, args=(secret, on_idle), name="sceneport listener", daemon=True).start()

    def close(self) -> None:
        self._closed = True
        if os.getpid() == self._pid:  # a forked child shares these sockets with the host
            for connection in [self._socket, *self._unproven.copy(), *self._proven.copy()]:
                hang_up(connection)

    def _accept(self, secret: str, on_idle: Callable[[], None]) -> None:
        next_idle = time.monotonic() + _IDLE_EVERY_S
        while not self._closed:
            try:
                self._start_serving(self._socket.accept()[0], secret)
            except socket.timeout:
                pass
            except (OSError, RuntimeError):  # stopped, or out of descriptors or threads for now
                time.sleep(0.05)
            if time.monotonic() >= next_idle:
                next_idle = time.monotonic() + _IDLE_EVERY_S / 2
                on_idle()

    def _start_serving(self, connection: socket.socket, secret: str) -> None:
        for oldest in list(self._unproven.copy())[: -limits.UNPROVEN_CONNECTIONS]:
            hang_up(oldest)
        self._unproven[connection] = None
        threading.Thread(target=self._serve, args=(connection, secret), name="sceneport client", daemon=True).start()

    def _serve(self, connection: socket.socket, secret: str) -> None:
        handler = self._new_handler()
        try:
            with contextlib.suppress(handshake.Refused, OSError, EOFError):
                handshake.admit(connection, secret, time.monotonic() + limits.HANDSHAKE_S)
                if len(self._proven) < limits.CONNECTIONS and not self._closed:
                    from . import connections  # rpyc is loaded for the first client, not at the host's start

                    self._proven[connection] = handler
                    del self._unproven[connection]
                    connections.serve(connection, handler.answer)
        except Exception as error:
            log.warning("sceneport dropped a connection: %r", error)
        finally:
            self._unproven.pop(connection, None)
            self._proven.pop(connection, None)
            hang_up(connection)
            handler.end()
