"""Putting back a pose that was never keyed, after an undo or a load has evaluated the animation anew."""

from __future__ import annotations

import contextlib
from typing import Iterator

import bpy

from ..data import unkeyed
from ..hooks import Hooks


def put_back(pose: unkeyed.Pose) -> None:
    if pose:
        bpy.context.view_layer.update()
        unkeyed.put_back(pose)
        if not bpy.app.background:
            _keep_pose_through_notifiers()


@contextlib.contextmanager
def from_the_file() -> Iterator[None]:
    """Around a load. The file holds the pose, and Blender evaluates it only after the handlers have run."""
    pose: unkeyed.Pose = {}
    hooks = Hooks()
    hooks.on("load_post", lambda: pose.update(unkeyed.capture()))
    try:
        yield
    finally:
        hooks.remove_all()
    put_back(pose)


def _keep_pose_through_notifiers() -> None:
    """If the write set the frame, a window evaluates that frame once more on its next tick, after we have gone."""
    hooks, frame = Hooks(), bpy.context.scene.frame_current_final
    pose: unkeyed.Pose = {}

    def after() -> None:
        if bpy.context.scene.frame_current_final == frame:
            unkeyed.put_back(pose)
        hooks.remove_all()

    hooks.on("frame_change_pre", lambda: pose.update(unkeyed.capture()))
    hooks.on("frame_change_post", after)
    hooks.for_a_few_ticks()
