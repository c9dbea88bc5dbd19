"""Keys in a block's active action. NLA strips keep their own."""

from __future__ import annotations

from typing import Any, Container, Iterator, Sequence

import bpy

from ....edits.keys import Curve, Keys
from ....errors import SceneportError, list_choices
from ...interfaces.editor import Editor
from ..data import actions, rna, rotations
from ..data.datablocks import full_name
from ..edit import shared_actions, turns
from ..edit.common_names import is_in_degrees
from ..edit.editor import BlenderEditor
from ..edit.parts import BlenderParts
from ..edit.places import Place
from ..edit.poses import PresentPose

_ROTATIONS = ("rotation_euler", *rotations.STORED_WHOLE.values())
_OF_A_STRETCH = ("interpolation", "easing", "back", "amplitude", "period")
_MIRRORED = {"EASE_IN": "EASE_OUT", "EASE_OUT": "EASE_IN", "EASE_IN_OUT": "EASE_IN_OUT"}


class BlenderKeys(Keys):
    editor: BlenderEditor

    def __init__(self, editor: BlenderEditor) -> None:
        super().__init__(editor)
        self.pose = PresentPose()
        self._turns = turns.Turns(editor)
        self._own: set[Any] = set()

    def insert(
        self, editor: Editor, item: Any, attribute: str, value: Any, frame: float, interpolation: str | None
    ) -> None:
        attribute, value = turns.as_whole(item, attribute, value)
        places = self._places(editor, item, attribute)
        was_set = any(map(self.editor.awaits_key, places))
        for place in places:
            self.make_own(place.owner.id_data)
            for curve in _curves_at(place):
                self.pose.before_edit(place.owner.id_data, curve, was_set)
        follows = was_set or value is not None
        if is_in_degrees(item, attribute) and item.rotation_mode in rotations.STORED_WHOLE:
            if value is not None:
                self._turns.prepare(item, value, frame)
                editor.set(item, attribute, value)
                places, value = self._places(editor, item, attribute), None
            turns.take_shortest_way(item, frame)
        editor.keyframe(item, attribute, value, frame)
        for place in places:
            block = place.owner.id_data
            self.pose.watch(block)
            at = block.animation_data.nla_tweak_strip_time_to_scene(frame, invert=True)
            for curve in _curves_at(place):
                if interpolation:
                    _interpolate(curve, _Curve(self, block, curve, ()).between(at, at), interpolation)
                if follows:
                    self.pose.follow(block, curve, is_keyed_now=frame == bpy.context.scene.frame_current_final)

    def curves(self, editor: Editor, items: Sequence[Any], attribute: str | None) -> list[Curve]:
        found = [each for item in items for each in self._curves_of(editor, item, attribute)]
        blocks = dict.fromkeys(block for block, _ in found)
        # A block whose action also has users that are not edited gets a copy, and so has its curves to itself.
        to_copy = {block for block in blocks if shared_actions.needs_copy(block, blocks)}
        self._own = set()
        distinct = {(curve, block if block in to_copy else None): (block, curve) for block, curve in found}
        for block in blocks:
            if len(actions.players_of(block.animation_data)) > 1:
                self.editor.warn(f"'{full_name(block)}' also has keys in NLA strips, which edit_keys leaves alone.")
        for item in items:
            self._warn_of_shared_data(item, blocks)
        return [_Curve(self, block, curve, blocks) for block, curve in distinct.values()]

    def make_own(self, block: Any, also_edited: Container[Any] = ()) -> None:
        """Looking for an action's other users can walk the whole file, so it is done once."""
        action = getattr(getattr(block, "animation_data", None), "action", None)
        mark = (block, action, action and action.users, bool(also_edited))
        if mark not in self._own:
            shared_actions.make_own(self.editor, block, also_edited)
            self._own.add(mark)

    def _warn_of_shared_data(self, item: Any, edited: Container[Any]) -> None:
        data = item.data if isinstance(item, bpy.types.Object) else None
        is_shared = data and data.users - data.use_fake_user > 1
        if data and is_shared and any(block in edited for _, block in actions.animated_blocks(data)):
            self.editor.warn(f"The keys of '{full_name(data)}' changed for all the objects that share that data.")

    def hint_without_keys(self, editor: Editor, item: Any) -> str:
        keyed = dict.fromkeys(path for path, _, _ in _all_curves(item))
        if keyed:
            return f"Leave the attribute out, or give one that has keys. {list_choices(keyed)}"
        animation = getattr(item.id_data, "animation_data", None)
        for track in animation.nla_tracks if animation else ():
            for strip in (each for each in track.strips if each.action):
                path = f"animation_data.nla_tracks[{track.name!r}].strips[{strip.name!r}]"
                return (
                    f"Its keys are in NLA strips. To move or stretch one, set {path}.frame_start_ui or .scale. "
                    f"To edit its keys, first set animation_data.action to '{strip.action.name}'."
                )
        return "Set keys with keyframe. Those of an object's material belong to the kind material."

    def finish(self) -> None:
        self.pose.settle()

    def _places(self, editor: Editor, item: Any, attribute: str) -> list[Place]:
        if isinstance(editor, BlenderParts):
            return editor.places(item, attribute)
        return self.editor.places(item, item, attribute)

    def _curves_of(self, editor: Editor, item: Any, attribute: str | None) -> list[tuple[Any, Any]]:
        """The attribute is one that `set` takes, or a curve's own path as describe_object shows it."""
        every = list(_all_curves(item))
        starts = _ROTATIONS if attribute == "rotation" else (attribute,)
        found = [
            (block, curve)
            for path, block, curve in every
            if any(start is None or actions.is_within(path, start) for start in starts)
        ]
        if found or attribute is None or not every:
            return found
        places = self._places(editor, item, turns.as_whole(item, attribute, None)[0])
        return [(place.owner.id_data, curve) for place in places for curve in _curves_at(place)]


