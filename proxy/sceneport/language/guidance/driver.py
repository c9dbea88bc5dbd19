"""Making one move in a panel as a step of the action, and looking at the page again."""

from __future__ import annotations

import re

from sceneport_agent import SceneportError

from ...panels import page_has
from .. import limits
from ..allowed_tools import AllowedTools
from ..completions import Unusable
from ..elements import Locator
from ..model import Conversation
from ..reading.cards import with_cards_as_rows
from ..reading.content import Content
from ..reading.instructions import Move
from ..reading.quantities import NUMBER
from ..steps import Runner, Step
from .picks import OutOfDepth

DEPENDS_ON_ROWS = "which rows it means depends on what the list holds."


class Driver:
    def __init__(self, runner: Runner, conversation: Conversation, tools: AllowedTools) -> None:
        self._runner, self._conversation, self._tools = runner, conversation, tools
        self.page = Content([])
        self.clicks: list[tuple[Move, Content]] = []  # each with the page that it was chosen on
        self.cleared_filters: list[Move] = []  # each as the move that puts it back

    def do_not_store(self, reason: str) -> None:
        """The same steps would be wrong on a page that holds other data."""
        self._runner.why_not_repeatable = reason

    def require_room_for(self, rows: int, turns: int | None = None) -> None:
        """Better none of them than the first hundred. `turns` are the steps that lead to them in a long list."""
        if rows + (turns or 0) > limits.DIRECT_STEPS - len(self._runner.steps):
            way = "" if turns is None else f", with up to {turns} steps to reach them"
            cause = f"That is {rows} rows{way}, and an action takes at most {limits.DIRECT_STEPS} steps."
            raise SceneportError("too_large", cause, "Ask for fewer rows at a time, or use the panel's API.")

    def builds_on_a_press(self, step: Step) -> bool:
        return self._runner.reactions.builds_on_a_press(step.reaction)

    async def has(self, selector: str) -> bool:
        """Whether the page holds such an element, be it hidden. A Qt window knows no CSS, and so holds none."""
        try:
            return await page_has(self._runner.scope.call.session, selector)
        except SceneportError as error:
            if error.code != "invalid_argument":
                raise
            return False

    async def look(self) -> None:
        nodes = await self._runner.scope.settled_nodes()
        await self._runner.reactions.see(nodes)
        self.page = with_cards_as_rows(Content(nodes))

    async def take(self, move: Move, seen: Content | None = None, **arguments: object) -> Step:
        """`seen` is the page that the move was chosen on, if there have been steps since."""
        name = "press_key" if not move.node else "click" if move.value is None else "fill"
        arguments |= {} if move.value is None else {"value" if move.node else "key": move.value}
        self.clicks += [(move, seen or self.page)] if name == "click" else []
        step = await self.run(name, move, seen or self.page, arguments)
        if not _has_taken(move, step):
            raise OutOfDepth
        return step

    async def run(self, tool: str, move: Move, seen: Content, arguments: dict[str, object]) -> Step:
        self._conversation.require_time_left()
        if len(self._runner.steps) >= limits.DIRECT_STEPS:
            raise OutOfDepth
        elements = {}
        if move.node:
            # The step before may have drawn the page anew, or put another row's data into the same element.
            locator = Locator.of(move.node.uid, seen.nodes, is_clicked=tool == "click")
            node = locator.find(self.page.nodes, is_clicked=tool == "click")
            if node is None or "disabled" in node.states:
                raise OutOfDepth
            elements["uid"] = (locator, node)
            row = next((item.row for item in seen.controls if item.node == move.node), None)
            if row and (locator.position or row.key not in f"{locator.near} {locator.name}"):
                self.do_not_store("a replay could not tell its row from others.")
        try:
            step = Step(self._tools.check(tool, {**arguments, **elements}), arguments, elements)
        except Unusable:
            raise OutOfDepth from None
        if self._runner.reactions.rule_out(step.reaction):
            raise OutOfDepth
        await self._runner.run(step)
        if step.error:
            raise OutOfDepth
        if step.result.get("page_closed"):
            self.page = Content([])
        else:
            await self.look()
        return step


def _has_taken(move: Move, step: Step) -> bool:
    """A field may tidy a value, but one that holds another number or the other state has refused it."""
    now = step.result.get("value")
    if isinstance(now, bool) and isinstance(move.value, bool):
        return now == move.value
    wanted, held = re.fullmatch(NUMBER, str(move.value)), re.fullmatch(rf"({NUMBER})(?: ?[^\d\s]+)?", str(now))
    return not (wanted and held) or float(wanted[0].replace(",", "")) == float(held[1].replace(",", ""))
