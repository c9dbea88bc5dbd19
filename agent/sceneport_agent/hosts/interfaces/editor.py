"""The small edits that `edit_scene` is made of. Arguments arrive checked; an adapter checks what only it can know."""

from __future__ import annotations

import abc
from typing import Any, Iterable, Mapping, NamedTuple, Sequence

from ... import limits
from ...errors import SceneportError

# The adapter's own reference to an item. It is hashable, and stays good when the item or its parent is renamed.
Handle = Any
Triple = Sequence[float]

# In every host these are 2 units across and centred on their origin; cylinder and cone stand along the up axis.
PRIMITIVES = ("cube", "sphere", "cylinder", "cone", "plane")
OBJECT_TYPES = (*PRIMITIVES, "empty", "camera", "light", "mesh")

# Attributes that mean the same in every host. Any other is the host's own, and `custom.<key>` is a user's property.
COMMON_ATTRIBUTES = ("location", "rotation", "scale", "visible", "color")


class NewItem(NamedTuple):
    kind: str
    name: str | None  # None leaves it to the host
    type: str | None  # one of OBJECT_TYPES, or a type of the host's own
    parent: Handle | None  # the new item starts at its parent's origin
    vertices: Sequence[Triple] = ()
    faces: Sequence[Sequence[int]] = ()
    shape: Mapping[str, Any] = {}  # the settings that `shape_settings` names, such as a radius
    collection: Handle | None = None  # None leaves it to the host
    path: str | None = None  # an image's file


class Editor(abc.ABC):
    """Made for one `edit_scene`, so it may keep indexes. Each call sees what the earlier ones did."""

    kinds: Sequence[str] = ()  # the top-level kinds that it edits
    surely_changed = False  # a value was seen to change, whether or not a diff shows it

    def __init__(self) -> None:
        self.warnings: list[str] = []

    def warn(self, text: str) -> None:
        """For an edit that was made, but may not last, show, or do all that was meant."""
        if len(self.warnings) >= limits.EDIT_WARNINGS:
            text = "There were more warnings, which are left out."
        if text not in self.warnings:
            self.warnings.append(text)

    @abc.abstractmethod
    def find(self, kind: str, name: str) -> Sequence[Handle]:
        """The items that a unique or short name fits."""

    @abc.abstractmethod
    def names(self, kind: str) -> Iterable[str]:
        """For hints."""

    @abc.abstractmethod
    def name_of(self, item: Handle) -> str:
        """The unique name."""

    @abc.abstractmethod
    def short_name_of(self, item: Handle) -> str:
        """The part that `rename` sets."""

    @abc.abstractmethod
    def holder_of(self, kind: str, name: str, parent: Handle | None) -> Handle | None:
        """The item that keeps one under `parent` from having this short name."""

    @abc.abstractmethod
    def parent_of(self, item: Handle) -> Handle | None: ...

    def follows_part_of_parent(self, item: Handle) -> bool:
        """Whether it hangs from a bone or from vertices of its parent, and not from the whole."""
        return False

    @abc.abstractmethod
    def children_of(self, item: Handle) -> Sequence[Handle]: ...

    @abc.abstractmethod
    def create(self, new: NewItem) -> Handle: ...

    def shape_settings(self, type: str) -> Sequence[str]:
        """The settings that an object of this type takes while it is made, and that are no attributes afterwards."""
        return ()

    def loaded_from(self, path: str) -> Sequence[Handle]:
        """The images that show this file."""
        return ()

    @abc.abstractmethod
    def duplicate(self, item: Handle, name: str | None) -> Handle:
        """An independent copy under the same parent. An object's is without children."""

    def duplicate_linked(self, item: Handle, name: str | None) -> Handle:
        """As `duplicate`, but the copy shares its geometry with the original."""
        raise SceneportError("unsupported", f"'{self.name_of(item)}' has no linked copies.", "Leave 'linked' out.")

    def point_at_each_other(self, copies: Mapping[Handle, Handle]) -> None:  # noqa: B027 (for hosts that need it)
        """Where one of these originals refers to another, as a skin does to its rig, make their copies do so."""

    @abc.abstractmethod
    def delete(self, item: Handle) -> None:
        """It has no children by now."""

    @abc.abstractmethod
    def rename(self, item: Handle, name: str) -> None: ...

    @abc.abstractmethod
    def reparent(self, item: Handle, parent: Handle | None) -> None:
        """Keeps the world transform."""

    @abc.abstractmethod
    def set(self, item: Handle, attribute: str, value: Any) -> None:
        """`rotation` is in degrees. Refuse attributes that hold code: this runs at the edit level."""

    @abc.abstractmethod
    def keyframe(self, item: Handle, attribute: str, value: Any, frame: float) -> None:
        """A value of None keys the present one."""

    @abc.abstractmethod
    def assign_material(self, item: Handle, material: Handle, replace: Handle | None) -> bool:
        """False if the item takes no material, or does not have the one to replace."""

    def wire(self, item: Handle, input: int, source: Handle | None, output: int) -> None:
        """Connect an output of `source` to an input of `item`, or with None disconnect it."""
        raise SceneportError("unsupported", "Objects in this host have no inputs to wire.", "Use parent.")

    def flush(self) -> None:  # noqa: B027 (for adapters that put work off)
        """Finish what was put off. Called before the scene is read by other means, and at the end."""