class _Curve(Curve):
    def __init__(self, keys: BlenderKeys, block: Any, curve: bpy.types.FCurve, also_edited: Container[Any]) -> None:
        self._keys, self._block, self._also_edited = keys, block, also_edited
        self._path, self._index = curve.data_path, curve.array_index
        self.label = f"'{self._path}' of '{full_name(block)}'"
        self.frames = rna.column(curve.keyframe_points, "co", 2)[::2]

    def retime(self, keys: range, scale: float, offset: float) -> None:
        curve = self._editable()
        points = curve.keyframe_points
        columns = {name: rna.column(points, name, 2) for name in ("co", "handle_left", "handle_right")}
        if scale < 0:
            self._turn_around([points[key] for key in keys])
            left, right, span = columns["handle_left"], columns["handle_right"], slice(2 * keys.start, 2 * keys.stop)
            left[span], right[span] = right[span], left[span]
        for name, column in columns.items():
            for key in keys:
                column[2 * key] = column[2 * key] * scale + offset
            points.foreach_set(name, column)
        periods = rna.column(points, "period")  # of elastic easing, in frames
        for key in keys:
            periods[key] *= abs(scale)
        points.foreach_set("period", periods)
        curve.update()

    def interpolate(self, keys: range, interpolation: str) -> None:
        _interpolate(self._editable(), keys, interpolation)

    def delete(self, keys: range) -> None:
        curve = self._editable()
        if len(keys) == len(self.frames):
            actions.curves_played(self._block.animation_data).remove(curve)
            return
        for key in reversed(keys):
            curve.keyframe_points.remove(curve.keyframe_points[key], fast=True)
        curve.update()

    def _turn_around(self, points: list[Any]) -> None:
        """A key says how the stretch after it is drawn. In a mirror, that stretch follows the next key."""
        stretches = [{name: getattr(point, name) for name in _OF_A_STRETCH} for point in points]
        for stretch in stretches[:-1]:
            if stretch["interpolation"] == "CONSTANT":
                self._keys.editor.warn(f"Constant keys of {self.label} still hold their value until the next key.")
            elif stretch["interpolation"] not in ("LINEAR", "BEZIER"):
                usual = "EASE_OUT" if stretch["interpolation"] in ("BACK", "BOUNCE", "ELASTIC") else "EASE_IN"
                stretch["easing"] = _MIRRORED[usual if stretch["easing"] == "AUTO" else stretch["easing"]]
        for point, stretch in zip(points, [stretches[-1], *stretches]):
            point.handle_left_type, point.handle_right_type = point.handle_right_type, point.handle_left_type
            for name, value in stretch.items():
                setattr(point, name, value)

    def _editable(self) -> bpy.types.FCurve:
        """It is looked up again, since the block may have been given a copy of its action."""
        self._keys.make_own(self._block, self._also_edited)
        curve: bpy.types.FCurve = actions.curves_played(self._block.animation_data).find(self._path, index=self._index)
        if curve.lock:
            raise SceneportError("conflict", f"The curve {self.label} is locked.", "Ask the artist to unlock it.")
        self._keys.pose.before_edit(self._block, curve)
        self._keys.pose.follow(self._block, curve)
        return curve


def _interpolate(curve: bpy.types.FCurve, keys: range, interpolation: Any) -> None:
    for key in keys:
        curve.keyframe_points[key].interpolation = interpolation.upper()
    curve.update()


def _all_curves(item: Any) -> Iterator[tuple[str, Any, bpy.types.FCurve]]:
    """Of a block or a part: each curve with its path from the item, and the block that plays it."""
    start = "" if isinstance(item, bpy.types.ID) else item.path_from_id()
    for prefix, block in actions.animated_blocks(item.id_data):
        for curve in actions.curves_played(block.animation_data):
            if not start or actions.is_within(prefix + curve.data_path, start):
                yield (prefix + curve.data_path)[len(start) :].lstrip("."), block, curve


def _curves_at(place: Place) -> list[bpy.types.FCurve]:
    animation = getattr(place.owner.id_data, "animation_data", None)
    curves, path = actions.curves_played(animation) if animation else (), place.data_path
    if not curves or path is None:
        return []
    whole = place._replace(component=-1).read()
    count = len(whole) if hasattr(whole, "__len__") and not isinstance(whole, (str, set)) else 1
    indices = range(count) if place.component < 0 else [place.component]
    return [curve for curve in (curves.find(path, index=index) for index in indices) if curve]
