"""Checkpoints, saving and opening."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from .. import files
from ..access import Access
from ..declarations.fields import optional, required
from ..declarations.values import TEXT
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..errors import SceneportError
from ..exchange import outputs
from ..hosts.interfaces.abilities import FILES
from ..results.history import CheckpointRestored, CheckpointSaved, SceneOpened, SceneSaved
from ..transactions import checkpoints

if TYPE_CHECKING:
    from ..hosts.interfaces.scene_files import SceneFiles


@operation(Access.EDIT, needs=FILES, example='dcc.save_checkpoint("Before the clean-up")["checkpoint_id"]')
def save_checkpoint(call: Call, label: str | None = optional(TEXT, "Its name.")) -> CheckpointSaved:
    """Keep a copy to go back to.

    The scene's own file is untouched.
    """
    call.transactions.wait_for_artist()
    label = (label or "Checkpoint")[:200]
    with call.audit.recording(call, label, required=False) as logged:
        checkpoint = call.checkpoints.save(label)
        call.transactions.recovery.note_kept(checkpoint)
        logged["checkpoint_id"] = checkpoint.id
    return {"checkpoint_id": checkpoint.id, "size": checkpoint.size, "not_saved": list(checkpoint.lacks)}


@operation(
    Access.EDIT,
    needs=FILES,
    destructive=True,
    example='saved = dcc.save_checkpoint()\ndcc.restore_checkpoint(saved["checkpoint_id"])["not_restored"]',
)
def restore_checkpoint(
    call: Call, checkpoint_id: str = required(TEXT, "Its id. The history lists them.")
) -> CheckpointRestored:
    """Go back to a checkpoint.

    What is open is checkpointed first. It works after a crash too.
    """
    scene_files = checkpoints.files_of(call.host)
    call.transactions.require_none_open("A restore")
    call.transactions.wait_for_artist()
    checkpoint = checkpoints.find(checkpoint_id, call.host.dcc_type)
    with call.audit.recording(call, f"Restore {checkpoint.label}") as logged:
        at_risk = scene_files.unsavable_work()
        if at_risk:
            cause = f"A restore would destroy what no checkpoint can hold: {' '.join(at_risk)}"
            raise SceneportError("conflict", cause, "Ask the artist to save or discard it first.")
        replaced = call.checkpoints.save(f"Before restoring {checkpoint.label}"[:200], keep=checkpoint.id)
        logged["checkpoint_id"] = replaced.id
        scene_path = _path_after_restore(call, checkpoint)
        try:
            scene_files.restore(checkpoint.path, scene_path)
        except Exception as error:
            hint = f"What was open is safe in {replaced.id}."
            raise SceneportError("host_error", f"The checkpoint did not load: {str(error).strip()}", hint) from None
        call.transactions.scene_opened()
        call.scene_file.note_restored(checkpoint.lineage)
        call.transactions.recovery.note_kept(checkpoint)
    lacks = [*checkpoint.lacks, *scene_files.load_warnings]
    if scene_path and not call.host.scene_path():
        lacks.append(f"The scene came back unnamed. Its relative paths start at the folder of {scene_path}.")
    return {
        "checkpoint_id": checkpoint.id,
        "replaced_checkpoint_id": replaced.id,
        "scene_path": call.host.scene_path(),
        "not_restored": lacks,
    }


def _path_after_restore(call: Call, checkpoint: checkpoints.Checkpoint) -> str | None:
    """The present name, unless that is another scene's, or would send the checkpoint's relative paths astray."""
    then, now = checkpoint.scene_path, call.host.scene_path()
    same_scene = checkpoint.lineage == call.scene_file.lineage
    return now if same_scene and now and (then is None or Path(then).parent == Path(now).parent) else then


@operation(Access.EDIT, needs=FILES, destructive=True, example='dcc.save_dcc_scene("~/shot_v2.blend")["scene_path"]')
def save_dcc_scene(
    call: Call,
    path: str | None = optional(TEXT, "Default: own. A relative path starts at the scene's folder."),
) -> SceneSaved:
    """Save the scene.

    Replacing someone else's file needs code access.
    A file that you saved yourself, and that nobody has changed since, you may replace. A backup is always kept.
    """
    scene_files = checkpoints.files_of(call.host)
    call.transactions.require_none_open("Saving")
    target = _target(call, scene_files, path)
    real, exists = call.outputs.permitted(call.job.caller, target), os.path.lexists(target)
    call.transactions.wait_for_artist()
    with call.audit.recording(call, f"Save {target.name}", required=False):
        try:
            backup = _save_over(scene_files, target) if exists else _save_new(scene_files, target)
        except Exception as error:
            raise files.write_failure(target, error) from None
        call.outputs.note_written(call.job.caller, real)
        call.transactions.scene_saved()
    return {"scene_path": call.host.scene_path(), "backup": str(backup) if backup else None}


def _target(call: Call, scene_files: SceneFiles, path: str | None) -> Path:
    current = call.host.scene_path()
    if not path and not current:
        raise SceneportError("invalid_argument", "The scene has never been saved.", "Give a path.")
    target = outputs.absolute(path or current or "", current)
    outputs.require_suffix(target, scene_files.suffixes, "a scene file")
    if not os.path.isdir(target.parent):  # noqa: PTH112 (Path's own raises for a name that is too long)
        raise SceneportError("not_found", f"There is no folder {target.parent}.", "Choose one that exists.")
    # Hosts replace a file by renaming, which would cut a link instead of saving to where it leads.
    return target.resolve() if os.path.islink(target) else target  # noqa: PTH114


def _save_new(scene_files: SceneFiles, target: Path) -> Path | None:
    try:
        scene_files.save_as(target)
    except BaseException:
        files.remove(target)
        raise
    files.make_durable(target)
    return None


def _save_over(scene_files: SceneFiles, target: Path) -> Path | None:
    backup = scene_files.own_backup(target)
    if backup:
        scene_files.save_as(target)
    else:
        backup, before = target.with_name(f"{target.name}.bak"), _size_and_time(target)
        files.copy_atomically(target, backup)
        try:
            scene_files.save_as(target)
        except BaseException:
            if not target.exists() or _size_and_time(target) != before:
                files.rename(backup, target)
            raise
    files.make_durable(target)
    return backup


def _size_and_time(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


@operation(Access.CODE, needs=FILES, is_tool=False, example='dcc.open_dcc_scene()["scene_path"]')
def open_dcc_scene(
    call: Call, path: str | None = optional(TEXT, "The file. Default: the scene that the host starts with.")
) -> SceneOpened:
    """Open a scene in a headless host, discarding what is open. For batch work and tests.

    `load_warnings` says what Maya or Houdini could not load, and `other_release` names the release that wrote the
    file, if it is not theirs. In both cases, saving over the file can harm it.
    """
    if not call.host.headless:
        raise SceneportError("denied", "Only a headless host is made to open files.", "Use launch_dcc.")
    call.transactions.require_none_open("Opening a file")
    if path and not os.path.isfile(path):  # noqa: PTH113
        raise SceneportError("not_found", f"There is no file {path}.", "Give the full path of a scene file.")
    scene_files = checkpoints.files_of(call.host)
    with call.audit.recording(call, f"Open {path or 'a new scene'}", required=False):
        try:
            call.host.open_scene(path) if path else scene_files.new_scene()
        except Exception as error:
            raise SceneportError(
                "host_error", f"{path} did not open: {str(error).strip()}", "Check the file."
            ) from None
        call.transactions.scene_opened()
    return {
        "scene_path": call.host.scene_path(),
        "load_warnings": list(scene_files.load_warnings),
        "other_release": scene_files.other_release(),
    }
