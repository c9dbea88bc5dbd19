"""Finding items by name while a list of edits runs."""

from __future__ import annotations

from typing import Container, Iterable

from ..errors import SceneportError
from ..hosts.interfaces.editor import Editor, Handle
from ..query.names import only_match


class Scope:
    """The items of one kind: all that the file has, or for parts those of one owner."""

    def __init__(self, kind: str, editor: Editor) -> None:
        self.kind = kind
        self.editor = editor
        # A host may shorten or respell a name. Later operations can still use the one that was asked for.
        self._asked_for: dict[str, Handle] = {}
        self.parts: dict[tuple[str, Handle], Scope] = {}  # by the kind of part, and the item that owns them

    def has(self, name: str) -> bool:
        return name in self._asked_for or bool(self.editor.find(self.kind, name))

    def find(self, name: str | None) -> Handle:
        if name is None:
            return None
        found = self.editor.find(self.kind, name)
        if not found and name in self._asked_for:
            return self._asked_for[name]
        if len(found) != 1:
            only_match(self.kind, name, self.names_of(found), lambda: self.editor.names(self.kind))
        return found[0]

    def names_of(self, items: Iterable[Handle]) -> list[str]:
        return list(map(self.editor.name_of, items))

    def require_free(self, name: str | None, parent: Handle = None, item: Handle = None) -> None:
        holder = self.editor.holder_of(self.kind, name, parent) if name else None
        if holder is not None and holder != item:
            raise SceneportError("conflict", f"The {self.kind} name '{name}' is taken.", "Choose another name.")

    def remember(self, item: Handle, asked_for: str | None) -> Handle:
        if asked_for and self.editor.short_name_of(item) != asked_for:
            self._asked_for[asked_for] = item
        return item

    def forget(self, deleted: Container[Handle]) -> None:
        self._asked_for = {name: item for name, item in self._asked_for.items() if item not in deleted}
        self.parts = {key: scope for key, scope in self.parts.items() if key[1] not in deleted}

    def ancestors(self, item: Handle) -> list[Handle]:
        found = [self.editor.parent_of(item)]
        while found[-1] is not None:
            found.append(self.editor.parent_of(found[-1]))
        return found[:-1]

    def with_descendants(self, items: Iterable[Handle]) -> list[Handle]:
        """Parents before their children."""
        family = list(items)
        for member in family:
            family.extend(self.editor.children_of(member))
        return family
