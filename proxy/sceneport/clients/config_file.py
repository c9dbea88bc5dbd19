"""Another program's configuration file: read as it was saved, and replaced only after a backup."""

import contextlib
import itertools
import os
import stat
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sceneport_agent.errors import SceneportError
from sceneport_agent.files import PRIVATE_FILE, write_atomically
from sceneport_agent.text import unicode_encoding

from .syntax import BadSyntax, Syntax

MAX_BYTES = 64 * 1024 * 1024  # Claude Code keeps its history in the same file
_BOM = "\ufeff"
_BY_HAND = "Add the entry by hand: without --write, `sceneport config` prints it."


class ConfigFile:
    def __init__(self, path: Path, syntax: type[Syntax]) -> None:
        self.path = path
        self.syntax = syntax
        with self._errors_explained():
            self._saved = self._read_bytes()
            whole = self._decode(self._saved or b"")
            self._bom = _BOM if whole.startswith(_BOM) else ""
            self.text = whole.removeprefix(_BOM)
            self.data: dict[str, Any] = syntax.read(self.text)

    def replace(self, text: str) -> Path | None:
        """Save `text`, and return the backup, which a new file has none of."""
        with self._errors_explained():
            target = Path(os.path.realpath(self.path))  # a link into a dotfiles repository stays a link
            content = (self._bom + text).encode()
            if self._read_bytes() != self._saved:
                raise SceneportError("conflict", f"{self.path} changed just now.", "Quit the client, then try again.")
            if self._saved is None:
                target.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(target, content)
                return None
            mode = stat.S_IMODE(target.stat().st_mode)
            if not mode & stat.S_IWUSR:
                raise SceneportError("denied", f"{self.path} is read-only.", f"Make it writable. Or: {_BY_HAND}")
            backup = self._unused_backup_name()
            write_atomically(backup, self._saved, PRIVATE_FILE)  # other servers' entries hold API keys
            write_atomically(target, content, mode)
            target.chmod(mode)  # the umask may have narrowed it
            return backup

    def _read_bytes(self) -> bytes | None:
        if not self.path.exists():
            return None
        if not self.path.is_file():
            raise SceneportError("invalid_argument", f"{self.path} is not a file.", "Name the file with --file.")
        if self.path.stat().st_size > MAX_BYTES:
            raise SceneportError("too_large", f"{self.path} is larger than {MAX_BYTES >> 20} MB.", _BY_HAND)
        return self.path.read_bytes()

    def _decode(self, saved: bytes) -> str:
        # Clients read UTF-8 only, so an entry added in another encoding would never be seen.
        hint = "Save it as UTF-8, then try again."
        if unicode_encoding(saved) != "utf-8":
            raise SceneportError("invalid_argument", f"{self.path} is saved as UTF-16 or UTF-32.", hint)
        try:
            return saved.decode()
        except UnicodeDecodeError as error:
            before = saved[: error.start].decode("utf-8-sig")
            fault = BadSyntax.at("This is not UTF-8", before, len(before))
            raise SceneportError("invalid_argument", f"{self.path}, {fault}.", hint) from None

    def _unused_backup_name(self) -> Path:
        stem = f"{self.path.name}.{time.strftime('%Y%m%d-%H%M%S')}"
        names = (self.path.with_name(f"{stem}-{number}.bak") for number in itertools.count(1))
        return next(name for name in names if not name.exists())

    @contextlib.contextmanager
    def _errors_explained(self) -> Iterator[None]:
        try:
            yield
        except RecursionError:
            raise SceneportError("too_large", f"{self.path} is nested too deeply to read.", _BY_HAND) from None
        except ValueError as error:
            message = f"{self.path}, {str(error).rstrip('.')}."
            raise SceneportError("invalid_argument", message, "Correct the file; it was not changed.") from None
        except OSError as error:
            message = f"Cannot use {self.path}: {error.strerror or error}."
            raise SceneportError("io_error", message, "Check its permissions, its folder and the free space.") from None
