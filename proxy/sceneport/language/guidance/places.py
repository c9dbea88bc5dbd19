"""The parts of a panel that are out of sight: other tabs, collapsed sections and menus."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .. import limits
from ..reading.content import Content, Item, Row
from ..reading.instructions import VERBS, Move, action_name, setting
from ..reading.words import vocabulary, words
from .driver import Driver
from .picks import OutOfDepth

_MENUS = vocabulary("more actions options menu")
_COMMANDS = (VERBS | vocabulary("quit exit refresh reload run render undo redo sync upload purge about")) - vocabulary(
    "view select go show add create filter sort"
)
# A wizard or a review form may unfold its next part with the very button that commits this one.
_COMMITTING = vocabulary(
    "next continue proceed finish done skip confirm accept approve reject decline submit send delete remove discard"
)
_SECTIONS = _MENUS | vocabulary("settings details")
_POPUP_IN_A_ROW = ", ".join(f"{row} [aria-haspopup]" for row in ("tr", "li", "[role=row]", "[role=listitem]"))
_DOTS = ("...", "\u2026", "\u22ee", "\u22ef", "\u2630")


class Place(NamedTuple):
    path: tuple[Item, ...]  # what to open, in order
    page: Content
    controls: list[Item]  # that opening it brought up
    name: str = ""
    row_menu: Sequence[Item] = ()  # the entries of the menu that each row has


class Explorer:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    def here(self) -> Place:
        page = self._driver.page
        tabs = tuple(item for item in page.controls if item.node.role == "tab" and item.is_on)
        return Place(tabs, page, page.controls)

    async def survey(self, is_enough: Callable[[Place], bool], with_tabs: bool) -> list[Place]:
        """This place and those that can be opened from it, up to the first that is enough."""
        places = await self._look_around(is_enough, with_tabs)
        await self._restore_drafts(places[0])
        return places

    async def _restore_drafts(self, origin: Place) -> None:
        """A tab may forget what was entered in it, once another has been opened."""
        uids = {node.uid for node in self._driver.page.nodes}
        drafts = [
            item for item in origin.controls if item.kind != "button" and not item.row and item.node.uid not in uids
        ]
        if not drafts:
            return
        await self.go(origin)
        for draft in drafts:
            page = self._driver.page
            alike = [
                item
                for item in page.controls
                if (item.node.role, item.name, item.group) == (draft.node.role, draft.name, draft.group)
            ]
            if (
                len(alike) == 1
                and alike[0].value != draft.value
                and not (draft.node.role == "radio" and not draft.is_on)
            ):
                if draft.node.is_password or draft.node.partial:
                    raise OutOfDepth
                self._driver.do_not_store("it entered again what a tab had forgotten.")
                await self._driver.take(setting(alike[0], draft.is_on if draft.kind == "toggle" else draft.value))

    async def _look_around(self, is_enough: Callable[[Place], bool], with_tabs: bool) -> list[Place]:
        places = [self.here()]
        if is_enough(places[0]):
            return places
        seen = {(item.node.role, item.name) for item in places[0].path}
        for parent in places:  # which grows
            for opener in sorted(_openers(parent), key=lambda item: item.node.role == "tab"):
                is_wanted = (opener.node.role, opener.name) not in seen and (with_tabs or opener.node.role != "tab")
                if not is_wanted or len(places) > limits.PLACES_TRIED:
                    continue
                seen.add((opener.node.role, opener.name))
                if opener.node.role != "tab" or not self._alike(opener):
                    await self.go(parent)
                else:
                    await self.close_menu()
                before = self._driver.page
                await self._open(opener)
                page = self._driver.page
                own = appeared(before, page)
                places.append(Place((*parent.path, opener), page, own, opener.name))
                if is_enough(places[-1]):
                    return places
        return places

    async def with_row_menu(self, place: Place, rows: Sequence[Row]) -> Place:
        """Looks into the menu of the first of these rows that has one."""
        opener = next((item for row in rows for item in row.items if opens_a_rows_menu(item)), None)
        if opener is None or not await self._is_known_as_a_menu(opener):
            return place
        await self.go(place)
        await self._driver.take(Move(opener.node), place.page)
        entries = [item for item in appeared(place.page, self._driver.page) if item.kind == "button"]
        await self.close_menu()
        if self._driver.page.is_modal and not place.page.is_modal:  # it was no menu
            await self._driver.take(Move(None, "Escape"))
            return place
        return place._replace(row_menu=entries)

    async def _is_known_as_a_menu(self, opener: Item) -> bool:
        """A bare More may as well ask for more of something, so the page must bear it out."""
        if words(action_name(opener)) != ("more",) or "collapsed" in opener.node.states:
            return True
        if await self._driver.has("[aria-haspopup]"):  # then the page marks whatever has a menu
            return await self._driver.has(_POPUP_IN_A_ROW)
        return await self._driver.has("[role=menu]")

    async def go(self, place: Place) -> None:
        if self._driver.page is place.page:
            return
        await self.close_menu()
        # Of several tabs in one bar, only the last counts.
        bars = {_bar(item, place.page): item for item in place.path if item.node.role == "tab"}
        for opener in place.path:
            if opener.node.role != "tab" or opener in bars.values():
                await self._open(opener)

    async def close_menu(self) -> None:
        nodes = self._driver.page.nodes
        if (start := next((n for n, node in enumerate(nodes) if node.role == "menu"), None)) is None:
            return
        if start and "expanded" in nodes[start - 1].states:
            await self._driver.take(Move(nodes[start - 1]))
        else:
            await self._driver.take(Move(None, "Escape"))
        is_stuck = any(node.role == "menu" for node in self._driver.page.nodes)
        for node in [node for node in self._driver.page.nodes[:start] if is_stuck and "expanded" in node.states][-1:]:
            await self._driver.take(Move(node))

    async def _open(self, opener: Item) -> None:
        if not (found := self._alike(opener)):
            raise OutOfDepth
        if not is_open(found[0]):
            await self._driver.take(Move(found[0].node))

    def _alike(self, opener: Item) -> list[Item]:
        """A section's title may show an arrow that turns as it opens."""
        alike = [item for item in self._driver.page.controls if item.node.role == opener.node.role]
        return [item for item in alike if item.node.uid == opener.node.uid or item.name == opener.name]


