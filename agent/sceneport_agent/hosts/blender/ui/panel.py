"""The controls, drawn in the 3D view's sidebar and again under Preferences > System."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import bpy

from ....access import Access
from ....lifecycle import current
from .controller import controller

if TYPE_CHECKING:
    from ....agent import Agent

_CLIENTS_SHOWN = 8
_EDITS_SHOWN = 6
_ICON_OF_STATUS = {"done": "CHECKMARK", "undone": "LOOP_BACK", "rolled_back": "CANCEL", "failed": "ERROR"}


class _Controls:
    bl_label = "Sceneport"
    layout: Any

    def draw(self, context: bpy.types.Context) -> None:
        agent = current()
        _draw_state(self.layout, agent)
        _draw_ceiling(self.layout.column(align=True), agent.policy.studio_ceiling if agent else Access.CODE)
        if controller.warning:
            self.layout.label(text=controller.warning, icon="ERROR")
        if agent:
            _draw_clients(self.layout.box().column(align=True), agent)
            _draw_edits(self.layout, agent)


class SCENEPORT_PT_sidebar(_Controls, bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Sceneport"


class SCENEPORT_PT_preferences(_Controls, bpy.types.Panel):
    bl_space_type = "PREFERENCES"
    bl_region_type = "WINDOW"
    bl_context = "system"


def _draw_state(layout: bpy.types.UILayout, agent: Agent | None) -> None:
    if agent is None:
        failed = controller.chosen.enabled
        layout.label(
            text="Not running: see the console" if failed else "Off", icon="ERROR" if failed else "RADIOBUT_OFF"
        )
        layout.operator("sceneport.switch", text="Turn On", icon="QUIT").on = True
        return
    paused = agent.policy.paused
    layout.label(text=f"{'Paused' if paused else 'On'}: {agent.record.id}", icon="PAUSE" if paused else "RADIOBUT_ON")
    row = layout.row(align=True)
    text, icon = ("Resume", "PLAY") if paused else ("Pause", "PAUSE")
    row.operator("sceneport.pause", text=text, icon=icon, depress=paused).paused = not paused
    row.operator("sceneport.switch", text="Turn Off", icon="QUIT").on = False


def _draw_ceiling(layout: bpy.types.UILayout, limit: Access) -> None:
    ceiling = min(controller.chosen.ceiling, limit)
    layout.label(text="Allow at most")
    row = layout.row(align=True)
    for level in Access:
        cell = row.row(align=True)
        cell.enabled = level <= limit
        cell.operator("sceneport.set_ceiling", text=str(level).title(), depress=level == ceiling).level = str(level)
    if limit < Access.CODE:
        layout.label(text="SCENEPORT_MAX_ACCESS", icon="LOCKED")


def _draw_clients(layout: bpy.types.UILayout, agent: Agent) -> None:
    clients = sorted((client.name, min(client.access, agent.policy.ceiling)) for client in agent.clients())
    if not clients:
        layout.label(text="Nobody is connected", icon="UNLINKED")
    for name, access in clients[:_CLIENTS_SHOWN]:
        layout.label(text=f"{name} ({access})", icon="LINKED", translate=False)
    if len(clients) > _CLIENTS_SHOWN:
        layout.label(text=f"and {len(clients) - _CLIENTS_SHOWN} more")


def _draw_edits(layout: bpy.types.UILayout, agent: Agent) -> None:
    edits = [each for each in agent.transactions.history.recent if each.status in _ICON_OF_STATUS]
    if edits:
        layout.label(text="Last edits")
        box = layout.box().column(align=True)
        for edit in reversed(edits[-_EDITS_SHOWN:]):
            box.label(text=f"{edit.label} ({edit.caller.name})", icon=_ICON_OF_STATUS[edit.status], translate=False)
            if edit.status in ("done", "undone") and edit.summary and not edit.summary.startswith(edit.label):
                box.label(text=edit.summary, icon="BLANK1", translate=False)
