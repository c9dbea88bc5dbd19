"""What a modal dialog says, and which of its buttons agrees."""

from __future__ import annotations

from ..results.windows import NativeDialog
from . import texts, tree, uids
from .qt import QtWidgets, Widget

_AGREEING = ("ok", "yes", "accept", "confirm", "continue")
_DECLINING = ("cancel", "no", "close", "abort")
_SHOWN_WHEN_BUSY = 200  # characters of the message


def describe(dialog: Widget) -> NativeDialog:
    captions = [texts.caption(each.text()) for each in _buttons(dialog)]
    labels = [] if isinstance(dialog, QtWidgets.QFileDialog) else tree.shown_inside(dialog, QtWidgets.QLabel)
    labels.sort(key=lambda each: each.mapToGlobal(each.rect().topLeft()).y())
    return {
        "type": _type(dialog, len(captions)),
        "title": texts.title(dialog),
        "message": texts.tidy(" ".join(map(texts.of_label, labels))),
        "buttons": captions,
        "icon": _alarming_icon(dialog),
        "accepted": False,
        "window": uids.of(dialog),
    }


def busy_reason() -> str | None:
    dialog = QtWidgets.QApplication.activeModalWidget()
    return None if dialog is None else f"a dialog is open: {in_words(dialog)}"


def in_words(dialog: Widget) -> str:
    facts = describe(dialog)
    message = f' says "{facts["message"][:_SHOWN_WHEN_BUSY]}"' if facts["message"] else ""
    buttons = f" ({', '.join(facts['buttons'][:10])})" if facts["buttons"] else ""
    return f"'{facts['title'] or tree.label(dialog)}'{message}{buttons}"


def accepting_button(dialog: Widget) -> Widget | None:
    """Never one that Qt marks as destructive, such as Discard."""
    box = QtWidgets.QDialogButtonBox
    buttons = _buttons(dialog)
    roles = {each: one.buttonRole(each) for one in tree.shown_inside(dialog, box) for each in one.buttons()}
    by_role = [each for each in buttons if roles.get(each) in (box.AcceptRole, box.YesRole)]
    free = {each: texts.caption(each.text()).lower() for each in buttons if each not in roles}
    by_text = [each for each, text in free.items() if text in _AGREEING]
    defaults = [each for each, text in free.items() if each.isDefault() and text not in _DECLINING]
    fitting = sorted(by_role or by_text or defaults, key=lambda each: not each.isDefault())
    return fitting[0] if fitting and fitting[0].isEnabled() else None


def _buttons(dialog: Widget) -> list[Widget]:
    buttons = [each for each in tree.shown_inside(dialog, QtWidgets.QPushButton) if each.text()]
    return sorted(buttons, key=lambda each: each.mapToGlobal(each.rect().topLeft()).toTuple()[::-1])


def _alarming_icon(dialog: Widget) -> str | None:
    box = QtWidgets.QMessageBox
    if not isinstance(dialog, box):
        return None
    return "critical" if dialog.icon() == box.Critical else "warning" if dialog.icon() == box.Warning else None


def _type(dialog: Widget, buttons: int) -> str:
    """As a browser names its own."""
    if isinstance(dialog, QtWidgets.QMessageBox):
        return "confirm" if buttons > 1 else "alert"
    if isinstance(dialog, QtWidgets.QInputDialog):
        return "prompt"
    return "file_chooser" if isinstance(dialog, QtWidgets.QFileDialog) else "dialog"
