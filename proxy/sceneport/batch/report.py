"""The report: JSON Lines, one final row for each file."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import filelock

from sceneport_agent import SceneportError, files, platforms

from .model import STATUSES, Row

FORMAT = 1

_ROW_START = b'{"file": '
_BOM = b"\xef\xbb\xbf"


class Report:
    def __init__(self, path: Path) -> None:
        self.path = path

    def beside(self, suffix: str) -> Path:
        return self.path.with_name(self.path.name + suffix)

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Lock the report. Two batches on one report would each take every file for not yet done."""
        platforms.require_valid_path(self.path)
        if self.path.exists() and not self.path.is_file():
            raise SceneportError("invalid_argument", f"The report {self.path} is no ordinary file.", "Name one.")
        if not self.path.parent.is_dir():
            raise SceneportError("io_error", f"There is no folder {self.path.parent}.", "Make it, for the report.")
        lock = filelock.FileLock(self.beside(".lock"))  # the system frees it when we end, however we end
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            cause = f"Another batch is writing {self.path}."
            raise SceneportError("locked", cause, "Wait for it, or stop it.") from None
        try:
            yield
        finally:
            lock.release()
            files.remove(Path(lock.lock_file))

    def rows(self) -> Iterator[Row]:
        """The rows so far. A last line that a killed batch left unfinished is ignored."""
        if not self.path.exists():
            return
        with self.path.open(encoding="latin-1") as file:  # bytes as they are, but lines of any ending
            for number, line in enumerate((each.encode("latin-1") for each in file), 1):
                text = line.removeprefix(_BOM).strip()
                row = _parse(text)
                if row is not None:
                    yield self._checked(row, number)
                elif text and (line.endswith(b"\n") or not _ROW_START.startswith(text[: len(_ROW_START)])):
                    raise self._unreadable(number, "it is no JSON object in UTF-8")

    def write(self, rows: Iterable[Row]) -> None:
        """In one step, so `rows` may be read from this same report. That also mends its last line."""
        with files.replacing(self.path) as draft:
            files.write_new(draft, map(encode, rows), files.ORDINARY_FILE)

    def add(self, row: Row) -> None:
        with self.path.open("ab") as file:
            file.write(encode(row))
            if row["saved"]:  # any other row can be had again by running its file again
                file.flush()
                os.fsync(file.fileno())

    def _checked(self, row: Any, number: int) -> Row:
        if row.get("format", FORMAT) != FORMAT:
            raise self._unreadable(number, f"it has format {row['format']!r}, and this release reads {FORMAT}")
        if not isinstance(row.get("file"), str) or row.get("status") not in STATUSES:
            raise self._unreadable(number, "it lacks a file or a status")
        checked: Row = row
        return checked

    def _unreadable(self, number: int, why: str) -> SceneportError:
        cause = f"Line {number} of {self.path} is no row of a report: {why}."
        return SceneportError("invalid_argument", cause, "Mend the line, or name another file with --report.")


def encode(value: Any) -> bytes:
    """A path that is not valid Unicode keeps its bytes, as JSON escapes."""
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def _parse(text: bytes) -> dict[str, Any] | None:
    try:
        value = json.loads(text.decode())
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
