"""Checkpoints: copies of a scene in the user's folder, each with a small record beside it."""

from __future__ import annotations

import json
import os
import time
from pathlib import Path
from typing import NamedTuple, Sequence

from .. import files, limits, platforms
from ..errors import SceneportError, list_choices
from ..hosts.interfaces.abilities import FILES
from ..hosts.interfaces.host import Host
from ..hosts.interfaces.scene_files import SceneFiles
from . import audit
from .scene_file import SceneFile

FORMAT = 1

_ABANDONED_AFTER_S = 24 * 3600


class Checkpoint(NamedTuple):
    format: int
    id: str
    label: str
    time: str
    dcc_type: str
    dcc_version: str
    instance: str
    lineage: str  # the same for as long as one scene stays open, under whatever name
    scene_path: str | None
    suffix: str
    size: int
    lacks: Sequence[str]
    recovery: bool = False  # sceneport saved it by itself, in case of a crash

    @property
    def path(self) -> Path:
        return folder() / f"{self.id}{self.suffix}"


def folder() -> Path:
    return platforms.home() / "checkpoints"


def files_of(host: Host) -> SceneFiles:
    if host.files is None:
        raise host.unsupported(FILES.what)
    return host.files


class CheckpointStore:
    def __init__(self, host: Host, scene_file: SceneFile, instance_id: str) -> None:
        self._host = host
        self._scene_file = scene_file
        self._instance_id = instance_id

    def save(self, label: str, keep: str | None = None, recovery: bool = False) -> Checkpoint:
        """The record is written last, so a checkpoint that is listed is whole. `keep` is spared from pruning."""
        host, scene_files = self._host, files_of(self._host)
        budget = _budget()
        checkpoint_id, suffix = f"checkpoint-{os.urandom(4).hex()}", scene_files.checkpoint_suffix()
        path = folder() / f"{checkpoint_id}{suffix}"
        try:
            files.private_folder(folder())
            with self._scene_file.saving_a_copy():
                lacks = scene_files.save_copy(path)
            files.make_durable(path)
            about = host.dcc_type, host.version, self._instance_id, self._scene_file.lineage, host.scene_path()
            checkpoint = Checkpoint(
                FORMAT, checkpoint_id, label, audit.now(), *about, suffix, path.stat().st_size, lacks, recovery
            )
            files.write_atomically(
                path.with_suffix(".json"), json.dumps(checkpoint._asdict(), indent=2).encode("ascii")
            )
        except Exception as error:
            for leftover in folder().glob(f"{checkpoint_id}*"):
                files.remove(leftover)
            raise files.write_failure(path, error) from None
        _prune(budget, spare=(checkpoint_id, keep))
        return checkpoint


def newest_first() -> list[Checkpoint]:
    found = filter(None, map(_read, folder().glob("checkpoint-*.json")))
    return sorted(found, key=lambda checkpoint: checkpoint.time, reverse=True)


def find(checkpoint_id: str, dcc_type: str) -> Checkpoint:
    known = {each.id: each for each in newest_first() if each.dcc_type == dcc_type}
    if checkpoint_id not in known:
        for record in folder().glob("checkpoint-*.json"):
            if record.stem == checkpoint_id and _read(record) is None:
                hint = "The scene beside it may be whole: open that in the host."
                raise SceneportError("io_error", f"{record} is damaged, or of a later release.", hint)
        raise SceneportError("not_found", f"There is no {dcc_type} checkpoint '{checkpoint_id}'.", list_choices(known))
    checkpoint = known[checkpoint_id]
    if not checkpoint.path.is_file() or checkpoint.path.stat().st_size != checkpoint.size:
        raise SceneportError("io_error", f"{checkpoint.path} is missing or damaged.", "Choose another checkpoint.")
    return checkpoint


def remove(checkpoint: Checkpoint) -> None:
    files.remove(checkpoint.path.with_suffix(".json"))
    files.remove(checkpoint.path)


def _read(path: Path) -> Checkpoint | None:
    try:
        fields = json.loads(path.read_bytes())
        checkpoint = Checkpoint(**{name: fields[name] for name in Checkpoint._fields if name in fields})
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None
    sound = checkpoint.id == path.stem and isinstance(checkpoint.time, str) and isinstance(checkpoint.size, int)
    return checkpoint if sound and checkpoint.format == FORMAT else None


def _budget() -> int:
    given = os.environ.get("SCENEPORT_CHECKPOINT_MB", "").strip()
    if given and not given.isdecimal():
        raise SceneportError("invalid_argument", f"SCENEPORT_CHECKPOINT_MB is '{given}'.", "Give whole megabytes.")
    return int(given) * limits.MB if given else limits.CHECKPOINT_BYTES


def _prune(budget: int, spare: Sequence[str | None]) -> None:
    """Recovery checkpoints get only the room that the others leave."""
    for count, checkpoint in enumerate(sorted(newest_first(), key=lambda each: bool(each.recovery))):
        budget -= checkpoint.size
        if (budget < 0 or count >= limits.CHECKPOINTS) and checkpoint.id not in spare:
            remove(checkpoint)
    for path in folder().glob("checkpoint-*"):
        if not path.with_suffix(".json").exists() and _age(path) > _ABANDONED_AFTER_S:  # a crash cut its save short
            files.remove(path)


def _age(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except OSError:
        return 0.0
