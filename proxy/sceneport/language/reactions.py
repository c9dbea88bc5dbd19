"""Keeping account of the errors that a page answers an action's steps with.

An error does not fail the action, since a test may provoke one on purpose. It becomes a warning.
"""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sceneport_agent import SceneportError

from ..core.session import Session
from ..panels import Node, snapshot_nodes
from . import limits, page_errors, passwords

_MAY_BE_REFUSED = ("click", "fill", "press_key", "drag", "call_api")
_PRESSED = ("button", "link", "menuitem", "clickable")
_MOVING_KEYS = ("Escape", "Tab", "Home", "End", "Arrow", "Page")
_WAYS_OUT = ("Cancel", "Close")
_ERRORS_QUOTED = 5  # for one step


@dataclass(eq=False)
class Reaction:
    """Of the page, to one step."""

    tool: str
    target: Node | None
    arguments: Mapping[str, Any]
    dialogs: list[Mapping[str, Any]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # in the page itself
    new_names: set[str] = field(default_factory=set)  # of the controls that it has brought up
    has_opened_a_modal: bool = False
    only_turns_a_page: bool = False  # of a list, on the way to a row
    left_a_value_invalid: bool = False  # one that an earlier step entered

    @property
    def name(self) -> str:
        return self.target.name if self.target else str(self.arguments.get("key") or self.arguments.get("method"))

    @property
    def is_a_press(self) -> bool:
        """Which sets something going. Other steps enter a value, or show a part of the page."""
        if self.tool == "click" and self.target:
            return self.target.role in _PRESSED and {"collapsed", "expanded"}.isdisjoint(self.target.states)
        return self.tool == "call_api" or (self.tool == "press_key" and not self.name.startswith(_MOVING_KEYS))

    @property
    def is_a_refusal(self) -> bool:
        """A value that is marked as invalid is none: the next field may put it right, or a test may mean to send it."""
        return self.is_a_press and bool(self._all_errors)

    def builds_on(self, earlier: Reaction) -> bool:
        """As Delete does on Publish. Publish for another row does not, and nor does a button that it has brought up."""
        is_another = self.name not in {earlier.name, *earlier.new_names, *_WAYS_OUT}
        return self.is_a_press and earlier.is_a_press and is_another

    def warnings(self, step: str, secrets: Sequence[str]) -> list[str]:
        texts = self._all_errors[:_ERRORS_QUOTED]
        for secret in secrets:
            texts = [text.replace(secret, passwords.HIDDEN) for text in texts]
        return [f"The page answered {step} with: {text[: limits.LINE_CHARS]}" for text in texts]

    @property
    def _all_errors(self) -> list[str]:
        return list(dict.fromkeys([*page_errors.in_message_boxes(self.dialogs), *self.errors]))


class Reactions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._all: list[Reaction] = []
        self._page: Sequence[Node] | None = None  # at the last look
        self._has_looked = False  # since the last step

    @property
    def refused(self) -> list[Reaction]:
        return [each for each in self._all if each.is_a_refusal or each.left_a_value_invalid]

    def expect(self, reaction: Reaction, dialogs: Sequence[Mapping[str, Any]]) -> None:
        """The page has just had input for this step."""
        reaction.dialogs += dialogs
        if reaction not in self._all:
            self._all.append(reaction)
        self._has_looked = False

    async def see(self, page: Sequence[Node]) -> None:
        """Takes every look at the page. What is new since the look before belongs to the last step."""
        before, self._page = self._page, page
        is_first_look, self._has_looked = not self._has_looked, True
        if before is None or not self._all or (last := self._all[-1]).tool not in _MAY_BE_REFUSED:
            return
        fills = [each for each in self._all if each.tool == "fill"]
        standing = {each: page_errors.still_shown(each.errors, page, each.target) for each in fills if each.errors}
        if last.tool == "fill":  # it may have put an earlier value right
            for each, errors in standing.items():
                each.errors = errors
        typed = [str(each.arguments["value"]) for each in fills]
        last.errors += page_errors.brought_up(before, page, last.target, typed)
        if last.is_a_press:
            last.errors += await page_errors.from_validation(self._session, before, page) if is_first_look else []
            last.new_names |= {node.name for node in page} - {node.name for node in before}
            last.has_opened_a_modal |= _modals(page) > _modals(before)
            last.left_a_value_invalid = any(standing.values())

    async def look(self) -> None:
        """Where nobody else does. A page that is busy, gone or too large does not fail the action."""
        if not self._has_looked:
            with contextlib.suppress(SceneportError):
                await self.see(await snapshot_nodes(self._session, seconds=limits.SETTLE_S))

    def builds_on_a_press(self, reaction: Reaction) -> bool:
        return any(reaction.builds_on(each) for each in self._all if not each.only_turns_a_page)

    def rule_out(self, planned: Reaction) -> bool:
        """Whether a step would build on one that the page has refused, or would have to get past its message box."""
        is_blocked = any(
            last.is_a_refusal and last.has_opened_a_modal and last.name == planned.name for last in self._all[-1:]
        )
        return is_blocked or any(map(planned.builds_on, self.refused))


def _modals(page: Sequence[Node]) -> int:
    return sum("modal" in node.states for node in page)
