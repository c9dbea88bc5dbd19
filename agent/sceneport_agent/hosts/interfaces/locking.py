"""What a studio's locks need of a host. An adapter may refine it in `domains/locking.py`."""

from __future__ import annotations

from typing import Any, Collection, Hashable, Iterable, Mapping, Tuple

from .host import Host
from .inspector import EVERY_SCENE
from .watcher import OBJECT, Animated, State

Item = Tuple[str, str]  # a kind, as diffs spell it, and a unique name

_FIELDS = ("parent", "location", "rotation", "scale", "materials", "vertex_count", "face_count")


class LockSupport:
    """This one suits a host whose diffs count an object's data as part of the object."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def own_data(self, objects: Collection[str]) -> Iterable[tuple[Item, str]]:
        """The items that belong to these objects, each with its object's name."""
        return ()

    def followed_by(self, item: Any) -> Iterable[str]:
        """The objects that move this one, besides its parent. `item` is from the inspector's table."""
        return ()

    def by_scene(self, objects: Collection[str]) -> Mapping[Hashable, Collection[str]]:
        """Which of these each scene holds, by a key that outlasts a rename. Empty if no object can be left out."""
        return {}

    def read(self, items: Collection[Item], only_large: bool) -> Mapping[Item, State]:
        """Those that exist, read afresh. `only_large` asks for those alone that a diff only ever samples."""
        if only_large:
            return {}
        table, frame = self.host.inspector.table(OBJECT, EVERY_SCENE), self.host.timeline().current_frame
        readers = {field: table.fields[field] for field in _FIELDS if field in table.fields}
        return {
            (OBJECT, name): State(
                OBJECT, name, {field: Animated(frame, repr(read(item))) for field, read in readers.items()}
            )
            for item, name in zip(table.items, map(table.fields["name"], table.items))
            if (OBJECT, name) in items
        }
