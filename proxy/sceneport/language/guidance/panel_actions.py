"""Doing an instruction in a panel clause by clause, and telling from the page whether each is done."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from ..allowed_tools import AllowedTools
from ..model import Conversation
from ..reading import instructions
from ..reading.content import Content, Item
from ..reading.instructions import CONFIRMING, Move
from ..reading.requests import PRONOUNS, Request, requests
from ..reading.statements import compare
from ..reading.words import contains, vocabulary, words
from ..steps import Runner
from . import performing, row_mentions
from .choices import Intent
from .controls import tables_meant, tables_with_named_rows
from .driver import DEPENDS_ON_ROWS, Driver
from .filters import restore_filters
from .follow_ups import FollowUps
from .intents import Interpreter, is_about_a_search_result
from .list_ends import ListEnds, has_more_rows
from .long_lists import LongList, is_about_what_is_shown
from .picks import OutOfDepth, Picker
from .places import Explorer, Place
from .selecting import is_selected
from .shortlists import is_within_reach

_STEP_BY_STEP = re.compile(
    r"^(hover|drag|scroll|wait)\b|\b((right|double)[ -]click|unless|until|whenever|otherwise)\b", re.IGNORECASE
)
# Questions, and what is to stay as it is.
_NO_ORDER = re.compile(
    r"^(is|are|was|does|did|should|may|what|why|how|which|who|verify|(can|could|do) (i|we))\b"
    r"|\bwhether\b|^check (if|that)\b"
    r"|^(leave|keep) .*\b(alone|as (it is|they are|is)|unchanged|untouched)$",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"if (?P<condition>.+?),(?: then)? (?P<task>.+)", re.IGNORECASE)
_SEARCHING = vocabulary("search filter find")


class PanelAction:
    def __init__(self, runner: Runner, conversation: Conversation, tools: AllowedTools) -> None:
        self._settings = conversation.model.settings
        self._driver, picker = Driver(runner, conversation, tools), Picker(conversation)
        self._explorer = Explorer(self._driver)
        self._interpreter = Interpreter(self._driver, picker, self._settings.direct)
        self._follow_ups = FollowUps(self._driver, picker, self._interpreter)
        self._selected_before: set[str] = set()

    async def do(self, instruction: str) -> bool:
        """Whether all of it is done. If not, the steps so far are in the runner."""
        await self._driver.look()
        self._selected_before = self._selected()
        try:
            clauses = instructions.clauses(self._without_its_condition(instruction), self._driver.page)
            for number, clause in enumerate(clauses, 1):
                if not (self._follow_ups.has_confirmed and not CONFIRMING.isdisjoint(words(clause)[:1])):
                    self._follow_ups.begin(clause, clauses[number:])
                    await self._do_clause(clause)
                    await self._follow_ups.end(clause)
        except OutOfDepth:
            return False
        return True

    def _without_its_condition(self, instruction: str) -> str:
        if not (found := _CONDITION.fullmatch(instruction.strip())):
            return instruction
        finding = compare(found["condition"], self._driver.page)
        if not (finding and finding.is_certain and finding.holds and self._settings.guided):
            raise OutOfDepth
        if finding.needs_all and any(has_more_rows(table, self._driver.page) for table in finding.tables):
            raise OutOfDepth
        self._driver.do_not_store("it depends on a condition.")
        return found["task"]

    def _selected(self) -> set[str]:
        return {row.key for table in self._driver.page.tables for row in table.rows if is_selected(row)}

    def _require_no_stray_rows(self, clause: str) -> None:
        """In `tick sh020 and delete it`, a toolbar's button would also take a row that was ticked before."""
        meant = {row.key for row in self._interpreter.last_rows}
        if meant and Request(clause).has(PRONOUNS) and (self._selected() & self._selected_before) - meant:
            raise OutOfDepth

    async def _do_clause(self, clause: str) -> None:
        if await self._do_by_rule(clause):
            return
        masked = instructions.blanked(clause)
        if _STEP_BY_STEP.search(masked) or _NO_ORDER.search(masked) or not Request(clause).is_english:
            raise OutOfDepth
        parts, self._driver.cleared_filters = requests(clause, self._driver.page), []
        places = await self._survey(clause, parts)
        try:
            if await self._find_its_row(parts[0], places) or await self._find_its_words(parts[0], places):
                places = await self._survey(clause, parts)
            is_plain = bool(self._plain_moves(clause, self._driver.page))
            intents = [] if is_plain else await self._intents(parts, places)
        except OutOfDepth:  # the open question begins where the instruction did
            await restore_filters(self._driver)
            await self._explorer.go(places[0])
            raise
        if is_plain:
            await self._do_by_rule(clause)
            return
        for part, intent in sorted(intents, key=lambda pair: pair[1].choice.is_a_press):
            if not intent.choice.item.in_dialog:
                await self._follow_ups.confirm()
            await self._perform(part, intent)
        if any(part.open_facts(places[0].page) for part in parts):  # no dialog has asked for them
            raise OutOfDepth

    async def _intents(self, parts: Sequence[Request], places: Sequence[Place]) -> list[tuple[Request, Intent]]:
        """For all parts of a clause, before any is carried out."""
        found = [(part, each) for part in parts for each in await self._interpreter.intents(part, places)]
        presses = [each for _, each in found if each.choice.is_a_press]
        targets = [(each.choice.name, row) for each in presses for row in (each.rows or (None,))]
        if len(set(targets)) < len(targets):
            raise OutOfDepth  # "submit with fog and rain" is not two submissions
        if any(not (each.rows or each.choice.item.in_dialog) for each in presses):
            self._require_no_stray_rows(parts[0].said)
        self._driver.require_room_for(sum(len(each.rows) for _, each in found))
        return found

    async def _survey(self, clause: str, parts: Sequence[Request]) -> list[Place]:
        waiting = list(parts)

        def is_enough(place: Place) -> bool:
            waiting[:] = [part for part in waiting if not is_within_reach(part, place)]
            return not waiting or bool(self._plain_moves(clause, place.page))

        tables = [table for part in parts for table in tables_with_named_rows(part, self._explorer.here())]
        is_about_a_row = any(row.items for table in tables for row in table.rows)
        places = await self._explorer.survey(is_enough, with_tabs=not is_about_a_row)
        for part in waiting[:1] if self._settings.guided else ():
            for table, place in tables_meant(part, places).items():
                rows = row_mentions.named_rows(part, table) or table.rows
                places[places.index(place)] = await self._explorer.with_row_menu(place, rows)
                break
        return places

    async def _find_its_row(self, request: Request, places: Sequence[Place]) -> bool:
        """A name that is nowhere in sight may be that of a row which is not."""
        shown = words(" ".join(f"{node.name} {node.value or ''}" for place in places for node in place.page.nodes))
        names = [each for each in request.open_facts(places[0].page) if not request.is_new(each)]
        if request.verb in _SEARCHING or all(contains(shown, each.split()) for each in names):
            return False
        for table, place in tables_meant(request, places).items():
            await self._explorer.go(place)
            if await LongList(self._driver, table).seek(partial(row_mentions.named_rows, request)):
                return True
        return False

    async def _find_its_words(self, request: Request, places: Sequence[Place]) -> bool:
        """The failed jobs may all be on other pages. Only for a row's own button, which needs those pages anyway."""
        knows_its_words = partial(row_mentions.knows_its_words, request)
        for table, place in tables_meant(request, places).items():
            buttons = {words(item.name)[:1] for row in table.rows for item in row.items if item.kind == "button"}
            may_be_elsewhere = has_more_rows(table, place.page) and not is_about_what_is_shown(request, table)
            is_unclear = not (knows_its_words(table) or is_within_reach(request, place))
            if (request.verb,) in buttons and may_be_elsewhere and is_unclear:
                await self._explorer.go(place)
                return await LongList(self._driver, table).turn_to(knows_its_words)
        return False

    def _plain_moves(self, clause: str, page: Content) -> list[Move] | None:
        """The rules see one page of a list, which is enough only for rows that the clause names."""
        moves = instructions.moves(clause, page) if self._settings.direct else None
        rows = [item.row for item in page.controls if item.row and any(item.node == each.node for each in moves or ())]
        unnamed = {row.table for row in rows if row.key.casefold() not in clause.casefold()}
        is_unsure = any(has_more_rows(table, page) for table in unnamed)
        if unnamed and not is_unsure:
            self._driver.do_not_store(DEPENDS_ON_ROWS)
        is_unsure |= any(is_about_a_search_result(Request(clause), table, page) for table in page.tables)
        self._interpreter.last_rows = rows or self._interpreter.last_rows
        return None if is_unsure else moves

    async def _do_by_rule(self, clause: str) -> bool:
        seen = self._driver.page
        moves = self._plain_moves(clause, seen)
        self._driver.require_room_for(len(moves or ()))
        if moves and any(
            item.node == moves[0].node and item.kind == "button" and not item.in_dialog for item in seen.items
        ):
            self._require_no_stray_rows(clause)
        for move in moves or ():
            request = Request(clause)
            named = [item for item in seen.controls if item.node == move.node]
            request.use(" ".join(f"{item.name} {item.row.text if item.row else ''}" for item in named))
            request.use(" ".join(request.words))
            await self._scroll_to_its_row(named, seen)
            await self._follow_ups.take(move, request, seen)
        if moves:
            await self._submit_a_search(clause, moves[-1], seen)
        return bool(moves)

    async def _scroll_to_its_row(self, controls: Sequence[Item], seen: Content) -> None:
        """Only in a list that draws its rows as it scrolls."""
        for item in controls:
            if item.row and ListEnds(item.row.table, seen).scroller:
                if not item.in_dialog:
                    await self._follow_ups.confirm()  # that of the row before
                await LongList(self._driver, item.row.table).bring(item.row)

    async def _perform(self, request: Request, intent: Intent) -> None:
        is_a_guess = intent.choice.is_a_press and not intent.choice.named_words(Request(request.said))
        fresh = request.copy()
        async for move in performing.moves(intent, self._driver):
            before, own = self._driver.page, fresh.copy()  # each row's dialog needs the same values
            await self._follow_ups.take(move, own, before)
            request.used |= own.used
            is_unchanged = _shown(self._driver.page, move) == _shown(before, move)
            if is_a_guess and is_unchanged and not (intent.rows or self._follow_ups.has_answered):
                raise OutOfDepth
            await self._submit_a_search(request.said, move, before)
            if len(intent.rows) > 1 and intent.choice.item.row:
                await self._follow_ups.confirm()
            if intent.rows and intent.value and not intent.choice.item.row:
                await self._follow_ups.save_details(before)

    async def _submit_a_search(self, clause: str, move: Move, before: Content) -> None:
        page = self._driver.page
        fields = {node.uid: node for node in page.nodes if node.role in ("searchbox", "textbox")}
        field = fields.get(move.node.uid) if move.node and move.value else None
        is_a_search = field and (field.role == "searchbox" or not _SEARCHING.isdisjoint(words(clause)[:1]))
        if field and is_a_search and "focused" in field.states and _shown(page, move) == _shown(before, move):
            await self._driver.take(Move(None, "Enter"))


def _shown(page: Content, move: Move) -> list[object]:
    """The page apart from the focus and what was typed."""
    nodes = (node for node in page.nodes if not (move.node and move.value is not None and node.uid == move.node.uid))
    return [(node.role, node.name, node.value, set(node.states) - {"focused"}) for node in nodes]