def opens_a_rows_menu(item: Item) -> bool:
    name = words(action_name(item))
    return item.kind == "button" and (_MENUS.issuperset(name) if name else item.name in _DOTS)


def is_open(item: Item) -> bool:
    return "expanded" in item.node.states or (item.node.role == "tab" and item.is_on)


def appeared(before: Content, after: Content) -> list[Item]:
    """An element that was only drawn anew is not new."""

    def identity(item: Item) -> object:
        return item.node.role, item.name, item.group, item.in_dialog, item.row and item.row.key

    known = set(map(identity, before.controls))
    return [item for item in after.controls if identity(item) not in known or _is_on_a_new_tab(item, before, after)]


def is_an_opener(item: Item, page: Content) -> bool:
    is_folded = item.node.role in ("button", "clickable", "menuitem") and {"collapsed", "expanded"} & {
        *item.node.states
    }
    return (
        bool(is_folded)
        or item.node.role == "tab"
        or (item.node.role == "menuitem" and _bar(item, page)[0] == "menubar" and not _is_a_command(item))
    )


def _is_a_command(item: Item) -> bool:
    """A menu bar may hold a plain action, and a snapshot does not tell it from a menu."""
    return item.name.endswith(("...", "\u2026")) or not _COMMANDS.isdisjoint(words(item.name)[:1])


def _is_on_a_new_tab(item: Item, before: Content, after: Content) -> bool:
    def open_tabs(page: Content) -> list[str]:
        return [each.name for each in page.items if each.node.role == "tab" and each.is_on]

    is_new = not item.row and all(node.uid != item.node.uid for node in before.nodes)
    return is_new and item.node.role != "tab" and open_tabs(before) != open_tabs(after)


def _openers(place: Place) -> list[Item]:
    """With no tab selected, there would be no way back."""
    closed = [
        item
        for item in place.controls
        if not item.row and not item.is_on and {"disabled", "expanded"}.isdisjoint(item.node.states)
    ]
    openers = [item for item in closed if is_an_opener(item, place.page)]
    return [item for item in openers if (place.path if item.node.role == "tab" else not _may_commit(item))]


def _may_commit(opener: Item) -> bool:
    """`Submit options` is only a title."""
    name = words(opener.name)
    return not _COMMITTING.isdisjoint(name[:1]) and _SECTIONS.isdisjoint(name[1:])


def _bar(item: Item, page: Content) -> tuple[str, int]:
    """The role of what holds the item, and how many of that role come before it."""
    same = (n for n, node in enumerate(page.nodes) if (node.role, node.name) == (item.node.role, item.node.name))
    above = page.nodes[: next(same, 0)]
    role = next((node.role for node in reversed(above) if node.depth < item.node.depth), "")
    return role, sum(node.role == role for node in above)
