"""The plan cache: a JSON file of flows that ran once, made to be read and committed."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from sceneport_agent import SceneportError, files
from sceneport_agent.text import unicode_encoding

from ..core.session import Session, SessionPart
from ..core.settings import load
from . import limits, passwords
from .elements import Locator
from .settings import CacheSettings

FORMAT: Final = 1

_SLOT = re.compile(r"<secret \d+>")
_SECRET = r"""[^\s'"]+"""  # one word, so that a slot cannot swallow the rest of a longer instruction


class _Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class PlannedStep(_Stored):
    tool: str
    elements: dict[str, Locator] = {}  # by the argument that takes the element's uid
    arguments: dict[str, Any] = {}
    gave: str | None = None  # a digest of the result, where later steps may have been chosen because of it
    dialogs: int = 0  # that it brought up


class Flow(_Stored):
    tool: str
    instruction: str
    page: str | None = None  # the title: a URL differs from one machine to the next
    scene: str | None = None  # a digest of what the model was told of the scene, where the steps may depend on it
    steps: list[PlannedStep] = []

    @property
    def key(self) -> tuple[str, ...]:
        return (self.page or "", self.tool, self.instruction, self.scene or "")


class _File(_Stored):
    format: Literal[1]
    flows: list[Flow]


def digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True, default=str).encode()).hexdigest()[:12]


class Plans(SessionPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.path = load(CacheSettings).path
        self._secrets: set[str] = set()  # that this client has typed, and may mention again
        self._flows: list[Flow] = []
        self._read_at: tuple[int, ...] | None = None

    def find(self, wanted: Flow) -> list[PlannedStep] | None:
        """The steps of the flow with this key, with the instruction's own passwords in their slots."""
        for flow in self._current():
            if (flow.page, flow.tool, flow.scene) != (wanted.page, wanted.tool, wanted.scene):
                continue
            if flow.instruction == wanted.instruction:
                return flow.steps
            pattern = f"({_SECRET})".join(map(re.escape, _SLOT.split(flow.instruction)))
            if _SLOT.search(flow.instruction) and (found := re.fullmatch(pattern, wanted.instruction)):
                slots = dict(zip(_SLOT.findall(flow.instruction), found.groups(), strict=True))
                return _swapped(flow.steps, slots)
        return None

    def note(self, secrets: Sequence[str]) -> None:
        """No plan that this client stores from now on may hold these."""
        self._secrets.update(secrets)

    def without_secrets(self, flow: Flow, secrets: Sequence[str]) -> Flow | None:
        """Each secret becomes a slot that the instruction fills. None where one might stay behind."""
        instruction, slots = flow.instruction, {}
        if _SLOT.search(instruction) or (passwords.mentions_password(instruction) and not secrets):
            return None
        for number, secret in enumerate(dict.fromkeys(secrets), 1):
            slots[secret] = f"<secret {number}>"
            instruction, count = re.subn(rf"(?<!\w){re.escape(secret)}(?!\w)", slots[secret], instruction)
            if count != 1 or not re.fullmatch(_SECRET, secret):
                return None
        clean = flow.model_copy(update={"instruction": instruction, "steps": _swapped(flow.steps, slots)})
        text = json.dumps(clean.model_dump(exclude_defaults=True))
        return None if any(json.dumps(secret)[1:-1] in text for secret in self._secrets) else clean

    def store(self, flow: Flow) -> None:
        """Other processes may be adding theirs, as under pytest-xdist."""
        from filelock import FileLock

        assert self.path
        path = self.path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=limits.CACHE_LOCK_S):
            flows = {each.key: each for each in [*_read(path), flow]}
            content = _File(format=FORMAT, flows=[flows[key] for key in sorted(flows)])
            text = json.dumps(content.model_dump(exclude_defaults=True), indent=2, ensure_ascii=False) + "\n"
            data = text.encode(errors="backslashreplace")
            if len(data) > limits.CACHE_BYTES:
                raise OSError(f"it would be larger than {limits.CACHE_BYTES:,} bytes")
            files.write_atomically(path, data, files.ORDINARY_FILE)

    def _current(self) -> list[Flow]:
        assert self.path
        try:
            status = self.path.stat()
        except OSError:  # storing will say why
            return []
        if (version := (status.st_mtime_ns, status.st_size, status.st_ino)) != self._read_at:
            self._flows, self._read_at = _read(self.path), version
        return self._flows


def _swapped(steps: list[PlannedStep], swaps: dict[str, str]) -> list[PlannedStep]:
    def swap(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: swap(each) for key, each in value.items()}
        if isinstance(value, list):
            return [swap(each) for each in value]
        return swaps.get(value, value) if isinstance(value, str) else value

    return [step.model_copy(update={"arguments": swap(step.arguments)}) for step in steps]


def _read(path: Path) -> list[Flow]:
    """A file that cannot be understood is an error: starting afresh would overwrite a team's plans."""
    hint = "Repair or delete it, or set SCENEPORT_PLAN_CACHE to another file or to off."
    try:
        with path.open("rb") as file:
            data = file.read(limits.CACHE_BYTES + 1)
        if len(data) > limits.CACHE_BYTES:
            raise SceneportError("too_large", f"The plan cache {path} is over {limits.CACHE_BYTES:,} bytes.", hint)
        if not data.decode(unicode_encoding(data), "replace").lstrip("\ufeff").strip():
            return []
        content = json.loads(data)
        if isinstance(content, dict) and isinstance(content.get("format"), int) and content["format"] > FORMAT:
            cause = f"The plan cache {path} has format {content['format']}, and this version reads {FORMAT}."
            raise SceneportError("version_mismatch", cause, "Upgrade sceneport, or delete the file.")
        return _File.model_validate(content).flows
    except FileNotFoundError:
        return []
    except OSError as error:
        raise SceneportError("io_error", f"The plan cache {path} cannot be read: {error.strerror}.", hint) from None
    except ValidationError as error:
        fault = error.errors()[0]
        why = f"{'.'.join(map(str, fault['loc'])) or 'its content'}: {fault['msg']}"
    except UnicodeDecodeError as error:
        why = f"byte {error.start} is not UTF-8"
    except (ValueError, RecursionError) as error:
        why = "it holds an unresolved merge conflict" if b"\n<<<<<<< " in b"\n" + data else str(error)
    raise SceneportError("invalid_argument", f"The plan cache {path} is not valid: {why}.", hint)
