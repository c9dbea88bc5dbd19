"""A page as an outline of what a person sees and can use."""

from __future__ import annotations

import asyncio
import contextlib
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

import anyio

from sceneport_agent import SceneportError

from .. import limits
from ..cdp import ContextLost, Message
from .elements import ElementQuery, find, retrying
from .frames import Document
from .page import Page

_quoted = json.JSONEncoder(ensure_ascii=False).encode
# Rows are most of a large page, so they go without quotes unless their text could pass for a value, a uid or a state.
_NEEDS_QUOTES = re.compile(r'["=]| [a-z]+$')


class Partial(NamedTuple):
    """How much of a list or a text is in the snapshot. Rows count from 1, and None means that it is not known."""

    first: int | None
    last: int | None
    total: int | None
    unit: str = "rows"
    estimated: bool = False

    def __str__(self) -> str:
        total = "" if self.total is None else f" of {'about ' * self.estimated}{self.total}"
        part = "only part" if self.first is None else f"{self.unit} {self.first}-{self.last}"
        return f"[{part}{total} shown{'' if self.unit == 'characters' else '; scroll for more'}]"


class Node(NamedTuple):
    depth: int
    uid: str
    role: str
    name: str
    states: Sequence[str] = ()
    value: str | None = None  # never that of a password field
    partial: Partial | None = None  # set if some of what it holds is missing
    is_header: bool = False  # a row of column titles
    folds: str | None = None  # the role of the rows in the closed section that it opens
    column: int | None = None  # of the cell that holds it, from 0
    cells: Sequence[str] | None = None  # a row's text in each column, where splitting its name would not give that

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
        notes = [*self.states, str(self.partial)] if self.partial else self.states
        return f"{' ' * self.depth}{self.role}{name}{value} {' '.join([*notes, 'uid='])}{self.uid}"


async def take(page: Page, selector: str | None = None, seconds: float | None = None) -> list[Node]:
    reading = _Reading(seconds or limits.LOOK_S)

    async def whole() -> list[Node]:
        if selector is None:
            return await reading.nodes_of(await page.document(), None, 0)
        wanted = ElementQuery(selector)
        return await reading.nodes_of(*await retrying(wanted, 0, lambda: find(page, wanted)), 0)

    return await page.look(whole, reading.seconds, own_delay=reading.delay)


def matching(nodes: Sequence[Node], query: str) -> list[Node]:
    """The nodes that mention `query`, with what is above and inside them; and those that may hide a mention."""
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
        elif node.partial:
            kept, above = kept + above, []
    return kept


class _Reading:
    """One snapshot. It knows when the page is silent because of our own script, which must not be blamed on it."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._deadline = anyio.current_time() + seconds
        self._begun: asyncio.Future[Message] | None = None

    def delay(self) -> SceneportError | None:
        if self._begun and self._begun.done():
            return self._too_slow()
        if self.seconds < limits.LOOK_S:  # too short a wait to call the page's script endless, and stop it
            cause = f"Reading the page could not begin within {self.seconds:g} s: the page or the machine is busy."
            return SceneportError("timeout", cause, "Allow a longer timeout.")
        return None

    async def nodes_of(self, document: Document, root: int | None, depth: int) -> list[Node]:
        self._begun = document.channel.send("Runtime.evaluate", expression="0")  # answered just before ours starts
        rows = await document.call("snapshot", root, limits.SNAPSHOT_NODES, self._deadline - anyio.current_time())
        self._begun = None
        if rows == "timeout":
            raise self._too_slow()
        if rows == "too_large":
            cause = f"The page has more than {limits.SNAPSHOT_NODES:,} nodes."
            raise SceneportError("too_large", cause, "Pass a selector for the part that matters.")
        nodes = []
        for level, number, role, *rest in rows:
            if len(rest) > 3 and rest[3]:
                rest[3] = Partial(*rest[3])
            nodes.append(Node(depth + level, f"{document.letters}{number}", role, *rest))
            if role == "iframe" and (child := await document.child(number)):
                with contextlib.suppress(ContextLost):
                    nodes += await self.nodes_of(child, None, depth + level + 1)
        return nodes

    def _too_slow(self) -> SceneportError:
        cause = f"Reading the page took more than {self.seconds:g} s: it is long, or the machine is busy."
        return SceneportError("timeout", cause, "Allow a longer timeout, or pass a selector for the part that matters.")
