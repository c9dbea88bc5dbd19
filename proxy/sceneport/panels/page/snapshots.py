"""A page as an outline of what a person sees and can use."""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from sceneport_agent import SceneportError

from .. import limits
from ..cdp import ContextLost
from .elements import ElementQuery, find, retrying
from .frames import Document
from .page import Page

_quoted = json.JSONEncoder(ensure_ascii=False).encode
# Rows are most of a large page, so they go without quotes unless their text could pass for a value, a uid or a state.
_NEEDS_QUOTES = re.compile(r'["=]| [a-z]+$')


class Node(NamedTuple):
    depth: int
    uid: str
    role: str
    name: str
    states: Sequence[str] = ()
    value: str | None = None  # never that of a password field

    @property
    def is_password(self) -> bool:
        return "password" in self.states

    @property
    def short_name(self) -> str:
        return self.name.replace(" | ", "|") if self.role == "row" else self.name

    @property
    def line(self) -> str:
        name = self.short_name
        is_bare = name != self.name and not _NEEDS_QUOTES.search(name)
        name = f" {name if is_bare else _quoted(name)}" if name else ""
        value = f" value={_quoted(self.value)}" if self.value else ""
        return f"{' ' * self.depth}{self.role}{name}{value} {' '.join([*self.states, 'uid='])}{self.uid}"


async def take(page: Page, selector: str | None = None) -> list[Node]:
    async def whole() -> list[Node]:
        if selector is None:
            return await _nodes_of(await page.document(), None, 0)
        wanted = ElementQuery(selector)
        return await _nodes_of(*await retrying(wanted, 0, lambda: find(page, wanted)), 0)

    return await page.look(whole)


def matching(nodes: Sequence[Node], query: str) -> list[Node]:
    """The nodes that mention `query`, with what is above and inside them."""
    wanted = query.casefold()
    kept: list[Node] = []
    above: list[Node] = []  # ancestors that are not kept yet
    inside_depth = None
    for node in nodes:
        if inside_depth is not None and node.depth > inside_depth:
            kept.append(node)
            continue
        above, inside_depth = [*(each for each in above if each.depth < node.depth), node], None
        if wanted in f"{node.role} {node.short_name} {node.value or ''}".casefold():
            kept += above
            above, inside_depth = [], node.depth
    return kept


async def _nodes_of(document: Document, root: int | None, depth: int) -> list[Node]:
    rows = await document.call("snapshot", root, limits.SNAPSHOT_NODES)
    if rows is None:
        cause = f"The page has more than {limits.SNAPSHOT_NODES:,} nodes."
        raise SceneportError("too_large", cause, "Pass a selector for the part that matters.")
    nodes = []
    for level, number, role, *rest in rows:
        nodes.append(Node(depth + level, f"{document.letters}{number}", role, *rest))
        if role == "iframe" and (child := await document.child(number)):
            with contextlib.suppress(ContextLost):
                nodes += await _nodes_of(child, None, depth + level + 1)
    return nodes
