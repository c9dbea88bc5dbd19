"""Reading a scene's contents. An adapter gives tables of host calls; filters, order and paging are shared."""

from __future__ import annotations

import abc
from typing import Any, Callable, Iterable, Mapping, NamedTuple, Sequence

EVERY_SCENE = "*"

Reader = Callable[[Any], Any]


class Table(NamedTuple):
    """The items of one kind, as whatever handles suit the host, and a reader for each field. It lives for one call.

    Readers run only for the items and fields that a call needs, and answer None where a field does not apply.
    Every table has `name` (the unique one), `type` and `parent` (a unique name, or None). The other shared names:

    any         short_name, native_type, library, users (names), user_count
    object      location, rotation (degrees), scale, bounds ({min, max}, in world space), visible, materials (names),
                collections (names), vertex_count, face_count
    material    color, images (names)
    image       path (absolute), missing, materials (names)
    collection  object_count, visible
    """

    items: Sequence[Any]
    fields: Mapping[str, Reader]
    key: Reader | None = None  # a text that tells items apart, where their names do not
    slow_fields: Reader | None = None  # for an item, the fields that take so long that describe_object leaves them out


def with_user_count(fields: Mapping[str, Reader]) -> Mapping[str, Reader]:
    users = fields.get("users")
    return {**fields, "user_count": lambda item: len(users(item) or ())} if users else fields


class FileUse(NamedTuple):
    """A file outside the scene that the scene needs. Packed and generated data are no such files."""

    kind: str  # image, library, cache, sound...
    name: str
    path: str  # absolute; it may hold <UDIM>, #### or the like
    linked: bool = False  # another scene file: a library, reference or asset
    users: Callable[[], Iterable[str]] = tuple  # asked only of a file that is missing


class Inspector(abc.ABC):
    """Nothing here may touch the undo history, the mode, the selection or the modified flag."""

    kinds: Sequence[str] = ("object", "material", "image", "collection")  # those that it has a table for

    @abc.abstractmethod
    def table(self, kind: str, scene: str | None = None) -> Table:
        """It shows what earlier edits of the same job did. Hosts with one scene to a file ignore `scene`."""

    def details(self, kind: str, item: Any) -> dict[str, Any]:
        """What describe_object tells beyond the table's fields: `modifiers` or `history`, `keys`, `attributes`."""
        return {}

    def files(self) -> Iterable[FileUse]:
        return ()

    def read_path(self, path: str) -> Any:
        """The value at a data path, such as `pCube1.translateX`. NotImplemented if `path` names a command."""
        return NotImplemented
