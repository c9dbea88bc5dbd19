"""Houdini's undo groups. One does not roll back by itself, and nothing can be undone while it is open."""

from __future__ import annotations

import re
from typing import Any

import hou

from ..common.labelled_undo import LabelledUndo
from . import nodes


class HoudiniUndo(LabelledUndo):
    _records = True

    def switch_on(self) -> None:
        """hython may start with undo off, or call it on and still record nothing."""
        if not hou.undos.areEnabled():
            hou.hscript("undoctrl on")
        self._records = self.try_empty_step()

    def unavailable_reason(self) -> str | None:
        if not self._records:
            return "this Houdini records no undo without a window"
        return None if hou.undos.areEnabled() else "undo is turned off in this Houdini"

    def may_be_lost_by(self, code: str) -> bool:
        return bool(re.search(r"hipFile\.(load|clear)|undos\.(clear|perform|disabler)", code))

    def group(self, label: str) -> Any:  # the stub has no __enter__
        return hou.undos.group(label)

    def top_label(self) -> str | None:
        return next(iter(hou.undos.undoLabels()), None)

    def step_back(self) -> None:
        hou.undos.performUndo()

    def step_forward(self) -> None:
        hou.undos.performRedo()

    def redo_label(self) -> str | None:
        return next(iter(hou.undos.redoLabels()), None)

    def make_test_node(self, name: str) -> None:
        nodes.network("/obj").createNode("null", name, run_init_scripts=False)

    def remove_test_node(self, name: str) -> bool:
        node = nodes.at(f"/obj/{name}")
        if node:
            node.destroy()
        return node is not None

    def edit_nothing(self) -> None:
        touch_scene()


def touch_scene() -> None:
    nodes.network("/obj").createNode("null", run_init_scripts=False).destroy()
