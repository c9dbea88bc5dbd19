"""Where the rows in sight end: whether a list goes on from there, and which control leads to the rest."""

from __future__ import annotations

from functools import cached_property

from .. import gaps, pagers
from ..reading.content import Content, Item, Table


class ListEnds:
    """Of one table, at one look at its page."""

    def __init__(self, table: Table, page: Content) -> None:
        self.table, self.page = table, page
        # A collapsed section is another place, and no part of a list.
        found = (gap for gap in gaps.find(page.nodes) if not gap.sign.folds)
        self._all_gaps = [gap for gap in found if not gap.sign.partial or gap.sign.partial.unit == "rows"]
        self.gaps = self._gaps_of(table)
        self.scroller = next((gap.sign for gap in self.gaps if gap.sign.partial), None)
        self.part = self.scroller.partial if self.scroller else None  # the rows that it has drawn

    @property
    def has_more_rows(self) -> bool:
        return bool(self.gaps or self.button(forward=True) or self.button(forward=False))

    @property
    def is_loading(self) -> bool:
        """A list that draws only what is in view puts blank rows in place of those that it has yet to fetch."""
        has_blanks = bool(self.scroller) and not all(any(row.cells) for row in self.table.rows[1:-1])
        return has_blanks or any(gap.kind == "loading" for gap in self.gaps)

    @property
    def marks_an_end(self) -> bool:
        """Whether its pager disables or leaves out a button. Others leave both as they are, on every page."""
        return not (self.button(forward=True) and self.button(forward=False))

    @property
    def has_an_unusable_pager(self) -> bool:
        """Asked at the end of the rows that can be reached, where a pager that was turned has its way back."""
        return any(gap.is_a_pager for gap in self.gaps) and not self.button(forward=False)

    def button(self, forward: bool) -> Item | None:
        """The enabled one that leads that way."""
        fitting = (item for item in self._buttons if (pagers.way(item.name) != "back") == forward)
        button = min(fitting, key=lambda item: pagers.may_jump(item.name), default=None)
        return button if button and "disabled" not in button.node.states else None

    def rows_beyond(self, forward: bool) -> int:
        """How many of them scrolling would bring, as far as that is known."""
        part = self.part
        if not (part and part.first and part.last and part.total):
            return 0
        return part.total - part.last if forward else part.first - 1

    @cached_property
    def _buttons(self) -> list[Item]:
        if pagers.is_a_wizard(self.page.nodes) or (not self.gaps and any(map(self._gaps_of, self.page.tables))):
            return []  # or they are another list's
        buttons = list(filter(is_a_pager, self.page.controls))
        places = {node.uid: place for place, node in enumerate(self.page.nodes)}
        start = places[self.table.node.uid]
        end = min((n for each in self.page.tables if (n := places[each.node.uid]) > start), default=len(places))
        below = [item for item in buttons if start < places[item.node.uid] < end]
        return [item for item in below or buttons if pagers.is_safe_to_press(item.node, self.page.nodes)]

    def _gaps_of(self, table: Table) -> list[gaps.Gap]:
        """Cards have no list around them, so any pager may be theirs."""
        are_cards = not gaps.is_a_list(next(node for node in self.page.nodes if node.uid == table.node.uid))
        return [gap for gap in self._all_gaps if table.node.uid in gap.within or (are_cards and gap.is_a_pager)]


def has_more_rows(table: Table, page: Content) -> bool:
    return ListEnds(table, page).has_more_rows


def is_a_pager(item: Item) -> bool:
    return item.kind == "button" and not item.row and pagers.way(item.name) is not None
