"""The audit log: JSON Lines, with a line before each write and a line after it. docs/safety.md has the format."""

from __future__ import annotations

import contextlib
import datetime
import json
import os
import reprlib
import socket
import sys
import time
from pathlib import Path
from typing import Any, BinaryIO, Iterator, Mapping

from .. import files, limits, platforms
from ..access import Caller
from ..errors import SceneportError
from ..transport.records import Record, RecordKeeper
from .invocation import Invocation

FORMAT = 1

_LOCKED_BYTE = 2**31 - 2  # far past the end, because on Windows a lock also keeps readers out

_brief = reprlib.Repr()
_brief.maxlist = _brief.maxdict = 12
_brief.maxstring = 200


def folder() -> Path:
    return platforms.home() / "audit"


def now() -> str:
    return datetime.datetime.now(datetime.timezone.utc).isoformat(timespec="milliseconds")


class AuditLog:
    def __init__(self, instance: RecordKeeper) -> None:
        self._instance = instance

    @contextlib.contextmanager
    def recording(self, call: Invocation, label: str, required: bool = True) -> Iterator[dict[str, Any]]:
        """Log around a block, which may add to the closing line. It does not run if a `required` line is lost."""
        job = call.job
        job.is_audited = True
        both = {"format": FORMAT, "instance": self._instance.record.id, "job_id": job.id}
        start = _start_line(self._instance.record, job.caller, job.operation, label, call.arguments)
        try:
            _append({**both, **start, "dry_run": call.options.dry_run})
        except OSError as error:
            if required:
                raise SceneportError(
                    "io_error",
                    f"The audit log in {folder()} cannot be written ({error.strerror}), so the call did not run.",
                    "Free some space there, or correct the folder's permissions.",
                ) from None
        began = time.monotonic()
        end: dict[str, Any] = {"outcome": "failed"}
        try:
            yield end
            end["outcome"] = "done"
        except SceneportError as error:
            end.update(error=f"{error.code}: {error.message}"[: limits.AUDITED_CHARS], rolled_back=error.rolled_back)
            end["outcome"] = "cancelled" if error.code == "cancelled" else "failed"
            raise
        finally:
            with contextlib.suppress(OSError):  # the write has happened, and its answer must say so
                _append({**both, "event": "end", "seconds": round(time.monotonic() - began, 4), **end})

    def note(self, caller: Caller, operation: str, label: str, outcome: str, **more: Any) -> None:
        note(self._instance.record, caller, operation, label, outcome, **more)


def note(record: Record | None, caller: Caller, operation: str, label: str, outcome: str, **more: Any) -> None:
    """Log what takes no time, such as a request, an answer or a denial. The proxy's own denials have no `record`."""
    both = {"format": FORMAT, "instance": record and record.id, "job_id": f"note-{os.urandom(6).hex()}"}
    with contextlib.suppress(OSError):
        _append({**both, **_start_line(record, caller, operation, label, more.pop("arguments", {})), "dry_run": False})
        _append({**both, "event": "end", "seconds": 0, "outcome": outcome, **more})


def _start_line(
    record: Record | None, caller: Caller, operation: str, label: str, arguments: Mapping[str, Any]
) -> dict[str, Any]:
    return {
        "event": "start",
        "time": now(),
        "client": caller.name,
        "access": str(caller.access),
        "pid": os.getpid(),
        "machine": record.machine if record else socket.gethostname(),
        "scene_path": record and record.scene_path,
        "operation": operation,
        "label": label,
        "arguments": {name: _shortened(value) for name, value in arguments.items()},
    }


def read_entries(limit: int = 100) -> list[dict[str, Any]]:
    """The latest calls, oldest first, each as its two lines merged. One with no end gets an outcome too."""
    entries: list[dict[str, Any]] = []
    ends: dict[str, dict[str, Any]] = {}
    for line in _lines_from_the_end():
        if len(entries) >= limit:
            break
        event = line.pop("event", None)
        if event == "end":
            ends[line["job_id"]] = line
        elif event == "start":
            entries.append({**line, **(ends.pop(line["job_id"], {}) or _unfinished(line))})
    return entries[::-1]


def _unfinished(start: dict[str, Any]) -> dict[str, Any]:
    if start.get("machine") != socket.gethostname():  # in a shared home folder, its pid means nothing here
        return {"outcome": "unfinished"}
    pid = start.get("pid")
    return {"outcome": "running" if isinstance(pid, int) and platforms.is_alive(pid) else "interrupted"}


def _shortened(value: Any) -> Any:
    if isinstance(value, (list, dict)):
        value = _brief.repr(value)
    return value[: limits.AUDITED_CHARS] if isinstance(value, str) else value


def _append(entry: dict[str, Any]) -> None:
    """Opened for each line, so that several hosts can share the file and any of them can rotate it."""
    path = files.private_folder(folder()) / "audit.jsonl"
    with files.retry_while_in_use(lambda: _open_to_append(path)) as log, _sole_writer(log):
        size = log.seek(0, os.SEEK_END)
        log.seek(max(0, size - 1))
        after_torn_line = log.read(1) not in (b"", b"\n")
        line = b"\n" * after_torn_line + json.dumps(entry).encode("ascii") + b"\n"
        if log.write(line) != len(line):
            raise OSError(0, "the disk is full")
    if size > limits.AUDIT_FILE_BYTES:
        # Another host may be quicker, or have it open on Windows. The next line tries again, so no call waits for this.
        with contextlib.suppress(OSError):
            path.rename(path.with_name(f"audit-{time.time_ns()}.jsonl"))
        for old in _rotated()[limits.AUDIT_FILES :]:
            files.remove(old)


def _open_to_append(path: Path) -> BinaryIO:
    return open(path, "a+b", buffering=0, opener=lambda name, flags: os.open(name, flags, files.PRIVATE_FILE))


@contextlib.contextmanager
def _sole_writer(log: BinaryIO) -> Iterator[None]:
    """On Windows, appending is a seek and then a write, so two hosts could write at the same place."""
    if sys.platform == "win32":
        import msvcrt

        log.seek(_LOCKED_BYTE)
        files.retry_while_in_use(lambda: msvcrt.locking(log.fileno(), msvcrt.LK_NBLCK, 1))
        try:
            yield
        finally:
            log.seek(_LOCKED_BYTE)
            msvcrt.locking(log.fileno(), msvcrt.LK_UNLCK, 1)
    else:
        yield


def _rotated() -> list[Path]:
    return sorted(folder().glob("audit-*.jsonl"), reverse=True)


def _lines_from_the_end() -> Iterator[dict[str, Any]]:
    for path in [folder() / "audit.jsonl", *_rotated()]:
        try:
            lines = path.read_bytes().splitlines()
        except OSError:
            continue
        for line in reversed(lines):
            try:
                entry = json.loads(line)
            except (ValueError, RecursionError):  # torn by a crash
                continue
            if isinstance(entry, dict) and isinstance(entry.get("job_id"), str):
                yield entry
