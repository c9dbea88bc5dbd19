"""A double of Unreal 5's `unreal`."""

from types import SimpleNamespace

import strict

_ticks, _selected, _steps = [], [], []
_editor = SimpleNamespace(level="/Game/Maps/Main", has_sequence=True, position=None, is_playing=False)


class Name:
    pass


class Text:
    pass


class StructBase:
    pass


class FrameNumber(StructBase):
    def __init__(self, value):
        self.value = value


class FrameTime(StructBase):
    def __init__(self, frame_number, sub_frame):
        self.frame_number, self.sub_frame = frame_number, sub_frame


class MovieSceneSequencePlaybackParams(StructBase):
    def __init__(self, frame):
        self.frame = frame


class Object:
    def __init__(self, name=""):
        self._name = name

    def get_name(self):
        return self._name

    def get_path_name(self):
        return f"{_editor.level}.Main:PersistentLevel.{self._name}"

    def get_outermost(self):
        return Object(_editor.level)


class Actor(Object):
    def get_actor_label(self):
        return self._name.partition("_")[0]  # labels are not unique


class LevelSequence(Object):
    def get_display_rate(self):
        return SimpleNamespace(numerator=30000, denominator=1001)

    def get_playback_start(self):
        return 0

    def get_playback_end(self):
        return 150


class EditorSubsystem:
    pass


class UnrealEditorSubsystem(EditorSubsystem):
    def get_editor_world(self):
        return None if _editor.is_playing else Object("Main")  # as in Play In Editor


class LevelEditorSubsystem(EditorSubsystem):
    def is_in_play_in_editor(self):
        return _editor.is_playing


class EditorActorSubsystem(EditorSubsystem):
    _actors = (Actor("Floor_0"), Actor("Chair_1"), Actor("Chair_2"))

    def get_all_level_actors(self):
        return list(self._actors)

    def get_selected_level_actors(self):
        return list(_selected)

    def set_selected_level_actors(self, actors_to_select):
        _selected[:] = actors_to_select


class LevelSequenceEditorBlueprintLibrary:
    def get_current_level_sequence():
        return LevelSequence() if _editor.has_sequence else None

    def get_global_position():
        return _editor.position or MovieSceneSequencePlaybackParams(FrameTime(FrameNumber(0), 0.0))

    def set_global_position(playback_params):
        _editor.position = playback_params

    def is_playing():
        return False


class SystemLibrary:
    def get_engine_version():
        return "5.6.0-43139311+++UE5+Release-5.6"

    def get_command_line():
        return "Demo.uproject -log" + ("" if strict.windowed else " -run=pythonscript")


class Paths:
    def project_dir():
        return "../../Demo/"

    def convert_relative_path_to_full(path):
        return path.replace("../..", "/projects")


class EditorLoadingAndSavingUtils:
    def get_dirty_map_packages():
        return []


class ScopedEditorTransaction:
    def __init__(self, desc):
        self._description = desc

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        _steps.append(self._description)


def get_editor_subsystem(subsystem):
    return subsystem()


def register_slate_post_tick_callback(callable):
    _ticks.append(callable)
    return callable


def unregister_slate_post_tick_callback(handle):
    _ticks.remove(handle)


strict.hold_to_stubs(__name__)
