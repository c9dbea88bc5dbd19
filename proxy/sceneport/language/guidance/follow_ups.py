"""What a move leaves to be done: a menu to choose from, a dialog to fill in and confirm, a draft to send."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from .. import limits, passwords
from ..reading.content import Content, Item
from ..reading.instructions import CONFIRMING, DISMISSING, Move, action_name, is_a_setting, setting, without_ways_out
from ..reading.requests import Request, holds_back
from ..reading.values import is_said, values
from ..reading.words import stems, vocabulary, words
from .choices import DESTROYING
from .controls import SENDING
from .driver import Driver
from .filters import is_a_filter
from .intents import Interpreter
from .picks import OutOfDepth, Picker
from .places import Place, appeared

_SHOWING = vocabulary("click press open show view")
_SAVING = re.compile(r"(save|apply|update|set|assign)( (?!all|as)\w+)?", re.IGNORECASE)
_APPLYING = re.compile(r"apply( (changes|settings|filters?|now))?", re.IGNORECASE)  # and not Apply to all shots
_COMMITTING = vocabulary("ok save apply done add create confirm rename update submit yes")


class FollowUps:
    def __init__(self, driver: Driver, picker: Picker, interpreter: Interpreter) -> None:
        self._driver, self._picker, self._interpreter = driver, picker, interpreter
        self._clause = self._following = ""
        self._may_confirm = self._may_save = True
        self._owed: Request | None = None  # whose dialog is still open
        self._drafts: list[Item] = []  # the controls that the clause has set, outside dialogs
        self._is_filled_in = False  # that dialog
        self.has_confirmed = False  # for the next clause, which says so
        self.has_answered = False  # a dialog, after the last move

    def begin(self, clause: str, later: Sequence[str]) -> None:
        """A `but do not save` at the end of a sentence holds for all of its clauses."""
        self._following, self.has_confirmed, self._drafts = next(iter(later), ""), False, []
        self._clause, self._may_confirm = clause, not holds_back(clause)
        self._may_save = not any(map(holds_back, [clause, *later]))

    async def take(self, move: Move, request: Request, seen: Content) -> None:
        """Makes the move, and then those that it calls for."""
        if not _is_in_the_dialog(move, seen):
            await self.confirm()  # that of the row before
        before, self.has_answered = self._driver.page, False
        step = await self._driver.take(move, seen)
        if not DESTROYING.isdisjoint(words(step.reaction.name)[:1]) and self._driver.builds_on_a_press(step):
            name = step.reaction.name
            self._driver.do_not_store(f"{name} follows another press, and a replay would not check that it worked.")
        is_wanted = request.verb not in _SHOWING or bool(request.open_facts(before)) or self._confirms_next
        asked = [dialog for dialog in step.result.get("dialogs", ()) if dialog["type"] != "alert"]
        if asked and not self._driver.page.is_modal:
            if is_wanted and not self._may_confirm:
                self._require_that_it_may_stay_unanswered()
            elif is_wanted:
                await self._answer_the_browser(move, request, seen, asked[0]["type"], asked[0]["message"])
        elif step.reaction.is_a_refusal:  # the error stays as it is, for a check to read
            self._drafts, self._owed = [], None
        elif move.value is not None or (move.node and move.node.role == "radio"):
            own = (item for item in seen.controls if item.node == move.node and not item.in_dialog)
            self._drafts += [item for item in own if move.value not in (item.value, item.is_on)]
            self._is_filled_in = bool(_dialog(before))
            is_asked = self._driver.page.is_modal and not (before.is_modal and is_a_setting(request.said))
            self._owed = self._owed or (request if is_asked and is_wanted else None)
        else:
            self._drafts = []  # the sentence has said what is to become of them
            if is_wanted:
                await self._go_through(before, request)

    async def end(self, clause: str) -> None:
        """Leaves it to the next clause, if that goes on with the same dialog or form."""
        if not (dialog := _dialog(self._driver.page)):
            self._owed = None
        elif not _speaks_of(self._following, dialog):
            await self.confirm()
        if self._may_save and not self._following and (button := _sender(self._drafts, clause, self._driver.page)):
            await self._driver.take(Move(button.node))

    async def save_details(self, before: Content) -> None:
        """A field that edits the selected row has not done so, until the row shows it or its button is pressed."""
        page = self._driver.page
        rows_before, rows_now = ([row.cells for table in each.tables for row in table.rows] for each in (before, page))
        saving = [item for item in _buttons_after(self._drafts, page) if _SAVING.fullmatch(item.name)]
        if self._may_save and saving and rows_before == rows_now and not _speaks_of(self._following, saving[:1]):
            await self._driver.take(Move(saving[0].node))

    def _require_that_it_may_stay_unanswered(self) -> None:
        """`Close it without saving` is not done while a dialog asks whether to save."""
        if CONFIRMING.isdisjoint(word.removesuffix("ing") for word in words(self._clause)):
            raise OutOfDepth

    @property
    def _confirms_next(self) -> bool:
        return not CONFIRMING.isdisjoint(words(self._following)[:1])

    async def _answer_the_browser(self, move: Move, request: Request, seen: Content, kind: str, message: str) -> None:
        """A browser's own dialog has been cancelled, so the click is made again."""
        answer: dict[str, object] = {"accept_dialog": True}
        if move.node is None or move.value is not None:
            raise OutOfDepth
        if kind == "prompt":
            texts = values(request, Item(move.node._replace(role="textbox", value=None), ""))
            text = await self._picker.settle(request.said, {f"{message} {each.wanted}": each for each in texts})
            request.use(text.source)
            if passwords.mentions_password(message):
                self._driver.do_not_store("it might hold a password.")
            answer["prompt_text"] = text.wanted
        elif not (self._confirms_next or await self._picker.pick(request.said, {"OK": True}, [message])):
            raise OutOfDepth
        if move.node.role == "menuitem" and all(node.uid != move.node.uid for node in self._driver.page.nodes):
            for opening in self._driver.clicks[-2:-1]:  # its menu has closed
                await self._driver.take(*opening)
        await self._driver.take(move, seen, **answer)
        self.has_confirmed, self.has_answered = self._confirms_next, True

    async def _go_through(self, before: Content, request: Request) -> None:
        """The menu, dialog or form that a click has brought up."""
        page = self._driver.page
        new = [item for item in appeared(before, page) if not item.row or _is_being_edited(item, before)]
        if any(item.node.role.startswith("menuitem") for item in new):
            if _speaks_of(self._following, new):
                return
            entries = [Item(item.node, item.name) for item in new if item.node.role.startswith("menuitem")]
            for intent in await self._interpreter.intents(request, [Place((), Content([]), entries)]):
                await self.take(Move(intent.choice.item.node), request, page)
            return
        is_a_dialog = any(item.in_dialog for item in new)
        fields = [Item(item.node, item.name, item.group, None, item.options, item.in_dialog) for item in new]
        fields = [item for item in fields if item.kind != "button"]
        has_values = request.open_facts(before) or (is_a_dialog and not _speaks_of(self._following, fields))
        filled = await self._fill_in(fields, request) if fields and has_values else False
        if is_a_dialog:
            if request.open_facts(before):
                raise OutOfDepth
            self._owed, self._is_filled_in, self.has_answered = request, filled, True
        elif filled and self._may_save and not _speaks_of(self._following, new):
            buttons = [item for item in new if item.kind == "button" and _COMMITTING & {*words(item.name)[:1]}]
            await self._driver.take(Move(buttons[0].node) if buttons else Move(None, "Enter"), page)

    async def _fill_in(self, fields: list[Item], request: Request) -> bool:
        page = self._driver.page
        intents = await self._interpreter.form_intents(request, Place((), page, fields))
        for intent in intents:
            assert intent.value
            await self._driver.take(setting(intent.choice.item, intent.value.wanted), page)
        return bool(intents)

    async def confirm(self) -> None:
        """The dialog that an earlier move has left open, and those that follow it."""
        request, self._owed = self._owed, None
        if request is None:
            return
        if not self._may_confirm:
            if _dialog(self._driver.page) and not self._is_filled_in:
                self._require_that_it_may_stay_unanswered()
            return
        self.has_confirmed = self._confirms_next
        for turn in range(limits.TURNS):
            page = self._driver.page
            if not (dialog := _dialog(page)):
                return
            usable = [item for item in dialog if item.kind == "button" and "disabled" not in item.node.states]
            buttons = {item.name: item for item in without_ways_out("", usable)}
            texts = [item.name for item in page.items if item.in_dialog and item.kind == "text" and item.name]
            committing = [item for item in buttons.values() if not DISMISSING & {*words(item.name)[:1]}]
            is_the_only_one = len(committing) == 1 and len(usable) == sum(item.kind == "button" for item in dialog)
            is_plain = not turn and is_the_only_one and (self._is_filled_in or self._confirms_next)
            self._is_filled_in = False
            button = committing[0] if is_plain else await self._picker.pick(request.said, buttons, texts)
            if not button or not (button in committing or len(usable) == 1 or stems(button.name) & request.stems):
                raise OutOfDepth
            if (await self._driver.take(Move(button.node))).reaction.is_a_refusal:
                return
            if [item.name for item in _dialog(self._driver.page)] == [item.name for item in dialog]:
                break  # it has refused what it was given
        raise OutOfDepth


