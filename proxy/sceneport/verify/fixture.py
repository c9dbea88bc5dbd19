"""What a check works with: the instance, names that nothing else has, and a way to put things back."""

from __future__ import annotations

import contextlib
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sceneport_agent import Client, SceneportError
from sceneport_agent.hosts.common.labelled_undo import TRIAL_FAILED
from sceneport_agent.types import Undone

Answer = dict[str, Any]

_IDLE_S = 0.15


class Samples(NamedTuple):
    """The little that the suite must know of each host."""

    reading: str  # a command that only reads, and takes no arguments
    irreversible: str  # one that must be refused below the code level; harmless if it does run
    creating: tuple[str, ...] = ()  # an undoable command that makes an object, and its arguments
    in_full: bool = True  # false for an experimental host, which may answer `unsupported`
    draws_headless: bool = True


SAMPLES = {
    "blender": Samples("bpy.data.scenes.keys", "bpy.utils.script_paths", ("bpy.ops.mesh.primitive_cube_add",)),
    "maya": Samples("maya.cmds.allNodeTypes", "maya.cmds.workspace", ("maya.cmds.polyCube",)),
    "houdini": Samples("hou.fps", "hou.isUIAvailable", ("hou.Node.createNode", "/obj", "null"), draws_headless=False),
    "nuke": Samples("nuke.selectedNodes", "nuke.pluginPath", in_full=False),
    "unreal": Samples("unreal.SystemLibrary.get_engine_version", "unreal.Paths.project_dir", in_full=False),
    "max": Samples("rt.maxVersion", "rt.isNetServer", in_full=False),
}


class Skipped(Exception):
    pass


class CheckFailed(Exception):
    pass


def expect(found: Any, wanted: Any, what: str) -> None:
    if isinstance(found, dict) and isinstance(wanted, dict):  # only what differs
        keys = [key for key in found | wanted if found.get(key) != wanted.get(key)]
        found, wanted = ({key: each.get(key) for key in keys} for each in (found, wanted))
    if found != wanted:
        raise CheckFailed(f"{what}: expected {wanted!r}, got {found!r}")


def rounded(numbers: list[float]) -> list[float]:
    return [round(each, 3) for each in numbers]


def refusal(code: str, call: Callable[..., Any], *args: Any, **kwargs: Any) -> SceneportError:
    try:
        call(*args, **kwargs)
    except SceneportError as error:
        if error.code == code:
            return error
        raise
    raise CheckFailed(f"expected the error {code}, but the call succeeded")


class Fixture:
    def __init__(self, dcc: Client, disposable: bool) -> None:
        self.dcc = dcc
        self.disposable = disposable  # the scene is nobody's work
        self.samples = SAMPLES[dcc.record.dcc_type]
        self.start = dcc.get_dcc_context()
        self.prefix = f"sceneport_verify_{os.urandom(2).hex()}_"
        self.undo_is_broken = False
        self.code_is_denied = False
        self._written: list[str] = []
        try:
            dcc.execute_dcc_script("", read_only=True)
        except SceneportError as error:
            self.code_is_denied = error.code == "denied"

    def name(self, ending: str) -> str:
        return self.prefix + ending

    def cube(self, ending: str, **more: Any) -> Answer:
        return {"op": "create", "type": "cube", "name": self.name(ending), **more}

    def edit(self, *operations: Answer) -> Answer:
        self.require_undo()
        write = self.dcc.call("edit_scene", list(operations))
        expect(write["undoable"], True, "the write being one undo step")
        self._written.append(write["transaction_id"])
        return write

    def idle(self) -> None:
        """Pause as a person does. A host with a window has work of its own then, and Maya adds undo entries."""
        if not self.dcc.record.headless:
            time.sleep(_IDLE_S)

    def ask(self, code: str) -> Any:
        """The value of a script that is no transaction."""
        return self.dcc.execute_dcc_script(code, read_only=True)["result"]

    def require_disposable(self) -> None:
        if not self.disposable:
            raise Skipped("It would reload or alter the scene: run it with --launch.")

    def require_window(self) -> None:
        if self.dcc.record.headless:
            raise Skipped("It needs a host with a window.")

    @contextlib.contextmanager
    def own_scenes(self) -> Iterator[Path]:
        """A folder for a check that opens scenes. It starts and ends with a new scene."""
        self.require_disposable()
        with tempfile.TemporaryDirectory(prefix="sceneport 検証 ") as folder:
            self.dcc.open_dcc_scene()
            try:
                yield Path(folder)
            finally:
                self._written.clear()
                self.dcc.open_dcc_scene()
                self.start = self.dcc.get_dcc_context()

    def undo(self) -> Undone:
        self.idle()
        return self.dcc.undo_dcc(self._written.pop())

    def require_undo(self) -> None:
        """Nothing is written where it could not be taken back."""
        if self.undo_is_broken:
            raise Skipped("An earlier write could not be taken back.")
        try:
            self.dcc.edit_scene([], dry_run=True)
        except SceneportError as error:
            if TRIAL_FAILED in error.message:
                self.undo_is_broken = True
                raise CheckFailed(error.message) from None
            if error.code in ("unsupported", "conflict"):
                raise Skipped(error.message) from None
            raise

    def ours(self, kind: str = "object") -> list[str]:
        return [item["name"] for item in self.dcc.call("query_scene", kind, name=f"{self.prefix}*")["items"]]

    def clean_up(self) -> None:
        """Undo our writes. Where undo is what is broken, delete what they made."""
        with contextlib.suppress(SceneportError):
            while self._written:
                self.undo()
        self._written.clear()
        for kind in ("object", "material"):
            with contextlib.suppress(SceneportError):
                if self.ours(kind):
                    self.undo_is_broken = True
                    self.dcc.edit_scene([{"op": "delete", "kind": kind, "where": {"name": f"{self.prefix}*"}}])
        now = self.dcc.get_dcc_context()
        if now["selected_objects"] != self.start["selected_objects"]:
            self.dcc.set_dcc_selection(self.start["selected_objects"])
        if now["current_frame"] != self.start["current_frame"]:
            self.dcc.set_dcc_frame(self.start["current_frame"])

    @contextlib.contextmanager
    def at_level(self, access: str) -> Iterator[Client]:
        with Client(self.dcc.record, access=access, name="sceneport verify") as client:
            yield client
