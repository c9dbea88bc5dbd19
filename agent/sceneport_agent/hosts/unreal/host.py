"""The Unreal editor behind the Host interface. Its objects are the loaded actors; its timeline, the open sequence."""

from __future__ import annotations

import math
from typing import Any, Mapping, Sequence, TypeVar

import unreal

from ...errors import SceneportError
from ..common.experimental import ExperimentalHost
from ..common.pump import drain_safely
from ..interfaces.host import AgentLink, Timeline

Subsystem = TypeVar("Subsystem", bound=unreal.EditorSubsystem)

_UNATTENDED = ("-run=", "-unattended", "-game", "-server", "-executepythonscript=")
_UNSAVED_LEVELS = "/Temp/"


class UnrealHost(ExperimentalHost):
    dcc_type = "unreal"
    reading_commands = frozenset(
        (
            "unreal.SystemLibrary.get_engine_version",
            "unreal.EditorAssetLibrary.list_assets",
            "unreal.EditorAssetLibrary.does_asset_exist",
            "unreal.EditorUtilityLibrary.get_selected_assets",
        )
    )

    def __init__(self) -> None:
        super().__init__(unreal.ScopedEditorTransaction)
        self.version = unreal.SystemLibrary.get_engine_version().partition("-")[0]
        switches = unreal.SystemLibrary.get_command_line().lower().split()
        self.headless = any(each.partition("=")[0] + "=" * ("=" in each) in _UNATTENDED for each in switches)
        self._level: str | None = None

    def attach(self, agent: AgentLink) -> None:
        def tick(seconds: float) -> None:
            if agent.queue.has_work:
                self._notice_another_level(agent)
                drain_safely(agent.queue)

        self._level = self.scene_path()
        if not self.headless:
            self.hooks.callback(
                unreal.unregister_slate_post_tick_callback, unreal.register_slate_post_tick_callback(tick)
            )

    def busy_reason(self) -> str | None:
        is_playing = not self.headless and _subsystem(unreal.LevelEditorSubsystem).is_in_play_in_editor()
        return "the level is being played in the editor" if is_playing else None

    def scene_path(self) -> str | None:
        """The level's package, such as /Game/Maps/Main."""
        editor = unreal.get_editor_subsystem(unreal.UnrealEditorSubsystem)
        world = editor.get_editor_world() if editor else None
        if not world:  # as during Play In Editor, while the level stays the same
            return self._level
        package = world.get_outermost().get_name()
        return None if package.startswith(_UNSAVED_LEVELS) else package

    def project_path(self) -> str | None:
        return unreal.Paths.convert_relative_path_to_full(unreal.Paths.project_dir())

    def is_modified(self) -> bool:
        return len(unreal.EditorLoadingAndSavingUtils.get_dirty_map_packages()) > 0

    def objects(self) -> Mapping[str, unreal.Actor]:
        return {each.get_path_name(): each for each in _subsystem(unreal.EditorActorSubsystem).get_all_level_actors()}

    def short_name(self, item: unreal.Actor) -> str:
        return item.get_actor_label()

    def selection(self) -> list[str]:
        return [each.get_path_name() for each in _subsystem(unreal.EditorActorSubsystem).get_selected_level_actors()]

    def select(self, names: Sequence[str]) -> None:
        actors: Any = self.objects_named(names)  # Unreal takes a list for an Array
        _subsystem(unreal.EditorActorSubsystem).set_selected_level_actors(actors)

    def timeline(self) -> Timeline:
        sequencer = unreal.LevelSequenceEditorBlueprintLibrary
        sequence = sequencer.get_current_level_sequence()
        if not sequence:
            return Timeline(0, 0, 0, 0, playing=False)
        if hasattr(sequencer, "get_global_position"):  # older releases have only the call that it replaced
            time = sequencer.get_global_position().frame
            frame = time.frame_number.value + time.sub_frame
        else:
            frame = sequencer.get_current_time()
        rate = sequence.get_display_rate()
        fps = round(rate.numerator / rate.denominator, 3)
        return Timeline(frame, sequence.get_playback_start(), sequence.get_playback_end(), fps, sequencer.is_playing())

    def set_frame(self, frame: float) -> None:
        sequencer, whole = unreal.LevelSequenceEditorBlueprintLibrary, math.floor(frame)
        if not sequencer.get_current_level_sequence():
            raise SceneportError("conflict", "No level sequence is open, so there is no frame.", "Open one first.")
        if hasattr(sequencer, "set_global_position"):
            time = unreal.FrameTime(unreal.FrameNumber(whole), frame - whole)
            sequencer.set_global_position(unreal.MovieSceneSequencePlaybackParams(frame=time))
        else:
            sequencer.set_current_time(whole)

    def modules(self) -> Mapping[str, Any]:
        return {"unreal": unreal}

    def simplify(self, value: Any) -> Any:
        if isinstance(value, unreal.Object):
            return value.get_path_name()
        if isinstance(value, (unreal.Name, unreal.Text)):
            return str(value)
        return value.to_tuple() if isinstance(value, unreal.StructBase) else NotImplemented

    def _notice_another_level(self, agent: AgentLink) -> None:
        before, self._level = self._level, self.scene_path()
        if before != self._level:
            agent.scene_opened()


def _subsystem(kind: type[Subsystem]) -> Subsystem:
    found = unreal.get_editor_subsystem(kind)
    if found is None:
        raise SceneportError("busy", "The Unreal editor has not finished starting.", "Call again in a moment.")
    return found