def _dialog(page: Content) -> list[Item]:
    return [item for item in page.controls if item.in_dialog]


def _is_in_the_dialog(move: Move, page: Content) -> bool:
    return not move.node or any(item.node.uid == move.node.uid for item in _dialog(page))


def _is_being_edited(item: Item, before: Content) -> bool:
    """Whether it is in a row that has just turned into a form."""
    known = {(each.node.role, action_name(each)) for each in before.controls if each.row}
    return (item.node.role, action_name(item)) not in known


def _speaks_of(clause: str, controls: Sequence[Item]) -> bool:
    request = Request(clause)
    fields = [item for item in controls if item.kind != "button"]
    if fields and (is_a_setting(clause) or request.verb == "call"):
        return True
    is_a_key = request.verb == "press" and request.has({"enter", "escape"})
    is_a_button = any(is_said(item.name, request) for item in controls) and len(request.open_words()) <= 2
    is_an_answer = is_a_key or is_a_button or request.verb in DISMISSING
    is_about_another = bool(request.open_facts(Content([item.node for item in controls])))  # "and delete sh020"
    is_a_value = any(stems(" ".join([item.name, *item.options])) & request.stems for item in fields)
    return request.verb in CONFIRMING or is_a_value or (is_an_answer and not is_about_another)


