"""What Blender's parts have in common: structs that live inside a data-block, such as modifiers."""

from __future__ import annotations

import re
from typing import Any, Iterable, Mapping

from ....errors import SceneportError, suggest
from ...interfaces.abilities import Parts
from . import guards
from .editor import BlenderEditor
from .places import Place


class BlenderParts(Parts):
    """An attribute of a part is set as a path from its owner, so it passes every check that the owner's own do."""

    editor: BlenderEditor

    def paths(self, item: Any, attribute: str) -> list[str]:
        """Where an attribute of the part lives, from the owner."""
        first = re.split(r"[.\[]", attribute)[0]
        if attribute == "name":
            raise SceneportError("invalid_argument", "'name' is not set this way.", "Use rename.")
        if first not in item.bl_rna.properties:
            known = [each.identifier for each in item.bl_rna.properties if not each.is_readonly]
            cause = f"'{self.name_of(item)}' has no attribute '{first}'."
            raise SceneportError("not_found", cause, suggest(first, known))
        return [f"{item.path_from_id()}.{attribute}"]

    def places(self, item: Any, attribute: str) -> list[Place]:
        """The properties behind an attribute, which are about to be keyed."""
        paths = self.paths(item, attribute)
        return [place for path in paths for place in self.editor.places(self.owner, self.owner, path)]

    def set(self, item: Any, attribute: str, value: Any) -> None:
        for path in self.paths(item, attribute):
            self.editor.set(self.owner, path, value)

    def keyframe(self, item: Any, attribute: str, value: Any, frame: float) -> None:
        if value is not None:
            self.set(item, attribute, value)
        for place in self.places(item, attribute):
            self.editor.key(place, frame)

    def rename(self, item: Any, name: str) -> None:
        self.editor.editable(self.owner)
        guards.require_safe_rename(item)
        item.name = name


def type_spelt(text: str, what: str, spellings: Mapping[str, Iterable[str]]) -> str:
    """The type that has this among its spellings. Letter case, spaces and underscores do not count."""
    for identifier, others in spellings.items():
        if _letters(text) in map(_letters, (identifier, *others)):
            return identifier
    hint = suggest(text, [each.lower() for each in spellings])
    raise SceneportError("invalid_argument", f"There is no {what} type '{text}' in this Blender.", hint)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()
