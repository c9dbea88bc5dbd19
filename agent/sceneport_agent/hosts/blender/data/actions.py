"""Which curves animate a block. From 4.4 an action has a slot for each of its users, and each plays only its own."""

from __future__ import annotations

from typing import Any, Iterator

import bpy

_INNER_BLOCKS = ("data", "shape_keys", "node_tree")


def curves_played(player: Any) -> Any:
    """The list of curves that a block's animation data, or an NLA strip, plays. It is Blender's own, if it has any."""
    action = player.action
    if action is None or not getattr(action, "is_action_layered", False):
        return getattr(action, "fcurves", ())
    bags = (bag for layer in action.layers for strip in layer.strips for bag in strip.channelbags)
    return next((bag.fcurves for bag in bags if bag.slot_handle == player.action_slot_handle), ())


def strips_of(animation: bpy.types.AnimData) -> list[bpy.types.NlaStrip]:
    """Its NLA strips that have an action, those inside meta strips too."""
    strips = [strip for track in animation.nla_tracks for strip in track.strips]
    for strip in strips:
        strips.extend(strip.strips)
    return [strip for strip in strips if strip.action]


def players_of(animation: bpy.types.AnimData) -> list[Any]:
    """The animation data itself and its strips, less those that repeat an earlier one's curves."""
    players: dict[Any, Any] = {}
    for player in (animation, *strips_of(animation)):
        players.setdefault(source_of(player), player)
    return [player for player in players.values() if player.action]


def source_of(player: Any) -> tuple[Any, int]:
    """It is equal for players of the same curves."""
    return player.action, getattr(player, "action_slot_handle", 0)


def other_users(block: Any) -> list[Any]:
    """The other blocks that play the same curves as this one's active action."""
    animation = block.animation_data
    action = animation.action
    if action.users - action.use_fake_user < 2:
        return []
    if hasattr(animation, "action_slot"):
        users = animation.action_slot.users() if animation.action_slot else []
        return [each for each in users if each != block]
    users = bpy.data.user_map(subset=[action])[action]  # it counts a material as the user of its nodes' action
    return [each for each in users if block not in (each, getattr(each, "node_tree", None))]


def animated_blocks(block: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Of a block and of those inside it, the ones that have animation data. Each comes with the path to it."""
    if getattr(block, "animation_data", None):
        yield prefix, block
    for name in _INNER_BLOCKS:
        inner = getattr(block, name, None)
        if isinstance(inner, bpy.types.ID):
            yield from animated_blocks(inner, f"{prefix}{name}.")


def is_within(data_path: str, start: str) -> bool:
    """Whether a curve's path is that path, or leads through it."""
    return data_path.startswith(start) and data_path[len(start) : len(start) + 1] in ("", ".", "[")
