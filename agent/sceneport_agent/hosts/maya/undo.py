"""Maya's undo chunks."""

from __future__ import annotations

import contextlib
import re
from typing import Iterator

from maya import cmds

from ..common.labelled_undo import LabelledUndo
from . import nodes

# What Maya records by itself when it is idle, and a selection that is a whole entry.
_CHANGES_NOTHING = re.compile(r"(selectionMaskResetAll|hikDefinitionFileNewCallback|select( -[^;`\n]*)?)[;\s]*")


class MayaUndo(LabelledUndo):
    def unavailable_reason(self) -> str | None:
        return None if cmds.undoInfo(query=True, state=True) else "undo is turned off in Maya's preferences"

    def may_be_lost_by(self, code: str) -> bool:
        return bool(re.search(r"\bfile\b *(\(|-|$)|newFile|openFile|flushUndo|loadPlugin|\.(undo|redo)\b", code))

    @contextlib.contextmanager
    def group(self, label: str) -> Iterator[None]:
        cmds.undoInfo(openChunk=True, chunkName=label)
        try:
            yield
        finally:
            cmds.undoInfo(closeChunk=True)

    def top_label(self) -> str | None:
        return cmds.undoInfo(query=True, undoName=True) or None

    def step_back(self) -> None:
        cmds.undo()

    def step_forward(self) -> None:
        cmds.redo()

    def changes_nothing(self, label: str) -> bool:
        return "(sceneport " not in label and bool(_CHANGES_NOTHING.fullmatch(label))

    def undo_step(self, number: int) -> bool:
        """What was selected since stays selected."""
        selected = nodes.KeptSelection()
        is_undone = super().undo_step(number)
        if is_undone:
            with unrecorded():
                selected.restore()
        return is_undone

    def redo_label(self) -> str | None:
        return cmds.undoInfo(query=True, redoName=True) or None

    def make_test_node(self, name: str) -> None:
        cmds.createNode("network", name=f":{name}", skipSelect=True)

    def remove_test_node(self, name: str) -> bool:
        found = nodes.find(f":{name}")
        if found:
            cmds.delete(found)
        return bool(found)

    def edit_nothing(self) -> None:
        before = nodes.selection()
        nodes.select([] if before else ["time1"])  # selecting what is selected may not be recorded
        nodes.select(before)


@contextlib.contextmanager
def unrecorded() -> Iterator[None]:
    """For what is no edit, or is put back at once. The history and the modified flag stay as they are."""
    was_recording, was_modified = cmds.undoInfo(query=True, state=True), cmds.file(query=True, modified=True)
    cmds.undoInfo(stateWithoutFlush=False)
    try:
        yield
    finally:
        cmds.file(modified=was_modified)  # first, since Maya's manual lists `file` as undoable
        cmds.undoInfo(stateWithoutFlush=was_recording)
