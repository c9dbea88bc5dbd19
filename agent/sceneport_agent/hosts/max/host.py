"""3ds Max behind the Host interface. Its names need not be unique, so a shared one gains the node's handle: Box#12."""

from __future__ import annotations

import collections
import contextlib
from typing import Any, Iterator, Mapping, Sequence

import pymxs
from pymxs import runtime as rt

from ..common import qt
from ..common.experimental import ExperimentalHost
from ..interfaces.host import AgentLink, Timeline

_YEAR = 7  # in maxVersion()


class MaxHost(ExperimentalHost):
    dcc_type = "max"
    reading_commands = frozenset(
        f"{root}.{name}"
        for root in ("rt", "pymxs.runtime")
        for name in ("getNodeByName", "getCurrentSelection", "maxVersion", "getSaveRequired")
    )

    def __init__(self) -> None:
        super().__init__(_undo_group)
        self.version = str(rt.maxVersion()[_YEAR])
        self.headless = bool(rt.maxOps.isInNonInteractiveMode() or rt.isNetServer())

    def attach(self, agent: AgentLink) -> None:
        ours = rt.Name("sceneport")
        self.hooks.callback(rt.callbacks.removeScripts, id=ours)
        for event in ("filePostOpen", "systemPostNew", "systemPostReset"):
            rt.callbacks.addScript(rt.Name(event), lambda *_: agent.scene_opened(), id=ours)
        rt.callbacks.addScript(rt.Name("filePostSave"), lambda *_: agent.scene_saved(), id=ours)
        if not self.headless:
            self.pump.start(agent.queue, qt.poster())

    def busy_reason(self) -> str | None:
        if self.headless:
            return None
        return "the artist is in the middle of an edit" if rt.theHold.Holding() else qt.busy_reason()

    def scene_path(self) -> str | None:
        return f"{rt.maxFilePath}{rt.maxFileName}" if rt.maxFileName else None

    def project_path(self) -> str | None:
        return str(rt.pathConfig.getCurrentProjectFolder())

    def is_modified(self) -> bool:
        return bool(rt.getSaveRequired())

    def objects(self) -> Mapping[str, Any]:
        nodes = list(rt.objects)
        counts = collections.Counter(node.name for node in nodes)
        return {node.name if counts[node.name] == 1 else f"{node.name}#{node.inode.handle}": node for node in nodes}

    def short_name(self, item: Any) -> str:
        return str(item.name)

    def selection(self) -> list[str]:
        names = {node.inode.handle: name for name, node in self.objects().items()}
        return [names[node.inode.handle] for node in rt.getCurrentSelection()]

    def select(self, names: Sequence[str]) -> None:
        rt.select(self.objects_named(names)) if names else rt.clearSelection()
        rt.redrawViews()

    def timeline(self) -> Timeline:
        span = rt.animationRange
        return Timeline(rt.sliderTime.frame, span.start.frame, span.end.frame, rt.frameRate, rt.isAnimPlaying())

    def set_frame(self, frame: float) -> None:
        rt.sliderTime = frame

    def modules(self) -> Mapping[str, Any]:
        return {"pymxs": pymxs, "rt": rt}

    def simplify(self, value: Any) -> Any:
        if not isinstance(value, pymxs.MXSWrapperBase):
            return NotImplemented
        if rt.isValidNode(value):
            return value.name
        return list(value) if rt.classOf(value) == rt.Array else str(value)


@contextlib.contextmanager
def _undo_group(label: str) -> Iterator[None]:
    """Not pymxs.undo, which swallows exceptions."""
    rt.theHold.Begin()
    try:
        yield
    finally:
        rt.theHold.Accept(label)
        rt.redrawViews()
