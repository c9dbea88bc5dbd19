"""Code that the open file relies on and that is not running: its own scripts, and add-ons."""

from __future__ import annotations

from typing import Any, Iterable, Iterator

import bpy

from .datablocks import short_name

_NAMES_SHOWN = 5
_TREE_OWNERS = ("materials", "worlds", "lights")
_BLENDERS_OWN = ("cycles", "_RNA_UI", "glTF2")  # the starts of names


class MissingCode:
    def __init__(self) -> None:
        self._undefined_nodes: list[str] | None = None  # looked for once in a file, and again while there are any

    def forget(self) -> None:
        self._undefined_nodes = None

    def wrong_values(self) -> Iterator[str]:
        if bpy.app.autoexec_fail:
            yield (
                f"Blender does not trust this file's scripts, and did not run: {bpy.app.autoexec_fail_message}. "
                "What they drive may have wrong values. Only the artist can allow them."
            )
        if self._undefined_nodes != []:
            self._undefined_nodes = list(_owners_of_undefined_nodes())
        if self._undefined_nodes:
            yield (
                f"Nodes in {_listed(self._undefined_nodes)} come from a missing add-on or a later Blender. "
                "They do nothing here, so results may be wrong."
            )

    def unclaimed_settings(self) -> Iterator[str]:
        names = sorted({name for scene in bpy.data.scenes for name in _unregistered_groups(scene)})
        if names:
            yield f"The scene holds settings that no enabled add-on claims: {_listed(names)}. One may be missing."


def _owners_of_undefined_nodes() -> Iterator[str]:
    embedded = ((owner, owner.node_tree) for name in _TREE_OWNERS for owner in getattr(bpy.data, name))
    for owner, tree in (*embedded, *((group, group) for group in bpy.data.node_groups)):
        if tree and any(each.bl_idname.endswith("Undefined") for each in (tree, *tree.nodes)):
            yield short_name(owner)


def _unregistered_groups(scene: Any) -> Iterator[str]:
    """Before 5.0, an add-on's settings are stored among the custom properties."""
    stored = scene.bl_system_properties_get() if hasattr(scene, "bl_system_properties_get") else scene
    for name, value in stored.items() if stored is not None else ():
        is_group = hasattr(value, "to_dict") and len(value)
        if is_group and name not in scene.bl_rna.properties and not name.startswith(_BLENDERS_OWN):
            yield name


def _listed(names: Iterable[str]) -> str:
    quoted = [f"'{name}'" for name in names]
    rest = f" and {len(quoted) - _NAMES_SHOWN} more" if len(quoted) > _NAMES_SHOWN else ""
    return ", ".join(quoted[:_NAMES_SHOWN]) + rest
