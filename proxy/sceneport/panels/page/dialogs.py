"""alert, confirm, prompt and file choosers. One that the artist opened is theirs until a call needs the page."""

from __future__ import annotations

import asyncio
import contextlib
import uuid
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from typing_extensions import NotRequired, TypedDict

from .. import limits
from ..cdp import Channel, Message


class Dialog(TypedDict):
    type: str
    message: str
    accepted: bool
    # Only for a dialog of a native window. With a `page_id` it is still open.
    title: NotRequired[str]
    buttons: NotRequired[list[str]]
    icon: NotRequired[str]  # of a message box, if it is "warning" or "critical"
    page_id: NotRequired[str]


class Dialogs:
    def __init__(self, channel: Channel) -> None:
        self._token = f"sceneport-dialog-{uuid.uuid4().hex}"  # marks the reports of js/dialogs.js
        self.may_leave = False  # a reload was asked for, so "leave this page?" has its answer
        self.prompt_text: str | None = None  # what the running action types into a prompt()
        self.declined = 0  # how often the answer to "leave this page?" was no
        self._channel = channel
        self._calls: list[bool] = []  # for each running call, whether it accepts
        self._open: Message | None = None
        self._unreported: deque[Dialog] = deque(maxlen=limits.ERRORS_PER_ACTION)
        self._chooser_holds = 0
        self._caught_choosers: list[Message] | None = None
        self._without_choosers: set[Channel] = set()
        channel.on("Page.javascriptDialogOpening", self._opened)
        channel.on("Page.javascriptDialogClosed", self._closed)

    @contextlib.contextmanager
    def answering(self, accept: bool) -> Iterator[None]:
        self._answer(accept=False)  # a dialog that was open before this call is dismissed, whatever the call accepts
        self._calls.append(accept)
        try:
            yield
        finally:
            self._calls.remove(accept)

    @contextlib.contextmanager
    def without_file_choosers(self, channels: Iterable[Channel]) -> Iterator[None]:
        """Keep file choosers from opening, since CDP cannot close one.

        Soon after the block, they open for the artist again.
        """
        for channel in set(channels) - self._without_choosers:
            self._without_choosers.add(channel)
            channel.handlers["Page.fileChooserOpened"] = [self._chooser_opened]
            channel.post("Page.setInterceptFileChooserDialog", enabled=True)
        self._chooser_holds += 1
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(limits.DIALOG_GRACE_S, self._release_choosers)

    @contextlib.contextmanager
    def catching_file_chooser(self) -> Iterator[list[Message]]:
        """For a call that will answer one. The list gets the events of those that open."""
        self._caught_choosers = []
        try:
            yield self._caught_choosers
        finally:
            self._caught_choosers = None

    def take(self) -> list[Dialog]:
        taken = list(self._unreported)
        self._unreported.clear()
        return taken

    def replacement_arguments(self, accept: bool, seconds: float) -> list[Any]:
        """For js/dialogs.js."""
        return [self._token, accept, accept or self.may_leave, self.prompt_text, seconds]

    def is_report(self, logged: list[Message]) -> bool:
        """Takes note of a console line, if it is from our stand-ins for Qt's dialogs."""
        if len(logged) != 4 or logged[0].get("value") != self._token:
            return False
        _, kind, message, accepted = (each.get("value") for each in logged)
        self._note(str(kind), str(message), bool(accepted))
        return True

    def _chooser_opened(self, event: Message) -> None:
        if self._caught_choosers is None:
            self._note("file_chooser", "", False)
        else:
            self._caught_choosers.append(event)

    def _release_choosers(self) -> None:
        self._chooser_holds -= 1
        while self._without_choosers and not self._chooser_holds:
            self._without_choosers.pop().post("Page.setInterceptFileChooserDialog", enabled=False)

    def _opened(self, event: Message) -> None:
        self._open = event
        if self._calls:
            self._answer(accept=any(self._calls) or (self.may_leave and event["type"] == "beforeunload"))

    def _closed(self, event: Message) -> None:
        self._open = None

    def _answer(self, accept: bool) -> None:
        dialog, self._open = self._open, None
        if dialog:
            text = dialog.get("defaultPrompt", "") if self.prompt_text is None else self.prompt_text
            self._channel.post("Page.handleJavaScriptDialog", accept=accept, promptText=text)
            self.declined += dialog["type"] == "beforeunload" and not accept
            self._note(dialog["type"], dialog["message"], accept)

    def _note(self, kind: str, message: str, accepted: bool) -> None:
        self._unreported.append({"type": kind, "message": message[: limits.ENTRY_CHARS], "accepted": accepted})
