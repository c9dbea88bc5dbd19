"""Walking Qt's tree of objects."""

from __future__ import annotations

from typing import Any, Iterator

from .qt import QtCore, QtObject, QtWidgets, Widget, exists, shiboken

# The Python stand-ins of windows that C++ owns. Dropping one makes PySide treat the stand-ins of all its children as
# deleted, those that a tool holds too. Keeping it does not keep the window alive.
_anchors: set[Widget] = set()


def shown_children(parent: Widget) -> list[Widget]:
    """From the bottom of the stack to its top, without the windows that `parent` owns."""
    return [each for each in parent.children() if each.isWidgetType() and each.isVisible() and not each.isWindow()]


def inside(root: Widget) -> Iterator[Widget]:
    """`root` and every widget in it, hidden ones too."""
    waiting = [root]
    while waiting:
        widget = waiting.pop()
        yield widget
        waiting += [each for each in reversed(widget.children()) if each.isWidgetType() and not each.isWindow()]


def shown_inside(root: Widget, kind: Any) -> list[Widget]:
    return [each for each in inside(root) if isinstance(each, kind) and each.isVisibleTo(root)]


def lineage(thing: QtObject) -> Iterator[QtObject]:
    """The object, its parent and so on. It goes on past a window, to the widget that owns it."""
    while thing is not None:
        yield thing
        thing = QtCore.QObject.parent(thing)  # tools often keep something else in `self.parent`


def is_within(thing: QtObject, ancestor: QtObject) -> bool:
    return any(each is ancestor for each in lineage(thing))


def window_of(widget: Widget) -> Widget:
    return next(each for each in lineage(widget) if each.isWindow())


def widget_at(root: Widget, on_screen: QtObject) -> Widget:
    """The innermost widget that would get a click there."""
    for child in reversed(shown_children(root)):
        point, mask = child.mapFromGlobal(on_screen), child.mask()
        is_hit = child.rect().contains(point) and (mask.isEmpty() or mask.contains(point))
        if is_hit and not child.testAttribute(QtCore.Qt.WA_TransparentForMouseEvents):
            return widget_at(child, on_screen)
    return root


def class_name(thing: QtObject) -> str:
    """A Python class's own name, or else the C++ one, which the binding may not know."""
    is_wrapped = type(thing).__module__.startswith("PySide")
    return str(thing.metaObject().className()) if is_wrapped else type(thing).__name__


def is_a(thing: QtObject, name: str) -> bool:
    return bool(thing.inherits(name)) or any(each.__name__ == name for each in type(thing).__mro__)


def label(thing: QtObject) -> str:
    """As a selector, for messages."""
    name = thing.objectName()
    return class_name(thing) + (f"#{name[:100]}" if name else "")


def all_windows() -> list[Widget]:
    """The visible ones."""
    return [each for each in _top_level() if each.isVisible()]


def menu_actions() -> list[QtObject]:
    """Those that open a menu. The menus are asked, since PySide makes an action the owner of its `menu()`."""
    return [each.menuAction() for each in _top_level() if isinstance(each, QtWidgets.QMenu)]


def _top_level() -> list[Widget]:
    windows: list[Widget] = QtWidgets.QApplication.topLevelWidgets()
    _anchors.difference_update([each for each in _anchors if not exists(each) or shiboken.ownedByPython(each)])
    _anchors.update(each for each in windows if not (shiboken.createdByPython(each) or shiboken.ownedByPython(each)))
    return windows
