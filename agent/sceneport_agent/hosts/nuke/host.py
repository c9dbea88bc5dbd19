"""Nuke behind the Host interface. Its objects are nodes, named by their path through groups."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import Any, Callable, Iterator, Mapping, Sequence

import nuke

from ..common import qt
from ..common.experimental import ExperimentalHost
from ..interfaces.host import AgentLink, Timeline


class NukeHost(ExperimentalHost):
    dcc_type = "nuke"
    reading_commands = frozenset(
        f"nuke.{name}" for name in ("allNodes", "selectedNodes", "toNode", "exists", "views", "layers", "formats")
    )

    def __init__(self) -> None:
        super().__init__(_undo_group)
        self.version = nuke.NUKE_VERSION_STRING
        self.headless = not nuke.GUI
        self._unreported: list[Callable[[], None]] = []

    def attach(self, agent: AgentLink) -> None:
        def report_afterwards(report: Callable[[], None]) -> Callable[[], None]:
            def callback() -> None:
                self._unreported.append(report)
                self.wake()

            return callback

        def post(drain: Callable[[], None]) -> None:
            nuke.executeInMainThread(self.restore_hooks)
            nuke.executeInMainThread(drain)

        # Nuke calls back before it saves or closes a script, when the name is still the old one.
        for add, remove, action in (
            (nuke.addOnScriptLoad, nuke.removeOnScriptLoad, agent.scene_opened),
            (nuke.addOnScriptClose, nuke.removeOnScriptClose, report_afterwards(agent.scene_opened)),
            (nuke.addOnScriptSave, nuke.removeOnScriptSave, report_afterwards(agent.scene_saved)),
        ):
            add(action)
            self.hooks.callback(remove, action)
        if not self.headless:
            self.pump.start(agent.queue, post)

    def restore_hooks(self) -> None:
        """The agent calls this before each call and after each write, so it is where late reports are made."""
        while self._unreported:
            self._unreported.pop(0)()

    def busy_reason(self) -> str | None:
        if self.headless:
            return None
        return "a render is running" if nuke.executing() else qt.busy_reason()

    def scene_path(self) -> str | None:
        try:
            return nuke.scriptName() or None
        except (RuntimeError, ValueError):  # never saved, or being closed
            return None

    def project_path(self) -> str | None:
        path = self.scene_path()
        return path and Path(path).parent.as_posix()

    def is_modified(self) -> bool:
        return nuke.modified()

    def objects(self) -> Mapping[str, nuke.Node]:
        return {node.fullName(): node for node in nuke.allNodes(group=nuke.root(), recurseGroups=True)}

    def short_name(self, item: nuke.Node) -> str:
        return item.name()

    def selection(self) -> list[str]:
        """Nuke tells the order, newest first, only of the group that is current."""
        ordered = [node.fullName() for node in reversed(nuke.selectedNodes())]
        elsewhere = {name for name, node in self.objects().items() if node.isSelected()}.difference(ordered)
        return [*sorted(elsewhere), *ordered]

    def select(self, names: Sequence[str]) -> None:
        wanted = self.objects_named(names)
        for node in self.objects_named(self.selection()):
            node.setSelected(False)
        for node in wanted:
            node.setSelected(True)

    def timeline(self) -> Timeline:
        root = nuke.root()
        return Timeline(nuke.frame(), root.firstFrame(), root.lastFrame(), root.fps(), playing=False)

    def set_frame(self, frame: float) -> None:
        nuke.frame(round(frame))

    def modules(self) -> Mapping[str, Any]:
        return {"nuke": nuke}

    def simplify(self, value: Any) -> Any:
        return value.fullName() if isinstance(value, nuke.Node) else NotImplemented


@contextlib.contextmanager
def _undo_group(label: str) -> Iterator[None]:
    undo = nuke.Undo()
    undo.begin(label)
    try:
        yield
    finally:
        undo.end()
