"""Naming an element so that it can be found again after its uid has gone: by role and name, as a person would."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict

from ..core.results import compact
from ..panels import Node
from .nesting import places_around, places_inside

_CONTAINERS = frozenset({"row", "listitem", "article", "treeitem", "dialog", "alertdialog"})
_TOGGLES = ("checked", "expanded", "pressed")


class Locator(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    role: str
    name: str
    near: str | None = None  # its row or dialog; or, among its like, the text before it
    # (n, count): it is the nth of that many elements that nothing else tells apart.
    position: tuple[int, int] | None = None
    toggled: bool | None = None  # before a click, which would do the opposite if that has changed

    def __str__(self) -> str:
        return f"{self.role} {compact(self.name)}" + (f" near {compact(self.near)}" if self.near else "")

    @classmethod
    def of(cls, uid: str, nodes: Sequence[Node], is_clicked: bool) -> Locator:
        index = next(index for index, node in enumerate(nodes) if node.uid == uid)
        locator = cls(role=nodes[index].role, name=nodes[index].name, near=_container_name(nodes, index))
        if len(locator._fitting(nodes)) > 1:
            locator.near = _near(nodes, index)
        if len(fitting := locator._fitting(nodes)) > 1:
            locator.position = (fitting.index(index) + 1, len(fitting))
        if is_clicked and _is_toggled(nodes[index]):
            locator.toggled = True
        return locator

    def find(self, nodes: Sequence[Node], is_clicked: bool) -> Node | None:
        """The element that this describes, or None unless it is unambiguous."""
        if not (fitting := self._fitting(nodes)) and self.near:
            fitting = self._fitting(nodes := _with_choices_as_text(nodes))
        number, count = self.position or (1, 1)
        if len(fitting) != count or not 1 <= number <= count:
            return None
        node = nodes[fitting[number - 1]]
        return None if is_clicked and _is_toggled(node) != bool(self.toggled) else node

    def _fitting(self, nodes: Sequence[Node]) -> list[int]:
        alike = (index for index, node in enumerate(nodes) if node.name == self.name and node.role == self.role)
        return [index for index in alike if self.near is None or _near(nodes, index) == self.near]


def _with_choices_as_text(nodes: Sequence[Node]) -> list[Node]:
    """Version 0.1 saw a scripted dropdown's choice as a text inside it, so its plans may name that as `near`."""
    spelled_out = []
    for node in nodes:
        spelled_out.append(node)
        if node.role == "combobox" and node.value:
            spelled_out.append(Node(node.depth + 1, node.uid, "text", node.value))
    return spelled_out


def _is_toggled(node: Node) -> bool:
    return any(state in node.states for state in _TOGGLES)


def _near(nodes: Sequence[Node], index: int) -> str | None:
    before = (nodes[each].name for each in range(index - 1, -1, -1))
    return _container_name(nodes, index) or next((name for name in before if name not in ("", nodes[index].name)), None)


def _container_name(nodes: Sequence[Node], index: int) -> str | None:
    for above in places_around(nodes, index):
        if nodes[above].role in _CONTAINERS:
            return _first_name(nodes, above, but=index)
    return None


def _first_name(nodes: Sequence[Node], container: int, but: int) -> str | None:
    inside = places_inside(nodes, container)
    names = (nodes[each].name for each in itertools.chain([container], inside) if each != but)
    return next(filter(None, names), None)
