"""rpyc, narrowed to one method that takes and gives a JSON document, and never waits past a deadline."""

from __future__ import annotations

import importlib
import importlib.util
import socket
import time
from typing import Any, Callable

from .. import limits
from ..errors import SceneportError
from .sockets import allow_until, hang_up, receive

# An installed agent carries its own rpyc, since the host may have loaded one that cannot talk to ours.
_PRIVATE = f"{__name__.rsplit('.', 2)[0]}._rpyc"
_RPYC = _PRIVATE if importlib.util.find_spec(_PRIVATE) else "rpyc"
_channel, _consts, _protocol, _service, _stream = (
    importlib.import_module(f"{_RPYC}.core.{name}") for name in ("channel", "consts", "protocol", "service", "stream")
)
if _RPYC == "rpyc" and not str(importlib.import_module("rpyc").__version__).startswith("6."):
    raise SceneportError(
        "version_mismatch", "This Python has an rpyc other than 6.", "Use the copy that `sceneport bundle` writes."
    )

_CONFIG = {"allow_safe_attrs": False, "include_local_traceback": False, "bind_threads": False}
_FRAME_OVERHEAD = 1024


class _Stream(_stream.SocketStream):  # type: ignore[name-defined, misc]
    """rpyc's own stream retries a timed-out read for ever, and would hang on a host that froze mid-answer."""

    MAX_IO_CHUNK = 1 << 20
    deadline: float | None = None

    def read(self, count: int) -> bytes:
        if count > limits.MESSAGE_BYTES + _FRAME_OVERHEAD:
            raise EOFError("the message is too large")
        return receive(self.sock, count, self.deadline)

    def write(self, data: bytes) -> None:
        allow_until(self.sock, self.deadline)
        self.sock.sendall(data)


class _RpycConnection(_protocol.Connection):  # type: ignore[name-defined, misc]
    def _netref_factory(self, id_pack: Any) -> Any:
        return _Reference(id_pack)

    def _box(self, value: Any) -> Any:
        if isinstance(value, _Reference):
            return _consts.LABEL_LOCAL_REF, value.id_pack
        return super()._box(value)

    def close(self) -> None:
        """Without rpyc's farewell, which waits for an answer."""
        if not self.closed:
            self._cleanup()


class _Service(_service.Service):  # type: ignore[name-defined, misc]
    def __init__(self, answer: Callable[[bytes], bytes]) -> None:
        self.exposed_call = answer


class _Reference:
    """Stands in for a netref. It names the agent's service, and can call nothing back."""

    ____refcount__ = 0

    def __init__(self, id_pack: Any) -> None:
        self.id_pack = id_pack


def _open(sock: socket.socket, service: Any) -> tuple[Any, _Stream]:
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    stream = _Stream(sock)
    return _RpycConnection(service, _channel.Channel(stream, compress=False), _CONFIG), stream


def serve(sock: socket.socket, answer: Callable[[bytes], bytes]) -> None:
    """Answer one proven connection until it ends."""
    _open(sock, _Service(answer))[0].serve_all()


class Connection:
    """The client's end of a proven connection. One thread uses it at a time."""

    def __init__(self, sock: socket.socket) -> None:
        self._socket = sock
        self._rpyc, self._stream = _open(sock, _service.VoidService())
        self._service: _Reference | None = None

    def ask(self, message: bytes, deadline: float, meanwhile: Callable[[], None]) -> bytes:
        """Raises socket.timeout, OSError or EOFError, after which the connection is of no more use."""
        self._stream.deadline = deadline
        if self._service is None:
            self._service = self._await(self._rpyc.async_request(_consts.HANDLE_GETROOT), deadline, meanwhile)
        pending = self._rpyc.async_request(_consts.HANDLE_CALLATTR, self._service, "call", (message,), ())
        return bytes(self._await(pending, deadline, meanwhile))

    def close(self) -> None:
        hang_up(self._socket)

    def _await(self, pending: Any, deadline: float, meanwhile: Callable[[], None]) -> Any:
        while not self._rpyc.serve(min(0.5, max(0.0, deadline - time.monotonic()))):
            if time.monotonic() >= deadline:
                raise socket.timeout
            meanwhile()
        return pending.value
