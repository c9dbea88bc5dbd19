"""What a move leaves to be done: a menu to choose from, a dialog to fill in and confirm, a draft to send."""

from __future__ import annotations

from collections.abc import Sequence

from .. import limits
from ..reading.content import Content, Item
from ..reading.instructions import CONFIRMING, DISMISSING, Move, action_name, is_a_setting, setting, without_ways_out
from ..reading.requests import Request
from ..reading.values import is_said, values
from ..reading.words import stems, vocabulary, words
from .controls import SENDING
from .driver import Driver
from .intents import Interpreter
from .long_lists import is_a_filter
from .picks import OutOfDepth, Picker
from .places import Place, appeared

_SHOWING = vocabulary("click press open show view")
_COMMITTING = vocabulary("ok save apply done add create confirm rename update submit yes")


class FollowUps:
    def __init__(self, driver: Driver, picker: Picker, interpreter: Interpreter) -> None:
        self._driver, self._picker, self._interpreter = driver, picker, interpreter
        self._following = ""  # the next clause
        self._owed: Request | None = None  # whose dialog is still open
        self._drafts: list[Item] = []  # the controls that the clause has set, outside dialogs
        self.has_confirmed = False  # for the next clause, which says so
        self.has_answered = False  # a dialog, after the last move

    def begin(self, following: str) -> None:
        self._following, self.has_confirmed, self._drafts = following, False, []

    async def take(self, move: Move, request: Request, seen: Content) -> None:
        """Makes the move, and then those that it calls for."""
        if self._owed and not _is_in_the_dialog(move, seen):
            await self._confirm(self._owed)  # that of the row before
        before, self.has_answered = self._driver.page, False
        step = await self._driver.take(move, seen)
        is_wanted = request.verb not in _SHOWING or bool(request.open_facts(before)) or self._confirms_next
        asked = [dialog for dialog in step.result.get("dialogs", ()) if dialog["type"] != "alert"]
        if asked and not self._driver.page.is_modal:
            if is_wanted:
                await self._answer_the_browser(move, request, seen, asked[0]["type"], asked[0]["message"])
        elif move.value is not None or (move.node and move.node.role == "radio"):
            self._drafts += [item for item in seen.controls if item.node == move.node and not item.in_dialog]
            is_asked = self._driver.page.is_modal and not (before.is_modal and is_a_setting(request.said))
            self._owed = self._owed or (request if is_asked and is_wanted else None)
        elif is_wanted:
            await self._go_through(before, request)

    async def end(self, request: Request) -> None:
        """Leaves it to the next clause, if that goes on with the same dialog or form."""
        dialog = _dialog(self._driver.page)
        if self._owed and dialog and not _speaks_of(self._following, dialog):
            await self._confirm(self._owed)
        self._owed = self._owed if _dialog(self._driver.page) else None
        if not self._following and (button := _sender(self._drafts, request, self._driver.page)):
            await self._driver.take(Move(button.node))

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
            self._owed, self.has_answered = request, True
        elif filled and not _speaks_of(self._following, new):
            buttons = [item for item in new if item.kind == "button" and _COMMITTING & {*words(item.name)[:1]}]
            await self._driver.take(Move(buttons[0].node) if buttons else Move(None, "Enter"), page)

    async def _fill_in(self, fields: list[Item], request: Request) -> bool:
        page = self._driver.page
        intents = await self._interpreter.form_intents(request, Place((), page, fields))
        for intent in intents:
            assert intent.value
            await self._driver.take(setting(intent.choice.item, intent.value.wanted), page)
        return bool(intents)

    async def _confirm(self, request: Request) -> None:
        self._owed = None
        for _ in range(limits.TURNS):
            page = self._driver.page
            if not (dialog := _dialog(page)):
                return
            usable = [item for item in dialog if item.kind == "button" and "disabled" not in item.node.states]
            buttons = {item.name: item for item in without_ways_out("", usable)}
            texts = [item.name for item in page.items if item.in_dialog and item.kind == "text" and item.name]
            is_a_form = any(item.kind in ("field", "choice") for item in dialog)
            committing = [item for item in buttons.values() if not DISMISSING & {*words(item.name)[:1]}]
            is_plain = len(committing) == 1 and (is_a_form or self._confirms_next)
            button = committing[0] if is_plain else await self._picker.pick(request.said, buttons, texts)
            if not button or (button not in committing and len(usable) > 1):
                raise OutOfDepth
            await self._driver.take(Move(button.node))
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
    is_an_answer = request.verb in CONFIRMING | DISMISSING or bool(
        request.has({"enter", "escape"}) and request.verb == "press"
    )
    fields = [item for item in controls if item.kind != "button"]
    is_a_value = any(stems(" ".join([item.name, *item.options])) & request.stems for item in fields)
    is_a_button = any(is_said(item.name, request) for item in controls) and len(request.open_words()) <= 2
    is_a_button &= not request.open_facts(Content([item.node for item in controls]))
    return (
        is_an_answer or is_a_value or is_a_button or (bool(fields) and (is_a_setting(clause) or request.verb == "call"))
    )


def _sender(drafts: Sequence[Item], request: Request, page: Content) -> Item | None:
    """`Leave a note` wants the note posted, and a wish wants its Apply. `Type` and `set` ask for no more than that."""
    if not drafts or is_a_setting(request.said) or request.has({"but", "without", "draft"}):
        return None
    row = drafts[-1].row
    usable = [item for item in page.controls if (item.row and item.row.key) == (row and row.key)]
    usable = [item for item in usable if "disabled" not in item.node.states]
    places = [n for n, item in enumerate(usable) if item.node.uid == drafts[-1].node.uid]
    after = [item for item in usable[places[0] :] if item.kind == "button"] if places else []
    is_a_text = drafts[-1].node.role == "textbox" and not drafts[-1].value and not is_a_filter(drafts[-1])
    if places and is_a_text and usable[places[0]].value and after and SENDING & {*words(after[0].name)[:1]}:
        return after[0]
    return next((item for item in after if words(item.name)[:1] == ("apply",)), None)