def _sender(drafts: Sequence[Item], clause: str, page: Content) -> Item | None:
    """`Leave a note` wants the note posted, and a wish wants its Apply. `Type` and `set` ask for no more than that."""
    if not drafts or drafts[-1].node.uid not in [item.node.uid for item in page.controls if item.value]:
        return None
    if is_a_setting(clause) or {"draft", "prepare"} & {*words(clause)}:
        return None
    after, last = _buttons_after(drafts, page), drafts[-1]
    is_a_new_text = last.node.role == "textbox" and not last.value and not is_a_filter(last)
    beside = [second for first, second in pairwise(page.controls) if first.node.uid == last.node.uid]
    if is_a_new_text and after and after[:1] == beside and SENDING & {*words(after[0].name)[:1]}:
        return after[0]
    return next((item for item in after if _APPLYING.fullmatch(item.name)), None)


def _buttons_after(drafts: Sequence[Item], page: Content) -> list[Item]:
    """The enabled ones that follow the last control that was set, in its row if it has one."""
    places = [n for n, item in enumerate(page.controls) if drafts and item.node.uid == drafts[-1].node.uid]
    after = page.controls[places[0] :] if places else []
    usable = [item for item in after if item.kind == "button" and "disabled" not in item.node.states]
    return [item for item in usable if item.row is after[0].row]
