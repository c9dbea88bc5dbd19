"""The host calls behind `revert_dcc`."""

from __future__ import annotations

from typing import Hashable, Sequence

from ..hosts.interfaces.abilities import Domain
from ..hosts.interfaces.editor import Editor, Handle
from ..hosts.interfaces.watcher import State, ValueChange


class Restorer(Domain):
    """This one does what any Editor can. An adapter subclasses it for the values that `set` does not take.

    It need not report what it could not do, since the result is checked against the diff.
    """

    module = "reverting"
    editor: Editor

    def item(self, key: Hashable, state: State) -> Handle | None:
        """The item that the watcher knows by this key, and that is in this state now.

        None for one that no edit reaches. It may still go back along with another, as a shape does with its object.
        """
        found = self.editor.find(state.kind, state.name) if state.kind in self.editor.kinds else ()
        return found[0] if len(found) == 1 else None

    def follows_from_another(self, kind: str, change: ValueChange) -> bool:
        """Whether the change only repeats one to another item, and so is taken back there."""
        return change.is_echo

    def restore(self, item: Handle, change: ValueChange, earlier: State) -> None:
        """Give the attribute its value from before the change, which is the one that it has in `earlier`."""
        self.editor.set(item, change.attribute, change.before)

    def remove(self, items: Sequence[Handle]) -> None:
        for item in sorted(items, key=self._depth, reverse=True):
            self.editor.delete(item)
        self.editor.flush()

    def rename(self, item: Handle, name: str) -> None:
        """`name` is the unique one that a state has. In a host with paths for names, its last part is what is set."""
        prefix = self.editor.name_of(item)[: -len(self.editor.short_name_of(item))]
        self.editor.rename(item, name[len(prefix) :] if name.startswith(prefix) else name)

    def _depth(self, item: Handle) -> int:
        parent = self.editor.parent_of(item)
        return 0 if parent is None else 1 + self._depth(parent)
