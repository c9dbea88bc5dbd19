"""Borrowing the selection and the mode for an operator. Objects are named by uid, since it may delete any of them."""

from __future__ import annotations

import contextlib
from typing import Any, Iterable, Iterator, Sequence

import bpy

from ....errors import SceneportError
from ..data.datablocks import full_name, uid
from ..data.overrides import call_operator, view_context

_SELECT_ALL = {"MESH": "mesh", "CURVE": "curve", "SURFACE": "curve", "ARMATURE": "armature", "LATTICE": "lattice"}
_SELECT_ALL.update(META="mball")


def objects_with(keys: Iterable[int]) -> dict[int, bpy.types.Object]:
    """Those that still exist, in the order given."""
    wanted = dict.fromkeys(keys)
    found = {uid(each): each for each in bpy.data.objects if uid(each) in wanted} if wanted else {}
    return {key: found[key] for key in wanted if key in found}


def mode() -> str:
    active = bpy.context.view_layer.objects.active
    return str(active.mode) if active else "OBJECT"


def enter_mode(wanted: str) -> None:
    if mode() == wanted:
        return
    with contextlib.suppress(RuntimeError, TypeError):
        _run(bpy.ops.object.mode_set, mode=wanted)
    if mode() != wanted:
        active: Any = bpy.context.view_layer.objects.active
        cause = f"The {active.type.lower()} '{full_name(active)}' cannot enter {wanted.lower()} mode."
        raise SceneportError(
            "conflict", cause, "Edit mode needs geometry of this file's own, and pose mode an armature."
        )


def select(keys: Sequence[int]) -> None:
    """The first is the active one."""
    _select(keys, keys[0] if keys else None)


def _select(keys: Sequence[int], active: int | None) -> None:
    layer = bpy.context.view_layer
    layer.update()
    found = objects_with([*keys, *(() if active is None else [active])])
    for each in list(layer.objects.selected):
        each.select_set(False)
    with contextlib.suppress(RuntimeError):  # the operator may have taken an object out of this view layer
        layer.objects.active = None
        layer.objects.active = None if active is None else found.get(active)
    for key in found.keys() & keys:
        with contextlib.suppress(RuntimeError):
            found[key].select_set(True)


@contextlib.contextmanager
def selection_kept() -> Iterator[None]:
    """Also the active object and its mode. The block starts in object mode."""
    layer = bpy.context.view_layer
    layer.update()
    scene, old_mode = uid(bpy.context.scene), mode()
    selected = list(map(uid, layer.objects.selected))
    active = uid(layer.objects.active) if layer.objects.active else None
    enter_mode("OBJECT")
    try:
        yield
    finally:
        if uid(bpy.context.scene) == scene:
            _select(selected, active)
            if bpy.context.view_layer.objects.active:
                with contextlib.suppress(SceneportError):  # it may have been converted to a type without that mode
                    enter_mode(old_mode)


@contextlib.contextmanager
def selectable(objects: Sequence[bpy.types.Object]) -> Iterator[None]:
    """Show and unlock these objects for a while, since operators pass over the others."""
    changed: list[tuple[int, str]] = []
    try:
        for each in objects:
            for flag in ("hide_viewport", "hide_select"):
                if getattr(each, flag):
                    changed.append((uid(each), flag))
                    setattr(each, flag, False)
        bpy.context.view_layer.update()
        for each in objects:
            if each.hide_get():
                changed.append((uid(each), "eye"))
                each.hide_set(False)
        for each in objects:
            _require_selectable(each)
        yield
    finally:
        found = objects_with(key for key, _ in changed)
        for key, flag in reversed(changed):
            if key in found and flag == "eye":
                found[key].hide_set(True)
            elif key in found:
                setattr(found[key], flag, True)


def _require_selectable(item: bpy.types.Object) -> None:
    if item.visible_get():
        item.select_set(True)
    if not item.visible_get() or not item.select_get():
        cause = f"'{full_name(item)}' is in a hidden, locked or excluded collection, or in another scene."
        raise SceneportError("conflict", cause, "A command needs to select it. Show its collection, or use collect.")


@contextlib.contextmanager
def elements_kept() -> Iterator[None]:
    """Which vertices, edges, faces and bones of the selected objects are selected, where their number stays."""
    keys = list(map(uid, bpy.context.view_layer.objects.selected))
    before = {key: list(map(_flags, _elements(each))) for key, each in objects_with(keys).items()}
    yield
    for key, each in objects_with(keys).items():
        if list(map(len, _elements(each))) == list(map(len, before[key])):
            for elements, flags in zip(_elements(each), before[key]):
                elements.foreach_set("select", flags)


def _elements(item: Any) -> list[Any]:
    if item.type == "ARMATURE":  # from 5.0, the pose has the selection
        return [item.data.bones if "select" in bpy.types.Bone.bl_rna.properties else item.pose.bones]
    return [item.data.vertices, item.data.edges, item.data.polygons] if item.type == "MESH" else []


def _flags(elements: Any) -> list[bool]:
    flags = [False] * len(elements)
    elements.foreach_get("select", flags)
    return flags


def select_all_elements(with_uvs: bool) -> None:
    active: Any = bpy.context.view_layer.objects.active
    group = "pose" if mode() == "POSE" else _SELECT_ALL.get(active.type)
    if group:
        _run(getattr(bpy.ops, group).select_all, action="SELECT")
    if with_uvs and bpy.ops.uv.select_all.poll():
        _run(bpy.ops.uv.select_all, action="SELECT")


def _run(operator: Any, **properties: Any) -> None:
    call_operator(operator, {} if operator.poll() else view_context(), properties)
