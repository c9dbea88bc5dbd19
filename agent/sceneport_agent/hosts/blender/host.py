"""Blender behind the Host interface."""

from __future__ import annotations

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any, ContextManager, Iterable, Mapping, Sequence

import bpy

from ...errors import SceneportError
from ..interfaces.command import Command
from ..interfaces.host import Host, Timeline
from . import hooks, script_context
from .activity import Activity
from .changes.watcher import BlenderWatcher
from .commands import operators
from .data import datablocks, freed_addresses, unkeyed, values
from .data.datablocks import full_name
from .data.missing_code import MissingCode
from .hooks import Hooks
from .process_state import process_state
from .scene_files import BlenderFiles
from .undo import hidden_layers, marker
from .undo.history import BlenderUndo

if TYPE_CHECKING:
    from ..interfaces.api_index import ApiIndex
    from ..interfaces.capture import ViewportCapture
    from ..interfaces.editor import Editor
    from ..interfaces.host import AgentLink
    from ..interfaces.inspector import Inspector

_FRAME_LIMIT = 1_048_574
_CHECK_HOOKS_S = 1.0


class BlenderHost(Host):
    dcc_type = "blender"
    watcher: BlenderWatcher
    undo: BlenderUndo
    files: BlenderFiles

    def __init__(self) -> None:
        self.version = ".".join(map(str, bpy.app.version))
        self.headless = bpy.app.background
        self.watcher = BlenderWatcher()
        self.undo = BlenderUndo()
        self.files = BlenderFiles(self.undo)
        self._hooks = Hooks()
        self._activity = Activity()
        self._agent: AgentLink | None = None
        self._scenes: set[int] = set()  # as last seen, to tell whether a file was opened while our handlers were gone
        self._missing_code = MissingCode()

    # Each ability is imported on first use, so that Blender's start does not pay for it.

    @property
    def inspector(self) -> Inspector:
        from .query.inspector import BlenderInspector

        return BlenderInspector()

    @property
    def capture(self) -> ViewportCapture:
        from .capture.viewport import BlenderCapture

        return BlenderCapture()

    @property
    def api_index(self) -> ApiIndex:
        from .commands.api import BlenderApi

        return BlenderApi()

    def editor(self) -> Editor:
        from .edit.editor import BlenderEditor

        return BlenderEditor(self.watcher.touch, self.watcher.is_new)

    def attach(self, agent: AgentLink) -> None:
        self._agent = agent
        self.undo.attach(self._hooks)
        self.files.attach(self._hooks)
        self._hooks.on("load_pre", agent.scene_closing)
        self._hooks.on("load_pre", self._missing_code.forget)
        self._hooks.on("load_post", agent.scene_opened)
        self._hooks.on("load_post", self._scenes.clear)
        self._hooks.on("save_post", agent.scene_saved)
        if not self.headless:
            self._hooks.pump(agent)
            self._hooks.every(_CHECK_HOOKS_S, self.restore_hooks)
            self._hooks.on("depsgraph_update_post", self._after_update)
            self.watcher.notifications.listen()  # so that the first question can be what the artist just did

    def detach(self) -> None:
        self._agent = None
        self._hooks.remove_all()
        self.watcher.notifications.stop()
        marker.detach()
        freed_addresses.release()

    def restore_hooks(self) -> None:
        if self._agent is None:
            return
        missed, scenes = hooks.restore_all(), set(map(datablocks.uid, bpy.data.scenes))
        if "load_post" in missed and self._scenes and self._scenes.isdisjoint(scenes):
            self._agent.scene_opened()
        self._scenes.clear()
        self._scenes.update(scenes)
        if "frame_change_post" in missed:
            self.undo.frame_moved = True
        if missed - {"frame_change_pre", "frame_change_post"}:
            self._agent.events_missed()

    def _after_update(self) -> None:
        self._hooks.restore_timers()
        if self._agent and not self._agent.queue.running:
            self._activity.note_edit()

    def busy_reason(self) -> str | None:
        return None if self.headless else self._activity.busy_reason()

    def scene_warnings(self, suspicions: bool) -> list[str]:
        return [*self._missing_code.wrong_values(), *(self._missing_code.unclaimed_settings() if suspicions else ())]

    def process_state(self) -> dict[str, Any]:
        return process_state()

    def scene_path(self) -> str | None:
        return bpy.data.filepath or None

    def project_path(self) -> str | None:
        """Blender has no projects; relative paths start at the file's folder."""
        return str(Path(bpy.data.filepath).parent) if bpy.data.filepath else None

    def is_modified(self) -> bool:
        return bool(bpy.data.is_dirty or self.files.owes_modified_flag)

    def mode(self) -> str:
        active = bpy.context.view_layer.objects.active
        return str(active.mode).lower() if active else "object"

    def open_scene(self, path: str) -> None:
        # With its workspaces, or a save would replace the artist's with the factory's.
        bpy.ops.wm.open_mainfile(filepath=path, load_ui=True)

    def scene_info(self) -> dict[str, Any]:
        from .query.tables import summary

        return summary()

    def object_names(self) -> Iterable[str]:
        return (full_name(each) for each in bpy.data.objects)

    def find_objects(self, names: Sequence[str]) -> Mapping[str, Sequence[str]]:
        found = datablocks.find(bpy.data.objects, names)
        return {name: [full_name(each) for each in fitting] for name, fitting in found.items()}

    def selection(self) -> list[str]:
        objects = bpy.context.view_layer.objects
        active = objects.active
        names = [full_name(each) for each in objects.selected if each != active]
        return [*names, full_name(active)] if active and active.select_get() else names

    def select(self, names: Sequence[str]) -> None:
        layer = bpy.context.view_layer
        found = datablocks.find(bpy.data.objects, names)
        wanted = [found[name][0] for name in names]
        for each in wanted:
            if each.hide_select or not each.visible_get():
                raise SceneportError(
                    "conflict",
                    f"'{full_name(each)}' is hidden, locked or outside this view layer, so it cannot be selected.",
                    "Leave it out, or show it first. The selection is unchanged.",
                )
        for each in list(layer.objects.selected):
            each.select_set(False)
        for each in wanted:
            each.select_set(True)
        if wanted and self.mode() == "object":  # in other modes, the active object is the one being edited
            layer.objects.active = wanted[-1]

    def timeline(self) -> Timeline:
        scene = bpy.context.scene
        return Timeline(
            current_frame=scene.frame_current + scene.frame_subframe if scene.frame_subframe else scene.frame_current,
            start_frame=scene.frame_start,
            end_frame=scene.frame_end,
            fps=round(scene.render.fps / scene.render.fps_base, 3),
            playing=any(window.screen.is_animation_playing for window in bpy.context.window_manager.windows),
        )

    def set_frame(self, frame: float) -> None:
        if abs(frame) > _FRAME_LIMIT:
            raise SceneportError("invalid_argument", f"Frame {frame} is out of range.", f"Stay within ±{_FRAME_LIMIT}.")
        whole = math.floor(frame)
        hidden_layers.set_frame(bpy.context.scene, whole, frame - whole)

    def unkeyed_values(self) -> list[str]:
        return unkeyed.names()

    def command(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Command:
        return operators.look_up(name, args, kwargs)

    def script_globals(self) -> dict[str, Any]:
        return {"bpy": bpy}

    def script_context(self) -> ContextManager[Any]:
        return script_context.in_3d_view()

    def simplify(self, value: Any) -> Any:
        return values.simplify(value)
