"""A step as the model is offered it, and as it is to be done once its rows and its value are known."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ..reading.content import Item, Row
from ..reading.instructions import action_name
from ..reading.requests import Request
from ..reading.rewordings import with_synonyms
from ..reading.values import Value, abbreviations, is_said
from ..reading.words import stems, vocabulary, words
from .places import Place, is_an_opener
from .selecting import is_a_selection_box

SELECT = "Select"  # the name of a click on a row itself
DESTROYING = vocabulary("delete remove discard erase trash purge clear reset wipe")

_FINAL = DESTROYING | vocabulary("submit publish send post render queue launch start run upload approve apply retry")
_ASKING = vocabulary("edit rename change set assign reassign new add create move settings properties")
_OPTIONS_SHOWN = 6


@dataclass(eq=False)
class Choice:
    item: Item  # for a control that each row has, one of them
    place: Place
    values: list[Value]  # empty for a click
    together: list[Item] = field(default_factory=list)  # the checkboxes of a group that is set as a whole
    entry: str = ""  # of the row's menu, which `item` opens
    is_of_one_row: bool = False  # that of `item`

    @property
    def name(self) -> str:
        return self.item.group if self.together else self.entry or action_name(self.item)

    @property
    def is_a_press(self) -> bool:
        return not self.values

    @property
    def is_a_sorter(self) -> bool:
        return any(self.item in table.sorters for table in self.place.page.tables) and self.is_a_press

    @property
    def is_an_opener(self) -> bool:
        return not self.item.row and is_an_opener(self.item, self.place.page)

    @property
    def may_ask(self) -> bool:
        """Whether it looks like a button that brings up a form."""
        return self.is_a_press and (self.name.endswith(("...", "\u2026")) or not _ASKING.isdisjoint(words(self.name)))

    @property
    def destroys(self) -> bool:
        return self.is_a_press and not DESTROYING.isdisjoint(words(self.name)[:1])

    @property
    def is_final(self) -> bool:
        """Whether it looks like a button that acts at once, and for good."""
        name = words(self.name)
        is_one = not _FINAL.isdisjoint(name[:1]) or name in (("save",), ("export",))
        return self.is_a_press and is_one and not self.may_ask

    @property
    def label(self) -> str:
        """The name comes first. A shared first word, such as `click`, commits a small model before it has chosen."""
        name, role = self.name or self.item.node.role, self.item.node.role
        if self.item.row and (self.name == SELECT or is_a_selection_box(self.item)):
            table = self.item.row.table
            name = table.header(table.key_column) or table.node.name or table.noun
            if self.values and self.is_of_one_row:
                name = self.item.row.key
            elif self.values and not table.headers:
                return "Tick it" if self.values[0].wanted else "Untick it"
            if self.is_a_press:
                is_short = table.is_list and len(table.rows) <= _OPTIONS_SHOWN
                return f"{name}: {' or '.join(row.key for row in table.rows) if is_short else 'select it'}"
        elif self.item.row and self.is_of_one_row and self.values:
            name = f"{name} for {self.item.row.key}"
        if self.is_a_press:
            return f"{name}: sort by it" if self.is_a_sorter else f"{name} tab" if role == "tab" else name
        if role.endswith("radio"):
            return f"{self.item.group}: {name}" if self.item.group else name
        wanted = " or ".join(each.text for each in self.values[:_OPTIONS_SHOWN])
        return f"{name}: {'all ' * bool(self.together)}{wanted}"

    def is_named(self, request: Request) -> bool:
        """By its name, the noun that ends a field's name, or one of its options. A word in common is not enough."""
        name = re.sub(r"\(.*", "", self.name).strip()
        head = name.rpartition(" ")[2] if self.item.kind != "button" else name
        has_an_option = bool(self.item.options) and any(is_said(str(each.wanted), request) for each in self.values)
        is_alike = all(with_synonyms(stems(word)) & request.stems for word in words(head) if stems(word))
        return bool(self.named_words(request)) and (is_alike or has_an_option or is_said(name, request))

    def named_words(self, request: Request) -> set[str]:
        """The request's words that are in the control's name, or in an option of its own that they name."""
        options = [str(each.wanted) for each in self.values if self.item.options]
        own = with_synonyms(stems(self.name)) | stems(" ".join(each for each in options if is_said(each, request)))
        own |= {f"un{stem}" for stem in own if self.item.kind == "toggle"}
        own |= stems(self.item.row.table.node.name) if self.item.row and self.name == SELECT else frozenset()
        name = words(self.name)
        verb = {request.verb} & set(name[:1]) - request.used if self.is_a_press else set()
        # "The locked asset" does not ask for Lock.
        said = [word for word in request.open_words() if not (self.is_a_press and word.endswith("ed")) or word in name]
        short = abbreviations(" ".join(options) or self.name, request)
        return {word for word in said if stems(word) & own} | verb | short

    def explained_words(self, request: Request) -> set[str]:
        sources = [each.source for each in self.values] if len(self.values) == 1 else []
        around = stems(" ".join([*sources, self.item.group, self.place.name]))
        return self.named_words(request) | {word for word in request.open_words() if stems(word) & around}


@dataclass
class Intent:
    choice: Choice
    request: Request  # as it was before the value was used
    value: Value | None = None
    rows: list[Row] = field(default_factory=list)  # that hold the control, or that are to be selected for it
