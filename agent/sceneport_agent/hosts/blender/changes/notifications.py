"""What the depsgraph says it updated, and when. This runs at every step of a drag, so it does very little."""

from __future__ import annotations

import time
from typing import Any

import bpy

from .... import limits
from ..data.datablocks import uid
from ..hooks import Hooks

ASPECTS = ("transform", "geometry", "shading")

_NOTE_AGAIN_S = 0.25  # a drag updates the same blocks at every step, so each is recorded only this often


class Notifications:
    def __init__(self) -> None:
        self._hooks = Hooks()
        self._listening = False
        self.latest: dict[int, tuple[float, bool, bool, bool]] = {}  # when, and which of the ASPECTS
        self.pending: set[int] = set()
        self._just_noted: set[Any] = set()
        self._noted_at = 0.0
        self.any_update = False  # even a change of selection sets this
        self.notified = False  # an update named a block other than a scene
        self.overflowed = False  # there were too many updates to keep, so everything must be read again

    def listen(self) -> None:
        if not self._listening:
            self._listening = True
            self._hooks.on_with_arguments("depsgraph_update_post", self._on_update)
            self._hooks.on("load_post", self._forget)

    def stop(self) -> None:
        self._listening = False
        self._hooks.remove_all()

    def clear_pending(self) -> None:
        self.pending = set()
        self._just_noted.clear()
        self.any_update = self.notified = self.overflowed = False

    def _on_update(self, scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
        self.any_update = True
        now, noted = time.time(), self._just_noted
        if not 0 <= now - self._noted_at < _NOTE_AGAIN_S:
            noted.clear()
            self._noted_at = now
        for update in depsgraph.updates:
            if update.id not in noted:
                self._note(update, now)

    def _note(self, update: bpy.types.DepsgraphUpdate, now: float) -> None:
        block = update.id.original
        key = uid(block)
        self.pending.add(key)
        if not isinstance(block, bpy.types.Scene):  # selecting updates the scene
            self.notified = True
            aspects = update.is_updated_transform, update.is_updated_geometry, update.is_updated_shading
            if any(aspects):
                self.latest[key] = (now, *aspects)
                self._just_noted.add(update.id)
        if len(self.latest) + len(self.pending) > 2 * limits.KEPT_CHANGES:
            self._forget()
            self.pending.clear()
            self.overflowed = True

    def _forget(self) -> None:
        self.latest.clear()
        self._just_noted.clear()
