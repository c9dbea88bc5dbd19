"""Applying checked operations, one after another."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Callable, Sequence

from ..errors import SceneportError, suggest
from ..hosts.interfaces.editor import Handle, NewItem
from ..query.filters import matching_names
from ..query.names import only_match
from .grammar import TRANSFORM, Edit

if TYPE_CHECKING:
    from ..hosts.interfaces.host import Host


class EditSession:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._editor = host.editor()
        # A host may shorten or respell a name. Later operations can still use the one that was asked for.
        self._asked_for: dict[tuple[str, str], Handle] = {}

    def apply(self, edit: Edit) -> list[str]:
        """The names that the affected items have afterwards."""
        kind = edit.get("kind", "object")
        if kind not in self._editor.kinds:
            raise SceneportError("invalid_argument", f"There is no kind '{kind}'.", suggest(kind, self._editor.kinds))
        if edit["op"] == "create":
            return [self._editor.name_of(self._create(kind, edit))]
        items = self._targets(kind, edit)
        if edit["op"] == "delete":
            return self._delete(items, edit)
        step: Callable[[str, list[Handle], Edit], Sequence[Handle]] = getattr(self, f"_{edit['op']}")
        return [self._editor.name_of(item) for item in step(kind, items, edit)]

    def finish(self) -> None:
        self._editor.flush()

    def _targets(self, kind: str, edit: Edit) -> list[Handle]:
        if "name" in edit:
            return [self._find(kind, edit["name"])]
        self._editor.flush()
        return [self._find(kind, name) for name in matching_names(self._host, kind, edit["where"])]

    def _find(self, kind: str, name: str | None) -> Handle:
        if name is None:
            return None
        editor = self._editor
        found = editor.find(kind, name)
        if not found and (kind, name) in self._asked_for:
            return self._asked_for[kind, name]
        if len(found) != 1:
            only_match(kind, name, [editor.name_of(item) for item in found], lambda: editor.names(kind))
        return found[0]

    def _require_free(self, kind: str, name: str | None, parent: Handle, item: Handle = None) -> None:
        holder = name and self._editor.holder_of(kind, name, parent)
        if holder is not None and name and holder != item:
            raise SceneportError("conflict", f"The {kind} name '{name}' is taken.", "Choose another name.")

    def _named(self, kind: str, item: Handle, name: str | None) -> Handle:
        if name and self._editor.short_name_of(item) != name:
            self._asked_for[kind, name] = item
        return item

    def _create(self, kind: str, edit: Edit) -> Handle:
        name, parent = edit.get("name"), self._find(kind, edit.get("parent"))
        self._require_free(kind, name, parent)
        new = NewItem(kind, name, edit.get("type"), parent, edit.get("vertices", ()), edit.get("faces", ()))
        item = self._named(kind, self._editor.create(new), name)
        self._transform(kind, [item], edit)
        if "color" in edit:
            self._editor.set(item, "color", edit["color"][:3])
        if "material" in edit:
            self._assign_material(kind, [item], edit)
        return item

    def _transform(self, kind: str, items: list[Handle], edit: Edit) -> list[Handle]:
        for item in items:
            for attribute in TRANSFORM:
                if attribute in edit:
                    self._editor.set(item, attribute, edit[attribute])
        return items

    def _rename(self, kind: str, items: list[Handle], edit: Edit) -> list[Handle]:
        editor = self._editor
        old = {item: editor.short_name_of(item) for item in items}
        new = {item: edit.get("new_name") or re.sub(edit["pattern"], edit["replacement"], old[item]) for item in old}
        changing = {item: name for item, name in new.items() if name != old[item]}
        for item, name in changing.items():
            if not name or "\0" in name:
                raise SceneportError(
                    "invalid_argument", f"'{old[item]}' would be named {name!r}.", "Change the pattern."
                )
            holder = editor.holder_of(kind, name, editor.parent_of(item))
            if holder in changing and holder != item:  # it is about to give that name up
                editor.rename(holder, f"sceneport_{os.urandom(6).hex()}")
        for item, name in changing.items():
            self._require_free(kind, name, editor.parent_of(item), item)
            editor.rename(item, name)
            self._named(kind, item, name)
        return list(changing)

    def _delete(self, items: list[Handle], edit: Edit) -> list[str]:
        editor = self._editor
        doomed = dict.fromkeys(self._with_descendants(items) if edit.get("children") else items)
        names = [editor.name_of(item) for item in doomed]
        for item in sorted(doomed, key=lambda each: -len(self._ancestors(each))):
            heir = next((each for each in self._ancestors(item) if each not in doomed), None)
            for child in list(editor.children_of(item)):
                editor.reparent(child, heir)
            editor.delete(item)
        self._asked_for = {key: item for key, item in self._asked_for.items() if item not in doomed}
        return names

    def _duplicate(self, kind: str, items: list[Handle], edit: Edit) -> list[Handle]:
        editor, name = self._editor, edit.get("new_name")
        made = []
        for item in items:
            self._require_free(kind, name, editor.parent_of(item))
            family = self._with_descendants([item]) if edit.get("children") else [item]
            copies = {item: self._named(kind, editor.duplicate(item, name), name)}
            for member in family[1:]:
                copies[member] = editor.duplicate(member, None)
                editor.reparent(copies[member], copies[editor.parent_of(member)])
            self._transform(kind, [copies[item]], edit)
            made += list(copies.values())
        return made

    def _parent(self, kind: str, items: list[Handle], edit: Edit) -> list[Handle]:
        editor, parent = self._editor, self._find(kind, edit["parent"])
        above = [] if parent is None else [parent, *self._ancestors(parent)]
        if "where" in edit:
            items = [item for item in items if item != parent]
        for item in items:
            if item in above:
                cause = f"'{editor.name_of(item)}' cannot go under '{editor.name_of(parent)}', which is part of it."
                raise SceneportError("conflict", cause, "Choose a parent outside its own hierarchy.")
            if editor.parent_of(item) != parent:
                editor.reparent(item, parent)
        return items

    def _set(self, kind: str, items: list[Handle], edit: Edit) -> list[Handle]:
        for item in items:
            self._editor.set(item, edit["attribute"], edit["value"])
        return items

    def _keyframe(self, kind: str, items: list[Handle], edit: Edit) -> list[Handle]:
        frame = edit["frame"] if "frame" in edit else self._host.timeline().current_frame
        for item in items:
            self._editor.keyframe(item, edit["attribute"], edit.get("value"), frame)
        return items

    def _assign_material(self, kind: str, items: list[Handle], edit: Edit) -> list[Handle]:
        material, replace = self._find("material", edit["material"]), self._find("material", edit.get("replace"))
        assigned = [item for item in items if self._editor.assign_material(item, material, replace)]
        if not assigned and "where" not in edit and replace is None:
            cause = f"'{self._editor.name_of(items[0])}' cannot have a material."
            raise SceneportError("invalid_argument", cause, "Name an object that has a surface.")
        return assigned

    def _wire(self, kind: str, items: list[Handle], edit: Edit) -> list[Handle]:
        source = self._find(kind, edit["source"])
        for item in items:
            self._editor.wire(item, edit.get("input", 0), source, edit.get("output", 0))
        return items

    def _ancestors(self, item: Handle) -> list[Handle]:
        found = [self._editor.parent_of(item)]
        while found[-1] is not None:
            found.append(self._editor.parent_of(found[-1]))
        return found[:-1]

    def _with_descendants(self, items: list[Handle]) -> list[Handle]:
        """Parents before their children."""
        family = list(items)
        for member in family:
            family.extend(self._editor.children_of(member))
        return family
